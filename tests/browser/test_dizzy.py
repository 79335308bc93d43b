import pytest
from playwright.sync_api import expect

from tests.support.cases import shipped_record
from tests.support.picture import assert_picture_is_true, moves_of
from tests.support.players import Mouse, centre

RED_BEGINS = ("roll 5", "roll 1")
GREEN_PASSES = ("roll 1 1", "move 0+2")


@pytest.fixture
def race(device, server):
    def begin(*moves, **options):
        options = {"colours": ["red", "green"], "board": "lesson"} | options
        game = server.import_record(shipped_record("dizzy", *RED_BEGINS, *moves, **options))
        page = device(reduced_motion="no-preference")
        page.goto(f"{server.url}/#/play/{game}")
        player = Mouse(page)
        player.await_turn()
        return page, player, lambda: moves_of(server, game)[len(RED_BEGINS) + len(moves) :]

    return begin


def spot(page, kind, place):
    return page.locator(f".target.{kind}[data-name='{place}']")


def test_a_piece_is_tapped_then_its_goal_and_the_move_can_be_taken_back(race, server):
    page, player, played = race("roll 1 2", "move 0+1")
    expect(page.locator(".target.movable")).to_have_count(2)
    spot(page, "movable", 1).click()
    spot(page, "goal", 3).click()
    player.await_turn(after=0)
    assert played() == ["move 1+2"]
    page.get_by_role("button", name="Take the move back").click()
    assert player.await_turn(after=1) == "move"
    assert played() == []
    assert_picture_is_true(page, server)


@pytest.mark.parametrize(("die", "pips"), [(None, 2), ("5", 5)])
def test_the_cave_takes_the_smallest_number_unless_a_die_was_tapped(race, die, pips):
    page, player, played = race("roll 1 5", "move 0+6", *GREEN_PASSES, "roll 5 2")
    if die:
        page.get_by_role("button", name=f"Die: {die}").click()
    spot(page, "movable", 6).click()
    spot(page, "goal", 7).click()
    player.await_turn(after=0)
    assert played() == [f"move 6+{pips}"]


def test_a_landing_that_is_not_allowed_says_why(race):
    page, _, played = race("roll 1 1", "move 0+2", *GREEN_PASSES, "roll 2 3")
    spot(page, "movable", 0).click()
    spot(page, "barred", 2).click()
    expect(page.get_by_role("alert")).to_contain_text("No stacking yet")
    assert played() == []


def test_dizzy_is_aimed_by_dragging_and_by_keys_and_his_run_is_shown_again(race, server):
    page, player, played = race("roll 3 D", "move 0+3")
    x, y = centre(page.locator(".toy").bounding_box())
    slider = page.get_by_role("slider")
    page.mouse.move(x, y - 150)
    page.mouse.down()
    page.mouse.move(x + 250, y, steps=3)
    page.mouse.up()
    expect(slider).to_have_attribute("aria-valuenow", "90")
    slider.press("ArrowRight")
    page.get_by_role("button", name="Turn Dizzy to the left").click()
    player.act()
    expect(page.locator(".words")).to_have_text("Here comes Dizzy!")
    player.await_turn(after=0)
    assert played()[0] == "aim 80"

    page.get_by_role("button", name="Watch the last run again").click()
    expect(page.locator(".toy")).to_be_visible()
    assert player.await_turn() == "roll"
    assert len(played()) == 2
    assert_picture_is_true(page, server)


def test_drumming_on_the_dice_rolls_once(race):
    page, player, played = race()
    x, y = centre(page.get_by_role("button", name="Roll").bounding_box())
    page.mouse.click(x, y, click_count=6)
    player.await_turn(after=0)
    assert len(played()) == 1

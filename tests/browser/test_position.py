"""A player who cannot see the board asks for the position."""

import pytest
from playwright.sync_api import expect

from tests.server.test_coach import FLYNN_IN_DANGER
from tests.support.cases import shipped_record
from tests.support.children import add_child
from tests.support.players import Keyboard


def test_rallye_tells_pieces_trailers_distances_and_danger(device, server):
    game = server.import_record(shipped_record("rallye", *FLYNN_IN_DANGER, board="lesson"))
    page = device()
    page.goto(f"{server.url}/#/play/{game}")
    Keyboard(page).await_turn()
    expect(page.get_by_role("log")).to_contain_text("Alt+P tells you")
    Keyboard(page).press(page.get_by_role("button", name="Hear the position"))
    lines = page.get_by_role("dialog").get_by_role("listitem")
    expect(lines).to_contain_text(
        [
            "Open cards: Joker and Spinosaurus.",
            "steps to the station: 8. First in his way: Flynn on a5, steps away: 5.",
            "Goals in danger for Maxx, with the Joker card: a5.",
            "Maxx is on a2, steps to the station: 2. In his trailer: Triceratops. Free places: 3.",
            "Flynn is on a5, steps to the station: 4. On the trail, steps ahead of the Spinosaurus",
        ]
    )


def test_rallye_tells_how_far_each_brother_is_from_each_dinosaur(device, server):
    game = server.import_record(shipped_record("rallye", *FLYNN_IN_DANGER[:5], board="lesson"))
    page = device()
    page.goto(f"{server.url}/#/play/{game}")
    Keyboard(page).await_turn()
    page.keyboard.press("Alt+KeyP")
    expect(page.get_by_role("log")).to_contain_text(
        "Brachiosaurus on a7. Steps to it: Maxx 4, Luis 3, Flynn 2."
    )


def test_dizzy_tells_each_pile_and_its_way_to_the_cave_also_in_watch(device, server):
    moves = ("roll 5", "roll 1", "roll 2 3", "move 0+5")
    game = server.import_record(shipped_record("dizzy", *moves, colours=["red", "green"]))
    page = device()
    page.goto(f"{server.url}/#/watch/{game}/4")
    expect(page.locator(".move-number")).to_have_text("Move 4 of 4")
    page.keyboard.press("Alt+KeyP")
    expect(page.get_by_role("log")).to_contain_text(
        "Red Guest: 4 in START, 0 in the cave. One mover on print 5, steps to the cave: 14."
        " Green Guest: 5 in"
    )


@pytest.mark.parametrize(
    ("roll", "told"),
    [
        ("roll D D", "Dizzy runs next, twice."),
        ("roll D 2", "Still to play: 2. After that, Dizzy runs."),
    ],
)
def test_dizzy_tells_that_the_toy_is_due(device, server, roll, told):
    record = shipped_record("dizzy", "roll 5", "roll 1", roll, colours=["red", "green"])
    page = device()
    page.goto(f"{server.url}/#/play/{server.import_record(record)}")
    Keyboard(page).await_turn()
    page.keyboard.press("Alt+KeyP")
    expect(page.get_by_role("log")).to_contain_text(told)


def test_dizzy_tells_who_has_which_colour(device, server):
    leo, twin = add_child(server, "lion", name="Leo"), add_child(server, "frog", colour="pink")
    wish = {"game": "dizzy", "players": ["person"] * 4, "children": [leo, "first", twin, ""]}
    wish["options"] = {"colours": ["red", "blue", "green", "yellow"]}
    page = device()
    page.goto(f"{server.url}/#/play/{server.http('POST', '/api/games', json=wish).json()['id']}")
    Keyboard(page).await_turn()
    Keyboard(page).press(page.get_by_role("button", name="Hear the position"))
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_contain_text(
        [
            "Leo, playing Red: 5 in START",
            "Frog on Yellow, playing Blue:",
            "Frog on Pink, playing Green:",
            "Yellow Grown-up:",
        ]
    )

from playwright.sync_api import expect

from dinotable.games import GAMES
from tests.support.players import centre

DOUBLE_TAP_MS = 400
"""Sooner after a screen appears, a second tap on one spot counts as half of a double tap."""


def walled_in():
    """Red's first prints stand right before the cave, and Blue's far behind it."""
    board = GAMES["dizzy"].shipped_board("short").to_json()
    x, y = board["cave"]["at"]
    red = next(path for path in board["paths"] if path["colour"] == "red")
    red["prints"][:2] = [[x - 13, y - 52], [x + 13, y - 52]]
    return board | {"name": "Kitchen table"}


def test_movers_are_placed_knocked_over_and_remembered(server, device):
    server.http("POST", "/api/boards/files", json=walled_in()).raise_for_status()
    page = device(has_touch=True, preferences={"speed": "fast"})
    page.goto(f"{server.url}/#/new/dizzy")
    page.get_by_text("More options").click()
    page.get_by_role("link", name="Toy broken?").click()
    page.get_by_role("button", name="Choose the board").click()
    page.get_by_role("link", name="Kitchen table").click()
    expect(page.locator(".landscape[src*=dizzy-full]")).to_have_count(0)
    page.get_by_role("button", name="Fetch Dizzy").wait_for()
    page.wait_for_timeout(DOUBLE_TAP_MS)

    def spot(name):
        return page.locator(f".target[data-name='{name}']")

    def standing():
        labels = page.locator(".target").evaluate_all("all => all.map((each) => each.ariaLabel)")
        return [label for label in labels if not label.endswith(": 0")]

    def press(name):
        page.get_by_role("button", name=name).press("Enter")

    for name in ["red 1"] * 3 + ["red 2"] * 2 + ["red 5"] + ["green 1"] * 4 + ["blue 1"]:
        page.touchscreen.tap(*centre(spot(name).bounding_box()))
    expect(page.locator(".notice")).to_contain_text("Red has no mover left")
    page.mouse.move(*centre(spot("blue 1").bounding_box()))
    page.mouse.down()
    page.mouse.move(*centre(spot("blue 4").bounding_box()), steps=3)
    page.mouse.up()
    spot("blue 4").press("2")
    placed = ["Blue, print 6. Movers: 1", "Red, print 1. Movers: 3", "Red, print 2. Movers: 2"]
    assert sorted(standing()) == placed

    for _ in range(10):  # He is aimed at the wall, and hardly ever misses it.
        press("Fetch Dizzy")
        for _ in range(4):
            page.get_by_role("slider").press("Enter")
        press("Skip")
        page.get_by_role("button", name="Done").wait_for()
        if told := page.locator(".falls li").all_inner_texts():
            break
        press("Done")
    fallen = page.locator(".falls .picture").count()
    assert fallen == page.locator(".mover.fallen").count() > 0

    page.reload()
    expect(page.locator(".falls li")).to_have_text(told)
    press("Done")
    page.get_by_role("button", name="Fetch Dizzy").wait_for()
    left = standing()
    assert sum(int(label[-1]) for label in left) == 6 - fallen
    page.reload()
    page.get_by_role("button", name="Fetch Dizzy").wait_for()
    assert standing() == left

    press("Take all movers off")
    press("Yes")
    expect(page.locator(".target:not([aria-label$=': 0'])")).to_have_count(0)

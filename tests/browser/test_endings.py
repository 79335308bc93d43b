"""The board shows how a game ended, and the result's card keeps out of the way."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from dinotable import art
from dinotable.art.palette import RED
from tests.support.browser import TABLET
from tests.support.cases import shipped_record
from tests.support.picture import assert_picture_is_true
from tests.support.players import centre

PHONE = (390, 844)
DEAL = "deal a2=T0 a7=B0 b2=S0"
RESCUE = ("roll 2", "maxx a1 a2*", "roll 3", "luis a8 b1 b2*", "roll 2", "flynn a8 a7*")
TWO_HOME = ("roll 2", "joker maxx a1 station", "roll 1", "spino", "roll 3", "luis b1 a8 station")
WON = (DEAL, *RESCUE, *TWO_HOME, "roll 2", "flynn a8 station")
# For each: the board, the moves, what must be seen, and the picture of whoever was caught.
ENDINGS = {
    "won": ("lesson", WON, ".rescued, .jeep", []),
    "station": ("lesson", (DEAL, *["roll S"] * 13), ".alarm, .spino", []),
    "researcher": (
        "lesson",
        (DEAL, "roll 5", "flynn a1 a2* a3 a4 a5", *["roll S"] * 10),
        ".alarm, .caught, .spino",
        ["#jeep-flynn"],
    ),
    "token": (
        "pocket",
        ("deal b=T0 c=T0 d=T0 f=T0 g=T0", *["roll S"] * 3),
        ".alarm, .caught, .spino",
        ["#token-T"],
    ),
}
HIDDEN = """(selector) => {
    const rectOf = (selector) => document.querySelector(selector).getBoundingClientRect();
    const [card, stage] = [rectOf(".verdict"), rectOf(".stage")];
    const pieces = [...document.querySelectorAll(`.piece:is(${selector})`)];
    return pieces.map((piece) => {
        const { left, right, top, bottom, width } = piece.getBoundingClientRect();
        const rim = width / 8;
        const isCovered = left < card.right && right > card.left
            && top < card.bottom && bottom > card.top;
        const isCut = left + rim < stage.left || right - rim > stage.right
            || top + rim < stage.top || bottom - rim > stage.bottom;
        return !width || isCovered || isCut;
    });
}"""
IS_ON_A_BUTTON = "([x, y]) => !!document.elementFromPoint(x, y).closest('.button')"


def open_game(page, server, moves, board="lesson"):
    game = server.import_record(shipped_record("rallye", *moves, board=board))
    page.evaluate("document.querySelector('.table')?.remove()")
    page.goto(f"{server.url}/#/play/{game}")


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_what_decided_the_game_is_in_sight_beside_the_card(device, server, size):
    page = device(size)
    for ending, (board, moves, marks, caught) in ENDINGS.items():
        open_game(page, server, moves, board)
        for width, height in (size, size[::-1]):
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(".verdict")).to_be_visible()
            page.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
            assert set(page.evaluate(HIDDEN, marks)) == {False}, (ending, width)
        assert [use.get_attribute("href") for use in page.locator(".caught use").all()] == caught
        assert_picture_is_true(page, server)


def test_taking_back_clears_the_ring_and_the_yard(device, server):
    page = device()
    lost = (DEAL, "roll 5", "flynn a1 a2* a3 a4 a5", *["roll S"] * 9, "roll 1", "spino")
    for moves, mark, before, after in (
        (lost, ".alarm:visible, .caught", 2, 0),
        (WON, ".rescued", 3, 2),
    ):
        open_game(page, server, moves)
        expect(page.locator(mark)).to_have_count(before)
        page.locator("button:has(use[href='#undo'])").click()
        expect(page.locator(".table")).to_have_attribute("data-phase", "move")
        expect(page.locator(mark)).to_have_count(after)
        assert_picture_is_true(page, server)


@pytest.mark.parametrize("size", [PHONE, TABLET])
def test_no_button_of_the_card_comes_up_under_the_last_tap(device, server, size):
    page = device(size)
    buttons = page.locator(".verdict .button:visible")
    open_game(page, server, WON)
    expect(buttons.first).to_be_visible()
    for x, y in [centre(button.bounding_box()) for button in buttons.all()]:
        open_game(page, server, [DEAL])
        expect(page.locator(".table")).to_have_attribute("data-phase", "roll")
        page.mouse.click(x, y)
        open_game(page, server, WON)
        expect(buttons.first).to_be_visible()
        assert not page.evaluate(IS_ON_A_BUTTON, [x, y])
        assert set(page.evaluate(HIDDEN, ".rescued")) == {False}


def test_the_forbidden_sign_looks_the_same_on_any_ground(device):
    page = device((100, 100))
    middles = set()
    for ground in (RED, "#fff", "#000"):
        page.set_content(
            f"<body style='margin: 0; background: {ground}'>{art.picture('forbidden')}"
        )
        middles.add(Image.open(BytesIO(page.screenshot())).crop((20, 20, 80, 80)).tobytes())
    assert len(middles) == 1

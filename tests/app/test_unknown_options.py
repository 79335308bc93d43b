"""An unknown option would change the game, so every way in refuses it and names the nearest."""

import json

import pytest

from dinotable import Game
from dinotable.core.errors import BadInput
from dinotable.lab.experiment import plan_variants
from tests.support.cases import small_header
from tests.support.games import GAMES

MISSPELT = {"levle": "super"}
WORDS = "There is no option “levle”. Did you mean “level”?"


@pytest.mark.parametrize(
    ("method", "path", "given"),
    [
        ("POST", "/api/records", {"json": small_header("rallye") | {"options": MISSPELT}}),
        ("POST", "/api/games", {"json": {"game": "rallye", "options": MISSPELT}}),
    ],
)
def test_the_page_is_refused(family, method, path, given):
    answer = family.http(method, path, **given)
    assert answer.status_code == 400
    assert WORDS in answer.json()["message"]
    assert family.http("GET", "/api/games").json()["games"] == []


def test_a_program_is_refused():
    for begin in (
        lambda: Game("rallye", **MISSPELT),
        lambda: Game.from_record(json.dumps(small_header("rallye") | {"options": MISSPELT})),
        lambda: plan_variants(GAMES["rallye"].shipped_board(), MISSPELT, ["careful"]),
    ):
        with pytest.raises(BadInput) as refusal:
            begin()
        assert WORDS in str(refusal.value)

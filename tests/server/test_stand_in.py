import pytest

from dinotable.physics.toy import SPRING_SECONDS
from tests.support.games import GAMES

RING = {colour: [1, 2, 2, 2, 3] for colour in ("red", "blue", "green", "yellow")}


def run(server, board="dizzy-full", **launch):
    return server.http("POST", f"/api/stand-in/{board}/runs", json={"degrees": 0} | launch)


def test_the_fallen_are_those_who_fall_in_the_film(server):
    board = GAMES["dizzy"].shipped_board().to_json()
    x, y = board["cave"]["at"]
    for row, path in enumerate(board["paths"]):
        path["prints"][:3] = [[x + 17 * side, y - 60 - 17 * row] for side in (-1, 0, 1)]
    own = server.http("POST", "/api/boards/files", json=board).json()["id"]
    answers = [run(server, own, places=RING).json() for _ in range(8)]
    assert any(answer["falls"] for answer in answers)
    for answer in answers:
        film = answer["film"]
        filmed = [film["piles"][d["pile"]] for d in film["discs"] if d["fell_at"] is not None]
        told = [[f["colour"], f["place"]] for f in answer["falls"] for _ in range(f["movers"])]
        assert sorted(filmed) == sorted(told)
    assert server.http("GET", "/api/games").json()["games"] == []


def test_a_board_is_described_and_drawn(server):
    layout = server.http("GET", "/api/stand-in/dizzy-short").json()["layout"]
    assert layout["size"] == list(GAMES["dizzy"].shipped_board("short").size)
    assert server.http("GET", "/api/stand-in/dizzy-short/board.svg").text.startswith("<svg")


@pytest.mark.parametrize(
    ("launch", "code"),
    [
        ({"places": {"pink": [1]}}, "not_one_of"),
        ({"places": {"red": [0]}}, "below_least"),
        ({"places": {"red": [201]}}, "above_most"),
        ({"places": {"red": [1, 2, 3, 4, 5, 6]}}, "too_many"),
        ({"places": {"red": [2, 2, 2, 2]}}, "stand_in_stack"),
        ({"places": {}, "spring": "rusty"}, "not_one_of"),
        ({"places": {}, "degrees": "north"}, "wrong_type"),
        ({"places": {}, "board": "rallye-full"}, "stand_in_needs_dizzy"),
        ({"places": {}, "board": "gone"}, "no_such_saved_board"),
    ],
)
def test_a_launch_that_cannot_be_is_refused(server, launch, code):
    assert run(server, **launch).json()["reason"]["code"] == code


def test_a_weak_spring_runs_down_sooner_than_the_usual_one_can(server):
    film = run(server, places={}, spring="weak").json()["film"]
    assert len(film["toy"]) / film["fps"] < min(SPRING_SECONDS["normal"])

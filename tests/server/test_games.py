"""Starting, listing, watching, exporting, importing and deleting, over HTTP."""

import pytest
from websockets.exceptions import ConnectionClosed

from dinotable.app import limits
from dinotable.records.record import RECORD_LIMIT, read_record
from tests.support.cases import PLAYTHROUGHS, case_text, small_record
from tests.support.games import GAMES
from tests.support.talking import ask, hear, standing


def listed(server, **query):
    return [game["id"] for game in server.http("GET", "/api/games", params=query).json()["games"]]


def refusal(response):
    return response.status_code, response.json()["reason"]["code"]


@pytest.mark.parametrize("name", GAMES)
def test_a_record_is_imported_watched_exported_and_played_again(server, name):
    text = (PLAYTHROUGHS / f"{name}.jsonl").read_text()
    game, moments = server.import_record(text.encode("utf-16")), list(read_record(text))
    assert listed(server)[0] == game
    assert game not in listed(server, unfinished=True)
    assert list(read_record(server.http("GET", f"/api/games/{game}/record").text)) == moments
    last = server.http("GET", f"/api/games/{game}/scenes?skip={len(moments) - 1}").json()
    assert [scene["view"]["result"] for scene in last["scenes"]] == [moments[-1].position.result]
    assert server.http("GET", f"/api/games/{game}/board.svg").text.endswith(("</svg>", "</svg>\n"))
    again = server.http("POST", f"/api/games/{game}/rematch").json()["id"]
    assert standing(server, again)["view"]["next"] == "roll"


def test_a_runs_film_survives_export_and_import(server):
    record = small_record("dizzy", "roll 5", "roll 1", "roll D D", colours=["red", "green"])
    game = server.import_record(record)
    with server.socket(game) as socket:
        hear(socket)
        ran = ask(socket, type="move", seq=0, move="aim 10")["events"][1]
    copy = server.import_record(server.http("GET", f"/api/games/{game}/record").text)
    assert "film" in ran
    assert server.http("GET", f"/api/games/{copy}/scenes").json()["scenes"][-1]["events"] == [ran]


def test_an_oversized_record_is_told_the_limit_in_megabytes(server):
    answer = server.http("POST", "/api/records", content=b" " * (RECORD_LIMIT + 1))
    assert answer.status_code == 413
    assert answer.json()["reason"] == {"code": "too_large", "values": {"megabytes": 64}}


def test_a_faulty_record_is_refused_whole(server):
    before = listed(server)
    response = server.http("POST", "/api/records", content=case_text("illegal-dizzy-no-six"))
    assert (response.status_code, response.json()["message"][:7]) == (400, "line 4:")
    assert listed(server) == before


def test_deleting_a_game_sends_its_screens_away_and_leaves_the_others(server):
    kept, game = server.new_game(game="dizzy"), server.new_game(game="dizzy")
    with server.socket(game) as socket:
        hear(socket)
        assert server.http("DELETE", f"/api/games/{game}").status_code == 204
        with pytest.raises(ConnectionClosed):
            hear(socket)
    with server.socket(game) as socket:
        assert hear(socket)["reason"]["code"] == "no_such_game"
    assert refusal(server.http("DELETE", f"/api/games/{game}")) == (404, "no_such_game")
    assert game not in listed(server)
    assert standing(server, kept)["seq"] == 0


@pytest.mark.parametrize(
    ("wish", "expected"),
    [
        ({}, (400, "missing")),
        ({"game": "chess"}, (400, "not_one_of")),
        ({"game": "dizzy", "board": "../board"}, (404, "no_such_saved_board")),
        ({"game": "dizzy", "options": {"movers": 9}}, (400, "above_most")),
        ({"game": "rallye", "players": ["person"]}, (400, "seat_count")),
        ({"game": "rallye", "players": ["person", "cat"]}, (400, "not_one_of")),
        ({"game": "x" * limits.REQUEST_BYTES}, (413, "message_too_large")),
    ],
)
def test_a_bad_wish_is_refused(server, wish, expected):
    assert refusal(server.http("POST", "/api/games", json=wish)) == expected


def test_the_list_comes_in_pages(server):
    made = [server.new_game(game="dizzy") for _ in range(limits.GAMES_A_PAGE + 1)]
    assert listed(server) + listed(server, skip=limits.GAMES_A_PAGE)[:1] == made[::-1]
    assert refusal(server.http("GET", "/api/games?skip=-1")) == (400, "not_understood")

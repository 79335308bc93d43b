"""One's own boards over HTTP."""

import json
import sqlite3
from contextlib import closing

import pytest
from PIL import Image

from dinotable.art.boards import photo_address
from dinotable.store.database import FILE_NAME
from tests.support.games import GAMES
from tests.support.photos import saved

SHORT = json.loads(GAMES["rallye"].shipped_text("short"))


def bring(server, board):
    content = json.dumps(board, ensure_ascii=False).encode("utf-16")
    return server.http("POST", "/api/boards/files", content=content)


def count_photos(server):
    with closing(sqlite3.connect(server.data / FILE_NAME)) as database:
        return database.execute("SELECT count(*) FROM photos").fetchone()[0]


def test_a_game_keeps_its_board_and_photo_whatever_becomes_of_them(server):
    background = photo_address(saved(Image.new("RGB", (40, 40), "teal")))
    title = 'Δ "dino"\r\n/恐竜'
    first = bring(server, SHORT | {"name": title, "background": background}).json()["id"]
    file = server.http("GET", f"/api/boards/{first}/file")
    assert (file.json()["name"], file.json()["background"]) == (title, background)
    assert file.headers["content-disposition"].endswith("%E6%81%90%E7%AB%9C.json")
    second = server.http("POST", "/api/boards/files", content=file.content).json()["id"]
    game = server.new_game(game="rallye", board=first)
    assert count_photos(server) == 1

    def the_game():
        return [server.http("GET", f"/api/games/{game}/{part}").text for part in parts]

    parts = ("record", "board.svg")
    record, drawing = before = the_game()
    assert background in drawing
    assert "background" not in record
    change = {"board": SHORT | {"nests": []}, "revision": 0, "on_photo": False}
    assert server.http("PUT", f"/api/boards/{first}", json=change).json()["revision"] == 1
    for board in (first, second):
        server.http("DELETE", f"/api/boards/{board}").raise_for_status()
    assert the_game() == before
    server.http("DELETE", f"/api/games/{game}")
    server.http("DELETE", "/api/bin").raise_for_status()
    assert count_photos(server) == 0


def test_an_unfinished_board_is_kept_but_not_played(server):
    board = bring(server, SHORT | {"roads": []}).json()["id"]
    assert server.http("GET", f"/api/boards/{board}/file").json()["roads"] == []
    assert board not in server.http("GET", "/api/offer/rallye").text
    refusal = server.http("POST", "/api/games", json={"game": "rallye", "board": board})
    assert refusal.json()["reason"]["code"] == "nest_unreachable"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"roads": [["station", "nowhere"]]}, "unknown_field"),
        ({"fields": {f"f{n}": [n, n] for n in range(1001)}}, "too_many"),
        ({"name": "n" * (1 << 20)}, "too_large"),
        ({"background": "data:image/png;base64,AAAA"}, "unreadable_photo"),
        ({"game": "chess"}, "not_one_of"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(server, change, code):
    before = server.http("GET", "/api/boards").json()
    assert bring(server, SHORT | change).json()["reason"]["code"] == code
    assert server.http("GET", "/api/boards").json() == before


def test_a_photo_over_the_limit_is_refused(server):
    answer = server.http("POST", "/api/photos", content=bytes((30 << 20) + 1))
    assert (answer.status_code, answer.json()["reason"]["values"]) == (413, {"megabytes": 30})


def test_a_board_is_invented_tested_and_printed(server):
    wish = {"game": "rallye", "length": "short", "win_rate": 0.5}
    board = server.http("POST", "/api/surprises", json=wish, timeout=200).json()["id"]
    assert server.http("GET", f"/api/boards/{board}").json()["findings"] == []
    trial = server.http("POST", f"/api/boards/{board}/trial?language=de").json()
    assert trial["bars"][0]["share"] == pytest.approx(0.5, abs=0.07)
    pdf = server.http("GET", f"/api/boards/{board}/print.pdf?paper=letter&language=fr")
    assert pdf.content.startswith(b"%PDF")
    refusal = server.http("POST", "/api/surprises", json=wish | {"win_rate": 7})
    assert refusal.status_code == 400


def test_on_a_public_server_a_board_is_one_browsers_own(devices):
    maker, stranger = devices.new(), devices.new()
    board = maker.http("POST", "/api/boards/dizzy-short/copy").json()["id"]
    assert stranger.http("GET", "/api/boards").json()["own"] == []
    change = {"board": SHORT, "revision": 0, "on_photo": False}
    attempts = [
        *(stranger.http("GET", f"/api/boards/{board}{part}") for part in ("", "/file")),
        stranger.http("POST", f"/api/boards/{board}/copy"),
        stranger.http("PUT", f"/api/boards/{board}", json=change),
        stranger.http("DELETE", f"/api/boards/{board}"),
        stranger.http("POST", "/api/games", json={"game": "dizzy", "board": board}),
    ]
    assert {attempt.status_code for attempt in attempts} == {404}
    assert maker.http("GET", f"/api/boards/{board}").json()["revision"] == 0


def test_the_list_gets_a_small_copy_of_the_photo(server):
    photo = saved(Image.effect_noise((1200, 1200), 60).convert("RGB"))
    board = bring(server, SHORT | {"background": photo_address(photo)}).json()["id"]
    whole, small = (
        server.http("GET", f"/api/boards/{board}/picture.svg{query}").text
        for query in ("", "?small=true")
    )
    assert "data:image/jpeg" in small
    assert len(small) < len(whole) / 5

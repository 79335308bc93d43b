"""The photo as it was before straightening is kept for its owner, while a board needs it."""

import json
import sqlite3
from contextlib import closing

import pytest
from PIL import Image

from dinotable.art.boards import photo_address
from dinotable.store.database import FILE_NAME
from tests.support.photos import as_a_phone_saves, saved

TIGHT = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]]
PICTURE = Image.radial_gradient("L").convert("RGB")
WHOLE = [[0, 0], [1, 0], [1, 1], [0, 1]]


def test_corners_change_with_the_board_or_not_at_all(server):
    marks = json.dumps({"game": "dizzy", "corners": TIGHT, "size": [400, 50]})
    photo = as_a_phone_saves(Image.radial_gradient("L"))
    made = server.http("POST", "/api/tracings", params={"marks": marks}, content=photo)
    board = f"/api/boards/{made.json()['id']}"
    copy = f"/api/boards/{server.http('POST', f'{board}/copy').json()['id']}"
    assert b"private" not in server.http("GET", f"{board}/original.jpg").raise_for_status().content
    saved = server.http("GET", board).json()["board"]

    def mark(corners, name):
        change = {"board": saved | {"name": name}, "revision": 0, "on_photo": True}
        return server.http("PUT", f"{board}/corners", json=change | {"corners": corners}).json()

    assert mark(WHOLE[::-1], "crossed")["reason"]["code"] == "corners_crossed"
    first, second = (mark(WHOLE, "sent twice") for _ in range(2))
    assert first["revision"] == second["revision"] > 0
    assert mark(TIGHT, "too late")["reason"]["code"] == "board_changed_elsewhere"
    for address, corners in ((board, WHOLE), (copy, TIGHT)):
        assert server.http("GET", f"{address}/corners").json() == {"corners": corners}
        server.http("DELETE", address).raise_for_status()
    server.http("DELETE", "/api/bin").raise_for_status()
    with closing(sqlite3.connect(server.data / FILE_NAME)) as database:
        assert not database.execute("SELECT 1 FROM originals UNION SELECT 1 FROM photos").fetchall()


def traced(server):
    marks = json.dumps({"game": "dizzy", "corners": TIGHT, "size": [400, 50]})
    made = server.http("POST", "/api/tracings", params={"marks": marks}, content=saved(PICTURE))
    return made.json()["id"]


def seen(server, board, *parts):
    return [server.http("GET", f"/api/boards/{board}/{part}").content for part in parts]


@pytest.mark.parametrize("on_photo", [True, False])
def test_a_boards_file_carries_its_original_photo(server, on_photo):
    board = traced(server)
    file, original = seen(server, board, "file", "original.jpg")
    data = json.loads(file)
    assert data["original"] == {"corners": TIGHT, "photo": photo_address(original)}
    # With another background, this server cannot know the original but from the file.
    data["background"] = photo_address(saved(Image.new("RGB", (40, 40), (on_photo * 99, 9, 9))))
    data |= {} if on_photo else {"on_photo": False}
    brought = server.http("POST", "/api/boards/files", json=data).json()
    assert brought["warnings"] == []
    assert json.loads(seen(server, brought["id"], "file")[0]) == data
    parts = ("original.jpg", "corners")
    assert seen(server, brought["id"], *parts) == seen(server, board, *parts)


def test_a_copy_keeps_the_original_photo_when_the_first_board_is_gone(server):
    board = traced(server)
    before = seen(server, board, "original.jpg", "corners")
    copy = server.http("POST", f"/api/boards/{board}/copy").json()["id"]
    server.http("DELETE", f"/api/boards/{board}").raise_for_status()
    server.http("DELETE", "/api/bin").raise_for_status()
    assert seen(server, copy, "original.jpg", "corners") == before


def test_an_original_from_elsewhere_is_checked_and_loses_its_metadata(server):
    data = json.loads(seen(server, traced(server), "file")[0])

    def bring(**changes):
        changed = data | {"original": data["original"] | changes}
        return server.http("POST", "/api/boards/files", json=changed)

    assert bring(photo=photo_address(b"no photo")).json()["reason"]["code"] == "unreadable_photo"
    assert "board.original.corners" in bring(corners=TIGHT[:3]).json()["message"]
    board = bring(photo=photo_address(as_a_phone_saves(PICTURE))).json()["id"]
    assert b"private" not in seen(server, board, "original.jpg")[0]

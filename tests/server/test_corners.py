"""The photo as it was before straightening is kept for its owner, while a board needs it."""

import json
import sqlite3
from contextlib import closing

from PIL import Image

from dinotable.store.database import FILE_NAME
from tests.support.photos import as_a_phone_saves

TIGHT = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]]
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
    with closing(sqlite3.connect(server.data / FILE_NAME)) as database:
        assert not database.execute("SELECT 1 FROM originals UNION SELECT 1 FROM photos").fetchall()

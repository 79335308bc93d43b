"""Photos as they were before straightening, kept so that their corners can be marked again."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from dinotable.core.game import Json
from dinotable.core.models import Point
from dinotable.store.boards import BoardStore, SavedBoard
from dinotable.store.database import Database
from dinotable.store.errors import UNREADABLE, NotFound
from dinotable.store.photos import keep_photo, load_photo, release_photo

WHOLE = ((0, 0), (1, 0), (1, 1), (0, 1))


@dataclass(frozen=True)
class Original:
    jpeg: bytes
    corners: Sequence[Point]
    """Shares of its width and height, clockwise from the board's top left."""


class OriginalStore:
    def __init__(self, database: Database) -> None:
        self._boards, self._database = BoardStore(database), database

    def load(self, board_id: str, owner: str) -> Original:
        """The board's photo before straightening, or the straightened one if only that is known."""
        with self._database.reading() as connection:
            digest = self._boards.load(board_id, owner).photo
            query = "SELECT jpeg, corners FROM originals WHERE photo = ? AND owner = ?"
            if row := connection.execute(query, (digest, owner)).fetchone():
                with suppress(*UNREADABLE):
                    return Original(row["jpeg"], json.loads(row["corners"]))
            if (photo := load_photo(connection, digest)) is None:
                raise NotFound("no_such_page")
            return Original(photo, WHOLE)

    def create_board(
        self, owner: str, board: Json, playable: bool, photo: bytes, original: Original
    ) -> str:
        with self._database.writing() as connection:
            _keep(connection, owner, photo, original)
            return self._boards.create(owner, board, playable, photo)

    def save_board(
        self, owner: str, saved: SavedBoard, playable: bool, photo: bytes, original: Original
    ) -> int:
        """The board and its newly straightened photo change together, or not at all."""
        with self._database.writing() as connection:
            before = self._boards.load(saved.id, owner).photo
            revision = self._boards.save(owner, saved, playable)
            digest = _keep(connection, owner, photo, original)
            if digest != before:
                connection.execute(
                    "UPDATE boards SET photo = ?, revision = revision + 1 WHERE id = ?",
                    (digest, saved.id),
                )
                release_photo(connection, before)
                revision += 1
            self._database.check_quota(owner)
            return revision


def _keep(
    connection: sqlite3.Connection, owner: str, photo: bytes, original: Original
) -> str | None:
    digest = keep_photo(connection, photo)
    row = (digest, owner, json.dumps(original.corners), original.jpeg)
    connection.execute("INSERT OR REPLACE INTO originals VALUES (?, ?, ?, ?)", row)
    return digest

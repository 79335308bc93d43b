"""The photos behind boards and games. Each is stored once, and for as long as either shows it."""

import hashlib
import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from dinotable.core.models import Point
from dinotable.store.errors import UNREADABLE, NotFound

WHOLE = ((0, 0), (1, 0), (1, 1), (0, 1))


@dataclass(frozen=True)
class Original:
    """A photo before straightening, kept so that its corners can be marked again."""

    jpeg: bytes
    corners: Sequence[Point]
    """Shares of its width and height, clockwise from the board's top left."""


def keep_photo(connection: sqlite3.Connection, jpeg: bytes | None) -> str | None:
    if jpeg is None:
        return None
    digest = hashlib.sha256(jpeg).hexdigest()
    connection.execute("INSERT OR IGNORE INTO photos VALUES (?, ?)", (digest, jpeg))
    return digest


def load_photo(connection: sqlite3.Connection, digest: str | None) -> bytes | None:
    found = connection.execute("SELECT jpeg FROM photos WHERE digest = ?", (digest,)).fetchone()
    return bytes(found[0]) if found else None


def release_photo(connection: sqlite3.Connection, digest: str | None) -> None:
    """Delete a photo and its originals, unless a board or a game still uses them."""
    connection.execute(
        "DELETE FROM originals WHERE photo = :digest"
        " AND owner NOT IN (SELECT owner FROM boards WHERE photo = :digest)",
        {"digest": digest},
    )
    connection.execute(
        "DELETE FROM photos WHERE digest = :digest"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE photo = :digest)"
        " AND NOT EXISTS (SELECT 1 FROM boards WHERE photo = :digest)",
        {"digest": digest},
    )


def keep_original(
    connection: sqlite3.Connection, owner: str, digest: str | None, original: Original
) -> None:
    row = (digest, owner, json.dumps(original.corners), original.jpeg)
    connection.execute("INSERT OR REPLACE INTO originals VALUES (?, ?, ?, ?)", row)


def load_original(connection: sqlite3.Connection, owner: str, digest: str | None) -> Original:
    """The straightened photo stands in for an original that is not known."""
    query = "SELECT jpeg, corners FROM originals WHERE photo = ? AND owner = ?"
    if row := connection.execute(query, (digest, owner)).fetchone():
        with suppress(*UNREADABLE):
            return Original(row["jpeg"], json.loads(row["corners"]))
    if (photo := load_photo(connection, digest)) is None:
        raise NotFound("no_such_page")
    return Original(photo, WHOLE)

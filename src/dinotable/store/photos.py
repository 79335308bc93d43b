"""The photos behind boards and games. Each is stored once, and for as long as either shows it."""

import hashlib
import sqlite3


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

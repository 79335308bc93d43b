"""A backup of what one owner has stored, without keys, invitations or guests."""

import json
import sqlite3
from pathlib import Path

from dinotable.store.backup import mark_as_backup
from dinotable.store.database import Database
from dinotable.store.errors import UNREADABLE
from dinotable.store.games import HOUSEHOLD
from dinotable.store.scratch import migrate, scratch_database

_GAMES, _BOARDS = "FROM games WHERE owner = :owner", "FROM boards WHERE owner = :owner"
OWN_ROWS = {
    "games": "owner = :owner",
    "moves": f"game IN (SELECT number {_GAMES})",
    "reviews": f"game IN (SELECT number {_GAMES})",
    "played_boards": f"digest IN (SELECT board {_GAMES})",
    "boards": "owner = :owner",
    "photos": f"digest IN (SELECT photo {_GAMES} UNION SELECT photo {_BOARDS})",
    "originals": "owner = :owner",
    "children": "owner = :owner",
    "tries": "child IN (SELECT id FROM children WHERE owner = :owner)",
}
"""For each table but `secrets`, which of its rows are one owner's."""
REPLACED = {
    "games.invitation": "NULL",
    "games.party": "'{}'",
    "games.seats": "without_guests(CAST(seats AS BLOB))",
}
"""What stands in these columns instead. Every `owner` becomes the family."""


def own_backup(database: Database, owner: str, file: Path) -> None:
    """Writes a file like that of `dinotable backup`. Damaged rows stay as they are."""
    with scratch_database(file) as copy:
        copy.execute("PRAGMA auto_vacuum = INCREMENTAL")
        migrate(copy, 0)
        mark_as_backup(copy)
        with database.reading() as source, source, copy:
            source.create_function("without_guests", 1, _without_guests)
            source.execute("BEGIN")  # A terminal may be playing meanwhile.
            copy.execute("BEGIN")
            for table in OWN_ROWS:
                _copy_rows(source, copy, table, owner)


def _copy_rows(
    source: sqlite3.Connection, copy: sqlite3.Connection, table: str, owner: str
) -> None:
    columns = [column["name"] for column in copy.execute(f"PRAGMA table_info({table})")]
    replaced = REPLACED | {f"{table}.owner": f"'{HOUSEHOLD}'"}
    selected = ", ".join(replaced.get(f"{table}.{column}", column) for column in columns)
    query = f"SELECT {selected} FROM {table} WHERE {OWN_ROWS[table]}"
    places = ", ".join("?" * len(columns))
    rows = source.execute(query, {"owner": owner})
    copy.executemany(f"INSERT INTO {table} VALUES ({places})", rows)


def _without_guests(seats: bytes) -> str:
    """A seat that names no holder is the host's."""
    try:
        return json.dumps(
            [
                {key: value for key, value in dict(seat).items() if key not in ("holder", "since")}
                for seat in json.loads(seats)
            ]
        )
    except UNREADABLE:
        return "[]"

"""A backup of what one owner has stored, without keys, invitations or guests."""

import sqlite3
from pathlib import Path

from dinotable.store.backup import mark_as_backup
from dinotable.store.database import Database
from dinotable.store.family import HOUSEHOLD, OWN_ROWS
from dinotable.store.scratch import migrate, scratch_database

REPLACED = {"games.invitation": "NULL", "games.party": "'{}'", "seats.holder": "'host'"}
"""What stands in these columns instead. Every `owner` becomes the family."""


def own_backup(database: Database, owner: str, file: Path) -> None:
    """Writes a file like that of `dinotable backup`. Damaged rows stay as they are."""
    with scratch_database(file) as copy:
        copy.execute("PRAGMA auto_vacuum = INCREMENTAL")
        migrate(copy, 0)
        mark_as_backup(copy)
        with database.reading() as source, source, copy:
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

"""Short-lived databases, in which a backup is put together or checked."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from dinotable.store.database import FILE_NAME, read_rows_by_name
from dinotable.store.errors import StoreError
from dinotable.store.schema import MIGRATIONS


@contextmanager
def scratch_file() -> Iterator[Path]:
    """A path in a private folder, which is deleted afterwards."""
    try:
        with tempfile.TemporaryDirectory(prefix="dinotable-") as folder:
            yield Path(folder, FILE_NAME)
    except (OSError, sqlite3.OperationalError) as error:
        cause = str(getattr(error, "strerror", None) or error)
        raise StoreError("no_scratch_room", cause=cause) from None


@contextmanager
def scratch_database(file: Path | str) -> Iterator[sqlite3.Connection]:
    """It has no journal, since a failure discards the whole file."""
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        read_rows_by_name(connection)
        for setting in ("trusted_schema = OFF", "journal_mode = OFF", "synchronous = OFF"):
            connection.execute(f"PRAGMA {setting}").fetchall()
        yield connection


def migrate(connection: sqlite3.Connection, version: int, target: int = len(MIGRATIONS)) -> None:
    script = ";".join(MIGRATIONS[version:target])
    connection.executescript(f"{script}; PRAGMA user_version = {target}")

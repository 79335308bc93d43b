"""Short-lived databases, in which a backup is put together or checked."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from dinotable.store.database import FILE_NAME, read_rows_by_name
from dinotable.store.errors import StoreError
from dinotable.store.schema import MIGRATIONS

FOLDER_PREFIX, LOCK_NAME = ".dinotable-scratch-", "lock"


@contextmanager
def scratch_file(parent: Path) -> Iterator[Path]:
    """A path in a new private folder, which is deleted afterwards, or else by the next one.

    The system's temporary folder would not do: it may be in memory, and nobody would come back
    for what a killed process has left there.
    """
    from filelock import FileLock  # The tablet edition has scratch files of its own.

    remove_abandoned(parent)
    with (
        tempfile.TemporaryDirectory("", FOLDER_PREFIX, parent, ignore_cleanup_errors=True) as name,
        FileLock(Path(name, LOCK_NAME), mode=0o600),
    ):
        file = Path(name, FILE_NAME)
        file.touch(0o600)
        yield file


def remove_abandoned(parent: Path) -> None:
    """The system frees a folder's lock, however its process ends."""
    from filelock import FileLock

    with suppress(OSError):
        for folder in list(parent.glob(f"{FOLDER_PREFIX}*")):
            with suppress(OSError):  # A lock that is taken raises one too.
                # One without files has only just been made, and may not be locked yet.
                if not folder.is_symlink() and any(f.name != LOCK_NAME for f in folder.iterdir()):
                    with FileLock(folder / LOCK_NAME, blocking=False):
                        pass
                    shutil.rmtree(folder)


@contextmanager
def needing_room() -> Iterator[None]:
    """Turns the failure to write a scratch file into a refusal."""
    try:
        yield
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

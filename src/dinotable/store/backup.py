"""A copy of the database in one file, which may be taken while the server runs."""

import errno
import os
import sqlite3
import tempfile
from contextlib import closing, nullcontext
from pathlib import Path

from dinotable.core.errors import Reason
from dinotable.store import disk
from dinotable.store.database import (
    FILE_NAME,
    StoreError,
    is_damage,
    read_rows_by_name,
    refuse_if_emptied,
)
from dinotable.store.survey import Finding, survey

APPLICATION_ID = b"dino"
WITHOUT_WAL = b"\x01\x01"
READING_BYTES = 32 << 10
"""The index of the write-ahead log, which SQLite makes beside the database."""


def back_up(folder: Path, file: Path) -> int:
    """Copy the database to `file`, whole or not at all, and return its number of games."""
    source, target = (Path(os.path.realpath(path)) for path in (folder / FILE_NAME, file))
    try:
        refuse_if_emptied(folder)
        if not source.is_file():
            raise StoreError("no_database", folder=str(folder))
        is_in_use = str(target) in (f"{source}{end}" for end in ("", "-wal", "-shm", "-journal"))
        if is_in_use or (target.exists() and not _is_backup(target)):
            raise StoreError("not_a_backup", file=str(file))
        disk.release_reserve(folder, READING_BYTES)
        with tempfile.TemporaryDirectory(prefix=".dinotable-", dir=target.parent) as temporary:
            draft = Path(temporary, FILE_NAME)
            draft.touch(0o600)
            games = _copy(source, draft)
            draft.replace(target)
        return games
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise StoreError("database_damaged", file=str(source)) from None
        raise StoreError("backup_failed", file=str(file), cause=_cause(error)) from None


def damage_in(backup: Path) -> list[Finding]:
    """The games and boards that were copied as they are, but cannot be read."""
    with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)) as copy:
        read_rows_by_name(copy)
        return [found for found in survey(lambda: nullcontext(copy)) if not found.is_whole]


def mark_as_backup(copy: sqlite3.Connection) -> None:
    copy.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")


def _cause(error: OSError | sqlite3.Error) -> Reason | str:
    codes = (getattr(error, "errno", 0), getattr(error, "sqlite_errorcode", 0))
    if codes[0] == errno.ENOSPC or codes[1] == sqlite3.SQLITE_FULL:
        return Reason("disk_has_no_room")
    return str(getattr(error, "strerror", None) or error)


def _is_backup(file: Path) -> bool:
    """By SQLite's header. One that has been restored and served is in WAL mode, and is none."""
    if not file.is_file():
        return False
    with file.open("rb") as content:
        header = content.read(100)
    return header[18:20] == WITHOUT_WAL and header[68:72] == APPLICATION_ID


def _copy(source: Path, draft: Path) -> int:
    with (
        closing(sqlite3.connect(f"{source.as_uri()}?mode=rw", uri=True)) as original,
        closing(sqlite3.connect(draft, isolation_level=None)) as copy,
    ):
        # Reading first gives up on a locked database, for which `backup` would wait for ever.
        is_ours = original.execute("SELECT 1 FROM sqlite_master WHERE name = 'games'").fetchall()
        original.backup(copy)
        if not is_ours or copy.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise StoreError("database_damaged", file=str(source))
        copy.execute("PRAGMA journal_mode = DELETE").fetchall()
        copy.execute("PRAGMA synchronous = FULL")
        copy.execute("PRAGMA fullfsync = ON")
        mark_as_backup(copy)
        return int(copy.execute("SELECT count(*) FROM games").fetchone()[0])

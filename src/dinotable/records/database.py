"""The SQLite file in the data folder: opening, upgrading, transactions, and what goes wrong."""

import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dinotable.core.errors import DinotableError
from dinotable.records.schema import MIGRATIONS

FILE_NAME = "dinotable.sqlite3"


class StoreError(DinotableError):
    """The database cannot do what was asked. What it held before is unchanged."""


class Database:
    """One connection, which any thread may borrow for one transaction."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._lock = threading.RLock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # It holds keys and seeds. SQLite gives its journal the same mode.
            with suppress(FileExistsError):
                self.path.touch(0o600, exist_ok=False)
        except OSError as error:
            cause = error.strerror or ""
            raise StoreError("data_unwritable", folder=str(folder), cause=cause) from None
        with self._explained():
            self._connection = sqlite3.connect(
                self.path, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare()
            except BaseException:
                self._connection.close()
                raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained():
            yield self._connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Inside another `writing` of the same thread, it is part of that transaction."""
        with self.reading() as connection:
            if connection.in_transaction:
                yield connection
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    def secret(self, name: str) -> str:
        """A random key that is made once, and kept."""
        with self.writing() as connection:
            fresh = secrets.token_urlsafe(16)
            connection.execute("INSERT OR IGNORE INTO secrets VALUES (?, ?)", (name, fresh))
            found = connection.execute("SELECT value FROM secrets WHERE name = ?", (name,))
            return str(found.fetchone()[0])

    def _prepare(self) -> None:
        connection = self._connection
        # Nothing is written before the file is known to be sound and ours.
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        foreign = not version and connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if foreign or connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise StoreError("database_damaged", file=str(self.path))
        if version > len(MIGRATIONS):
            raise StoreError("database_too_new", file=str(self.path))
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # Else macOS leaves it in the drive's cache.
        connection.execute("PRAGMA foreign_keys = ON")
        for done, script in enumerate(MIGRATIONS[version:], start=version + 1):
            connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {done}; COMMIT")
        connection.row_factory = sqlite3.Row

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise StoreError("database_damaged", file=str(self.path)) from None
            if code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
                folder = str(self.path.parent)
                raise StoreError("data_unwritable", folder=folder, cause=str(error)) from None
            if code == sqlite3.SQLITE_FULL:
                raise StoreError("disk_full") from None
            raise StoreError("not_saved", cause=str(error)) from None

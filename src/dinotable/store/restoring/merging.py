"""Merges a checked backup into the database, so that nothing there is lost or goes backwards.

A game or a board may exist in several versions, such as one on the tablet and one on the computer.
Their ids have the same ending, by which every later restore knows them for the same thing.
"""

import secrets
import sqlite3
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from dinotable.core.errors import BadInput
from dinotable.store.database import Database

OWN_DIGITS = 4
"""The start of an id, in which the versions of one thing differ."""
MOST_VERSIONS = 200
"""Of one thing in a backup. Each is compared with every one that is here."""


class Version(Protocol):
    @property
    def id(self) -> str: ...

    def includes(self, other: Self) -> bool:
        """Whether the other has nothing to add to this."""


V = TypeVar("V", bound=Version)


@dataclass
class Merged:
    """What became of the things in one table of a backup."""

    added: int = 0
    kept_twice: int = 0
    """Those of `added` that stand beside another version of themselves."""
    present: int = 0
    caught_up: list[str] = field(default_factory=list)


class Merger(ABC, Generic[V]):
    """Compares and copies the things of one table, with the rows that belong to them."""

    table: ClassVar[str]
    """It has the columns `id` and `owner`."""

    def __init__(self, database: Database, here: sqlite3.Connection, backup: sqlite3.Connection):
        """`here` is the database's connection, inside a `writing`."""
        self.database, self.here, self.backup = database, here, backup
        self._copied = set[tuple[str, object]]()

    @abstractmethod
    def read(self, connection: sqlite3.Connection, row_id: str) -> V | None:
        """None if it is damaged."""

    @abstractmethod
    def add(self, theirs: V, row_id: str) -> None: ...

    def catch_up(self, ours: V, theirs: V) -> bool:
        """Brings ours up to theirs if that loses nothing, and tells whether it did."""
        return False

    def check_limit(self, owner: str) -> None:
        """Refuses if the owner has too many of these things now."""
        return

    def merge(self) -> Merged:
        """Each thing goes to the owner that its row in the backup names."""
        merged, growing, known = Merged(), set[str](), self._ids_by_thing(self.here)
        for (owner, ending), ids in self._ids_by_thing(self.backup).items():
            if len(ids) > MOST_VERSIONS:
                raise BadInput("backup_too_many_versions", limit=MOST_VERSIONS)
            ours = self._read_all(self.here, known[owner, ending])
            theirs = self._read_all(self.backup, ids)
            news = [each for each in theirs if not any(own.includes(each) for own in ours)]
            # One that stands for a version in the backup must go on standing for it.
            spare = [own for own in ours if not any(map(own.includes, theirs))]
            merged.present += len(theirs) - len(news)
            for new in news:
                growing.add(owner)
                if behind := next((own for own in spare if self.catch_up(own, new)), None):
                    spare.remove(behind)
                    merged.caught_up.append(behind.id)
                else:
                    self.add(new, self._free_id(new.id))
                    merged.added += 1
                    merged.kept_twice += bool(ours)
        for owner in growing:
            self.check_limit(owner)
            self.database.check_quota(owner)
        return merged

    def row_in_backup(self, row_id: str) -> dict[str, object]:
        query = f"SELECT * FROM {self.table} WHERE id = ?"
        return dict(self.backup.execute(query, (row_id,)).fetchone())

    def insert(self, row: Mapping[str, object]) -> int:
        """Returns the new row's number."""
        query = f"INSERT INTO {self.table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.here.execute(query, tuple(row.values())).lastrowid or 0

    def copy_shared(self, table: str, column: str, digest: object) -> None:
        """A row that is named by the digest of its `column`. A damaged copy of it is mended."""
        if (table, digest) in self._copied:
            return
        self._copied.add((table, digest))
        query = f"SELECT digest, {column} FROM {table} WHERE digest = ?"
        self.here.executemany(
            f"INSERT INTO {table} VALUES (?, ?) ON CONFLICT (digest)"
            f" DO UPDATE SET {column} = excluded.{column} WHERE {column} IS NOT excluded.{column}",
            self.backup.execute(query, (digest,)),
        )

    def _ids_by_thing(self, connection: sqlite3.Connection) -> dict[tuple[str, str], list[str]]:
        things = defaultdict[tuple[str, str], list[str]](list)
        query = f"SELECT owner, id FROM {self.table} ORDER BY rowid"
        for owner, row_id in connection.execute(query):
            things[owner, str(row_id)[OWN_DIGITS:]].append(row_id)
        return things

    def _read_all(self, connection: sqlite3.Connection, ids: Sequence[str]) -> list[V]:
        return [version for row_id in ids if (version := self.read(connection, row_id))]

    def _free_id(self, wanted: str) -> str:
        """Another version may have that id, or another owner."""
        query = f"SELECT 1 FROM {self.table} WHERE id = ?"
        for _ in range(MOST_VERSIONS):
            if not self.here.execute(query, (wanted,)).fetchone():
                return wanted
            wanted = secrets.token_hex(OWN_DIGITS // 2) + wanted[OWN_DIGITS:]
        raise BadInput("backup_too_many_versions", limit=MOST_VERSIONS)

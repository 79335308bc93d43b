"""Merges a checked backup into the database, so that nothing there is lost or goes backwards.

A game or a board may exist in several versions, such as one on the tablet and one on the computer.
Their ids have the same identity, by which every later restore knows them for the same thing.
"""

import secrets
import sqlite3
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, Protocol, Self, TypeVar

from dinotable.core.errors import BadInput
from dinotable.store.database import Database
from dinotable.store.family import OWN_DIGITS, identity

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
    """With those that came back from the bin."""
    kept_twice: int = 0
    """Those of `added` that stand beside another version of themselves."""
    binned: int = 0
    """They were in the backup's bin, and are in the bin here now."""
    present: int = 0
    caught_up: list[str] = field(default_factory=list)
    changed: set[str] = field(default_factory=set)
    """The children who have come, have been joined or look different."""
    ids: dict[str, str] = field(default_factory=dict)
    """For each id in the backup, that of the row which stands for it here."""
    new_ids: set[str] = field(default_factory=set)


def free_id(connection: sqlite3.Connection, taken: str, wanted: str, *values: str) -> str:
    """With the same identity. `taken` is a query that is given an id, and then the `values`."""
    for _ in range(MOST_VERSIONS):
        if not connection.execute(taken, (wanted, *values)).fetchall():
            return wanted
        wanted = secrets.token_hex(OWN_DIGITS // 2) + identity(wanted)
    raise BadInput("backup_too_many_versions", limit=MOST_VERSIONS)


class Merger(ABC, Generic[V]):
    """Compares and copies the things of one table, with the rows that belong to them."""

    table: ClassVar[str]
    """It has the columns `id`, `owner` and `binned`."""

    def __init__(self, database: Database, here: sqlite3.Connection, backup: sqlite3.Connection):
        """`here` is the database's connection, and is used only while that is borrowed."""
        self.database, self.here, self.backup = database, here, backup
        self.merged = Merged()
        self._ours, self._theirs = self._ids_by_thing(here), self._ids_by_thing(backup)
        if any(len(ids) > MOST_VERSIONS for ids in self._theirs.values()):
            raise BadInput("backup_too_many_versions", limit=MOST_VERSIONS)

    @abstractmethod
    def read(self, connection: sqlite3.Connection, row_id: str) -> V | None:
        """None if it is damaged."""

    @abstractmethod
    def add(self, theirs: V, row_id: str) -> None: ...

    @abstractmethod
    def complete(self, ours: V, theirs: V) -> None:
        """Gives ours the parts that it has lost, and that theirs still has."""

    def catch_up(self, ours: V, theirs: V) -> bool:
        """Brings ours up to theirs if that loses nothing, and tells whether it did."""
        return False

    def steps(self) -> Iterator[None]:
        """Each merges one thing, and gives it to the owner that its row in the backup names."""
        for _, ours, theirs in self.pairs():
            # One that stands for a version in the backup must go on standing for it.
            spare = [own for own in ours if not any(map(own.includes, theirs))]
            for version in theirs:
                if same := self.standing_for(version, ours):
                    self.merged.present += not self._keep(same, version)
                elif behind := next((own for own in spare if self.catch_up(own, version)), None):
                    spare.remove(behind)
                    self._keep(behind, version)
                    self.merged.caught_up.append(behind.id)
                else:
                    self._add(version, is_twin=bool(ours))
            yield

    def pairs(self) -> Iterator[tuple[str, list[V], list[V]]]:
        """For each thing in the backup: its owner, its versions here, and its versions there."""
        for thing, ids in self._theirs.items():
            ours = self._read_all(self.here, self._ours[thing])
            yield thing[0], ours, self._read_all(self.backup, ids)

    def standing_for(self, theirs: V, ours: Sequence[V]) -> V | None:
        """Of those that include it, rather its equal, and rather one that is not in the bin."""
        return min(
            (own for own in ours if own.includes(theirs)),
            key=lambda own: (not theirs.includes(own), self.is_binned(self.here, own.id)),
            default=None,
        )

    def is_binned(self, connection: sqlite3.Connection, row_id: str) -> bool:
        query = f"SELECT 1 FROM {self.table} WHERE id = ? AND binned IS NOT NULL"
        return bool(connection.execute(query, (row_id,)).fetchall())

    def row_in_backup(self, row_id: str) -> dict[str, object]:
        query = f"SELECT * FROM {self.table} WHERE id = ?"
        return dict(self.backup.execute(query, (row_id,)).fetchone())

    def insert(self, row: Mapping[str, object]) -> int:
        """Returns the new row's number. Its time in the bin begins anew."""
        row = {**row, "binned": None if row["binned"] is None else self.database.clock()}
        query = f"INSERT INTO {self.table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.here.execute(query, tuple(row.values())).lastrowid or 0

    def copy_shared(self, table: str, column: str, digest: object) -> None:
        """A row that is named by the digest of its `column`. A damaged copy of it is mended."""
        query = f"SELECT digest, {column} FROM {table} WHERE digest = ?"
        self.here.executemany(
            f"INSERT INTO {table} VALUES (?, ?) ON CONFLICT (digest)"
            f" DO UPDATE SET {column} = excluded.{column} WHERE {column} IS NOT excluded.{column}",
            self.backup.execute(query, (digest,)),
        )

    def _keep(self, ours: V, theirs: V) -> bool:
        """Returns whether it came back from the bin."""
        self.merged.ids[theirs.id] = ours.id
        self.complete(ours, theirs)
        if self.is_binned(self.backup, theirs.id) or not self.is_binned(self.here, ours.id):
            return False
        self.here.execute(f"UPDATE {self.table} SET binned = NULL WHERE id = ?", (ours.id,))
        self.merged.added += 1
        return True

    def _add(self, theirs: V, is_twin: bool) -> None:
        row_id = free_id(self.here, f"SELECT 1 FROM {self.table} WHERE id = ?", theirs.id)
        self.add(theirs, row_id)
        self.merged.ids[theirs.id] = row_id
        self.merged.new_ids.add(row_id)
        if self.is_binned(self.backup, theirs.id):
            self.merged.binned += 1
        else:
            self.merged.added += 1
            self.merged.kept_twice += is_twin

    def _ids_by_thing(self, connection: sqlite3.Connection) -> dict[tuple[str, str], list[str]]:
        things = defaultdict[tuple[str, str], list[str]](list)
        query = f"SELECT owner, id FROM {self.table} ORDER BY rowid"
        for owner, row_id in connection.execute(query):
            things[owner, identity(str(row_id))].append(row_id)
        return things

    def _read_all(self, connection: sqlite3.Connection, ids: Sequence[str]) -> list[V]:
        return [version for row_id in ids if (version := self.read(connection, row_id))]

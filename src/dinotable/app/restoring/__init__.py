"""Restoring a backup: its rows are checked in a scratch copy, then merged in one transaction."""

import math
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dinotable.app.restoring import checks
from dinotable.core.errors import BadInput, DinotableError
from dinotable.core.game import Json
from dinotable.store.database import Database
from dinotable.store.errors import UNREADABLE
from dinotable.store.games import HOUSEHOLD
from dinotable.store.restoring.boards import BoardMerger
from dinotable.store.restoring.children import ChildMerger
from dinotable.store.restoring.games import GameMerger
from dinotable.store.restoring.merging import Merged, Merger
from dinotable.store.restoring.opening import opened_backup

Check = Callable[[sqlite3.Connection, int], None]

PARTS: dict[str, Check] = {
    "photos": checks.check_photo,
    "originals": checks.check_original,
    "reviews": checks.check_review,
    "children": checks.check_child,
    "tries": checks.check_try,
}
"""These come first: a game or board without its photo is damaged, but can do without the others."""
THINGS: dict[type[Merger[Any]], Check] = {
    GameMerger: checks.check_game,
    BoardMerger: checks.check_board,
}
"""What people own and are told about, in the order in which it is merged."""


@dataclass(frozen=True)
class Restored:
    tables: dict[str, Merged]
    damaged: int
    """Games and boards in the backup that could not be read."""
    of_others: int
    """Games and boards that visitors of a public server had made."""
    children: int
    tries: int

    def to_json(self) -> Json:
        each = self.tables.values()
        return {table: merged.added for table, merged in self.tables.items()} | {
            "updated": sum(len(merged.caught_up) for merged in each),
            "kept_twice": sum(merged.kept_twice for merged in each),
            "present": sum(merged.present for merged in each),
            "damaged": self.damaged,
            "of_others": self.of_others,
            "children": self.children,
            "tries": self.tries,
        }


def restore(
    database: Database, scratch: Path, owner: str | None = None, seconds: float = math.inf
) -> Restored:
    """`scratch` is a copy of the backup, which is spoilt. Checking it may take so many `seconds`.

    An `owner` gets what was the family's or their own, and no other visitor's. Without one, each
    game and board goes to whom it belonged.
    """
    deadline = time.monotonic() + seconds
    with opened_backup(scratch) as backup:
        backup.execute("BEGIN")
        of_others = sum(_sort_out(backup, kind.table, owner) for kind in THINGS)
        if owner:
            _sort_out(backup, "originals", owner)
            _sort_out(backup, "children", owner)
        for table, check in PARTS.items():
            _drop_damaged(backup, table, check, deadline)
        damaged = sum(_drop_damaged(backup, kind.table, THINGS[kind], deadline) for kind in THINGS)
        with database.writing() as here:
            children = ChildMerger(database, here, backup)
            children.merge_children()
            tables = {kind.table: kind(database, here, backup).merge() for kind in THINGS}
            tries = children.merge_tries()
    return Restored(tables, damaged, of_others, children.added, tries)


def _sort_out(backup: sqlite3.Connection, table: str, owner: str | None) -> int:
    """Leaves only the rows that the owner gets, in their name. Returns how many are others'."""
    others = f"FROM {table} WHERE owner NOT IN (?, ?)", (HOUSEHOLD, owner or HOUSEHOLD)
    count: int = backup.execute(f"SELECT count(*) {others[0]}", others[1]).fetchone()[0]
    if owner:
        backup.execute(f"DELETE {others[0]}", others[1])
        backup.execute(f"UPDATE OR REPLACE {table} SET owner = ? WHERE owner != ?", (owner, owner))
    return count


def _drop_damaged(backup: sqlite3.Connection, table: str, check: Check, deadline: float) -> int:
    dropped = 0
    for (rowid,) in backup.execute(f"SELECT rowid FROM {table}").fetchall():
        if time.monotonic() > deadline:
            raise BadInput("backup_too_slow")
        try:
            check(backup, rowid)
        except (*UNREADABLE, DinotableError):
            backup.execute(f"DELETE FROM {table} WHERE rowid = ?", (rowid,))
            dropped += 1
    return dropped

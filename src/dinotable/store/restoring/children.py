"""How children are merged, before their games, and their tries after them.

As with a game, the ending of the id tells that two rows are the same child. Nobody is kept twice:
the look that was chosen last counts.
"""

import json
import secrets
import sqlite3

from dinotable.core.errors import DinotableError
from dinotable.store.children import (
    MOST_CHILDREN,
    Child,
    insert_child,
    name_first_in_games,
    store_first,
    stored_children,
    update_child,
)
from dinotable.store.database import Database
from dinotable.store.looks import told_apart
from dinotable.store.restoring.merging import OWN_DIGITS

UNITE_TRY = """
    INSERT INTO tries VALUES (?, ?, ?, ?, ?) ON CONFLICT (child, game)
    DO UPDATE SET won = excluded.won, changed = excluded.changed
    WHERE ifnull(excluded.won, -1) > ifnull(won, -1)
"""
"""A try that was won counts before one that was lost, and that before one that is under way."""


class ChildMerger:
    def __init__(self, database: Database, here: sqlite3.Connection, backup: sqlite3.Connection):
        """`here` is the database's connection, inside a `writing`."""
        self._database, self._here, self._backup = database, here, backup
        self._ids: dict[tuple[str, str], str] = {}
        """For an owner and a child's id in the backup, that child's id here."""
        self.added = 0

    def merge_children(self) -> None:
        """Afterwards the backup's games name the children by the ids that they have here."""
        for (owner,) in self._backup.execute("SELECT DISTINCT owner FROM children").fetchall():
            theirs = stored_children(self._backup, owner)
            self._settle_first(owner, theirs)
            for child in theirs:
                self._ids[owner, child.id] = self._merge(owner, child)
            self._backup.execute(
                "UPDATE games SET child = NULL WHERE owner = :owner"
                " AND child NOT IN (SELECT id FROM children WHERE owner = :owner)",
                {"owner": owner},
            )
            name_first_in_games(self._backup, owner)
        self._rename_in_games()

    def merge_tries(self) -> int:
        """Returns how many are new, or have a better end now."""
        before, growing = self._here.total_changes, set[str]()
        query = "SELECT stop, game, won, changed FROM tries WHERE child = ? ORDER BY rowid"
        for (owner, theirs), ours in self._ids.items():
            known, changes = self._games_known(owner, ours), self._here.total_changes
            endings = {game[OWN_DIGITS:]: game for game in reversed(known)}
            for stop, game, won, changed in self._backup.execute(query, (theirs,)):
                same = game if game in known else endings.get(game[OWN_DIGITS:], game)
                self._here.execute(UNITE_TRY, (ours, stop, same, won, changed))
            if self._here.total_changes > changes:
                growing.add(owner)
        merged = self._here.total_changes - before
        for owner in growing:
            self._database.check_quota(owner)
        return merged

    def _settle_first(self, owner: str, theirs: list[Child]) -> None:
        """A first player with nothing of their own gives way. Any other stays the first."""
        ours = stored_children(self._here, owner)
        if len(ours) > 1 or (ours and _same_child(ours[0], theirs)):
            return
        query = "SELECT substr(id, ?), child FROM games WHERE owner = ?"
        in_backup = {row[0] for row in self._backup.execute(query, (OWN_DIGITS + 1, owner))}
        games = self._here.execute(query, (OWN_DIGITS + 1, owner))
        has_games = any(child or ending not in in_backup for ending, child in games.fetchall())
        touched = (
            "SELECT 1 FROM children WHERE owner = ?"
            " AND (changed OR EXISTS (SELECT 1 FROM tries WHERE child = children.id))"
        )
        if has_games or self._here.execute(touched, (owner,)).fetchone():
            store_first(self._here, owner)
        else:
            self._here.execute("DELETE FROM children WHERE owner = ?", (owner,))

    def _merge(self, owner: str, theirs: Child) -> str:
        others, changed = stored_children(self._here, owner), _changed(self._backup, theirs)
        if ours := _same_child(theirs, others):
            others.remove(ours)
            if changed > _changed(self._here, ours):
                update_child(self._here, told_apart(theirs.but(id=ours.id), others), changed)
            return ours.id
        if len(others) >= MOST_CHILDREN:
            raise DinotableError("backup_too_many_children", limit=MOST_CHILDREN)
        child = told_apart(theirs.but(id=self._free_id(theirs.id)), others)
        insert_child(self._here, owner, child, changed)
        self._database.check_quota(owner)
        self.added += 1
        return child.id

    def _free_id(self, wanted: str) -> str:
        """Another owner may have restored the same backup."""
        query, free = "SELECT 1 FROM children WHERE id = ?", wanted
        while self._here.execute(query, (free,)).fetchone():
            free = secrets.token_hex(OWN_DIGITS // 2) + wanted[OWN_DIGITS:]
        return free

    def _rename_in_games(self) -> None:
        """A child whom the backup lacks may be somebody else's here, and is forgotten."""
        games = self._backup.execute("SELECT number, owner, child, seats FROM games").fetchall()
        for number, owner, child, stored in games:
            seats = [
                seat | {"child": self._ids.get((owner, seat["child"]), "")}
                for seat in json.loads(stored)
            ]
            self._backup.execute(
                "UPDATE games SET child = ?, seats = ? WHERE number = ?",
                (self._ids.get((owner, child)), json.dumps(seats), number),
            )

    def _games_known(self, owner: str, child_id: str) -> dict[str, None]:
        """The ids of the child's tries and of the owner's games, in this order."""
        query = (
            "SELECT game FROM tries WHERE child = ? UNION ALL SELECT id FROM games WHERE owner = ?"
        )
        return dict.fromkeys(str(row[0]) for row in self._here.execute(query, (child_id, owner)))


def _same_child(child: Child, among: list[Child]) -> Child | None:
    alike = [each for each in among if each.id[OWN_DIGITS:] == child.id[OWN_DIGITS:]]
    return min(alike, key=lambda each: each.id != child.id, default=None)


def _changed(connection: sqlite3.Connection, child: Child) -> float:
    query = "SELECT CAST(changed AS REAL) FROM children WHERE id = ?"
    return float(connection.execute(query, (child.id,)).fetchone()[0])

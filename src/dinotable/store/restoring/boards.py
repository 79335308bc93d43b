"""How people's own boards are merged: one that differs is added, and none is ever overwritten."""

import sqlite3
from collections import Counter
from dataclasses import dataclass
from typing import Self

from dinotable.core.errors import DinotableError
from dinotable.store.boards import (
    BOARD_ROWS,
    MOST_BOARDS,
    SavedBoard,
    count_boards,
    read_board_row,
)
from dinotable.store.errors import UNREADABLE
from dinotable.store.restoring.merging import Merger


@dataclass(frozen=True)
class BoardVersion:
    id: str
    saved: SavedBoard

    def includes(self, other: Self) -> bool:
        """Nobody can take a board's photo away, so one without has only lost it."""
        one, two = self.saved, other.saved
        is_on_the_same = (one.photo, one.on_photo) == (two.photo, two.on_photo)
        return one.board == two.board and (is_on_the_same or None in (one.photo, two.photo))


class BoardMerger(Merger[BoardVersion]):
    table = "boards"

    def read(self, connection: sqlite3.Connection, row_id: str) -> BoardVersion | None:
        try:
            row = connection.execute(f"{BOARD_ROWS} WHERE id = ?", (row_id,)).fetchone()
            return BoardVersion(row_id, read_board_row(row))
        except UNREADABLE:
            return None

    def add(self, theirs: BoardVersion, row_id: str) -> None:
        self._copy_photos(theirs)
        self.insert(self.row_in_backup(theirs.id) | {"id": row_id})

    def complete(self, ours: BoardVersion, theirs: BoardVersion) -> None:
        if theirs.saved.photo:
            self._copy_photos(theirs)
            self.here.execute(
                "UPDATE boards SET photo = ?, on_photo = ?, revision = revision + 1"
                " WHERE id = ? AND photo IS NULL",
                (theirs.saved.photo, theirs.saved.on_photo, ours.id),
            )

    def check_limit(self) -> None:
        """Refuses, before anything is written, if an owner would have too many boards."""
        more = Counter[str]()
        for owner, ours, theirs in self.pairs():
            for version in theirs:
                same = self.standing_for(version, ours)
                is_missing = not same or self.is_binned(self.here, same.id)
                more[owner] += is_missing and not self.is_binned(self.backup, version.id)
        if any(count_boards(self.here, owner) + more[owner] > MOST_BOARDS for owner in +more):
            raise DinotableError("backup_too_many_boards", limit=MOST_BOARDS)

    def _copy_photos(self, theirs: BoardVersion) -> None:
        row = self.row_in_backup(theirs.id)
        self.copy_shared("photos", "jpeg", row["photo"])
        query = "SELECT photo, owner, corners, jpeg FROM originals WHERE photo = ? AND owner = ?"
        self.here.executemany(
            "INSERT OR IGNORE INTO originals VALUES (?, ?, ?, ?)",
            self.backup.execute(query, (row["photo"], row["owner"])),
        )

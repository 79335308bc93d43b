"""How people's own boards are merged: one that differs is added, and none is ever overwritten."""

import sqlite3
from dataclasses import dataclass
from typing import Self

from dinotable.core.errors import DinotableError
from dinotable.store.boards import BOARD_ROWS, MOST_BOARDS, SavedBoard, read_board_row
from dinotable.store.errors import UNREADABLE
from dinotable.store.restoring.merging import Merger


@dataclass(frozen=True)
class BoardVersion:
    id: str
    saved: SavedBoard

    def includes(self, other: Self) -> bool:
        one, two = self.saved, other.saved
        return (one.board, one.photo, one.on_photo) == (two.board, two.photo, two.on_photo)


class BoardMerger(Merger[BoardVersion]):
    table = "boards"

    def read(self, connection: sqlite3.Connection, row_id: str) -> BoardVersion | None:
        try:
            row = connection.execute(f"{BOARD_ROWS} WHERE id = ?", (row_id,)).fetchone()
            return BoardVersion(row_id, read_board_row(row))
        except UNREADABLE:
            return None

    def add(self, theirs: BoardVersion, row_id: str) -> None:
        row = self.row_in_backup(theirs.id)
        self.copy_shared("photos", "jpeg", row["photo"])
        self.insert(row | {"id": row_id})
        query = "SELECT photo, owner, corners, jpeg FROM originals WHERE photo = ? AND owner = ?"
        self.here.executemany(
            "INSERT OR IGNORE INTO originals VALUES (?, ?, ?, ?)",
            self.backup.execute(query, (row["photo"], row["owner"])),
        )

    def check_limit(self, owner: str) -> None:
        count = self.here.execute("SELECT count(*) FROM boards WHERE owner = ?", (owner,))
        if count.fetchone()[0] > MOST_BOARDS:
            raise DinotableError("backup_too_many_boards", limit=MOST_BOARDS)

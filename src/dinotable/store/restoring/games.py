"""How saved games are merged: one continues another if it begins with all the other's moves."""

import sqlite3
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from dinotable.core.errors import MalformedMove
from dinotable.core.game import Kind, game_named
from dinotable.store.errors import UNREADABLE
from dinotable.store.game_rows import GAME_ROWS, SavedGame, read_game_row
from dinotable.store.move_rows import read_moves
from dinotable.store.quota import MOVES_BYTES
from dinotable.store.restoring.merging import Merger


@dataclass(frozen=True)
class GameVersion:
    id: str
    number: int
    saved: SavedGame
    moves: list[str]

    def continues(self, other: Self) -> bool:
        """Whether this can take the other's place, and nothing is lost."""
        if other.saved.result:  # It may have been given up where this one went on.
            return bool(self.saved.result) and self.moves == other.moves and self._begins_as(other)
        return self._begins_as(other)

    def includes(self, other: Self) -> bool:
        """A move that has been taken back since is not made again."""
        if self.continues(other):
            return True
        if other.saved.result or self.saved.seq <= other.saved.seq or not other._begins_as(self):
            return False
        game, lacking = game_named(self.saved.game), other.moves[len(self.moves) :]
        return all(game.parse_move(move).kind is Kind.MOVE for move in lacking)

    def _begins_as(self, other: Self) -> bool:
        start = attrgetter("seed", "game", "options", "board")
        has_its_moves = self.moves[: len(other.moves)] == other.moves
        return has_its_moves and start(self.saved) == start(other.saved)


class GameMerger(Merger[GameVersion]):
    table = "games"

    def read(self, connection: sqlite3.Connection, row_id: str) -> GameVersion | None:
        if connection is self.here and row_id in self.database.damaged["games"]:
            return None
        try:
            row = connection.execute(f"{GAME_ROWS} WHERE id = ?", (row_id,)).fetchone()
            saved, moves = read_game_row(row), read_moves(connection, row_id)
            for move in set(moves):
                game_named(saved.game).parse_move(move)
        except (*UNREADABLE, MalformedMove):
            return None
        return GameVersion(row_id, row["number"], saved, moves)

    def add(self, theirs: GameVersion, row_id: str) -> None:
        row = self.row_in_backup(theirs.id)
        self.copy_shared("played_boards", "board", row["board"])
        self.copy_shared("photos", "jpeg", row["photo"])
        number = self.insert(row | {"number": None, "id": row_id})
        self._copy_progress(theirs, number, 0, theirs.saved.seq)

    def catch_up(self, ours: GameVersion, theirs: GameVersion) -> bool:
        """Its seats and guests stay. `seq` rises, so a tap on the old position does nothing."""
        if not theirs.continues(ours):
            return False
        seq = max(ours.saved.seq + 1, theirs.saved.seq)
        changed = max(ours.saved.changed, theirs.saved.changed)
        self.here.execute(
            "UPDATE games SET seq = ?, result = ?, changed = ? WHERE number = ?",
            (seq, self.row_in_backup(theirs.id)["result"], changed, ours.number),
        )
        self._copy_progress(theirs, ours.number, len(ours.moves), seq)
        return True

    def _copy_progress(self, theirs: GameVersion, number: int, first_ply: int, seq: int) -> None:
        here, backup = self.here, self.backup
        moves = "SELECT ?, ply, move, film FROM moves WHERE game = ? AND ply >= ? ORDER BY ply"
        review = "SELECT ?, ?, review FROM reviews WHERE game = ? AND seq = ?"
        here.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?)",
            backup.execute(moves, (number, theirs.number, first_ply)),
        )
        here.executemany(
            "INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)",
            backup.execute(review, (number, seq, theirs.number, theirs.saved.seq)),
        )
        here.execute(
            f"UPDATE games SET moves_bytes = (SELECT {MOVES_BYTES} FROM moves WHERE game = number)"
            " WHERE number = ?",
            (number,),
        )

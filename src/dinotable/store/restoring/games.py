"""How saved games are merged: one continues another if it begins with all the other's moves."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from dinotable.core.errors import MalformedMove
from dinotable.core.game import Kind, game_named
from dinotable.store.database import Database
from dinotable.store.errors import UNREADABLE
from dinotable.store.game_rows import GAME_ROWS, SavedGame, read_game, write_seats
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
        start = attrgetter("game", "options", "board")
        has_its_moves = self.moves[: len(other.moves)] == other.moves
        return has_its_moves and start(self.saved) == start(other.saved)


class GameMerger(Merger[GameVersion]):
    table = "games"

    def __init__(
        self,
        database: Database,
        here: sqlite3.Connection,
        backup: sqlite3.Connection,
        children: Mapping[tuple[str, str], str],
    ) -> None:
        """For an owner and a child's id in the backup, `children` has that child's id here."""
        super().__init__(database, here, backup)
        self._children = children

    def read(self, connection: sqlite3.Connection, row_id: str) -> GameVersion | None:
        if connection is self.here and row_id in self.database.damaged["games"]:
            return None
        try:
            row = connection.execute(f"{GAME_ROWS} WHERE id = ?", (row_id,)).fetchone()
            saved, moves = read_game(connection, row), read_moves(connection, row_id)
            for move in set(moves):
                game_named(saved.game).parse_move(move)
        except (*UNREADABLE, MalformedMove):
            return None
        return GameVersion(row_id, row["number"], saved, moves)

    def add(self, theirs: GameVersion, row_id: str) -> None:
        row = self.row_in_backup(theirs.id)
        self.copy_shared("played_boards", "board", row["board"])
        self.copy_shared("photos", "jpeg", row["photo"])
        whose, *seated = self._children_of(theirs)
        number = self.insert(row | {"number": None, "id": row_id, "child": whose})
        seats = zip(theirs.saved.seats, seated, strict=True)
        write_seats(self.here, number, [seat | {"child": child} for seat, child in seats])
        self._copy_progress(theirs, number, 0, theirs.saved.seq)

    def complete(self, ours: GameVersion, theirs: GameVersion) -> None:
        """A child who was deleted for good gets their seat and their game again."""
        here, (whose, *seated) = self.here, self._children_of(theirs)
        here.executemany(
            "UPDATE seats SET child = ? WHERE game = ? AND seat = ? AND child IS NULL",
            [(child, ours.number, seat) for seat, child in enumerate(seated) if child],
        )
        sitting = [seat["child"] for seat in ours.saved.seats]
        if whose and whose not in sitting and ours.saved.child in sitting:
            here.execute("UPDATE games SET child = ? WHERE number = ?", (whose, ours.number))
        if theirs.saved.photo and not ours.saved.photo:
            self.copy_shared("photos", "jpeg", theirs.saved.photo)
            change = "UPDATE games SET photo = ? WHERE number = ?"
            here.execute(change, (theirs.saved.photo, ours.number))
        films = "SELECT film, ?, ply, move FROM moves WHERE game = ? AND film IS NOT NULL"
        completed = here.executemany(
            "UPDATE moves SET film = ? WHERE game = ? AND ply = ? AND move = ? AND film IS NULL",
            self.backup.execute(films, (ours.number, theirs.number)),
        )
        if completed.rowcount:
            self._count_moves(ours.number)

    def catch_up(self, ours: GameVersion, theirs: GameVersion) -> bool:
        """Its seats and guests stay. `seq` rises, so a tap on the old position does nothing."""
        if not theirs.continues(ours):
            return False
        seq = max(ours.saved.seq + 1, theirs.saved.seq)
        self.here.execute(
            "UPDATE games SET seq = :seq, result = :result, changed = max(changed, :changed),"
            " played = max(played, :played) WHERE number = :number",
            self.row_in_backup(theirs.id) | {"seq": seq, "number": ours.number},
        )
        self._copy_progress(theirs, ours.number, len(ours.moves), seq)
        return True

    def _children_of(self, theirs: GameVersion) -> list[str | None]:
        """Whose game it is, and who has each seat. One whom the backup lacks is forgotten."""
        named = (theirs.saved.child, *(seat["child"] for seat in theirs.saved.seats))
        return [self._children.get((theirs.saved.owner, child or "")) for child in named]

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
        self._count_moves(number)

    def _count_moves(self, number: int) -> None:
        self.here.execute(
            f"UPDATE games SET moves_bytes = (SELECT {MOVES_BYTES} FROM moves WHERE game = number)"
            " WHERE number = ?",
            (number,),
        )

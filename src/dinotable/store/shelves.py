"""Which games a child has, and what a list shows of each."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from dinotable.contract.games import PlayedBoard
from dinotable.core.game import Json
from dinotable.core.parts import GAME_NAMES
from dinotable.store.database import Database
from dinotable.store.errors import Damaged, NotFound
from dinotable.store.game_rows import GAME_ROWS, IS_KEPT, board_digest, read_game
from dinotable.table.seats import Seat

IS_LESSON = "(CASE WHEN json_valid(settings) THEN json_extract(settings, '$.lesson') END IS 1)"


class Shelf(NamedTuple):
    """The games that are a child's, or in which the child has a seat. Without one, all games."""

    owner: str
    child: str = ""
    is_first: bool = False

    @property
    def condition(self) -> str:
        """On rows of `games`, with the fields as its values."""
        is_the_childs = (
            "games.child = :child OR (games.child IS NULL AND :is_first) OR EXISTS"
            " (SELECT 1 FROM seats WHERE seats.game = games.number AND +seats.child = :child)"
        )
        return f"games.owner = :owner AND ({is_the_childs if self.child else 1})"

    @property
    def waiting(self) -> str:
        """Those to go on with. At a stop, that is only the one that was played last."""
        last_at_stop = (
            f"SELECT number FROM games WHERE {self.condition} AND {IS_KEPT}"
            " AND is_try AND stop = shown.stop ORDER BY played DESC"
        )
        is_last = f"(SELECT ({last_at_stop}) FROM (SELECT games.stop) AS shown) = number"
        return f"result IS NULL AND (NOT is_try OR {is_last if self.child else 1})"


@dataclass(frozen=True)
class ListedGame:
    id: str
    game: str
    changed: float
    seq: int = 0
    seats: tuple[Seat, ...] = ()
    result: Json | None = None
    lesson: bool = False
    board: PlayedBoard = field(default_factory=PlayedBoard)
    damaged: bool = False
    """It cannot be read, and so has no details."""


class Shelves:
    def __init__(self, database: Database) -> None:
        self._database = database

    def list_games(
        self,
        shelf: Shelf,
        skip: int,
        count: int,
        unfinished: bool = False,
        lessons: bool = True,
        game: str = "",
    ) -> list[ListedGame]:
        """The most recently played first."""
        wanted = {"game": game, "count": count, "skip": skip}
        with self._database.reading() as connection:
            rows = connection.execute(
                f"SELECT id FROM games WHERE {shelf.condition} AND :game IN ('', game)"
                f" AND {shelf.waiting if unfinished else 1} AND ({int(lessons)} OR NOT {IS_LESSON})"
                f" AND {IS_KEPT} ORDER BY played DESC LIMIT :count OFFSET :skip",
                shelf._asdict() | wanted,
            ).fetchall()
            return [self.listed(game_id) for (game_id,) in rows]

    def listed(self, game_id: str) -> ListedGame:
        with suppress(Damaged), self._database.reading_row("games", game_id) as connection:
            row = connection.execute(f"{GAME_ROWS} WHERE id = ?", (game_id,)).fetchone()
            saved = read_game(connection, row)
            return ListedGame(
                saved.id,
                saved.game,
                saved.changed,
                saved.seq,
                saved.seats,
                saved.result,
                saved.settings.lesson,
                PlayedBoard(saved.board.get("name") or "", row["board"], saved.photo),
            )
        with self._database.reading() as connection:
            query = "SELECT game, changed FROM games WHERE id = ?"
            game, changed = connection.execute(query, (game_id,)).fetchone() or (None, None)
        # Any of these may be the damaged part.
        game = game if game in GAME_NAMES else GAME_NAMES[0]
        changed = changed if isinstance(changed, float) and math.isfinite(changed) else 0.0
        return ListedGame(str(game_id), game, changed, damaged=True)

    def last_unfinished(self, owner: str, game: str) -> str:
        """A lesson only if no real game is waiting."""
        with self._database.reading() as connection:
            found = connection.execute(
                "SELECT id FROM games WHERE owner = ? AND game = ? AND result IS NULL"
                f" AND {IS_KEPT} ORDER BY {IS_LESSON}, played DESC LIMIT 1",
                (owner, game),
            ).fetchone()
        if found is None:
            raise NotFound("nothing_to_resume")
        return str(found[0])

    def unfinished_at_stops(self, shelf: Shelf) -> dict[str, str]:
        """The game to go on with, by the id of each stop of the expedition that has one."""
        with self._database.reading() as connection:
            rows = connection.execute(
                f"SELECT stop, id FROM games WHERE {shelf.condition} AND is_try AND {IS_KEPT}"
                f" AND {shelf.waiting}",
                shelf._asdict(),
            )
            return dict(map(tuple, rows.fetchall()))

    def ids_on(self, shelf: Shelf) -> list[str]:
        with self._database.reading() as connection:
            query = f"SELECT id FROM games WHERE {shelf.condition}"
            return [game_id for (game_id,) in connection.execute(query, shelf._asdict())]

    def played_board(self, owner: str, digest: str, photo: str | None) -> Json:
        """Only for somebody who has a game on that board, with that background."""
        with self._database.reading() as connection:
            found = connection.execute(
                "SELECT played_boards.board FROM games JOIN played_boards ON digest = games.board"
                " WHERE owner = ? AND digest = ? AND photo IS ? LIMIT 1",
                (owner, digest, photo),
            ).fetchone()
        if found is None:
            raise NotFound("no_such_game")
        if board_digest(found[0]) != digest:
            raise Damaged("game_damaged")
        return dict(json.loads(found[0]))

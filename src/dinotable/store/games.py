"""Saved games. Each change is one transaction, which is on the disk when the call returns."""

import json
import math
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from dinotable.core.errors import BadInput, IllegalMove, MalformedMove
from dinotable.core.game import Json
from dinotable.core.parts import GAME_NAMES
from dinotable.records.films import pack_film, pack_own_film, still_packed
from dinotable.records.record import MOST_MOVES, Entry
from dinotable.store.database import Database, StoreError
from dinotable.store.errors import Damaged, NotFound
from dinotable.store.game_rows import (
    GAME_ROWS,
    IS_KEPT,
    PLAYED_NOW,
    SavedGame,
    board_digest,
    encode_result,
    insert_game,
    read_game,
)
from dinotable.store.move_rows import add_moves, drop_moves, pack_moves, stored_moves, stored_size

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


class GameStore:
    def __init__(self, database: Database) -> None:
        self.database, self.now = database, database.clock

    def create(self, saved: SavedGame, entries: Sequence[Entry]) -> None:
        """It is dated now, unless it is given an earlier date."""
        packed, now = pack_moves(entries, pack_film), self.now()
        dated = replace(saved, changed=min(saved.changed, now))
        with self.database.writing() as connection:
            number = insert_game(connection, dated, stored_size(packed), now)
            add_moves(connection, number, 0, packed)
            self.database.check_quota(saved.owner)

    @contextmanager
    def interpreting(self, game_id: str) -> Iterator[None]:
        """Stored moves or seats that make no sense in here are noted as damage of that game."""
        with self.database.noting_damage("games", game_id):
            try:
                yield
            except (BadInput, IllegalMove, MalformedMove) as fault:
                raise ValueError from fault

    def is_unfinished(self, game_id: str) -> bool:
        with self.database.reading() as connection:
            query = f"SELECT 1 FROM games WHERE id = ? AND result IS NULL AND {IS_KEPT}"
            return connection.execute(query, (game_id,)).fetchone() is not None

    def seq_of(self, game_id: str) -> int | None:
        with self.database.reading() as connection:
            found = connection.execute("SELECT seq FROM games WHERE id = ?", (game_id,)).fetchone()
        return found[0] if found else None

    def last_unfinished(self, owner: str, game: str) -> str:
        """A lesson only if no real game is waiting."""
        with self.database.reading() as connection:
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
        with self.database.reading() as connection:
            rows = connection.execute(
                f"SELECT stop, id FROM games WHERE {shelf.condition} AND is_try AND {IS_KEPT}"
                f" AND {shelf.waiting}",
                shelf._asdict(),
            )
            return dict(map(tuple, rows.fetchall()))

    def ids_on(self, shelf: Shelf) -> list[str]:
        with self.database.reading() as connection:
            query = f"SELECT id FROM games WHERE {shelf.condition}"
            return [game_id for (game_id,) in connection.execute(query, shelf._asdict())]

    def load(
        self, game_id: str, films: bool = True, from_bin: bool = False
    ) -> tuple[SavedGame, list[Entry]]:
        with self.database.reading_row("games", game_id) as connection:
            query = f"{GAME_ROWS} WHERE id = ? AND (? OR {IS_KEPT})"
            if (row := connection.execute(query, (game_id, from_bin)).fetchone()) is None:
                raise NotFound("no_such_game")
            saved = read_game(connection, row)
            stored = stored_moves(connection, game_id, 0, MOST_MOVES, films)
        return saved, self._unpack(game_id, stored)

    def moves(self, game_id: str, first_ply: int, count: int, films: bool = True) -> list[Entry]:
        """At most `count` of them. It costs the same anywhere in a game."""
        with self.database.reading_row("games", game_id) as connection:
            stored = stored_moves(connection, game_id, first_ply, count, films)
        return self._unpack(game_id, stored)

    def _unpack(self, game_id: str, stored: Sequence[sqlite3.Row]) -> list[Entry]:
        """Films take a while, in which other games may use the database."""
        with self.database.noting_damage("games", game_id):
            return [
                Entry(move, None if film is None else still_packed(film))
                for _, move, film in stored
            ]

    def advance(
        self, game_id: str, seq: int, kept: int, added: Sequence[Entry], result: Json | None
    ) -> None:
        """Step from `seq` to the next: keep that many moves, and add these."""
        packed = pack_moves(added, pack_own_film)
        with self.database.writing() as connection:
            found = connection.execute(
                "SELECT number, owner, moves_bytes FROM games WHERE id = ? AND seq = ?",
                (game_id, seq),
            ).fetchone()
            if found is None:
                raise StoreError("changed_elsewhere")
            number, owner, size = found
            growth = stored_size(packed) - drop_moves(connection, number, kept)
            add_moves(connection, number, kept, packed)
            progress = {"result": encode_result(result), "now": self.now(), "growth": growth}
            connection.execute(
                f"UPDATE games SET seq = seq + 1, result = :result, played = {PLAYED_NOW},"
                " changed = :now, moves_bytes = moves_bytes + :growth WHERE number = :number",
                progress | {"number": number, "owner": owner},
            )
            if growth > 0 and (quota := self.database.quota):
                quota.check_moves(connection, owner, size, growth)

    def list_games(
        self,
        shelf: Shelf,
        skip: int,
        count: int,
        unfinished: bool = False,
        lessons: bool = True,
        game: str = "",
    ) -> list[Json]:
        """The most recently played first."""
        wanted = {"game": game, "count": count, "skip": skip}
        with self.database.reading() as connection:
            rows = connection.execute(
                f"SELECT id FROM games WHERE {shelf.condition} AND :game IN ('', game)"
                f" AND {shelf.waiting if unfinished else 1} AND ({int(lessons)} OR NOT {IS_LESSON})"
                f" AND {IS_KEPT} ORDER BY played DESC LIMIT :count OFFSET :skip",
                shelf._asdict() | wanted,
            ).fetchall()
            return [self.listed(game_id) for (game_id,) in rows]

    def listed(self, game_id: str) -> Json:
        """What a list shows of it. One that cannot be read has `damaged`, and no details."""
        with suppress(Damaged), self.database.reading_row("games", game_id) as connection:
            row = connection.execute(f"{GAME_ROWS} WHERE id = ?", (game_id,)).fetchone()
            saved = read_game(connection, row)
            return {
                "id": saved.id,
                "game": saved.game,
                "changed": saved.changed,
                "seq": saved.seq,
                "seats": saved.seats,
                "result": saved.result,
                "lesson": saved.settings.get("lesson") is True,
                "board": {
                    "name": saved.board.get("name") or "",
                    "digest": row["board"],
                    "photo": saved.photo,
                },
            }
        with self.database.reading() as connection:
            query = "SELECT game, changed FROM games WHERE id = ?"
            game, changed = connection.execute(query, (game_id,)).fetchone() or (None, None)
        return listed_as_damaged(game_id, game, changed) | {
            "seq": 0,
            "seats": [],
            "result": None,
            "lesson": False,
            "board": {"name": "", "digest": "", "photo": None},
        }

    def played_board(self, owner: str, digest: str, photo: str | None) -> Json:
        """Only for somebody who has a game on that board, with that background."""
        with self.database.reading() as connection:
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


def listed_as_damaged(row_id: object, game: object, changed: object) -> Json:
    """Any of these may be the damaged part."""
    return {
        "id": str(row_id),
        "game": game if game in GAME_NAMES else GAME_NAMES[0],
        "changed": changed if isinstance(changed, float) and math.isfinite(changed) else 0.0,
        "damaged": True,
    }

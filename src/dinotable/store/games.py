"""Saved games. Each change is one transaction, which is on the disk when the call returns."""

import json
import math
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from dinotable.core.errors import BadInput, IllegalMove, MalformedMove
from dinotable.core.game import Json
from dinotable.core.parts import GAME_NAMES
from dinotable.records.films import pack_film, pack_own_film, unpack_film
from dinotable.records.record import MOST_MOVES, Entry
from dinotable.store.database import Database, StoreError
from dinotable.store.errors import Damaged, NotFound
from dinotable.store.game_rows import (
    GAME_ROWS,
    SavedGame,
    board_digest,
    delete_game,
    encode_result,
    insert_game,
    read_game_row,
)
from dinotable.store.move_rows import add_moves, drop_moves, pack_moves, stored_moves, stored_size

HOUSEHOLD = "household"
"""The owner of what is made on this computer, or with its key."""
IS_LESSON = "(CASE WHEN json_valid(settings) THEN json_extract(settings, '$.lesson') END IS 1)"


class Selection(NamedTuple):
    """A condition on rows of `games`, with its values."""

    condition: str = "1"
    values: tuple[object, ...] = ()


EVERY_GAME = Selection()


class GameStore:
    def __init__(self, database: Database) -> None:
        self.database, self.now = database, database.clock

    def create(self, saved: SavedGame, entries: Sequence[Entry]) -> None:
        packed = pack_moves(entries, pack_film)
        with self.database.writing() as connection:
            number = insert_game(connection, saved, stored_size(packed))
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
            query = "SELECT 1 FROM games WHERE id = ? AND result IS NULL"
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
                f" ORDER BY {IS_LESSON}, changed DESC LIMIT 1",
                (owner, game),
            ).fetchone()
        if found is None:
            raise NotFound("nothing_to_resume")
        return str(found[0])

    def unfinished_at_stops(self, owner: str, among: Selection) -> dict[str, str]:
        """By the id of each stop of the expedition, the game there that was played last."""
        with self.database.reading() as connection:
            rows = connection.execute(
                "SELECT json_extract(settings, '$.stop'), id FROM games WHERE owner = ?"
                f" AND result IS NULL AND json_valid(settings) AND {among.condition}"
                " ORDER BY changed",
                (owner, *among.values),
            )
            return {stop: game_id for stop, game_id in rows if stop}

    def load(self, game_id: str, films: bool = True) -> tuple[SavedGame, list[Entry]]:
        with self.database.reading_row("games", game_id) as connection:
            row = connection.execute(f"{GAME_ROWS} WHERE id = ?", (game_id,)).fetchone()
            if row is None:
                raise NotFound("no_such_game")
            saved = read_game_row(row)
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
                Entry(move, None if film is None else unpack_film(film)) for _, move, film in stored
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
            connection.execute(
                "UPDATE games SET seq = seq + 1, result = ?, changed = ?,"
                " moves_bytes = moves_bytes + ? WHERE number = ?",
                (encode_result(result), self.now(), growth, number),
            )
            if growth > 0 and (quota := self.database.quota):
                quota.check_moves(connection, owner, size, growth)

    def list_games(
        self,
        owner: str,
        skip: int,
        count: int,
        unfinished: bool,
        lessons: bool = True,
        game: str = "",
        among: Selection = EVERY_GAME,
    ) -> list[Json]:
        """The most recently played first. One that cannot be read has `damaged`, and no details."""
        with self.database.reading() as connection:
            rows = connection.execute(
                "SELECT id, game, changed FROM games"
                f" WHERE owner = ? AND (result IS NULL OR NOT ?) AND (? OR NOT {IS_LESSON})"
                f" AND ? IN ('', game) AND {among.condition}"
                " ORDER BY changed DESC LIMIT ? OFFSET ?",
                (owner, unfinished, lessons, game, *among.values, count, skip),
            ).fetchall()
            return [self._listed(*row) for row in rows]

    def _listed(self, game_id: str, game: object, changed: object) -> Json:
        with suppress(Damaged), self.database.reading_row("games", game_id) as connection:
            row = connection.execute(f"{GAME_ROWS} WHERE id = ?", (game_id,)).fetchone()
            saved = read_game_row(row)
            return {
                "id": saved.id,
                "game": saved.game,
                "changed": saved.changed,
                "seq": saved.seq,
                "seats": [seat["picture"] for seat in saved.seats],
                "children": [str(seat.get("child", "")) for seat in saved.seats],
                "result": saved.result,
                "lesson": saved.settings.get("lesson") is True,
                "board": {
                    "name": saved.board.get("name") or "",
                    "digest": row["board"],
                    "photo": saved.photo,
                },
            }
        return listed_as_damaged(game_id, game, changed) | {
            "seq": 0,
            "seats": [],
            "children": [],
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

    def delete(self, game_id: str, owner: str) -> None:
        with self.database.deleting() as connection:
            delete_game(connection, game_id, owner)
        self.database.damaged["games"].discard(game_id)


def listed_as_damaged(row_id: object, game: object, changed: object) -> Json:
    """Any of these may be the damaged part."""
    return {
        "id": str(row_id),
        "game": game if game in GAME_NAMES else GAME_NAMES[0],
        "changed": changed if isinstance(changed, float) and math.isfinite(changed) else 0.0,
        "damaged": True,
    }

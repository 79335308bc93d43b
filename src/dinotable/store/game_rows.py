"""A saved game, and its rows in `games` and `seats`. Games on one board share one copy of it."""

import hashlib
import json
import math
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from dinotable.core.game import Json
from dinotable.core.parts import GAME_NAMES
from dinotable.store.family import after_all
from dinotable.store.photos import release_photo

GAME_ROWS = (
    "SELECT games.*, played_boards.board AS whole_board"
    " FROM games LEFT JOIN played_boards ON digest = games.board"
)
PLAYED_NOW = after_all("played", "games WHERE owner = :owner")
_SEAT = {"picture": str, "player": str, "holder": str, "since": int, "child": str}


def has_child(condition: str) -> str:
    """SQL: whether a row of `games` is of such a child, or has one in a seat."""
    return (
        f"EXISTS (SELECT 1 FROM children WHERE {condition} AND children.id IN"
        " (SELECT games.child UNION ALL SELECT child FROM seats WHERE seats.game = games.number))"
    )


HAS_SHELF = f"(games.child IS NULL OR {has_child('children.binned IS NULL')})"
"""A game is in the bin with its children, for as long as all of them are."""
IS_KEPT = f"(games.binned IS NULL AND {HAS_SHELF})"


@dataclass(frozen=True)
class SavedGame:
    id: str
    owner: str
    game: str
    board: Json
    options: Json
    seats: list[Json]
    settings: Json
    seed: int
    seq: int = 0
    result: Json | None = None
    invitation: str | None = None
    party: Json = field(default_factory=dict)
    changed: float = math.inf
    """When it was last played. A new game gets that date as it is stored."""
    photo: str | None = None
    """The digest of the board's background."""
    child: str | None = None
    """Whose game it is. None is the first player."""
    stop: str | None = None
    """The id of the expedition's stop at which it, or the game that it repeats, was begun."""
    is_try: bool = False
    """Whether it counts for that stop's egg, as only a game from the very start does."""


_SAVED_GAME = TypeAdapter(SavedGame)


def read_game(connection: sqlite3.Connection, row: sqlite3.Row) -> SavedGame:
    """One of `GAME_ROWS`. Raises one of `UNREADABLE` if it is not as it was stored."""
    fields = dict(row) | {"board": json.loads(row["whole_board"]), "seed": int(row["seed"])}
    for name in ("options", "settings", "party", "result"):
        fields[name] = None if row[name] is None else json.loads(row[name])
    saved = _SAVED_GAME.validate_python(fields | {"seats": read_seats(connection, row["number"])})
    if board_digest(row["whole_board"]) != row["board"] or saved.game not in GAME_NAMES:
        raise ValueError("not a game as it was stored")
    return saved


def read_seats(connection: sqlite3.Connection, game: int) -> list[Json]:
    """Raises one of `UNREADABLE` if they are not as they were stored."""
    rows = connection.execute(
        "SELECT seat, picture, player, holder, since, ifnull(child, '') AS child"
        " FROM seats WHERE game = ? ORDER BY seat",
        (game,),
    ).fetchall()
    are_sound = all(isinstance(row[key], kind) for row in rows for key, kind in _SEAT.items())
    if not rows or not are_sound or [row["seat"] for row in rows] != list(range(len(rows))):
        raise ValueError("not the seats as they were stored")
    return [{key: row[key] for key in _SEAT} for row in rows]


def write_seats(connection: sqlite3.Connection, game: int, seats: Sequence[Json]) -> None:
    """A seat that is there already keeps its child, whom only the store changes."""
    connection.executemany(
        "INSERT INTO seats VALUES (:game, :seat, :picture, :player,"
        " (SELECT id FROM children WHERE id = :child), :holder, :since) ON CONFLICT (game, seat)"
        " DO UPDATE SET player = :player, holder = :holder, since = :since",
        [seat | {"game": game, "seat": number} for number, seat in enumerate(seats)],
    )


def insert_game(
    connection: sqlite3.Connection, saved: SavedGame, moves_bytes: int, now: float
) -> int:
    """One that was last changed before `now` takes its place among the older games."""
    board = json.dumps(saved.board)
    digest = board_digest(board)
    # A damaged copy of this board is mended, and not handed on to the new game.
    connection.execute(
        "INSERT INTO played_boards VALUES (?, ?) ON CONFLICT (digest)"
        " DO UPDATE SET board = excluded.board WHERE board IS NOT excluded.board",
        (digest, board),
    )
    row = vars(saved) | {"board": digest, "seed": str(saved.seed), "moves_bytes": moves_bytes}
    row |= {name: json.dumps(row[name]) for name in ("options", "settings", "party")}
    row |= {"result": encode_result(saved.result)}
    del row["seats"]
    played = PLAYED_NOW if saved.changed >= now else ":changed"
    inserted = connection.execute(
        f"INSERT INTO games (played, {', '.join(row)}) VALUES ({played}, :{', :'.join(row)})",
        row | {"now": now},
    )
    number = inserted.lastrowid or 0
    write_seats(connection, number, saved.seats)
    return number


def delete_game(connection: sqlite3.Connection, game_id: str) -> None:
    """With its board and photo, unless something else needs them."""
    query = "SELECT board, photo FROM games WHERE id = ?"
    board, photo = connection.execute(query, (game_id,)).fetchone()
    connection.execute("DELETE FROM games WHERE id = ?", (game_id,))
    connection.execute(
        "DELETE FROM played_boards WHERE digest = :digest"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE board = :digest)",
        {"digest": board},
    )
    release_photo(connection, photo)


def board_digest(board: object) -> str:
    return hashlib.sha256(str(board).encode()).hexdigest()


def encode_result(result: Json | None) -> str | None:
    return None if result is None else json.dumps(result, separators=(",", ":"))

"""A saved game, and its row in the table `games`. Games on the same board share one copy of it."""

import hashlib
import json
import sqlite3
import time
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from dinotable.core.game import Json
from dinotable.core.parts import GAME_NAMES
from dinotable.store.errors import NotFound
from dinotable.store.photos import release_photo

GAME_ROWS = (
    "SELECT games.*, played_boards.board AS whole_board"
    " FROM games LEFT JOIN played_boards ON digest = games.board"
)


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
    changed: float = field(default_factory=time.time)
    photo: str | None = None
    """The digest of the board's background."""
    child: str | None = None
    """Whose game it is. None is the first player."""


_SAVED_GAME = TypeAdapter(SavedGame)


def delete_game(connection: sqlite3.Connection, game_id: str, owner: str) -> None:
    """With its board and photo, unless something else needs them."""
    found = connection.execute(
        "SELECT board, photo FROM games WHERE id = ? AND owner = ?", (game_id, owner)
    ).fetchone()
    if found is None:
        raise NotFound("no_such_game")
    connection.execute("DELETE FROM games WHERE id = ?", (game_id,))
    connection.execute(
        "DELETE FROM played_boards WHERE digest = :digest"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE board = :digest)",
        {"digest": found[0]},
    )
    release_photo(connection, found[1])


def read_game_row(row: sqlite3.Row) -> SavedGame:
    """One of `GAME_ROWS`. Raises one of `UNREADABLE` if it is not as it was stored."""
    fields = dict(row) | {"board": json.loads(row["whole_board"]), "seed": int(row["seed"])}
    for name in ("options", "seats", "settings", "party", "result"):
        fields[name] = None if row[name] is None else json.loads(row[name])
    saved = _SAVED_GAME.validate_python(fields)
    has_seats = saved.seats and all(isinstance(seat["picture"], str) for seat in saved.seats)
    has_its_board = board_digest(row["whole_board"]) == row["board"]
    if not (has_seats and has_its_board and saved.game in GAME_NAMES):
        raise ValueError("not a game as it was stored")
    return saved


def board_digest(board: object) -> str:
    return hashlib.sha256(str(board).encode()).hexdigest()


def insert_game(connection: sqlite3.Connection, saved: SavedGame, moves_bytes: int) -> int:
    board = json.dumps(saved.board)
    digest = board_digest(board)
    described = map(json.dumps, (saved.options, saved.seats, saved.settings, saved.party))
    result = encode_result(saved.result)
    progress = (saved.invitation, str(saved.seed), saved.seq, result, saved.changed)
    # A damaged copy of this board is mended, and not handed on to the new game.
    connection.execute(
        "INSERT INTO played_boards VALUES (?, ?) ON CONFLICT (digest)"
        " DO UPDATE SET board = excluded.board WHERE board IS NOT excluded.board",
        (digest, board),
    )
    inserted = connection.execute(
        "INSERT INTO games (id, owner, game, board, options, seats, settings, party, invitation,"
        " seed, seq, result, changed, photo, moves_bytes, child)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            saved.id,
            saved.owner,
            saved.game,
            digest,
            *described,
            *progress,
            saved.photo,
            moves_bytes,
            saved.child,
        ),
    )
    return inserted.lastrowid or 0


def encode_result(result: Json | None) -> str | None:
    return None if result is None else json.dumps(result, separators=(",", ":"))

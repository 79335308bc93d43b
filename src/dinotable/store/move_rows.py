"""A saved game's rows in the table `moves`: each is a move in notation, perhaps with a film."""

import sqlite3
from collections.abc import Callable, Sequence

from dinotable.core.game import Json
from dinotable.records.record import MOST_MOVES, Entry
from dinotable.store.quota import MOVES_BYTES, ROW_BYTES

PackedMove = tuple[str, bytes | None]


def pack_moves(entries: Sequence[Entry], pack: Callable[[Json], bytes]) -> list[PackedMove]:
    return [(move, None if film is None else pack(film)) for move, film in entries]


def stored_size(packed: Sequence[PackedMove]) -> int:
    """As `MOVES_BYTES` would count them."""
    return sum(ROW_BYTES + len(move) + len(film or b"") for move, film in packed)


def add_moves(
    connection: sqlite3.Connection, game: int, first_ply: int, packed: Sequence[PackedMove]
) -> None:
    rows = [(game, ply, *entry) for ply, entry in enumerate(packed, first_ply)]
    connection.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)


def drop_moves(connection: sqlite3.Connection, game: int, first_ply: int) -> int:
    """From that ply on. Returns how many bytes they took."""
    those, key = "FROM moves WHERE game = ? AND ply >= ?", (game, first_ply)
    size: int = connection.execute(f"SELECT {MOVES_BYTES} {those}", key).fetchone()[0]
    if size:
        connection.execute(f"DELETE {those}", key)
    return size


def stored_moves(
    connection: sqlite3.Connection, game_id: str, first_ply: int, count: int, films: bool
) -> list[sqlite3.Row]:
    rows = connection.execute(
        f"SELECT ply, move, {'film' if films else 'NULL'} FROM moves"
        " WHERE game = (SELECT number FROM games WHERE id = ?) AND ply >= ? ORDER BY ply LIMIT ?",
        (game_id, first_ply, count),
    ).fetchall()
    for due, (ply, move, _) in enumerate(rows, max(0, first_ply)):
        if ply != due or not isinstance(move, str):
            raise ValueError("a move is missing or unreadable")
    return rows


def read_moves(connection: sqlite3.Connection, game_id: str) -> list[str]:
    """Without their films. Raises one of `UNREADABLE` if they are not as they were stored."""
    return [move for _, move, _ in stored_moves(connection, game_id, 0, MOST_MOVES, False)]

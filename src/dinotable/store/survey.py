"""Reads every game and board once, to find the damaged ones before somebody wants them."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple

from dinotable.core.errors import DinotableError
from dinotable.core.game import game_named
from dinotable.records.films import film_text
from dinotable.store.boards import BOARD_ROWS, read_board_row
from dinotable.store.database import shows_damage
from dinotable.store.errors import UNREADABLE
from dinotable.store.game_rows import GAME_ROWS, read_game


class Finding(NamedTuple):
    table: str
    id: str
    is_whole: bool


def survey(reading: Callable[[], AbstractContextManager[sqlite3.Connection]]) -> Iterator[Finding]:
    """The connection is borrowed for one row at a time, so play goes on meanwhile."""
    for table, examine in (("boards", _examine_board), ("games", _examine_game)):
        query = f"SELECT rowid, id FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
        rowid = 0
        while True:
            with reading() as connection:
                if (found := connection.execute(query, (rowid,)).fetchone()) is None:
                    break
                rowid = found[0]
                finding = Finding(table, str(found[1]), _passes(examine, connection, rowid))
            yield finding


def _passes(
    examine: Callable[[sqlite3.Connection, int], None], connection: sqlite3.Connection, rowid: int
) -> bool:
    try:
        examine(connection, rowid)
    except (*UNREADABLE, DinotableError):
        return False
    except sqlite3.DatabaseError as error:
        if not shows_damage(connection, error):
            raise
        return False
    return True


def _examine_board(connection: sqlite3.Connection, rowid: int) -> None:
    read_board_row(connection.execute(f"{BOARD_ROWS} WHERE rowid = ?", (rowid,)).fetchone())


def _examine_game(connection: sqlite3.Connection, number: int) -> None:
    row = connection.execute(f"{GAME_ROWS} WHERE number = ?", (number,)).fetchone()
    saved = read_game(connection, row)

    def select(columns: str, condition: str = "1") -> sqlite3.Cursor:
        query = f"SELECT {columns} FROM moves WHERE game = ? AND {condition}"
        return connection.execute(query, (number,))

    if select("count(*) != ifnull(max(ply) + 1, 0)").fetchone()[0]:
        raise ValueError("a move is missing")
    for (move,) in select("DISTINCT move").fetchall():
        game_named(saved.game).parse_move(str(move))
    for (film,) in select("film", "film IS NOT NULL").fetchall():
        dict(json.loads(film_text(film).partition("\n")[0]))

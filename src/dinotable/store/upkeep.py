"""Looks after a database that is being served, to find its faults before somebody meets them."""

import json
import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple

from dinotable.core.errors import DinotableError
from dinotable.core.game import game_named
from dinotable.records.films import film_text
from dinotable.store import disk
from dinotable.store.boards import BOARD_ROWS, read_board_row
from dinotable.store.database import Database, shows_damage
from dinotable.store.errors import UNREADABLE, StoreError
from dinotable.store.game_rows import GAME_ROWS, read_game

log = logging.getLogger(__name__)


class Finding(NamedTuple):
    table: str
    id: str
    is_whole: bool


class Upkeep:
    def __init__(self, database: Database) -> None:
        self._database = database

    def prepare_folder(self) -> None:
        disk.remove_abandoned(self._database.path.parent)
        disk.fill_reserve(self._database.path.parent)

    def check_saving(self) -> None:
        """Raises the `StoreError` that a move would meet now."""
        # SQLite would go on writing to a file that has been deleted.
        if not self._database.path.exists():
            raise StoreError("no_database", folder=str(self._database.path.parent))
        with self._database.writing() as connection:
            connection.execute("SELECT 1 FROM games LIMIT 1").fetchall()
            # This reaches the disk as a move does, and changes nothing.
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            connection.execute(f"PRAGMA user_version = {version}")

    def count_damage(self) -> dict[str, int]:
        """How many of each kind are known to be unreadable."""
        return {kind: len(ids) for kind, ids in self._database.damaged.items() if ids}

    def look_for_damage(self) -> Iterator[None]:
        """Each step examines one game or board, and notes whether it is damaged."""
        damaged = self._database.damaged
        try:
            for table, row_id, is_whole in survey(self._database.reading):
                if is_whole:
                    damaged[table].discard(row_id)
                else:
                    log.warning("One of the saved %s is damaged: %s", table, row_id)
                    damaged[table].add(row_id)
                yield
        except StoreError as fault:
            log.warning("The search for damage stopped: %s", fault)
            damaged["files"].add(self._database.path.name)
        else:
            damaged["files"].clear()


def survey(reading: Callable[[], AbstractContextManager[sqlite3.Connection]]) -> Iterator[Finding]:
    """Reads every game and board. It borrows the connection row by row, so that play goes on."""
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

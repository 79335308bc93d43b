"""A backup's scratch copy, whose rows are checked and changed, with a count of what is lost.

A damaged value is worked out again where others tell it, and else replaced by the usual one. Only
what makes no sense without the value is dropped.
"""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from pydantic_core import from_json

from dinotable.core.models import BOARD_LIMIT

LONGEST_JSON = 6 * BOARD_LIMIT
"""A stored board has spaces and escapes, which its own limit does not count."""


def parse_stored(text: object) -> Any:
    """Stricter than `json`: whatever this reads can be sent to the page."""
    if not isinstance(text, str) or len(text) > LONGEST_JSON:
        raise ValueError("not JSON as it was stored")
    return from_json(text, allow_inf_nan=False)


class ScratchBackup:
    def __init__(
        self, connection: sqlite3.Connection, lost: Counter[str], check_time: Callable[[], None]
    ) -> None:
        """`lost` counts what is left out, under the names of the texts `backups.left_out.…`."""
        self.connection, self.lost, self.check_time = connection, lost, check_time
        self.execute = connection.execute

    def has(self, query: str, *values: object) -> bool:
        return bool(self.execute(query, values).fetchall())

    def rows(self, table: str, columns: str = "*") -> Iterator[sqlite3.Row]:
        """One at a time, so that the table may be changed meanwhile."""
        for (rowid,) in self.execute(f"SELECT rowid FROM {table}").fetchall():
            self.check_time()
            query = f"SELECT rowid AS row, {columns} FROM {table} WHERE rowid = ?"
            yield from self.execute(query, (rowid,)).fetchall()

    def update(self, table: str, row: sqlite3.Row, **values: object) -> None:
        columns = ", ".join(f"{column} = ?" for column in values)
        change = f"UPDATE OR REPLACE {table} SET {columns} WHERE rowid = ?"
        self.execute(change, (*values.values(), row["row"]))

    def correct(self, table: str, row: sqlite3.Row, **values: object) -> None:
        """Each value that the row does not have already counts as a damaged detail."""
        if wrong := {column: value for column, value in values.items() if row[column] != value}:
            self.update(table, row, **wrong)
            self.lost["details"] += len(wrong)

    def drop(self, table: str, row: sqlite3.Row, loss: str | None) -> None:
        self.execute(f"DELETE FROM {table} WHERE rowid = ?", (row["row"],))
        if loss:
            self.lost[loss] += 1

"""Reads what is left of a database with damaged pages.

The pages are those of https://sqlite.org/fileformat.html.
"""

import sqlite3
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

MOST_PROBES, PROBES_A_STRIDE = 20_000, 500
"""For the next readable row after damage. The stride grows, so they reach 400,000 rows far."""
DISK_FAULTS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
INTERIOR, LEAF = 5, 13
"""The first byte of a table's page: one that lists other pages, and one that holds rows."""
TYPES = {"INTEGER": int, "REAL": float, "TEXT": str, "BLOB": bytes}


def is_of_the_disk(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in DISK_FAULTS


class Salvager:
    def __init__(
        self, file: Path, damaged: sqlite3.Connection, check_time: Callable[[], None]
    ) -> None:
        """`damaged` is open on `file`, which is spoilt further."""
        self._damaged, self._check_time = damaged, check_time
        self._roots = dict(map(tuple, damaged.execute("SELECT name, rootpage FROM sqlite_master")))
        page_size = damaged.execute("PRAGMA page_size").fetchone()[0]
        leaves, interiors, listed = _table_pages(file, page_size)
        self._table_pages = leaves | interiors
        self._unlisted = sorted(leaves - listed - {1, *self._roots.values()})
        self._broken = set[str]()

    def copy_into(self, fresh: sqlite3.Connection) -> int:
        """Copies every row that can still be read, and returns their number."""
        tables = fresh.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        fresh.execute("BEGIN")
        for (table,) in tables:
            columns = fresh.execute(f"PRAGMA table_info({table})").fetchall()
            # A value that is missing becomes one that is wrong, which later checks can mend.
            places = ", ".join("ifnull(?, x'')" if each["notnull"] else "?" for each in columns)
            insert = f"INSERT OR IGNORE INTO {table} VALUES ({places})"
            if self._roots[table] in self._table_pages:
                fresh.executemany(insert, self._readable_rows(table))
            else:
                self._broken.add(table)
            for page in self._unlisted if table in self._broken else ():
                self._begin_table_at(table, page)
                rows = self._readable_rows(table)
                fresh.executemany(insert, (row for row in rows if _fits(row, columns)))
        fresh.execute("COMMIT")
        return fresh.total_changes

    def _begin_table_at(self, table: str, page: int) -> None:
        """SQLite then reads that page's rows as the table's."""
        self._damaged.execute("PRAGMA writable_schema = ON")
        self._damaged.execute("UPDATE sqlite_master SET rootpage = ? WHERE name = ?", (page, table))
        self._damaged.execute("PRAGMA writable_schema = RESET")

    def _readable_rows(self, table: str) -> Iterator[tuple[object, ...]]:
        """One to a query, since `sqlite3` reads ahead, and would lose the row before the damage."""
        query = f"SELECT rowid, * FROM {table} NOT INDEXED WHERE rowid >= ? ORDER BY rowid LIMIT 1"
        wanted, last, failures, stalls = 0, None, 0, 0
        while failures < MOST_PROBES and wanted < 1 << 62:
            self._check_time()
            try:
                if (row := self._damaged.execute(query, (wanted,)).fetchone()) is None:
                    return
            except sqlite3.DatabaseError as error:
                if is_of_the_disk(error):
                    raise
                self._broken.add(table)
                failures += 1
                wanted += 1 + failures // PROBES_A_STRIDE
                continue
            # A row far ahead may only have a damaged number, with whole ones still before it.
            if row[0] != last:
                yield tuple(row)[1:]
            last, failures, stalls = row[0], 0, stalls + 1 if row[0] > wanted else 0
            wanted = wanted + 1 if stalls < PROBES_A_STRIDE else row[0] + 1


def _fits(row: tuple[object, ...], columns: list[sqlite3.Row]) -> bool:
    """A page does not say which table it belongs to."""
    values = zip(row, columns, strict=True)
    return all(isinstance(value, TYPES[each["type"]]) for value, each in values if each["notnull"])


def _table_pages(file: Path, page_size: int) -> tuple[set[int], set[int], set[int]]:
    """The leaves, the interior pages, and what these list. Free pages hold only deleted rows."""
    leaves, interiors, listed = set[int](), set[int](), set[int]()
    free = _free_pages(file, page_size)
    with file.open("rb") as content:
        for number, page in enumerate(iter(lambda: content.read(page_size), b""), 1):
            start = 100 if number == 1 else 0  # After the file's header.
            if number not in free and page[start] == LEAF:
                leaves.add(number)
            elif number not in free and page[start] == INTERIOR:
                interiors.add(number)
                with suppress(struct.error):
                    count, last = struct.unpack_from(">3xH3xI", page, start)
                    cells = struct.unpack_from(f">{count}H", page, start + 12)
                    listed |= {last, *(struct.unpack_from(">I", page, cell)[0] for cell in cells)}
    return leaves, interiors, listed


def _free_pages(file: Path, page_size: int) -> set[int]:
    free = set[int]()
    with file.open("rb") as content, suppress(struct.error):
        (trunk,) = struct.unpack_from(">I", content.read(36), 32)
        while trunk and trunk not in free:
            free.add(trunk)
            content.seek((trunk - 1) * page_size)
            trunk, count = struct.unpack_from(">II", page := content.read(page_size))
            free.update(struct.unpack_from(f">{count}I", page, 8))
    return free

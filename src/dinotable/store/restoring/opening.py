"""Opens a file that is said to be a backup. Nothing in it is believed before it is checked."""

import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from dinotable.core.errors import BadInput
from dinotable.core.file_kinds import SQLITE_START, check_not_packed
from dinotable.store.backup import APPLICATION_ID, WITHOUT_WAL
from dinotable.store.database import HEADER_BYTES
from dinotable.store.family import columns_naming
from dinotable.store.schema import MIGRATIONS
from dinotable.store.scratch import migrate, scratch_database

NO_APPLICATION = bytes(4)
"""The mark of a data folder's own database, which serves as a backup too."""
LONGEST_VALUE = 32 << 20
MOST_PROBES, PROBES_A_STRIDE = 20_000, 500
"""For the next readable row after damage. The stride grows, so they reach 400,000 rows far."""
DISK_FAULTS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
STATISTICS = (
    "CREATE TABLE sqlite_stat1(tbl,idx,stat)",
    "CREATE TABLE sqlite_stat4(tbl,idx,neq,nlt,ndlt,sample)",
)
"""What SQLite adds when a host runs `ANALYZE` or `PRAGMA optimize` on the database."""


@contextmanager
def opened_backup(
    scratch: Path, lost: Counter[str], check_time: Callable[[], None]
) -> Iterator[sqlite3.Connection]:
    """`scratch` is a copy, which is brought to today's schema. Its rows are not checked yet.

    Its schema must be ours word for word, so no trigger, view or expression of another's ever runs.
    """
    version = _read_header(scratch)
    try:
        with ExitStack() as stack:
            backup = stack.enter_context(scratch_database(scratch))
            backup.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
            backup.execute("PRAGMA cell_size_check = ON")
            if _schema_of(backup) != _our_schema(version):
                raise BadInput("backup_foreign")
            if not _is_sound(backup):
                lost["file"] = 1
                damaged, beside = backup, scratch.with_name(f"{scratch.name}-salvaged")
                stack.callback(beside.unlink, missing_ok=True)
                backup = stack.enter_context(scratch_database(beside))
                migrate(backup, 0, version)
                if not _salvage(damaged, backup, check_time):
                    raise BadInput("backup_damaged")
            lost["details"] += _mend_id_of_child(backup)
            migrate(backup, version)
            yield backup
    # SQLite's complaint about a damaged schema quotes it, and so may be no UTF-8.
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if _is_of_the_disk(error):
            raise
        raise BadInput("backup_damaged") from None


def _is_of_the_disk(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in DISK_FAULTS


def _is_sound(backup: sqlite3.Connection) -> bool:
    """Unlike `quick_check`, this finds an index that would hide a row from the checks."""
    try:
        return bool(backup.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError as error:
        if _is_of_the_disk(error):
            raise
        return False


def _salvage(
    damaged: sqlite3.Connection, fresh: sqlite3.Connection, check_time: Callable[[], None]
) -> int:
    """Copies every row that can still be read, and returns their number."""
    tables = fresh.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    fresh.execute("BEGIN")
    for (table,) in tables:
        columns = fresh.execute(f"PRAGMA table_info({table})").fetchall()
        # A value that is missing becomes one that is wrong, which later checks can mend.
        places = ", ".join("ifnull(?, x'')" if each["notnull"] else "?" for each in columns)
        rows = _readable_rows(damaged, table, check_time)
        fresh.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({places})", rows)
    fresh.execute("COMMIT")
    return fresh.total_changes


def _readable_rows(
    damaged: sqlite3.Connection, table: str, check_time: Callable[[], None]
) -> Iterator[tuple[object, ...]]:
    """One to a query, since `sqlite3` reads ahead, and would lose the row before the damage."""
    query = f"SELECT rowid, * FROM {table} NOT INDEXED WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    wanted, last, failures, stalls = 0, None, 0, 0
    while failures < MOST_PROBES and wanted < 1 << 62:
        check_time()
        try:
            if (row := damaged.execute(query, (wanted,)).fetchone()) is None:
                return
        except sqlite3.DatabaseError as error:
            if _is_of_the_disk(error):
                raise
            failures += 1
            wanted += 1 + failures // PROBES_A_STRIDE
            continue
        # A row far ahead may only have a damaged number, with whole ones still before it.
        if row[0] != last:
            yield tuple(row)[1:]
        last, failures, stalls = row[0], 0, stalls + 1 if row[0] > wanted else 0
        wanted = wanted + 1 if stalls < PROBES_A_STRIDE else row[0] + 1


def _mend_id_of_child(backup: sqlite3.Connection) -> bool:
    """If one child's id is damaged, their games and tries still have it.

    This comes before the migrations, which empty the seats of children who are not there.
    """
    naming = columns_naming(backup, "children")
    if not naming:
        return False
    named = " UNION ".join(f"SELECT {key} AS id FROM {table}" for table, key in naming)
    is_sound = f"id GLOB '{'[0-9a-f]' * 16}' AND typeof(id) = 'text'"
    missing = f"SELECT id FROM ({named}) WHERE {is_sound} EXCEPT SELECT id FROM children"
    damaged = f"SELECT number FROM children WHERE NOT ({is_sound})"
    ids, numbers = backup.execute(missing).fetchall(), backup.execute(damaged).fetchall()
    if len(ids) != 1 or len(numbers) != 1:
        return False
    backup.execute("UPDATE children SET id = ? WHERE number = ?", (ids[0][0], numbers[0][0]))
    return True


def _read_header(scratch: Path) -> int:
    """Returns the schema's version. The fields are those of https://sqlite.org/fileformat.html."""
    with scratch.open("r+b") as file:
        header = file.read(HEADER_BYTES)
        if not header:
            raise BadInput("empty_file")
        check_not_packed(header)
        if not header.startswith(SQLITE_START):
            raise BadInput("backup_foreign")
        page_size, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
        if scratch.stat().st_size < max(HEADER_BYTES, page_size * pages):
            raise BadInput("backup_cut_off")
        version, application = int.from_bytes(header[60:64]), header[68:72]
        if application == APPLICATION_ID and version > len(MIGRATIONS):
            raise BadInput("backup_too_new")
        if application not in (APPLICATION_ID, NO_APPLICATION) or not version:
            raise BadInput("backup_foreign")
        file.seek(18)
        file.write(WITHOUT_WAL)  # A browser's SQLite could not open the log's index.
    return version


def _our_schema(version: int) -> list[str]:
    if version > len(MIGRATIONS):
        raise BadInput("backup_foreign")
    with scratch_database(":memory:") as empty:
        migrate(empty, 0, version)
        return _schema_of(empty)


def _schema_of(connection: sqlite3.Connection) -> list[str]:
    """As words and signs, because versions of SQLite space an added column differently."""
    rows = connection.execute("SELECT name, sql FROM sqlite_master")
    entries = (f"{name}: {sql}" for name, sql in rows if sql not in STATISTICS)
    return sorted(" ".join(re.findall(r"\w+|\S", entry)) for entry in entries)

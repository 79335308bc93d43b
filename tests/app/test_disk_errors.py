"""A disk that fails to read is not taken for damaged data."""

import os
import sqlite3
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from dinotable.store.database import Database, StoreError


@contextmanager
def failing_with_eio(file):
    """Linux answers so for the unmapped start of this process's memory, which stands in for it."""
    [number] = [
        int(link.name) for link in Path("/proc/self/fd").iterdir() if link.resolve() == file
    ]
    whole, failing = os.dup(number), os.open("/proc/self/mem", os.O_RDONLY)
    os.dup2(failing, number)
    try:
        yield
    finally:
        os.dup2(whole, number)
        os.close(whole)
        os.close(failing)


@pytest.mark.skipif(sys.platform != "linux", reason="It needs a file that fails with EIO.")
def test_a_read_that_fails_is_refused_for_now_and_nothing_is_noted_as_damaged(tmp_path):
    def count_moves():
        with database.reading_row("games", "a") as connection:
            return connection.execute("SELECT count(*) FROM moves").fetchone()[0]

    with closing(Database(tmp_path)) as database:
        database.tidy()
        database.secret("in the log")
        with database.reading() as bare:
            bare.execute("PRAGMA shrink_memory")
        with failing_with_eio(database.path):
            with pytest.raises(sqlite3.DatabaseError, match="malformed"):
                bare.execute("SELECT count(*) FROM moves")
            with pytest.raises(StoreError) as refusal:
                count_moves()
        assert refusal.value.reason.code == "not_saved"
        assert count_moves() == 0

"""What the store asks of SQLite."""

from contextlib import closing

from dinotable.store.database import Database


def test_a_commit_waits_for_the_disk_also_after_reopening(tmp_path):
    wanted = {"journal_mode": "wal", "synchronous": 2, "fullfsync": 1}
    Database(tmp_path).close()
    with closing(Database(tmp_path)) as database, database.reading() as connection:
        found = {name: connection.execute(f"PRAGMA {name}").fetchone()[0] for name in wanted}
    assert found == wanted

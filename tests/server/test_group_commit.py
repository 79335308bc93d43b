"""Changes that share a transaction, with a real database."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from dinotable.contract.games import NewGame
from dinotable.server.group_commit import GroupCommit
from dinotable.store.database import Database
from dinotable.store.games import GameStore
from dinotable.table.new_games import set_up


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path)) as opened:
        yield opened


def lay_tables(database, count):
    store = GameStore(database)
    games = [store.begin(set_up("us", NewGame(game="dizzy"))) for _ in range(count)]
    return [store.open_table(game)[0] for game in games]


def roll_at_once(database, tables, seqs):
    """Each table's reason for refusing, if it had one, and the commits that it all took."""

    async def roll():
        group, store = GroupCommit(database), GameStore(database)
        changes = (
            group.commit(lambda table=table, seq=seq: store.save(table.roll("host", seq)))
            for table, seq in zip(tables, seqs, strict=True)
        )
        return await asyncio.gather(*changes, return_exceptions=True)

    statements = []
    with database.reading() as connection:
        connection.set_trace_callback(statements.append)
    with ThreadPoolExecutor(1) as thread:  # This one may be running the browser's event loop.
        outcomes = thread.submit(asyncio.run, roll()).result()
    refusals = [each.reason.code if isinstance(each, Exception) else None for each in outcomes]
    return refusals, statements.count("COMMIT")


def moves_on_disk(database, tables):
    return [len(GameStore(database).load(table.saved.id)[1]) for table in tables]


def test_changes_share_a_commit_and_a_refusal_spoils_no_other(database):
    tables = lay_tables(database, 3)
    assert roll_at_once(database, tables, [0, 7, 0]) == ([None, "stale", None], 1)
    assert moves_on_disk(database, tables) == [1, 0, 1]


def test_when_one_write_fails_the_others_are_made_exactly_once(database):
    tables = lay_tables(database, 3)
    with database.writing() as connection:
        connection.execute(
            "CREATE TRIGGER broken BEFORE INSERT ON moves WHEN new.game = 2"
            " BEGIN SELECT raise(ROLLBACK, 'broken'); END"
        )
    assert roll_at_once(database, tables, [0, 0, 0]) == ([None, "not_saved", None], 2)
    assert moves_on_disk(database, tables) == [1, 0, 1]

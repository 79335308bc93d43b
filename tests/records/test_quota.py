"""Whatever stores more counts, and a refusal stores nothing."""

from contextlib import closing
from dataclasses import replace

import pytest

from dinotable.contract.games import NewGame
from dinotable.records.record import Entry
from dinotable.store.bin import Bin
from dinotable.store.boards import BoardStore
from dinotable.store.database import Database, StoreError
from dinotable.store.family import HOUSEHOLD
from dinotable.store.games import GameStore
from dinotable.store.photos import WHOLE, Original
from dinotable.store.quota import Quota
from dinotable.table.new_games import new_id, set_up

LIMIT = 200_000
MOVES = [Entry("roll 2")] * 500
DRAFT = {"game": "dizzy", "name": "Mine"}


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path)) as database:
        database.quota = Quota(LIMIT, 100 * LIMIT, HOUSEHOLD)
        yield database


def new_game(database, owner):
    return GameStore(database).begin(set_up(owner, NewGame(game="dizzy")))


def copies(database, owner):
    games = GameStore(database)
    saved = games.load(new_game(database, owner))[0]
    return lambda _: games.create(replace(saved, id=new_id()), MOVES)


def rematches(database, owner):
    games = GameStore(database)
    saved = games.load(new_game(database, owner))[0]
    return lambda _: games.play_again_from(saved.id, 0)


def moves(database, owner):
    game = new_game(database, owner)
    return lambda n: GameStore(database).advance(game, n, n * len(MOVES), MOVES, None)


def photos(database, owner):
    return lambda n: BoardStore(database).create(owner, DRAFT, False, bytes([n]) * 20_000)


def originals(database, owner):
    original = Original(bytes(20_000), WHOLE)
    return lambda n: BoardStore(database).create(owner, DRAFT, False, bytes(n), original=original)


def edits(database, owner):
    boards = BoardStore(database)
    saved = boards.load(boards.create(owner, DRAFT, False, None), owner)
    return lambda n: boards.save(
        owner, replace(saved, revision=n, board=DRAFT | {"notes": "x" * 20_000 * n}), False
    )


def until_refused(database, store_more):
    for step in range(40):
        with database.reading() as connection:
            before = list(connection.execute("SELECT count(*) FROM moves").fetchone())
            try:
                store_more(step)
            except StoreError as refusal:
                assert list(connection.execute("SELECT count(*) FROM moves").fetchone()) == before
                return refusal.reason.code if step > 3 else "too soon"
    return None


@pytest.mark.parametrize("way", [copies, rematches, moves, photos, originals, edits])
def test_every_way_of_storing_meets_the_quota(database, way):
    assert until_refused(database, way(database, "a browser")) == "own_storage_full"
    assert new_game(database, "another browser")


def test_a_game_goes_on_at_the_quota_and_deleting_makes_room(database):
    games, begun = GameStore(database), new_game(database, "a browser")
    until_refused(database, rematches(database, "a browser"))
    games.advance(begun, 0, 0, MOVES[:300], None)
    with pytest.raises(StoreError, match="Delete some"):
        new_game(database, "a browser")
    Bin(database).put_game("a browser", begun)
    Bin(database).empty("a browser")
    assert new_game(database, "a browser")


def test_many_browsers_meet_the_quota_for_all_and_the_family_none(database):
    database.quota = Quota(LIMIT, 2 * LIMIT, HOUSEHOLD)
    refusal = until_refused(database, lambda n: copies(database, f"browser {n}")(n))
    assert refusal == "server_storage_full"
    assert until_refused(database, copies(database, HOUSEHOLD)) is None

from contextlib import closing
from random import Random

import pytest

from dinotable.contract.games import NewGame
from dinotable.contract.table import Settings
from dinotable.core.game import Kind
from dinotable.store.database import Database
from dinotable.store.games import GameStore
from dinotable.store.shelves import Shelf, Shelves
from dinotable.table.new_games import set_up, set_up_lesson
from dinotable.table.seats import HOST
from dinotable.table.table import COMPUTER
from tests.support.games import GAMES
from tests.support.playing import at_random
from tests.support.tables import SavedTable


@pytest.fixture
def store(tmp_path):
    database = Database(tmp_path)
    yield GameStore(database)
    database.close()


def play_lesson(store, game, choose):
    table, taps = SavedTable(store, store.begin(set_up_lesson("family", game))), 0
    while seat := table.seat_to_act:
        holder = HOST if seat.is_person else COMPUTER
        taps += seat.is_person
        if table.position.next is Kind.ROLL:
            table.roll(holder, table.seq)
        else:
            table.move(holder, table.seq, choose(table))
    return table.position.result, taps


@pytest.mark.parametrize(
    ("game", "won"), [("dizzy", {"ranking": ["red"]}), ("rallye", {"won": True})]
)
def test_following_the_hand_wins_the_lesson_soon(store, game, won):
    for _ in range(8):
        result, commands = play_lesson(store, game, lambda table: table.state()["prompt"]["hint"])
        assert result == won
        assert commands <= 20


@pytest.mark.parametrize("game", GAMES)
def test_the_arranged_dice_fit_whatever_is_chosen(store, game):
    random = Random(1)
    for _ in range(12):
        result, _ = play_lesson(
            store, game, lambda table: str(at_random(GAMES[game], table.position, random))
        )
        assert result is not None


def test_no_other_game_gets_arranged_dice(store):
    wish = NewGame(game="rallye", settings=Settings(lesson=True))
    assert not SavedTable(store, store.begin(set_up("family", wish))).settings.lesson


def test_a_game_that_was_given_up_stays_over(store, tmp_path):
    game = store.begin(set_up("family", NewGame(game="dizzy")))
    SavedTable(store, game).give_up()
    table = SavedTable(store, game)
    assert table.state()["view"]["result"] == {"given_up": True}
    assert table.seat_to_act is None
    with closing(Database(tmp_path)) as database:
        assert Shelves(database).list_games(Shelf("family"), 0, 5, unfinished=True) == []

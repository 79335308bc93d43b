"""A data folder in which the household has played already."""

from contextlib import closing

from dinotable.contract.games import NewGame
from dinotable.store.database import Database
from dinotable.store.family import HOUSEHOLD
from dinotable.store.games import GameStore
from dinotable.table.new_games import set_up


def save_family_game(data):
    with closing(Database(data)) as database:
        return GameStore(database).begin(set_up(HOUSEHOLD, NewGame(game="dizzy")))

"""A data folder in which the household has played already."""

from contextlib import closing

from dinotable.contract.games import NewGame
from dinotable.store.database import Database
from dinotable.store.family import HOUSEHOLD
from dinotable.store.games import GameStore
from dinotable.table.new_games import open_game


def save_family_game(data):
    with closing(Database(data)) as database:
        return open_game(GameStore(database), HOUSEHOLD, NewGame(game="dizzy"))

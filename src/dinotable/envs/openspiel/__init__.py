"""Importing this registers `dinotable_dizzy` and `dinotable_rallye` with OpenSpiel."""

from dinotable.envs.extra import from_the_extra

with from_the_extra():
    import pyspiel

from dinotable.envs.openspiel.game import Game, game_type

__all__: list[str] = []


class DizzyGame(Game):
    NAME = "dizzy"


class RallyeGame(Game):
    NAME = "rallye"


# OpenSpiel lets go of these after Python has shut down. A function would crash it then.
for _game in (DizzyGame, RallyeGame):
    pyspiel.register_game(game_type(_game.NAME), _game)

"""The referees. Each game's folder has the same files, and is reached through `GAMES`."""

from dinotable.core.errors import check_one_of
from dinotable.core.game import AnyGame
from dinotable.core.reading import MEGABYTE
from dinotable.games import dizzy, rallye

BOARD_LIMIT = MEGABYTE
GAMES: dict[str, AnyGame] = {game.name: game for game in (dizzy.GAME, rallye.GAME)}


def game_named(name: str) -> AnyGame:
    check_one_of("game", name.strip().lower(), GAMES)
    return GAMES[name.strip().lower()]

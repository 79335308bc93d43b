"""The referees. Each game's folder has the same files, and is reached through `GAMES`."""

from dinotable.core.errors import BadInput, quote
from dinotable.core.game import AnyGame
from dinotable.games import dizzy, rallye

GAMES: dict[str, AnyGame] = {game.name: game for game in (dizzy.GAME, rallye.GAME)}


def game_named(name: object) -> AnyGame:
    game = GAMES.get(name.strip().lower()) if isinstance(name, str) else None
    if game is None:
        raise BadInput("not_one_of", where="game", allowed=", ".join(GAMES), found=quote(name))
    return game

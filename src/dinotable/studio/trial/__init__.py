"""The editor's test of a board. Each game's file is imported on first use: the lab needs NumPy."""

from importlib import import_module
from typing import Any

from dinotable.core.errors import check_one_of
from dinotable.core.game import Json
from dinotable.games import game_named
from dinotable.texts import LANGUAGES


def try_out(board: Json, language: str, photo: bytes | None = None) -> Json:
    """`verdict`, `bars`, `facts`, `map` and `map_words` in that language, and how many `games`."""
    check_one_of("language", language, LANGUAGES)
    game = game_named(str(board.get("game")))
    result: Json = _judge(game.name).try_out(game.read_board(board), language, photo)
    return result


def warm_up(game: str) -> None:
    """Compile what testing and inventing need. A board of that game then takes seconds."""
    _judge(game_named(game).name).warm_up()


def _judge(game: str) -> Any:
    return import_module(f"{__name__}.{game}")

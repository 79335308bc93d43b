"""New boards from a seed. Each game's folder is imported on first use: the lab needs NumPy."""

from importlib import import_module

from dinotable.core.errors import check_one_of
from dinotable.core.game import Json
from dinotable.core.streams import stream
from dinotable.games import game_named

LENGTHS = ("short", "medium", "long")


def invent(game: str, seed: int, length: str = "medium", win_rate: float | None = None) -> Json:
    """The same arguments give the same board: nothing here looks at a clock."""
    game, length = game_named(game).name, length.strip().lower()
    check_one_of("length", length, LENGTHS)
    random = stream(seed, f"invent {game} {length}", 0)
    board: Json = import_module(f"{__name__}.{game}").invent(random, length, win_rate)
    return {"format": 1, "game": game} | board

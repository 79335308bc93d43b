"""Generates a new board from a seed."""

from collections.abc import Callable
from random import Random

from dinotable.core.errors import check_one_of
from dinotable.core.game import Json, game_named
from dinotable.core.job_steps import Steps
from dinotable.core.parts import Part
from dinotable.core.streams import stream

INVENTOR = Part[Callable[[Random, str, float | None], Steps[Json]]]("studio.inventing", "invent")
LENGTHS = ("short", "medium", "long")


def invent(
    game: str, seed: int, length: str = "medium", win_rate: float | None = None
) -> Steps[Json]:
    """The same arguments give the same board, however fast the computer is."""
    game, length = game_named(game).name, length.strip().lower()
    check_one_of("length", length, LENGTHS)
    random = stream(seed, f"invent {game} {length}", 0)
    board = yield from INVENTOR.of(game)(random, length, win_rate)
    return {"format": 1, "game": game} | board

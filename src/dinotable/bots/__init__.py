"""Computer players."""

from importlib import import_module
from random import Random
from typing import Protocol

from dinotable.core.game import Move, Position

BOT_NAMES = ("careful",)


class Players(Protocol):
    """What each game's folder offers."""

    def careful(self, position: Position, spared: frozenset[int]) -> Move: ...


def choose(game: str, position: Position, random: Random, spared: frozenset[int]) -> Move:
    """`spared` are the seats that the player must not harm on purpose."""
    # Imported on first use, so that NumPy is not part of starting the program.
    players: Players = import_module(f"{__name__}.{game}")
    return players.careful(position, spared)

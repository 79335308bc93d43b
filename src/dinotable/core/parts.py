"""Finds a game's own code in `dinotable.games.<game>`, so that no other code has to import it."""

from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Generic, TypeVar, cast

from dinotable.core.errors import check_one_of

T = TypeVar("T")

GAME_NAMES = ("dizzy", "rallye")


class Part(Generic[T]):
    """Something that machinery needs of every game: a module in its folder, or a name in one.

    `ARTIST = Part[Artist]("art.board")` declares it, and `ARTIST.of("dizzy")` imports it.
    """

    def __init__(self, module: str, name: str = "") -> None:
        self.module, self.name = module, name
        self._found: dict[str, T] = {}

    def of(self, game: str) -> T:
        if game not in self._found:
            check_one_of("game", game, GAME_NAMES)
            module = import_module(f"dinotable.games.{game}.{self.module}")
            self._found[game] = cast(T, getattr(module, self.name) if self.name else module)
        return self._found[game]


def folder_of(game: str) -> Traversable:
    """Where a game keeps its boards and pictures."""
    return files(f"dinotable.games.{game}")

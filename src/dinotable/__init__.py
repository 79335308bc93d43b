"""Two children's dinosaur board games, played by their rulebooks.

These names are the public API, with `dinotable.envs`. See docs/programmers/python.md.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dinotable.core.errors import BadInput, DinotableError, IllegalMove, MalformedMove

if TYPE_CHECKING:
    from dinotable.api import Bot, Game, Position
    from dinotable.lab.measuring import measure

    __version__: str
else:

    def __getattr__(name: str) -> object:
        """The rules load on first use, so that the command starts quickly."""
        if name == "__version__":
            return import_module("importlib.metadata").version("dinotable")
        if name not in __all__:
            raise AttributeError(f"module 'dinotable' has no attribute {name!r}")
        home = "dinotable.lab.measuring" if name == "measure" else "dinotable.api"
        return getattr(import_module(home), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


__all__ = [
    "BadInput",
    "Bot",
    "DinotableError",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "Position",
    "measure",
]

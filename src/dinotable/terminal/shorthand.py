"""What the terminal needs from a game whose moves are too many to list, and too long to type."""

from collections.abc import Sequence
from typing import Any, Protocol

from dinotable.core.parts import Part


class Shorthand(Protocol):
    def summary(self, position: Any) -> Sequence[tuple[str, str]]:
        """Rows of a move's beginning and what may follow it, or none if the list is short."""

    def completions(self, position: Any, typed: str) -> Sequence[str]:
        """The moves that the text may stand for, no two of which lead to the same position.

        Without any, the referee gets the text as it is.
        """


SHORTHAND = Part[Shorthand]("terminal")

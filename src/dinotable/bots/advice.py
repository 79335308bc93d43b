"""A move, and why."""

from typing import NamedTuple

from dinotable.core.errors import Reason
from dinotable.core.game import Move


class Advice(NamedTuple):
    move: Move
    reason: Reason
    pictures: tuple[str, ...]
    """The reason as sprites, for whoever cannot read."""

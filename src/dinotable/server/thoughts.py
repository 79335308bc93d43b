"""What runs in the thinker's process."""

import os
from random import Random

from dinotable import bots
from dinotable.core.children import follow_parent
from dinotable.core.game import Kind, Position
from dinotable.games import GAMES

NICENESS = 10


def settle_in() -> None:
    """The server comes first."""
    follow_parent()
    if hasattr(os, "nice"):
        os.nice(NICENESS)


def warm_up(game: str, position: Position) -> None:
    """Have the expert make one move, so that it is compiled when its turn comes."""
    random = Random(0)
    while position.next.is_chance:
        position, _ = GAMES[game].play(position, GAMES[game].chance(position, random).move)
    if position.next is not Kind.OVER:
        bots.choose(game, position, random, bots.NOBODY, "expert")


def estimate(game: str, wanted: list[tuple[Position, int]]) -> list[list[float]]:
    """All from one seed: like dice in like positions make the differences less noisy."""
    return [bots.winning_chances(game, position, 0, playouts) for position, playouts in wanted]

"""The results of many games between computer players."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeVar

import numpy as np

from dinotable.sim.compiler import Ints

T = TypeVar("T")

UNFINISHED = -1
"""The outcome of a game that was stopped at the most moves that a record may have."""


class Batch(NamedTuple):
    """One entry a game in each array."""

    steps: Ints
    """Moves, as a record counts them."""
    turns: Ints
    """Dizzy: all players' turns after the roll-off. Rallye: rolls."""
    outcomes: Ints
    """Dizzy: the winner's seat. Rallye: 0 won, or lost by 1 station, 2 researcher, 3 token."""
    details: Ints
    """Dizzy: the seat that began. Rallye: the Spinosaurus's step at the end."""
    heat: dict[str, int]
    """Over all games. Dizzy: movers felled, by `colour:print`. Rallye: by field, the games lost
    there, and for a loss at the station each token and researcher that was still out there."""
    moves: list[list[str]] | None = None
    """Each game's moves in notation, if they were asked for."""
    seats: list[list[int | None]] | None = None
    """For each of those moves, whose turn it was."""

    @property
    def columns(self) -> tuple[Ints, Ints, Ints, Ints]:
        return self.steps, self.turns, self.outcomes, self.details


def interleave(batches: Sequence[Batch]) -> Batch:
    """One batch that takes a game from each of these in turn."""
    if len(batches) == 1:
        return batches[0]
    games, stride = sum(len(batch.steps) for batch in batches), len(batches)
    columns, heat = np.empty((4, games), np.int64), Counter[str]()
    for offset, batch in enumerate(batches):
        columns[:, offset::stride] = batch.columns
        heat.update(batch.heat)
    steps, turns, outcomes, details = columns
    moves = _in_turn([batch.moves or [] for batch in batches])
    seats = _in_turn([batch.seats or [] for batch in batches])
    return Batch(steps, turns, outcomes, details, heat, moves or None, seats or None)


def _in_turn(lists: Sequence[list[T]]) -> list[T]:
    return [entry for entries in zip_longest(*lists) for entry in entries if entry is not None]

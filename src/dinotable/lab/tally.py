"""Counts over many games, which each game's `Analyst` turns into wins, rates or heat maps.

They are whole numbers, so the order of adding makes no difference.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

import numpy as np

from dinotable.bots.batch import UNFINISHED, Batch
from dinotable.core.game import Json
from dinotable.core.models import Point
from dinotable.core.parts import Part
from dinotable.sim.compiler import Ints

Pairs = Counter[tuple[int, int]]


@dataclass
class Tally:
    """Its size depends on how much the games differ, not on how many there are."""

    steps: int = 0
    lengths: Pairs = field(default_factory=Counter)
    """By outcome and turns."""
    details: Pairs = field(default_factory=Counter)
    """By outcome and the batch's detail."""
    heat: Counter[str] = field(default_factory=Counter)
    paired: Pairs = field(default_factory=Counter)
    """By the outcome in the first variant and the outcome here."""
    longer: Counter[int] = field(default_factory=Counter)
    """By how many more turns the game took than in the first variant."""
    changed: int = 0
    """Games that ended otherwise than in the first variant, or after other moves or turns."""
    rotated: Counter[tuple[int, int, int]] = field(default_factory=Counter)
    """Where bots rotate: by how far they had, the first variant's outcome and the outcome here."""

    @classmethod
    def of(cls, batch: Batch, first: Batch, shifts: Sequence[int] | None) -> Self:
        tally = cls(
            steps=int(batch.steps.sum()),
            lengths=_count_pairs(batch.outcomes, batch.turns),
            details=_count_pairs(batch.outcomes, batch.details),
            heat=Counter({place: int(count) for place, count in batch.heat.items() if count}),
        )
        if batch is not first:
            tally.paired = _count_pairs(first.outcomes, batch.outcomes)
            tally.longer = _count(batch.turns.astype(np.int64) - first.turns)
            tally.changed = int(np.not_equal(batch.columns, first.columns).any(axis=0).sum())
        if shifts:
            outcomes = first.outcomes.tolist(), batch.outcomes.tolist()
            tally.rotated = Counter(zip(shifts, *outcomes, strict=True))
        return tally

    def add(self, other: Self) -> None:
        self.steps += other.steps
        self.lengths.update(other.lengths)
        self.details.update(other.details)
        self.heat.update(other.heat)
        self.paired.update(other.paired)
        self.longer.update(other.longer)
        self.changed += other.changed
        self.rotated.update(other.rotated)

    @property
    def games(self) -> int:
        return self.details.total()

    @property
    def finished(self) -> int:
        """The games that were not stopped at the limit of moves. Only they were won or lost."""
        return self.games - self.ended(UNFINISHED)

    @property
    def turns(self) -> Counter[int]:
        turns = Counter[int]()
        for (_, length), count in self.lengths.items():
            turns[length] += count
        return turns

    def ended(self, outcome: int) -> int:
        return sum(count for (ending, _), count in self.details.items() if ending == outcome)


def _count(values: Ints) -> Counter[int]:
    found, counts = np.unique(values, return_counts=True)
    return Counter(dict(zip(found.tolist(), counts.tolist(), strict=True)))


def _count_pairs(first: Ints, second: Ints) -> Pairs:
    return Counter(
        {
            (one, other): count
            for one in _count(first)
            for other, count in _count(second[first == one]).items()
        }
    )


class Analyst(Protocol):
    UNIT: str
    """What a game's length is counted in."""
    COLUMNS: tuple[str, ...]

    def options_for_seats(self, board: Any, seats: int) -> Json:
        """The options that let so many play."""

    def winners(self, start: Any) -> dict[str, int]:
        """Whoever can win, each with the outcome that says so."""

    def wins(self, start: Any, tally: Tally) -> Json:
        """The summary's plain count of wins."""

    def counts(self, start: Any, tally: Tally) -> dict[str, dict[str, int]]:
        """What else is worth a rate, in groups."""

    def fair_share(self, start: Any) -> float | None:
        """Where the players compete, how often each should win."""

    def position_of(self, board: Any, place: str) -> Point:
        """Where a key of the heat lies on the board."""

    def judge(self, moments: Any) -> tuple[int, int, int, list[str]]:
        """A refereed game's turns, outcome, detail and heat, as a `Batch` has them."""

    def cells(self, start: Any, outcome: int, detail: int) -> tuple[str | int, ...]:
        """One game, under `COLUMNS`."""


ANALYST = Part[Analyst]("lab")

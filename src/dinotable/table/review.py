"""After a game: the chance of winning move by move, and how much of it was luck.

Every chance is an estimate, from games that `careful` plays on. A choice is therefore measured
against `careful`'s, and one that is the same changes nothing.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from dinotable import bots
from dinotable.core.game import Json
from dinotable.records.record import Moment

PLAYOUTS_IN_ALL = 400_000
FEWEST_PLAYOUTS, MOST_PLAYOUTS = 200, 6000
CHOICE_WEIGHT = 5
"""Choices change little, so the positions round them get this many times the playouts."""
Z_95 = 1.96

Chances = list[float]


class Shift(NamedTuple):
    """What one move did to one side's chance."""

    ply: int
    change: float
    error: float


class Review:
    def __init__(self, moments: Sequence[Moment]) -> None:
        self._moments = moments
        self._by_chance = {
            ply for ply, moment in enumerate(moments) if moment.move and moment.move.kind.is_chance
        }
        self._departures = {
            ply
            for ply in range(1, len(moments))
            if ply not in self._by_chance and not _is_carefuls(moments[ply - 1], moments[ply])
        }
        # A position after one of careful's own moves is worth what the one before it was.
        self._sources = [0]
        for ply in range(1, len(moments)):
            is_new = ply in self._by_chance or ply in self._departures or ply == len(moments) - 1
            self._sources.append(ply if is_new else self._sources[-1])
        precise = self._departures | {self._sources[ply - 1] for ply in self._departures}
        weights = {ply: CHOICE_WEIGHT if ply in precise else 1 for ply in self._sources}
        share = max(FEWEST_PLAYOUTS, PLAYOUTS_IN_ALL // sum(weights.values()))
        self.playouts = {ply: min(MOST_PLAYOUTS, share * weight) for ply, weight in weights.items()}
        """The positions that need an estimate, and from how many games."""

    def summary(self, estimates: dict[int, Chances]) -> Json:
        chances = [estimates[source] for source in self._sources]
        seats = range(self._moments[0].position.seats)
        together = all(len(set(row)) == 1 for row in chances)
        sides = [list(seats)] if together else [[seat] for seat in seats]
        return {
            "sides": [self._side(side, [row[side[0]] for row in chances]) for side in sides],
            "playouts": min(self.playouts.values()),
        }

    def _side(self, seats: list[int], line: Chances) -> Json:
        def shift(ply: int) -> Shift:
            variance = sum(
                line[at] * (1 - line[at]) / self.playouts[self._sources[at]]
                for at in (ply - 1, ply)
            )
            return Shift(ply, line[ply] - line[ply - 1], Z_95 * sqrt(variance))

        ours = {ply for ply in self._departures if self._moments[ply - 1].position.seat in seats}
        choices = [shift(ply) for ply in sorted(ours)]
        chosen = sum(each.change for each in choices)
        others = sum(shift(ply).change for ply in self._departures - ours)
        return {
            "seats": seats,
            "chances": [round(chance, 3) for chance in line],
            "choices": round(chosen, 3),
            "others": round(others, 3),
            "luck": round(line[-1] - line[0] - chosen - others, 3),
            "error": round(sqrt(sum(each.error**2 for each in choices)), 3),
            "turning": _turning_point(choices, [shift(ply) for ply in self._by_chance], line[-1]),
        }


def _is_carefuls(before: Moment, after: Moment) -> bool:
    move = bots.choose(before.game.name, before.position, Random(0), bots.NOBODY)
    return bool(before.game.play(before.position, move)[0] == after.position)


def _turning_point(choices: list[Shift], luck: list[Shift], end: float) -> Json | None:
    """After a loss, the costliest choice that is clearly one. Otherwise the greatest swing."""
    mistakes = [each for each in choices if each.change < -2 * each.error]
    towards_end = 1 if end > 0.5 else -1
    candidates = mistakes if mistakes and towards_end < 0 else choices + luck
    if not candidates:
        return None
    found = max(candidates, key=lambda each: each.change * towards_end)
    cause = "choice" if found in choices else "luck"
    return {"ply": found.ply, "change": round(found.change, 3), "by": cause}

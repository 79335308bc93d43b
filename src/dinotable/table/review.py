"""After a game: the chance of winning move by move, and how much of it was luck.

Every chance is an estimate, from games that `careful` plays on. A choice is therefore measured
against `careful`'s, and one that is the same changes nothing.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from dinotable import bots
from dinotable.bots import Estimate
from dinotable.contract.games import Chart, Choice, Luck, Mistake, MoveInWords, Side, Swing
from dinotable.core.game import Move
from dinotable.records.record import Moment

PLAYOUTS_IN_ALL = 400_000
FEWEST_PLAYOUTS, MOST_PLAYOUTS = 200, 6000
FEWEST_TO_EXPLAIN = 100
CHOICE_WEIGHT = 5
"""Choices change little, so the positions round them get this many times the playouts."""
Z_95 = 1.96


class Shift(NamedTuple):
    """What one move did to one side's chance."""

    ply: int
    change: float
    error: float


class Review:
    """Plans which positions of a game to estimate, and sums the estimates up for the page."""

    def __init__(self, moments: Sequence[Moment], judged: Mapping[int, Move | None]) -> None:
        """`judged` has `careful`'s move for the choices that differ, and None for the others."""
        self._moments = moments
        self._is_given_up = moments[-1].position.result is None
        self._by_chance = {
            ply for ply, moment in enumerate(moments) if moment.move and moment.move.kind.is_chance
        }
        self._departures = {ply: move for ply, move in judged.items() if move}
        """The choices that `careful` would not have made, each with its own move."""
        self._is_judged = len(judged) + len(self._by_chance) == len(moments) - 1
        # A position after one of careful's own moves is worth what the one before it was.
        self._sources = [0]
        for ply in range(1, len(moments)):
            is_new = judged.get(ply, True) or ply == len(moments) - 1
            self._sources.append(ply if is_new else self._sources[-1])
        precise = self._departures.keys() | {self._sources[ply - 1] for ply in self._departures}
        weights = {ply: CHOICE_WEIGHT if ply in precise else 1 for ply in self._sources}
        share = max(FEWEST_PLAYOUTS, PLAYOUTS_IN_ALL // sum(weights.values()))
        self.playouts = {ply: min(MOST_PLAYOUTS, share * weight) for ply, weight in weights.items()}
        """The positions that need an estimate, and from how many games."""

    def summary(self, estimates: Mapping[int, Estimate]) -> Chart:
        """Each side's chart. It is marked `rough` if the estimates cannot explain single moves."""
        latest = estimates[min(estimates)]
        found = [latest := estimates.get(source, latest) for source in self._sources]
        playouts = min(each.playouts for each in estimates.values())
        is_complete = self._is_judged and len(estimates) == len(self.playouts)
        seats = range(self._moments[0].position.seats)
        together = bots.is_cooperative(self._moments[0].game.name)
        sides = [list(seats)] if together else [[seat] for seat in seats]
        is_rough = not is_complete or playouts < FEWEST_TO_EXPLAIN
        return {
            "sides": [self._side(side, found, is_rough) for side in sides],
            "playouts": playouts,
            "rough": is_rough,
            "given_up": self._is_given_up,
        }

    def _side(self, seats: list[int], found: list[Estimate], is_rough: bool) -> Side:
        line = [each.chances[seats[0]] for each in found]

        def shift(ply: int) -> Shift:
            variance = sum(line[at] * (1 - line[at]) / found[at].playouts for at in (ply - 1, ply))
            return Shift(ply, line[ply] - line[ply - 1], Z_95 * sqrt(variance))

        ours = {ply for ply in self._departures if self._moments[ply - 1].position.seat in seats}
        choices = [shift(ply) for ply in sorted(ours)]
        chosen = sum(each.change for each in choices)
        others = sum(shift(ply).change for ply in self._departures.keys() - ours)
        shifts = [shift(ply) for ply in range(1, len(line))]
        return {
            "seats": seats,
            "chances": [round(chance, 3) for chance in line],
            "choices": round(chosen, 3),
            "others": round(others, 3),
            "luck": round(line[-1] - line[0] - chosen - others, 3),
            "error": round(sqrt(sum(each.error**2 for each in choices)), 3),
            "turning": None if is_rough else self._turning_point(shifts, seats),
            "costliest": None if is_rough else self._costliest(choices),
        }

    def _turning_point(self, shifts: list[Shift], seats: list[int]) -> Luck | Choice | None:
        """The largest swing, up or down, whatever caused it. Without an end, it must be clear."""
        margins = 2 if self._is_given_up else 0
        swings = [each for each in shifts if abs(each.change) > margins * each.error]
        if not swings:
            return None
        found = max(swings, key=lambda each: abs(each.change))
        swing = self._about(found)
        if found.ply in self._by_chance:
            return Luck({**swing, "by": "luck"})
        is_rivals = self._moments[found.ply - 1].position.seat not in seats
        return Choice({**swing, "by": "choice", "rival": is_rivals})

    def _costliest(self, choices: list[Shift]) -> Mistake | None:
        """Only a loss well beyond the estimates' margin counts, so nobody is blamed for noise."""
        mistakes = [each for each in choices if each.change < -2 * each.error]
        if not mistakes:
            return None
        found = min(mistakes, key=lambda each: each.change)
        better = self._move_in_words(found.ply, self._departures[found.ply])
        return {**self._about(found), "better": better}

    def _about(self, shift: Shift) -> Swing:
        move = self._moments[shift.ply].move
        assert move
        done = self._move_in_words(shift.ply, move)
        return {"ply": shift.ply, "change": round(shift.change, 3), "done": done}

    def _move_in_words(self, ply: int, move: Move) -> MoveInWords:
        before = self._moments[ply - 1]
        sentences = bots.retell(before.game.name, before.position, move)
        return {"move": str(move), "words": [sentence.to_json() for sentence in sentences]}

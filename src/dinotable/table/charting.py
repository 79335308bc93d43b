"""Computes a finished game's review within a time budget, with fewer playouts if they are slow.

The functions are generators that yield often, so that a worker can take turns with other jobs.
"""

import math
import time
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from dinotable import bots
from dinotable.bots import Estimate
from dinotable.contract.games import Chart
from dinotable.core.game import Move, Position, game_named
from dinotable.core.jobs import STEP_SECONDS, Steps
from dinotable.records.record import Entry, Moment
from dinotable.table.review import Review

SHARE_FOR_CHOICES = 0.3
FIRST_PLAYOUTS = 16
"""Every position gets this many first. Each further round doubles them, up to what it needs."""


def chart(start: Position, moves: list[str], seconds: float) -> Steps[Chart]:
    """The review of these moves, after about that many seconds of work."""
    moments = [Moment(game_named(start.board.game), start)]
    for move in moves:
        moments.append(moments[-1].after(Entry(move)))
        yield
    departures: dict[int, Move | None] = {}
    left = seconds - (yield from _within(seconds * SHARE_FOR_CHOICES, _judge(moments, departures)))
    left -= yield from _within(math.inf, bots.make_tables(start.board.game, start))
    review = Review(moments, departures)
    estimates: dict[int, Estimate] = {}
    yield from _within(left, _estimate(moments, review.playouts, estimates))
    return review.summary(estimates)


def _within(seconds: float, work: Iterator[None]) -> Steps[float]:
    """Do as much of the work as fits, and return the time that it took. Pauses do not count."""
    spent, began = 0.0, time.monotonic()
    for _ in work:
        if (step := time.monotonic() - began) > STEP_SECONDS:
            if (spent := spent + step) > seconds:
                return spent
            yield
            began = time.monotonic()
    return spent + time.monotonic() - began


def _judge(moments: list[Moment], departures: dict[int, Move | None]) -> Iterator[None]:
    """Note in `departures` what the careful bot would have played, or None for the same."""
    for ply, (before, after) in enumerate(pairwise(moments), start=1):
        if not before.position.next.is_chance:
            move = bots.choose(before.game.name, before.position, Random(0), bots.NOBODY)
            is_same = before.game.play(before.position, move)[0] == after.position
            departures[ply] = None if is_same else move
            yield


def _estimate(
    moments: list[Moment], wanted: dict[int, int], estimates: dict[int, Estimate]
) -> Iterator[None]:
    """Fill `estimates` by playing games out. One seed for all makes differences less noisy."""
    last = len(moments) - 1
    # The ends first, and then ever closer together, so that a round cut short covers the game.
    plies = sorted(wanted, key=lambda ply: (ply != last, ply != 0, -(ply & -ply)))
    goal, batch = FIRST_PLAYOUTS, 1
    while goal < 2 * max(wanted.values()):
        for ply in plies:
            game, position, *_ = moments[ply]
            while (done := estimates[ply].playouts if ply in estimates else 0) < (
                most := min(goal, wanted[ply])
            ):
                games, began = range(done, min(most, done + batch)), time.monotonic()
                more = Estimate(bots.winning_chances(game.name, position, 0, games), len(games))
                estimates[ply] = estimates[ply].pooled_with(more) if done else more
                each = (time.monotonic() - began) / len(games)
                batch = max(1, min(2 * batch, int(STEP_SECONDS / max(each, 1e-9))))
                yield
        goal *= 2

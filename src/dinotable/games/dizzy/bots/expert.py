"""`expert` searches every way to play the roll, and tries out runs of the toy for every aim."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from dinotable.core.job_steps import Steps, finish, remembered
from dinotable.games.dizzy.bots.expert_estimates import solved_races, turns_left
from dinotable.games.dizzy.kernels.moves import (
    height_at,
    leads_a_piece,
    may_land,
    pips_of,
    place_of,
)
from dinotable.games.dizzy.kernels.runs import runs_in_steps, runs_of
from dinotable.games.dizzy.kernels.setup import HEADINGS, Setup, setup_of
from dinotable.games.dizzy.kernels.state import (
    AIM,
    MOVE,
    MOVERS,
    PHASE,
    RANK,
    SEAT,
    SIZE,
    advance_choice,
    decode,
    encode,
)
from dinotable.games.dizzy.kernels.steps import advance, run
from dinotable.games.dizzy.rules.board import Board
from dinotable.games.dizzy.rules.notation import Move
from dinotable.games.dizzy.rules.options import Options
from dinotable.games.dizzy.rules.position import Position, start
from dinotable.sim.compiler import compiled
from dinotable.sim.kernel import Ints, kernel, large_kernel

RUNS_TRIED = 128
"""For each heading."""
TELLING_LEAD = 3.0
"""A lead of this many turns is taken to make a win e times as likely."""


class Search(NamedTuple):
    """The tables that the search reads, and the scratch arrays that it writes."""

    setup: Setup
    runs: Ints
    races: Ints
    trials: Ints
    felled: Ints


def search_of(position: Position) -> Search:
    runs, races = runs_of(position), finish(_races(position.board, position.options))
    trials, felled = np.zeros((2, SIZE), np.int64), np.zeros(runs.shape[2:], np.int64)
    return Search(setup_of(position), runs, races, trials, felled)


def make_tables(position: Position) -> Steps[None]:
    yield from runs_in_steps(position)
    yield from _races(position.board, position.options)


@remembered(8)
def _races(board: Board, options: Options) -> Steps[Ints]:
    position = start(board, options.model_dump())
    runs = yield from runs_in_steps(position)
    return (yield from solved_races(setup_of(position), runs))


def choose(position: Position, random: Random, spared: frozenset[int]) -> Move:
    state, spared_bits = encode(position), sum(1 << seat for seat in spared)
    return decode(state[PHASE], compiled(expert_choice)(search_of(position), state, spared_bits))


@large_kernel
def expert_choice(search: Search, state: Ints, spared: int) -> int:
    """`spared` has a bit for each seat that is not to be aimed at."""
    return _best_aim(search, state, spared) if state[PHASE] == AIM else _best_move(search, state)


@kernel
def _best_move(search: Search, state: Ints) -> int:
    setup, seat, halfway, end = search.setup, state[SEAT], search.trials[0], search.trials[1]
    best, least = 0, math.inf
    for option in range(3 * MOVERS):
        first = _try(setup, state, option, halfway)
        if not first:
            continue
        if halfway[RANK + seat]:
            return first
        turns = math.inf
        if halfway[PHASE] == MOVE:
            for mover in range(MOVERS):
                if _try(setup, halfway, 3 * mover, end):
                    turns = min(turns, turns_left(setup, search.races, end, seat))
        else:
            turns = turns_left(setup, search.races, halfway, seat)
        if turns < least:
            best, least = first, turns
    return best


@large_kernel
def _try(setup: Setup, state: Ints, option: int, after: Ints) -> int:
    """An option is a mover and a way to play the dice. Gives the choice, or 0 if it is illegal."""
    mover, pips = option // 3, pips_of(state, option % 3)
    origin = place_of(state, state[SEAT], mover)
    if not (pips and leads_a_piece(setup, state, mover) and may_land(setup, state, origin, pips)):
        return 0
    _copy(state, after)
    advance(setup, after, origin, pips)
    return advance_choice(origin, pips)


@kernel
def _best_aim(search: Search, state: Ints, spared: int) -> int:
    best, best_worth, after = 0, -math.inf, search.trials[0]
    # Counting from the player's own corner breaks ties alike for every colour.
    first = search.setup.bearings[state[SEAT], 0]
    for turn in range(HEADINGS):
        heading, worth = (first + turn) % HEADINGS, 0.0
        for sample in range(RUNS_TRIED):
            _copy(state, after)
            run(search.setup, after, search.runs[heading, sample], search.felled)
            worth += _worth_of_run(search, state, after, spared)
        if worth > best_worth:
            best, best_worth = heading, worth
    return best


@kernel
def _worth_of_run(search: Search, before: Ints, after: Ints, spared: int) -> float:
    """Roughly the chance to win. Felling a spared mover gains nothing, and costs a whole game."""
    own, everyone, regret = 0.0, 0.0, 0
    for seat in range(search.setup.seats):
        is_spared = spared >> seat & 1
        if is_spared:
            regret += height_at(after, seat, 0) - height_at(before, seat, 0)
        if not before[RANK + seat]:
            turns = turns_left(search.setup, search.races, before if is_spared else after, seat)
            strength = math.exp(-turns / TELLING_LEAD)
            everyone += strength
            own += strength * (seat == before[SEAT])
    return own / everyone - regret


@kernel
def _copy(state: Ints, copy: Ints) -> None:
    for index in range(SIZE):
        copy[index] = state[index]

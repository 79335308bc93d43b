"""One seat's race, solved: the turns it needs from every arrangement of its movers.

Rivals appear only as runs of the toy, each aimed where it hurts most. Value iteration finds the
best way to play every roll against that.
"""

import math
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from dinotable.core.job_steps import Steps
from dinotable.games.dizzy.kernels.moves import height_at, leads_a_piece, may_land, place_of
from dinotable.games.dizzy.kernels.setup import HEADINGS, Setup
from dinotable.games.dizzy.kernels.state import EMPTIED, MOVERS, PLACES, SEAT, SIZE
from dinotable.games.dizzy.kernels.steps import send_back, shift
from dinotable.sim.compiler import compiled, fingerprint
from dinotable.sim.disk_cache import kept
from dinotable.sim.kernel import Ints, kernel

FARTHEST_CAVE = 25
"""The arrangements grow with the fifth power of the path's length."""
RUNS_A_ROUND = 0.3
"""With the rulebook's die, which has one dinosaur to five numbers."""
SWEEPS = 12
ROWS_A_STEP = 4000
FALL = 0
"""In the place of a number of pips."""
_RANKS = np.array(
    [[math.comb(at + n, n + 1) for at in range(FARTHEST_CAVE + 1)] for n in range(MOVERS)]
)


class Race(NamedTuple):
    """Each array has a row for each arrangement. The last two rows have everybody home."""

    places: Ints
    leads_to: Ints
    """By mover and pips: the row after that move, or -1 if there is none."""
    before_turn: Ints
    after_turn: Ints
    with_one_die: Ints
    """By pips: the turns to go when that die is left to play."""
    sides: Ints
    """By pips, and 0 for the dinosaur: how many sides of the die show that."""


@kernel
def row_of(state: Ints, seat: int) -> int:
    """Numbers the arrangements without gaps, so that every move leads to a higher number."""
    rank = 0
    for mover in range(MOVERS):
        rank += _RANKS[mover, place_of(state, seat, mover)]
    return 2 * rank + int(state[EMPTIED + seat])


def turns_to_go(setup: Setup, seat: int, odds: Ints) -> Steps[Ints]:
    """By `row_of`, at the end of a turn. `odds` of falling are by place and heading."""
    cave = int(setup.caves[seat])
    rows = 2 * math.comb(cave + MOVERS, MOVERS)

    def solve(after_turn: Ints) -> Steps[None]:
        arrangements = combinations_with_replacement(range(cave, -1, -1), MOVERS)
        descending = np.fromiter(arrangements, (np.int8, MOVERS), rows // 2)
        places = descending[::-1, ::-1].repeat(2, axis=0)
        leads_to = np.full((rows, MOVERS, 11), -1, np.int32)
        sides = np.bincount(setup.die, minlength=6)
        race = Race(places, leads_to, np.zeros(rows), after_turn, np.zeros((rows, 6)), sides)
        state, losses = np.zeros(SIZE, np.int64), np.zeros(HEADINGS)
        for sweep in range(SWEEPS):
            for end in range(rows - 2, 0, -ROWS_A_STEP):
                yield
                compiled(_sweep)(setup, seat, odds, race, state, losses, end, sweep == 0)

    # Every option is in the key, a new one too, unless it is known to leave one seat's race alone.
    ignored = ("seats", "movers", "play_on", "caves", "bearings")
    rules = {name: value for name, value in setup._asdict().items() if name not in ignored}
    key = f"{fingerprint(_sweep)} {cave} {rules} {odds.tolist()}"
    return kept(key, (rows,), np.float32, solve)


def _sweep(
    setup: Setup,
    seat: int,
    odds: Ints,
    race: Race,
    state: Ints,
    losses: Ints,
    end: int,
    is_first: bool,
) -> None:
    """Improve the ROWS_A_STEP rows before `end`, from the last to the first."""
    runs = RUNS_A_ROUND * (5 * race.sides[0] / (6 - race.sides[0]))
    for row in range(end - 1, max(0, end - ROWS_A_STEP) - 1, -1):
        if is_first:
            _list_moves(setup, seat, race, row, state)
        race.before_turn[row] = 1 + _mean_over_rolls(race, row)
        setback = runs * _worst_run(race, row, odds, losses)
        race.after_turn[row] = race.before_turn[row] + setback
        for pips in range(1, 6):
            race.with_one_die[row, pips] = _best(race, row, pips, race.after_turn)


@kernel
def _list_moves(setup: Setup, seat: int, race: Race, row: int, state: Ints) -> None:
    first, state[SEAT] = PLACES + seat * MOVERS, seat
    for mover in range(MOVERS):
        origin = race.places[row, mover]
        for pips in range(11):
            state[EMPTIED + seat] = row & 1
            for each in range(MOVERS):
                state[first + each] = race.places[row, each]
            if not leads_a_piece(setup, state, mover):
                break
            if pips == FALL:
                whole_piece = (1 << height_at(state, seat, origin)) - 1 << mover
                send_back(state, seat, whole_piece)
            elif may_land(setup, state, origin, pips):
                shift(setup, state, origin, pips)
            else:
                continue
            race.leads_to[row, mover, pips] = row_of(state, seat)


@kernel
def _best(race: Race, row: int, pips: int, turns: Ints) -> float:
    least = math.inf
    for mover in range(MOVERS):
        if race.leads_to[row, mover, pips] >= 0:
            least = min(least, turns[race.leads_to[row, mover, pips]])
    return least


@kernel
def _mean_over_rolls(race: Race, row: int) -> float:
    """A dinosaur is rolled again, so in the end every turn brings two numbers."""
    total = 0.0
    for high in range(1, 6):
        for low in range(1, high + 1):
            ways = race.sides[high] * race.sides[low] * (1 + (low < high))
            high_first = _best(race, row, high, race.with_one_die[:, low])
            low_first = _best(race, row, low, race.with_one_die[:, high])
            at_once = _best(race, row, low + high, race.after_turn)
            total += min(high_first, low_first, at_once) * ways
    return float(total / (6 - race.sides[0]) ** 2)


@kernel
def _worst_run(race: Race, row: int, odds: Ints, losses: Ints) -> float:
    losses[:] = 0
    for mover in range(MOVERS):
        fallen = race.leads_to[row, mover, FALL]
        if fallen >= 0:
            loss = max(0.0, race.before_turn[fallen] - race.before_turn[row])
            for heading in range(HEADINGS):
                losses[heading] += loss * odds[race.places[row, mover], heading]
    worst = 0.0
    for heading in range(HEADINGS):
        worst = max(worst, losses[heading])
    return worst

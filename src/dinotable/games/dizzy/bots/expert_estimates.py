"""How many turns a seat is from winning: solved where the path is short enough, else guessed."""

import numpy as np

from dinotable.core.job_steps import Steps
from dinotable.games.dizzy.bots.expert_exact import FARTHEST_CAVE, row_of, turns_to_go
from dinotable.games.dizzy.kernels.moves import place_of
from dinotable.games.dizzy.kernels.setup import HEADINGS, Setup
from dinotable.games.dizzy.kernels.state import MOVERS
from dinotable.sim.kernel import Ints, kernel, large_kernel

PIPS_A_TURN = 6
# In pips, what it costs to...
SEND_A_PARTY = 2.0
MEET_IN_START = 5.0
CATCH_UP = 3.0
WAIT_A_PRINT = 0.2


def solved_races(setup: Setup, runs: Ints) -> Steps[Ints]:
    """The turns to go, by seat and `row_of`. It has no rows if a path is too long to solve."""
    if setup.caves.max() > FARTHEST_CAVE:
        return np.zeros((setup.seats, 0), np.float32)
    races = []
    for seat in range(setup.seats):
        odds = (runs[:, :, seat] == 0).mean(axis=1)
        # Seen from their own corners, paths of one shape have the same odds, and one solution.
        own_way = (setup.bearings[seat, 0] + np.arange(HEADINGS)) % HEADINGS
        races.append((yield from turns_to_go(setup, seat, np.ascontiguousarray(odds[own_way].T))))
        yield
    rows = max(map(len, races))
    return np.array([np.pad(race, (0, rows - len(race))) for race in races])


@large_kernel
def turns_left(setup: Setup, races: Ints, state: Ints, seat: int) -> float:
    if races.shape[1]:
        return float(races[seat, row_of(state, seat)])
    return _pips_left(setup, state, seat) / PIPS_A_TURN


@kernel
def _pips_left(setup: Setup, state: Ints, seat: int) -> float:
    """The cheapest way to bring the movers home in parties of neighbours, each a stack.

    A party costs only its hindmost mover's way, since he picks up the others as he goes.
    """
    cave = setup.caves[seat]
    but_two = but_one = cheapest = 0.0  # for the movers so far
    second_last = last = 0
    for mover in range(MOVERS):
        place = place_of(state, seat, mover)
        if place == cave:
            break
        cost = cheapest + cave - place
        if mover >= 1 and setup.tallest_stack > 1:
            cost = min(cost, but_one + cave - last + _joining(last, place))
        if mover >= 2 and setup.tallest_stack > 2:
            joining = _joining(second_last, last) + _joining(last, place)
            cost = min(cost, but_two + cave - second_last + joining)
        but_two, but_one, cheapest = but_one, cheapest, cost + SEND_A_PARTY
        second_last, last = last, place
    return cheapest


@kernel
def _joining(behind: int, ahead: int) -> float:
    if ahead == 0:
        return MEET_IN_START
    return 0.0 if behind == ahead else CATCH_UP + WAIT_A_PRINT * (ahead - behind)

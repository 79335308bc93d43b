"""`careful` plays Dizzy as an attentive family does: all out, build stacks, aim at the leader."""

from random import Random

from dinotable.games.dizzy.kernels.moves import (
    goal_of,
    height_at,
    leads_a_piece,
    lifted_from,
    may_land,
    pips_of,
    place_of,
)
from dinotable.games.dizzy.kernels.state import (
    AIM,
    EMPTIED,
    HEADINGS,
    HIGH,
    LOW,
    MOVERS,
    PHASE,
    SEAT,
    Setup,
    advance_choice,
    decode,
    encode,
    setup_of,
)
from dinotable.games.dizzy.rules.notation import Move
from dinotable.games.dizzy.rules.position import Position
from dinotable.sim.compiler import Ints, kernel

WINS = 10_000
REACHES_CAVE = 60
STACKS = 80
LEAVES_START = 50
SPARE_PIP = 6
SWATH = 7
"""How many headings to either side of his aim Dizzy is thought to threaten."""


def choose(position: Position, random: Random, spared: frozenset[int]) -> Move:
    state = encode(position)
    spared_bits = sum(1 << seat for seat in spared)
    return decode(state[PHASE], careful_choice(setup_of(position), state, spared_bits))


@kernel
def careful_choice(setup: Setup, state: Ints, spared: int) -> int:
    """`spared` has a bit for each seat that is not to be aimed at."""
    if state[PHASE] == AIM:
        return _aim(setup, state, spared)
    best, best_worth = 0, -WINS
    for mover in range(MOVERS):
        if leads_a_piece(setup, state, mover):
            origin = place_of(state, state[SEAT], mover)
            for way in range(3):
                pips = pips_of(state, way)
                if pips and may_land(setup, state, origin, pips):
                    worth = _worth(setup, state, origin, pips)
                    if worth > best_worth:
                        best, best_worth = advance_choice(origin, pips), worth
    return best


@kernel
def _worth(setup: Setup, state: Ints, origin: int, pips: int) -> int:
    seat = state[SEAT]
    cave, goal = int(setup.caves[seat]), goal_of(setup, state, origin, pips)
    lifted = lifted_from(state, origin)
    if goal == cave:
        if height_at(state, seat, cave) + lifted == MOVERS:
            return WINS - pips
        # Never spend both dice where one will do: the other may bring the last piece in.
        both = state[LOW] > 0 and pips > state[HIGH]
        wasted = both and goal_of(setup, state, origin, state[HIGH]) == cave
        return 0 if wasted else REACHES_CAVE * lifted + STACKS - SPARE_PIP * (origin + pips - cave)
    if height_at(state, seat, goal):
        return STACKS + cave - goal
    if origin == 0 and not state[EMPTIED + seat] and setup.tallest_stack > 1:
        return LEAVES_START - pips
    return 10 * lifted + 10 * origin // cave + int(pips == state[HIGH])


@kernel
def _aim(setup: Setup, state: Ints, spared: int) -> int:
    best, best_worth = 0, -(1 << 30)
    # Counting from the player's own corner breaks ties alike for every colour.
    first = int(setup.bearings[state[SEAT], 0])
    for turn in range(HEADINGS):
        heading = (first + turn) % HEADINGS
        worth = 0
        for seat in range(setup.seats):
            harm = harm_to(setup, state, seat, heading)
            if spared >> seat & 1:
                worth -= 100 * harm
            else:
                worth += -harm if seat == state[SEAT] else harm
        if worth > best_worth:
            best, best_worth = heading, worth
    return best


@kernel
def harm_to(setup: Setup, state: Ints, seat: int, heading: int) -> int:
    """The steps that this seat stands to lose, weighted by how far ahead it is."""
    at_risk, progress = 0, 0
    for mover in range(MOVERS):
        place = place_of(state, seat, mover)
        progress += place
        if place < setup.caves[seat]:
            apart = abs(int(setup.bearings[seat, place]) - heading)
            at_risk += place * max(0, SWATH - min(apart, HEADINGS - apart))
    return at_risk * (1 + progress // int(setup.caves[seat]))

"""The rules of Dizzy as kernels.

First come those that tell what is legal. Those that play a move follow: each changes the state
in place, and checks no legality.
"""

from dinotable.games.dizzy.kernels.state import (
    AIM,
    BEST,
    DICE,
    EMPTIED,
    HEADING,
    HIGH,
    LEADERS,
    LOW,
    MOVE,
    MOVERS,
    OVER,
    PHASE,
    PLACES,
    RANK,
    RANKED,
    RIVALS,
    ROLL,
    RUN,
    RUNS,
    SAMPLES,
    SEAT,
    Setup,
)
from dinotable.sim.compiler import Ints, kernel, large_kernel
from dinotable.sim.splitmix import below

DINOSAUR = 0
"""The other faces are their numbers."""


@kernel
def place_of(state: Ints, seat: int, mover: int) -> int:
    return int(state[PLACES + seat * MOVERS + mover])


@kernel
def height_at(state: Ints, seat: int, place: int) -> int:
    height = 0
    for mover in range(MOVERS):
        height += place_of(state, seat, mover) == place
    return height


@kernel
def lifted_from(state: Ints, origin: int) -> int:
    """Movers leave START one at a time. Elsewhere the whole stack moves."""
    return height_at(state, state[SEAT], origin) if origin else 1


@kernel
def goal_of(setup: Setup, state: Ints, origin: int, pips: int) -> int:
    """The cave needs no exact count."""
    return min(origin + pips, int(setup.caves[state[SEAT]]))


@kernel
def leads_a_piece(setup: Setup, state: Ints, mover: int) -> bool:
    """True for one mover of each piece. A seat's places are kept in ascending order."""
    seat = state[SEAT]
    place = place_of(state, seat, mover)
    first = (mover == 0) | (state[PLACES + seat * MOVERS + mover - 1] != place)
    return bool(first & (place != setup.caves[seat]))


@kernel
def pips_of(state: Ints, way: int) -> int:
    """The three ways to play the dice: the high one, the low one and both. 0 for a repeat."""
    low, high = int(state[LOW]), int(state[HIGH])
    return (
        high * (way == 0) + low * (way == 1) * (low != high) + (low + high) * (way == 2) * (low > 0)
    )


@kernel
def may_land(setup: Setup, state: Ints, origin: int, pips: int) -> bool:
    """A print holds one piece, unless the two may become a stack."""
    seat, goal = state[SEAT], origin + pips
    waiting = height_at(state, seat, goal) * (goal < setup.caves[seat])
    if waiting == 0:
        return True
    lifted = lifted_from(state, origin)
    start_empty = height_at(state, seat, 0) == (origin == 0)
    keeps_the_right = state[EMPTIED + seat] == 1 and not setup.relock
    return bool((start_empty or keeps_the_right) and waiting + lifted <= setup.tallest_stack)


@kernel
def draw(setup: Setup, state: Ints, rng: Ints) -> int:
    """Chance's next move: the number of a measured run of the toy, or two faces of four bits."""
    if state[PHASE] == RUN:
        return below(rng, SAMPLES)
    both = below(rng, 36)
    first = both * 43 >> 8  # divides by six
    return int(setup.die[first] << 4 | setup.die[both - 6 * first])


@kernel
def step(setup: Setup, runs: Ints, state: Ints, move: int, felled: Ints) -> None:
    """Play what is due: a player's choice, or what `draw` gave."""
    phase = state[PHASE]
    if phase == MOVE:
        advance(setup, state, move >> 4, move & 15)
    elif phase == ROLL:
        roll(state, move >> 4, move & 15)
    elif phase == AIM:
        aim(state, move)
    elif phase == RUN:
        run(setup, state, runs[state[HEADING], move], felled)
    else:
        roll_off(state, move >> 4)


@large_kernel
def roll_off(state: Ints, face: int) -> None:
    if face == DINOSAUR:
        return
    bit = 1 << state[SEAT]
    if face > state[BEST]:
        state[BEST], state[LEADERS] = face, bit
    elif face == state[BEST]:
        state[LEADERS] |= bit
    rivals = state[RIVALS] & ~bit
    if not rivals:
        rivals, state[LEADERS], state[BEST] = state[LEADERS], 0, 0
        if not rivals & (rivals - 1):
            state[PHASE], state[DICE] = ROLL, 2
    seat = 0
    while not rivals >> seat & 1:
        seat += 1
    state[SEAT], state[RIVALS] = seat, 0 if state[PHASE] == ROLL else rivals


@kernel
def roll(state: Ints, first: int, second: int) -> None:
    """`second` counts only if two dice are due."""
    both = state[DICE] == 2
    second *= both
    state[LOW], state[HIGH] = min(first, second), max(first, second)
    state[RUNS] = state[DICE] = int(first == DINOSAUR) + (both & (second == DINOSAUR))
    state[PHASE] = MOVE if first + second else AIM


@kernel
def shift(setup: Setup, state: Ints, origin: int, pips: int) -> None:
    """Move a piece, and leave the dice and the turn as they are."""
    seat = state[SEAT]
    first, goal = PLACES + seat * MOVERS, goal_of(setup, state, origin, pips)
    for mover in range(MOVERS):
        place = state[first + mover]
        lifted = (place == origin) & ((origin > 0) | (mover == 0))
        state[first + mover] = goal if lifted else place
    sort_places(state, first)
    state[EMPTIED + seat] |= state[first] > 0


@kernel
def advance(setup: Setup, state: Ints, origin: int, pips: int) -> None:
    shift(setup, state, origin, pips)
    unused = state[LOW] + state[HIGH] - pips
    state[LOW], state[HIGH] = 0, unused
    if place_of(state, state[SEAT], 0) == setup.caves[state[SEAT]]:
        _finish(setup, state)
    elif unused + state[RUNS]:
        state[PHASE] = MOVE if unused else AIM
    else:
        _pass_the_dice(setup, state)


@kernel
def aim(state: Ints, heading: int) -> None:
    state[PHASE], state[HEADING] = RUN, heading


@kernel
def run(setup: Setup, state: Ints, standing: Ints, felled: Ints) -> None:
    """By seat and place: at most `standing` movers stay, and the rest are added to `felled`."""
    for seat in range(setup.seats):
        first, level, beneath, fallen = PLACES + seat * MOVERS, 0, -1, 0
        for mover in range(MOVERS):
            place = state[first + mover]
            level = (level + 1) * (place == beneath)
            fallen |= (level >= standing[seat, place]) << mover
            beneath = place
        if fallen:
            for mover in range(MOVERS):
                felled[seat, state[first + mover]] += fallen >> mover & 1
            send_back(state, seat, fallen)
    state[RUNS] -= 1
    state[PHASE], state[HEADING] = AIM if state[RUNS] else ROLL, 0


@kernel
def send_back(state: Ints, seat: int, fallen: int) -> None:
    """Return movers to START. `fallen` has a bit for each of the seat's movers."""
    first = PLACES + seat * MOVERS
    for mover in range(MOVERS):
        state[first + mover] *= 1 - (fallen >> mover & 1)
    sort_places(state, first)


@kernel
def sort_places(places: Ints, first: int) -> None:
    """A sorting network for one seat's five places. It has no branch to mispredict."""
    a, b, c = places[first], places[first + 1], places[first + 2]
    d, e = places[first + 3], places[first + 4]
    a, d, b, e = min(a, d), max(a, d), min(b, e), max(b, e)
    a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
    a, b, c, e = min(a, b), max(a, b), min(c, e), max(c, e)
    b, c, d, e = min(b, c), max(b, c), min(d, e), max(d, e)
    places[first], places[first + 1], places[first + 2] = a, b, min(c, d)
    places[first + 3], places[first + 4] = max(c, d), e


@kernel
def winner_of(setup: Setup, state: Ints) -> int:
    """The seat that came first, or -1 while there is none."""
    for seat in range(setup.seats):
        if state[RANK + seat] == 1:
            return seat
    return -1


@kernel
def _finish(setup: Setup, state: Ints) -> None:
    state[RANKED] += 1
    state[RANK + state[SEAT]] = state[RANKED]
    state[HIGH] = state[RUNS] = 0
    _pass_the_dice(setup, state)
    if not setup.play_on:
        state[PHASE] = OVER
    elif state[RANKED] == setup.seats - 1:
        state[PHASE] = OVER
        state[RANKED] = state[RANK + state[SEAT]] = setup.seats


@kernel
def _pass_the_dice(setup: Setup, state: Ints) -> None:
    seat = state[SEAT]
    while True:
        seat = (seat + 1) * (seat + 1 < setup.seats)
        if place_of(state, seat, 0) != setup.caves[seat]:
            break
    state[PHASE], state[SEAT], state[DICE] = ROLL, seat, 2

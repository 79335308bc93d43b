"""`careful` plays Rallye as an attentive family does.

It spends the Spinosaurus's card on small numbers, sends each brother to the nearest token that
fits, takes all that it can, and keeps off the trail ahead.
"""

from random import Random

from dinotable.games.rallye.kernels.moves import (
    card_for,
    end_of,
    first_offer,
    is_blocked,
    is_open,
    routes_of,
    safe_steps,
    wins,
)
from dinotable.games.rallye.kernels.state import (
    AT,
    HOME,
    JOKER_CARD,
    LEFT,
    LOAD,
    NO_ROOM,
    NUMBER,
    OPEN,
    SPINO,
    SPINO_CARD,
    STAY,
    TOKENS,
    UNREACHABLE,
    Setup,
    decode,
    encode,
    field_names,
    pack,
    setup_of,
    token_at,
)
from dinotable.games.rallye.rules.notation import Move
from dinotable.games.rallye.rules.position import Position
from dinotable.sim.compiler import Ints, kernel

WINS = 100_000
STEP = 10
TOKEN = 25
UNLOADING = 15
JOKER_COST = 12
ALARM = 12
"""Within this many footprints of the Spinosaurus, a token or a researcher is in danger."""


def choose(position: Position, random: Random, spared: frozenset[int]) -> Move:
    setup = setup_of(position, origins=[researcher.at for researcher in position.researchers])
    return decode(setup, field_names(position.board), careful_choice(setup, encode(position)))


@kernel
def careful_choice(setup: Setup, state: Ints) -> int:
    spino_card = pack(SPINO_CARD, 0, STAY, 0)
    if state[OPEN] == 1 << SPINO_CARD:
        return spino_card
    best, best_worth = 0, -WINS
    for driver in range(3):
        card = card_for(state[OPEN], driver)
        if not is_open(state, card):
            continue
        cost = JOKER_COST * (card == JOKER_CARD)
        if -cost > best_worth:
            best, best_worth = pack(card, 0, STAY, 0), -cost
        goal = _errand(setup, state, driver, state[AT + driver], state[LOAD + driver], STAY)
        first, last = routes_of(setup, state, driver)
        for route in range(first, last):
            if not is_blocked(setup, state, route):
                worth, takes = _weigh_route(setup, state, driver, route, goal)
                if worth - cost > best_worth:
                    best, best_worth = pack(card, driver, route, takes), worth - cost
    return spino_card if best_worth < WINS // 2 and _spino_is_cheap(setup, state) else best


@kernel
def _spino_is_cheap(setup: Setup, state: Ints) -> bool:
    """The fewer cards are left to wait with, the larger the number that will do."""
    if not is_open(state, SPINO_CARD):
        return False
    others = 0
    for card in range(SPINO_CARD):
        others += is_open(state, card)
    number, room = int(state[NUMBER]), safe_steps(setup, state, 6)
    if others == 1:
        return number <= min(room, 2 if room > 5 else 4)
    return number <= min(room, 2 if others == 2 else 1)


@kernel
def _errand(setup: Setup, state: Ints, driver: int, field: int, load: int, route: int) -> int:
    """Where he should go from this field: a token that fits and is not on `route`, or home."""
    best, least = HOME, UNREACHABLE
    for nest in range(1, setup.nests + 1):
        species = state[TOKENS + nest]
        if setup.loading[driver, load, species] == NO_ROOM:
            continue
        distance = int(setup.distances[field, nest])
        cost = distance - _alarm(setup, state, nest)
        if cost < least and not (route != STAY and _passes(setup, route, nest)):
            if _a_brother_is_nearer(setup, state, driver, nest, distance):
                if state[LEFT] <= 2:
                    continue
                cost += 3
            if cost < least:
                best, least = nest, cost
    return best


@kernel
def _passes(setup: Setup, route: int, field: int) -> bool:
    """Whether the route offers this field's token."""
    length = int(setup.lengths[route])
    for step in range(first_offer(setup, length), length):
        if setup.routes[route, step] == field:
            return True
    return False


@kernel
def _a_brother_is_nearer(setup: Setup, state: Ints, driver: int, nest: int, distance: int) -> bool:
    for other in range(3):
        fits = setup.loading[other, state[LOAD + other], state[TOKENS + nest]] != NO_ROOM
        if other != driver and fits and setup.distances[state[AT + other], nest] < distance:
            return True
    return False


@kernel
def _alarm(setup: Setup, state: Ints, field: int) -> int:
    """0 for a safe field, and the more the nearer the Spinosaurus is behind it."""
    ahead = int(setup.footprints[field] - state[SPINO])
    return ALARM + 1 - ahead if 0 < ahead <= ALARM else 0


@kernel
def _weigh_route(setup: Setup, state: Ints, driver: int, route: int, goal: int) -> tuple[int, int]:
    """What the route is worth on the way to `goal`, and the tokens to take on it."""
    length = int(setup.lengths[route])
    origin, end = state[AT + driver], end_of(setup, route)
    load, takes, taken, worth = state[LOAD + driver], 0, 0, 0
    last_stop, useful_steps = origin, 0
    for step in range(first_offer(setup, length), length):
        field = setup.routes[route, step]
        loaded = setup.loading[driver, load, token_at(setup, state, field)]
        if loaded != NO_ROOM:
            load, takes, taken = loaded, takes | 1 << step, taken + 1
            worth += TOKEN + 2 * _alarm(setup, state, field) ** 2
            last_stop, useful_steps = field, int(setup.distances[origin, field])
    if takes:
        goal = _errand(setup, state, driver, last_stop, load, route)
    useful_steps += int(setup.distances[last_stop, goal] - setup.distances[end, goal])
    worth += useful_steps * (STEP + _alarm(setup, state, goal))
    worth += 2 * (_alarm(setup, state, origin) ** 2 - _alarm(setup, state, end) ** 2)
    if end == HOME:
        if wins(state, driver, end, taken):
            return WINS, takes
        worth += UNLOADING * int(load > 0)
    return worth, takes

"""The rules of Rallye as kernels.

First come those that tell what is legal. Those that play a move follow: each changes the state
in place, and checks no legality.
"""

from dinotable.core.dice import SIDES
from dinotable.games.rallye.kernels.state import (
    ALL_CARDS,
    AT,
    HOME,
    JOKER_CARD,
    LEFT,
    LOAD,
    LONGEST_ROUTE,
    MOVE,
    NO_ROOM,
    NOWHERE,
    NUMBER,
    OPEN,
    PHASE,
    RESEARCHER_CAUGHT,
    ROLL,
    SEAT,
    SPINO,
    SPINO_CARD,
    SPINO_FACE,
    STATION_REACHED,
    STAY,
    TOKEN_TRAMPLED,
    TOKENS,
    WON,
    Setup,
    token_at,
    unpack,
)
from dinotable.sim.compiler import Ints, kernel
from dinotable.sim.splitmix import below


@kernel
def is_open(state: Ints, card: int) -> bool:
    return bool(state[OPEN] >> card & 1)


@kernel
def cards_after(cards: int, used: int) -> int:
    """The open cards, a bit for each, once one of them is used. After the last, all lie open."""
    return cards ^ 1 << used or ALL_CARDS


@kernel
def card_for(cards: int, driver: int) -> int:
    """The driver's own card while it is open, and else the joker, which may be used too."""
    return driver if cards >> driver & 1 else JOKER_CARD


@kernel
def stomps_for_card(card: int, number: int) -> int:
    """How far using this card moves the Spinosaurus."""
    return number * (card == SPINO_CARD)


@kernel
def routes_of(setup: Setup, state: Ints, driver: int) -> tuple[int, int]:
    """The range of the routes that the number allows him, blocked ones included."""
    origin = state[AT + driver]
    return int(setup.spans[origin, 0]), int(setup.spans[origin, state[NUMBER]])


@kernel
def is_blocked(setup: Setup, state: Ints, route: int) -> bool:
    barred, blocked = setup.trail[state[SPINO]], False
    for step in range(LONGEST_ROUTE):
        blocked |= setup.routes[route, step] == barred
    return bool(blocked & (state[SPINO] > 0))


@kernel
def may_enter(setup: Setup, state: Ints, driver: int, path: Ints, driven: int, field: int) -> bool:
    """Whether a neighbouring field can follow the first `driven` fields of the driver's `path`.

    This and `ends_move` give the routes one step at a time, for those who cannot list them all.
    """
    origin, spino = state[AT + driver], setup.trail[state[SPINO]]
    barred = (field == NOWHERE) | (field == origin) | (field == spino)
    for step in range(driven):
        barred |= field == path[step]
    return not barred


@kernel
def ends_move(setup: Setup, field: int, takes: bool) -> bool:
    """Whether a driver has to stop on this field, however many steps he has left."""
    return bool((field == HOME) | (takes & setup.stop_to_collect))


@kernel
def end_of(setup: Setup, route: int) -> int:
    return int(setup.routes[route, setup.lengths[route] - 1])


@kernel
def first_offer(setup: Setup, length: int) -> int:
    """The first step at which a route of this length yields a token. All later steps do too."""
    return length - 1 if setup.stop_to_collect else 0


@kernel
def load_after(setup: Setup, state: Ints, driver: int, route: int, takes: int) -> int:
    """The driver's load with the tokens that he takes on the route, or NO_ROOM."""
    load, step = state[LOAD + driver], 0
    while takes >> step:
        if takes >> step & 1:
            load = setup.loading[driver, load, state[TOKENS + setup.routes[route, step]]]
            if load == NO_ROOM:
                break
        step += 1
    return int(load)


@kernel
def wins(state: Ints, driver: int, end: int, taken: int) -> bool:
    """Whether the team has won when this driver has taken so many tokens and stops on `end`."""
    others_out = state[AT] + state[AT + 1] + state[AT + 2] - state[AT + driver]  # HOME is 0
    return not (end | others_out | state[LEFT] - taken)


@kernel
def loss_at(setup: Setup, state: Ints, step: int) -> int:
    """How the game ends if the Spinosaurus steps there, or 0."""
    field = setup.trail[step]
    if field == HOME:
        return STATION_REACHED
    if (field == state[AT]) | (field == state[AT + 1]) | (field == state[AT + 2]):
        return RESEARCHER_CAUGHT
    return TOKEN_TRAMPLED if token_at(setup, state, field) else 0


@kernel
def safe_steps(setup: Setup, state: Ints, most: int) -> int:
    """How far the Spinosaurus can go without striking, up to `most`."""
    for steps in range(most):
        if loss_at(setup, state, state[SPINO] + steps + 1):
            return steps
    return most


@kernel
def deal(setup: Setup, state: Ints, rng: Ints) -> None:
    first, left = TOKENS + 1, 0
    for drawn in range(setup.nests):
        place = below(rng, drawn + 1)
        state[first + drawn] = state[first + place]
        state[first + place] = setup.bag[drawn]
        left += setup.bag[drawn] > 0
    state[LEFT] = left
    state[PHASE] = ROLL if left else WON


@kernel
def draw_face(setup: Setup, rng: Ints) -> int:
    return int(setup.die[below(rng, SIDES)])


@kernel
def roll(setup: Setup, state: Ints, face: int) -> None:
    if face == SPINO_FACE:
        _end_turn(setup, state, _stomp(setup, state, 1))
    else:
        state[NUMBER], state[PHASE] = face, MOVE


@kernel
def use_card(setup: Setup, state: Ints, choice: int) -> None:
    card, driver, route, takes = unpack(choice)
    phase = ROLL
    if card == SPINO_CARD:
        phase = _stomp(setup, state, stomps_for_card(card, state[NUMBER]))
    elif route != STAY:
        phase = _drive(setup, state, driver, route, takes)
    state[OPEN] = cards_after(state[OPEN], card)
    _end_turn(setup, state, phase)


@kernel
def _stomp(setup: Setup, state: Ints, steps: int) -> int:
    """Returns the next phase."""
    for _ in range(steps):
        state[SPINO] += 1
        loss = loss_at(setup, state, state[SPINO])
        if loss:
            return loss
    return ROLL


@kernel
def _drive(setup: Setup, state: Ints, driver: int, route: int, takes: int) -> int:
    """Returns the next phase."""
    load, step = state[LOAD + driver], 0
    while takes >> step:
        if takes >> step & 1:
            token = TOKENS + setup.routes[route, step]
            load = setup.loading[driver, load, state[token]]
            state[token] = 0
            state[LEFT] -= 1
        step += 1
    end = end_of(setup, route)
    state[AT + driver] = end
    state[LOAD + driver] = 0 if end == HOME else load
    return WON if wins(state, driver, end, 0) else ROLL


@kernel
def _end_turn(setup: Setup, state: Ints, phase: int) -> None:
    following = state[SEAT] + 1
    state[SEAT] = following if following < setup.seats else 0
    state[NUMBER], state[PHASE] = 0, phase

"""`random` chooses evenly among the legal moves."""

from random import Random
from typing import NamedTuple

import numpy as np

from dinotable.games.rallye.kernels.moves import first_offer, is_blocked, load_after
from dinotable.games.rallye.kernels.state import (
    AT,
    HOME,
    JOKER_CARD,
    LONGEST_ROUTE,
    NO_ROOM,
    NUMBER,
    OPEN,
    SPINO_CARD,
    STAY,
    Setup,
    pack,
    unpack,
)
from dinotable.games.rallye.rules.notation import Move
from dinotable.games.rallye.rules.position import Position
from dinotable.games.rallye.rules.referee import legal_moves
from dinotable.sim.compiler import Ints, kernel
from dinotable.sim.splitmix import below

CARDS = SPINO_CARD + 1


class Drives(NamedTuple):
    """Every route with every choice of the nests on it, whatever lies in them."""

    choices: Ints
    """Packed without card and driver, in the order of the routes."""
    spans: Ints
    """As the set-up's, for `choices`."""


def choose(position: Position, random: Random, spared: frozenset[int]) -> Move:
    return random.choice(list(legal_moves(position)))


def drives_of(setup: Setup) -> Drives:
    offers = (setup.routes > HOME) & (setup.routes <= setup.nests)
    first_offers = np.array([first_offer(setup, length) for length in range(LONGEST_ROUTE + 1)])
    offers &= np.arange(LONGEST_ROUTE) >= first_offers[setup.lengths, None]
    offered = np.packbits(offers, axis=1, bitorder="little")
    routes, takes = np.nonzero(np.arange(1 << LONGEST_ROUTE, dtype=np.uint8) & ~offered == 0)
    choices = np.asarray(pack(0, 0, routes.astype(np.int64), takes))  # type: ignore[arg-type]
    return Drives(choices, np.searchsorted(routes, setup.spans))


@kernel
def random_choice(setup: Setup, drives: Drives, state: Ints, rng: Ints) -> int:
    """Draws from more than the legal moves until one is legal, which spares listing them."""
    maxx, luis, flynn = _share(drives, state, 0), _share(drives, state, 1), _share(drives, state, 2)
    while True:
        drawn = below(rng, CARDS + maxx + luis + flynn) - CARDS
        if drawn < 0:
            if state[OPEN] >> drawn + CARDS & 1:
                return pack(drawn + CARDS, 0, STAY, 0)
            continue
        driver = int(drawn >= maxx) + int(drawn >= maxx + luis)
        drawn -= maxx * (driver > 0) + luis * (driver > 1)
        own, joker = state[OPEN] >> driver & 1, state[OPEN] >> JOKER_CARD & 1
        either = own & joker  # Then the lowest bit says which.
        card = driver if own & ~(either & drawn) else JOKER_CARD
        drive = drives.choices[drives.spans[state[AT + driver], 0] + (drawn >> either)]
        choice = int(drive | pack(card, driver, STAY, 0))
        if _is_legal(setup, state, choice):
            return choice


@kernel
def _share(drives: Drives, state: Ints, driver: int) -> int:
    """His drives, once for each open card that moves him."""
    origin = state[AT + driver]
    cards = (state[OPEN] >> driver & 1) + (state[OPEN] >> JOKER_CARD & 1)
    return int(cards * (drives.spans[origin, state[NUMBER]] - drives.spans[origin, 0]))


@kernel
def _is_legal(setup: Setup, state: Ints, choice: int) -> bool:
    _, driver, route, takes = unpack(choice)
    fits = load_after(setup, state, driver, route, takes) != NO_ROOM
    return fits and not is_blocked(setup, state, route)

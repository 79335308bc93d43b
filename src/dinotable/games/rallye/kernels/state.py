"""A game of Rallye as the integers that kernels read.

The board with its options is a `Setup`, a position is one array, and a move is one integer.
"""

from collections.abc import Collection
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from dinotable.core.dice import as_numbers
from dinotable.core.game import Kind
from dinotable.core.jobs import Steps, finish, remembered
from dinotable.games.rallye.rules.board import MOST_NEIGHBOURS, STATION, Board
from dinotable.games.rallye.rules.notation import SPINOSAURUS, Roll, Step, UseCard
from dinotable.games.rallye.rules.position import CARDS, RESEARCHERS, SPECIES, Position, Researcher
from dinotable.sim.compiler import Ints, kernel

HOME = 0
"""The station's number. The nests follow it, and then all other fields."""
NOWHERE = -1
NO_ROOM = -1
LONGEST_ROUTE = 5
UNREACHABLE = 9999
ORIGINS_A_STEP = 8

JOKER_CARD, SPINO_CARD = 3, 4
ALL_CARDS = 0b11111
STAY = -1
"""In place of a route."""

DEAL, ROLL, MOVE, WON, STATION_REACHED, RESEARCHER_CAUGHT, TOKEN_TRAMPLED = range(7)
CAUSES = {STATION_REACHED: "station", RESEARCHER_CAUGHT: "researcher", TOKEN_TRAMPLED: "token"}

# Where things are in the state.
PHASE = 0
SEAT = 1
NUMBER = 2
SPINO = 3
OPEN = 4  # a bit for each card
LEFT = 5  # tokens on the board
AT = 6  # for each researcher
LOAD = AT + 3
TOKENS = LOAD + 3  # for the station, each nest, and all other fields: a species from 1, or 0

SPINO_FACE = 0


class Setup(NamedTuple):
    seats: int
    nests: int
    stop_to_collect: bool
    head_start: int
    die: Ints
    """Its six faces, with 0 for the Spinosaurus."""
    bag: Ints
    """Each token's species from 1, or 0 if the level takes it away."""
    trail: Ints
    """By the Spinosaurus's step, from 0 to the station: its field."""
    footprints: Ints
    """By field: the step at which the Spinosaurus gets there, or 0."""
    distances: Ints
    """By field, to the station and to each nest."""
    routes: Ints
    """The fields of every route, sorted by origin and then by length. NOWHERE fills a row up."""
    lengths: Ints
    spans: Ints
    """By origin and number: where its routes of up to that length end. At 0, where they begin."""
    loading: Ints
    """By researcher, load and species: the new load, or NO_ROOM."""


def field_names(board: Board) -> list[str]:
    return list(dict.fromkeys((STATION, *board.nests, *board.fields)))


def field_numbers(board: Board) -> dict[str, int]:
    return {name: number for number, name in enumerate(field_names(board))}


def roads_of(board: Board) -> Ints:
    """By field: its neighbours, with NOWHERE filling the row."""
    numbers = field_numbers(board)
    roads = np.full((len(numbers), MOST_NEIGHBOURS), NOWHERE, np.int16)
    for name, others in board.neighbours.items():
        roads[numbers[name], : len(others)] = [numbers[other] for other in others]
    return roads


def _load_code(load: str) -> int:
    return sum(load.count(species) << 2 * index for index, species in enumerate(SPECIES))


def setup_of(position: Position, origins: Collection[str] | None = None) -> Setup:
    """The tables for this position's board and options.

    A dense board has millions of routes. For one move, `origins` limits them to those needed.
    """
    return finish(setup_in_steps(position, origins))


def setup_in_steps(position: Position, origins: Collection[str] | None = None) -> Steps[Setup]:
    board, options = position.board, position.options
    numbers = field_numbers(board)
    trail = np.array([NOWHERE, *(numbers[name] for name in board.trail), HOME])
    footprints = np.zeros(len(numbers), np.int64)
    footprints[trail[1:-1]] = np.arange(1, len(trail) - 1)
    bag = [(SPECIES.index(token[0]) + 1) * options.keeps(token) for token in board.tokens]
    starts = sorted({numbers[name] for name in (numbers if origins is None else origins)})
    distances = yield from _distances(board)
    routes = yield from _routes(roads_of(board), starts)
    return Setup(
        options.players,
        len(board.nests),
        options.stop_to_collect,
        options.head_start,
        np.array(as_numbers(options.die)),
        np.array(bag),
        trail,
        footprints,
        distances,
        *routes,
        _loading(),
    )


@remembered(8)
def _distances(board: Board) -> Steps[Ints]:
    names, columns = field_names(board), []
    for goal in (STATION, *board.nests):
        distances = board.distances_from(goal)
        columns.append([distances.get(name, UNREACHABLE) for name in names])
        yield
    return np.ascontiguousarray(np.array(columns).T)


def _routes(neighbours: Ints, origins: list[int]) -> Steps[tuple[Ints, Ints, Ints]]:
    """The `routes`, `lengths` and `spans` of a `Setup`."""
    width = LONGEST_ROUTE + 1
    routes, lengths, counts = [], [], np.zeros(len(neighbours) * width, np.int64)
    for first in range(0, max(1, len(origins)), ORIGINS_A_STEP):
        walks = _walks(neighbours, origins[first : first + ORIGINS_A_STEP])
        routes.append(np.ascontiguousarray(walks[:, 1:]))
        lengths.append((routes[-1] != NOWHERE).sum(axis=1, dtype=np.int8))
        counts += np.bincount(walks[:, 0].astype(int) * width + lengths[-1], minlength=len(counts))
        yield
    spans = counts.cumsum().reshape(-1, width)
    return np.concatenate(routes), np.concatenate(lengths, dtype=np.int64), spans


def _walks(neighbours: Ints, origins: list[int]) -> Ints:
    """Each route from these fields with its origin before it, sorted as in a `Setup`."""
    walks = np.array(origins, np.int16).reshape(-1, 1)
    by_length = []
    for length in range(1, LONGEST_ROUTE + 1):
        onward = neighbours[walks[:, -1]].reshape(-1, 1)
        walks = np.hstack([np.repeat(walks, MOST_NEIGHBOURS, axis=0), onward])
        walks = walks[(walks[:, -1] != NOWHERE) & (walks[:, :-1] != onward).all(axis=1)]
        padding = ((0, 0), (0, LONGEST_ROUTE - length))
        by_length.append(np.pad(walks, padding, constant_values=NOWHERE))
        walks = walks[walks[:, -1] != HOME]

    table = np.concatenate(by_length)
    return table[np.argsort(table[:, 0], kind="stable")]


@cache
def _loading() -> Ints:
    table = np.full((len(RESEARCHERS), 64, len(SPECIES) + 1), NO_ROOM)
    loads = (
        "".join(load) for size in range(5) for load in combinations_with_replacement(SPECIES, size)
    )
    for load in loads:
        for driver, name in enumerate(RESEARCHERS):
            for number, species in enumerate(SPECIES, start=1):
                if Researcher(name, load=load).has_room_for(species):
                    table[driver, _load_code(load), number] = _load_code(load + species)
    return table


def encode(position: Position) -> Ints:
    numbers = field_numbers(position.board)
    state = np.zeros(TOKENS + len(position.board.nests) + 2, np.int64)
    if result := position.result:
        endings = {cause: phase for phase, cause in CAUSES.items()}
        state[PHASE] = WON if result["won"] else endings[result["cause"]]
    else:
        state[PHASE] = {Kind.DEAL: DEAL, Kind.ROLL: ROLL, Kind.MOVE: MOVE}[position.next]
    state[SEAT], state[NUMBER], state[SPINO] = position.turn, position.number or 0, position.spino
    state[OPEN] = sum(1 << CARDS.index(card) for card in position.open)
    state[LEFT] = len(position.tokens)
    for driver, researcher in enumerate(position.researchers):
        state[AT + driver] = numbers[researcher.at]
        state[LOAD + driver] = _load_code(researcher.load)
    for nest, species in position.tokens:
        state[TOKENS + numbers[nest]] = SPECIES.index(species) + 1
    return state


@kernel
def token_at(setup: Setup, state: Ints, field: int) -> int:
    return int(state[TOKENS + min(field, setup.nests + 1)])


@kernel
def pack(card: int, driver: int, route: int, takes: int) -> int:
    """The use of a card as one integer. `takes` has a bit for each step that takes a token."""
    return card | driver << 3 | takes << 5 | (route + 1) << 10


@kernel
def unpack(choice: int) -> tuple[int, int, int, int]:
    return choice & 7, choice >> 3 & 3, (choice >> 10) - 1, choice >> 5 & 31


def decode(setup: Setup, names: list[str], choice: int) -> UseCard:
    card, driver, route, takes = unpack(int(choice))
    if route == STAY:
        return UseCard(CARDS[card])
    fields = setup.routes[route, : setup.lengths[route]]
    steps = (Step(names[field], bool(takes >> step & 1)) for step, field in enumerate(fields))
    return UseCard(CARDS[card], RESEARCHERS[driver], tuple(steps))


def roll_of(face: int) -> Roll:
    return Roll(SPINOSAURUS if face == SPINO_FACE else str(face))

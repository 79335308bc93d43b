"""What an agent is shown of a position in Rallye, the legal actions included.

A half-built move is shown as if it had been driven so far.
docs/programmers/environments.md lists the parts of an observation.
"""

from typing import NamedTuple

import numpy as np

from dinotable.envs.engine import Floats, sections
from dinotable.games.rallye.envs.actions import ACTIONS, FIRST_ROAD, FIRST_TAKE, STOP
from dinotable.games.rallye.kernels.moves import ends_move, is_open, may_enter, safe_steps
from dinotable.games.rallye.kernels.state import (
    AT,
    HOME,
    JOKER_CARD,
    LOAD,
    LONGEST_ROUTE,
    MOVE,
    NO_ROOM,
    NUMBER,
    PHASE,
    SPINO,
    SPINO_CARD,
    TOKENS,
    UNREACHABLE,
    Setup,
    field_names,
    roads_of,
    setup_of,
    token_at,
)
from dinotable.games.rallye.rules.board import MOST_NEIGHBOURS, STATION
from dinotable.games.rallye.rules.position import CARDS, RESEARCHERS, SPECIES, Position
from dinotable.sim.compiler import Ints, kernel, large_kernel

NONE = -1
# The partial move follows the simulator's state, and is counted from the end.
PATH = -LONGEST_ROUTE  # the fields entered
LENGTH = PATH - 1
TAKES = PATH - 2  # a bit for each step
HERE = PATH - 3
CARGO = PATH - 4  # the driver's load, with what he is taking
DRIVER = PATH - 5  # or NONE
CARD = PATH - 6  # or NONE
PARTIAL_MOVE_SIZE = -CARD

SIGNS = 6
"""How many numbers are observed of each road."""
LOOKAHEAD = 10
"""How many of the Spinosaurus's steps are observed one by one."""

FULLEST = 3
"""The most of one species in a trailer."""


class Layout(NamedTuple):
    """Where each part of the observation begins."""

    number: int
    open_cards: int
    card: int
    driver: int
    steps_left: int
    spino: int
    safe_steps: int
    tokens_left: int
    loads: int
    outlooks: int
    roads: int
    tokens: int
    fields: int
    visited: int


class Tables(NamedTuple):
    setup: Setup
    """With a single route, into which a finished move is copied: a dense board has millions."""
    roads: Ints
    """By field: its neighbours. NOWHERE fills a row up."""
    spots: Ints
    """By field: its number among those that can be driven to."""
    spot_count: int
    farthest: int
    """The longest way from a field to the station or a nest."""
    layout: Layout


def tables_of(start: Position) -> tuple[Tables, dict[str, slice]]:
    """The tables, and each part's slice of the observation."""
    board, names = start.board, field_names(start.board)
    drivable = np.isin(names, list(board.distances_from(STATION)))
    setup = setup_of(start, origins=[STATION])._replace(
        routes=np.zeros((1, LONGEST_ROUTE), np.int16), lengths=np.zeros(1, np.int64)
    )
    spot_count, farthest = int(drivable.sum()), int(setup.distances[drivable].max())
    parts = _parts(len(board.nests), spot_count)
    layout = Layout(**{name: part.start for name, part in parts.items()})
    spots = drivable.cumsum() - 1
    return Tables(setup, roads_of(board), spots, spot_count, farthest, layout), parts


def _parts(nests: int, spots: int) -> dict[str, slice]:
    team, species = len(RESEARCHERS), len(SPECIES)
    return sections(
        {
            "number": LONGEST_ROUTE,
            "open_cards": len(CARDS),
            "card": len(CARDS) - 1,
            "driver": team,
            "steps_left": LONGEST_ROUTE,
            "spino": 1,
            "safe_steps": LOOKAHEAD,
            "tokens_left": 1,
            "loads": team * species,
            "outlooks": team * 4,
            "roads": MOST_NEIGHBOURS * SIGNS,
            "tokens": nests * species,
            "fields": team * spots,
            "visited": spots,
        }
    )


@large_kernel
def fill_mask(tables: Tables, state: Ints, mask: Ints) -> None:
    setup, path = tables.setup, state[PATH:]
    for action in range(ACTIONS):
        mask[action] = 0
    if state[PHASE] != MOVE:
        mask[0] = 1
    elif state[CARD] == NONE:
        for card in range(STOP):
            mask[card] = is_open(state, card)
    elif state[DRIVER] == NONE:
        mask[STOP] = 1
        for driver in range(3):
            for field in tables.roads[state[AT + driver]]:
                mask[driver] |= may_enter(setup, state, driver, path, 0, field)
    else:
        mask[STOP] = state[LENGTH] > 0 or state[CARD] != JOKER_CARD
        for road in range(MOST_NEIGHBOURS):
            field = tables.roads[state[HERE], road]
            if may_enter(setup, state, state[DRIVER], path, state[LENGTH], field):
                mask[FIRST_ROAD + road] = 1
                mask[FIRST_TAKE + road] = _loaded(tables, state, field) != NO_ROOM


@kernel
def extend(tables: Tables, state: Ints, action: int) -> bool:
    """Add a legal action to the partial move, and say whether that finishes it."""
    if action < STOP:
        if state[CARD] == NONE:
            state[CARD] = action
        if action < JOKER_CARD:
            state[DRIVER] = action
            state[HERE], state[CARGO] = state[AT + action], state[LOAD + action]
        return action == SPINO_CARD
    if action == STOP:
        return True
    field = tables.roads[state[HERE], (action - FIRST_ROAD) % MOST_NEIGHBOURS]
    takes = action >= FIRST_TAKE
    if takes:
        state[CARGO] = _loaded(tables, state, field)
        state[TAKES] |= 1 << state[LENGTH]
    state[HERE] = state[PATH + state[LENGTH]] = field
    state[LENGTH] += 1
    return ends_move(tables.setup, field, takes) or bool(state[LENGTH] == state[NUMBER])


@kernel
def clear_partial_move(state: Ints) -> None:
    state[CARD] = state[DRIVER] = NONE
    state[LENGTH] = state[TAKES] = 0


@kernel
def _loaded(tables: Tables, state: Ints, field: int) -> int:
    species = token_at(tables.setup, state, field)
    return int(tables.setup.loading[state[DRIVER], state[CARGO], species])


@large_kernel
def observe(tables: Tables, state: Ints, mask: Ints, seen: Floats) -> None:
    for index in range(len(seen)):
        seen[index] = 0
    _cards(tables, state, seen)
    _board(tables, state, seen)
    for researcher in range(3):
        _researcher(tables, state, researcher, seen)
    if state[DRIVER] != NONE:
        _drive(tables, state, mask, seen)


@kernel
def _cards(tables: Tables, state: Ints, seen: Floats) -> None:
    for card in range(SPINO_CARD + 1):
        seen[tables.layout.open_cards + card] = is_open(state, card)
    if state[PHASE] == MOVE:
        seen[tables.layout.number + state[NUMBER] - 1] = 1
    if state[CARD] != NONE:
        seen[tables.layout.card + state[CARD]] = 1


@kernel
def _board(tables: Tables, state: Ints, seen: Floats) -> None:
    setup, layout = tables.setup, tables.layout
    seen[layout.spino] = state[SPINO] / (len(setup.trail) - 1)
    if state[PHASE] == MOVE:
        safe = safe_steps(setup, state, LOOKAHEAD)
        for step in range(safe):
            seen[layout.safe_steps + step] = 1
    left = 0
    for nest in range(1, setup.nests + 1):
        species = _still_in(state, nest)
        if species:
            seen[layout.tokens + 3 * (nest - 1) + species - 1] = 1
            left += 1
    seen[layout.tokens_left] = left / setup.nests


@kernel
def _researcher(tables: Tables, state: Ints, researcher: int, seen: Floats) -> None:
    setup, layout, drives = tables.setup, tables.layout, researcher == state[DRIVER]
    field = state[HERE] if drives else state[AT + researcher]
    load = state[CARGO] if drives else state[LOAD + researcher]
    seen[layout.fields + researcher * tables.spot_count + tables.spots[field]] = 1
    for species in range(3):
        seen[layout.loads + 3 * researcher + species] = (load >> 2 * species & 3) / FULLEST
    outlook = layout.outlooks + 4 * researcher
    to_token = _way_to_a_token(setup, state, researcher, load, field)
    seen[outlook] = setup.distances[field, HOME] / tables.farthest
    seen[outlook + 1] = to_token != UNREACHABLE
    seen[outlook + 2] = min(to_token / tables.farthest, 1)
    seen[outlook + 3] = _danger(setup, state, field)


@kernel
def _drive(tables: Tables, state: Ints, mask: Ints, seen: Floats) -> None:
    setup, layout, driver, here = tables.setup, tables.layout, state[DRIVER], state[HERE]
    seen[layout.driver + driver] = 1
    seen[layout.steps_left + state[NUMBER] - state[LENGTH] - 1] = 1
    seen[layout.visited + tables.spots[state[AT + driver]]] = 1
    for step in range(state[LENGTH]):
        seen[layout.visited + tables.spots[state[PATH + step]]] = 1
    to_token = _way_to_a_token(setup, state, driver, state[CARGO], here)
    for road in range(MOST_NEIGHBOURS):
        if mask[FIRST_ROAD + road]:
            field, signs = tables.roads[here, road], layout.roads + SIGNS * road
            onward = _way_to_a_token(setup, state, driver, state[CARGO], field)
            seen[signs] = 1
            seen[signs + 1] = mask[FIRST_TAKE + road]
            seen[signs + 2] = setup.distances[field, HOME] < setup.distances[here, HOME]
            seen[signs + 3] = onward < to_token
            seen[signs + 4] = min(onward / tables.farthest, 1)
            seen[signs + 5] = _danger(setup, state, field)


@kernel
def _still_in(state: Ints, nest: int) -> int:
    """The species in this nest, or 0 if it is empty or the partial move takes its token."""
    step = 0
    while state[TAKES] >> step:
        if state[TAKES] >> step & 1 and state[PATH + step] == nest:
            return 0
        step += 1
    return int(state[TOKENS + nest])


@large_kernel
def _way_to_a_token(setup: Setup, state: Ints, researcher: int, load: int, field: int) -> int:
    """The steps to the nearest token that fits the researcher's trailer, or UNREACHABLE."""
    least = UNREACHABLE
    for nest in range(1, setup.nests + 1):
        if setup.loading[researcher, load, _still_in(state, nest)] != NO_ROOM:
            least = min(least, setup.distances[field, nest])
    return least


@kernel
def _danger(setup: Setup, state: Ints, field: int) -> float:
    """1 on the Spinosaurus's next footprint, and less the further ahead."""
    ahead = int(setup.footprints[field] - state[SPINO])
    return (LOOKAHEAD + 1 - ahead) / LOOKAHEAD if 0 < ahead <= LOOKAHEAD else 0.0

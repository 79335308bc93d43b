"""What an agent is shown of a position in Dizzy, the legal actions included.

Seats are counted from the viewer's own, so one policy suits them all.
docs/programmers/environments.md lists the parts of an observation.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dinotable.bots import BOT_NAMES
from dinotable.envs.engine import Floats, sections
from dinotable.games.dizzy.envs.actions import ACTIONS, FIRST_AIM
from dinotable.games.dizzy.kernels.moves import (
    height_at,
    leads_a_piece,
    may_land,
    pips_of,
    place_of,
)
from dinotable.games.dizzy.kernels.runs import runs_of
from dinotable.games.dizzy.kernels.state import (
    AIM,
    DICE,
    EMPTIED,
    HEADINGS,
    HIGH,
    LOW,
    MOVE,
    MOVERS,
    PHASE,
    RANK,
    RUNS,
    SEAT,
    Setup,
    advance_choice,
    setup_of,
)
from dinotable.games.dizzy.rules.options import TALLEST_STACK
from dinotable.games.dizzy.rules.position import Position
from dinotable.sim.compiler import Ints, kernel, large_kernel

AGENT = -1
"""In place of a compiled bot, or of the one agent's seat when every seat has an agent."""
HIGHEST_NUMBER = 5


class Layout(NamedTuple):
    """Where each part of the observation begins."""

    seat: int
    due: int
    high: int
    low: int
    dinosaurs: int
    places: int
    heights: int
    emptied_start: int
    ranks: int
    stacks: int
    arrivals: int
    own_risks: int
    rival_risks: int


class Tables(NamedTuple):
    setup: Setup
    runs: Ints
    risks: Floats
    """By seat, place and heading: the share of the path that a single mover can expect to lose."""
    bots: Ints
    """By seat."""
    agent_seat: int
    felled: Ints
    """The simulator counts falls here. Nobody reads them."""
    layout: Layout


def tables_of(start: Position, bots: Sequence[str | None]) -> tuple[Tables, dict[str, slice]]:
    """The tables, and each part's slice of the observation. A seat without a bot is an agent's."""
    setup, runs, parts = setup_of(start), runs_of(start), _parts(start.seats)
    tables = Tables(
        setup,
        runs,
        _risk_table(setup, runs),
        np.array([BOT_NAMES.index(bot) if bot in BOT_NAMES else AGENT for bot in bots], np.int64),
        bots.index(None) if any(bots) else AGENT,
        np.zeros(runs.shape[2:], np.int64),
        Layout(**{name: part.start for name, part in parts.items()}),
    )
    return tables, parts


def _risk_table(setup: Setup, runs: Ints) -> Floats:
    at_stake = np.arange(runs.shape[-1]) / setup.caves[:, None]
    losses = (runs == 0).mean(axis=1) * at_stake
    return np.ascontiguousarray(losses.transpose(1, 2, 0), np.float32)


def _parts(seats: int) -> dict[str, slice]:
    return sections(
        {
            "seat": seats,
            "due": seats,
            "high": HIGHEST_NUMBER,
            "low": HIGHEST_NUMBER,
            "dinosaurs": 2,
            "places": seats * MOVERS,
            "heights": seats * MOVERS,
            "emptied_start": seats,
            "ranks": seats,
            "stacks": FIRST_AIM,
            "arrivals": FIRST_AIM,
            "own_risks": HEADINGS,
            "rival_risks": HEADINGS,
        }
    )


@large_kernel
def observe(tables: Tables, state: Ints, viewer: int, mask: Ints, seen: Floats) -> None:
    layout, seats = tables.layout, tables.setup.seats
    for index in range(len(seen)):
        seen[index] = 0
    seen[layout.seat + viewer] = 1
    for order in range(seats):
        _player(tables, state, (viewer + order) % seats, order, seen)
    if state[PHASE] == MOVE:
        seen[layout.high + state[HIGH] - 1] = 1
        if state[LOW]:
            seen[layout.low + state[LOW] - 1] = 1
        if state[SEAT] == viewer:
            _landings(tables, state, mask, seen)
    elif state[PHASE] == AIM:
        _risks(tables, state, viewer, seen)
    if state[RUNS]:
        # The runs that are left, and the dice that are rolled again after them.
        seen[layout.dinosaurs], seen[layout.dinosaurs + 1] = state[RUNS] / 2, state[DICE] / 2


@kernel
def _player(tables: Tables, state: Ints, seat: int, order: int, seen: Floats) -> None:
    layout, cave = tables.layout, tables.setup.caves[seat]
    seen[layout.due + order] = state[SEAT] == seat
    seen[layout.emptied_start + order] = state[EMPTIED + seat]
    seen[layout.ranks + order] = state[RANK + seat] / tables.setup.seats
    for mover in range(MOVERS):
        place = place_of(state, seat, mover)
        seen[layout.places + MOVERS * order + mover] = place / cave
        if 0 < place < cave:
            height = height_at(state, seat, place)
            seen[layout.heights + MOVERS * order + mover] = height / TALLEST_STACK


@kernel
def _landings(tables: Tables, state: Ints, mask: Ints, seen: Floats) -> None:
    for action in range(FIRST_AIM):
        if mask[action]:
            origin, pips = _advance_of(state, action)
            if origin + pips >= tables.setup.caves[state[SEAT]]:
                seen[tables.layout.arrivals + action] = 1
            elif height_at(state, state[SEAT], origin + pips):
                seen[tables.layout.stacks + action] = 1


@kernel
def _risks(tables: Tables, state: Ints, viewer: int, seen: Floats) -> None:
    """By heading, about how many steps would be lost, in lengths of a path and at most 1."""
    for seat in range(tables.setup.seats):
        first = tables.layout.own_risks if seat == viewer else tables.layout.rival_risks
        for mover in range(MOVERS):
            place = place_of(state, seat, mover)
            if 0 < place < tables.setup.caves[seat]:
                for heading in range(HEADINGS):
                    seen[first + heading] += tables.risks[seat, place, heading]
    for first in (tables.layout.own_risks, tables.layout.rival_risks):
        for heading in range(HEADINGS):
            seen[first + heading] = min(seen[first + heading], 1)


@large_kernel
def fill_mask(setup: Setup, state: Ints, over: bool, mask: Ints) -> None:
    aiming = state[PHASE] == AIM and not over
    for action in range(ACTIONS):
        mask[action] = aiming and action >= FIRST_AIM
    if over:
        mask[0] = 1
    elif not aiming:
        for mover in range(MOVERS):
            if leads_a_piece(setup, state, mover):
                origin = place_of(state, state[SEAT], mover)
                for way in range(3):
                    pips = pips_of(state, way)
                    mask[3 * mover + way] = pips > 0 and may_land(setup, state, origin, pips)


@kernel
def _advance_of(state: Ints, action: int) -> tuple[int, int]:
    """The origin and the pips of the advance that this action stands for."""
    return place_of(state, state[SEAT], action // 3), pips_of(state, action % 3)


@kernel
def choice_of(state: Ints, action: int) -> int:
    if action >= FIRST_AIM:
        return action - FIRST_AIM
    origin, pips = _advance_of(state, action)
    return advance_choice(origin, pips)

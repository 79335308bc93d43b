"""A game of Dizzy as the integers that kernels read.

The board with its options is a `Setup`, a position is one array, and a move is one integer.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dinotable.core.dice import NUMBERS, as_numbers
from dinotable.core.game import Kind
from dinotable.games.dizzy.rules import notation
from dinotable.games.dizzy.rules.notation import Advance, Aim
from dinotable.games.dizzy.rules.position import Position
from dinotable.sim.compiler import Ints, kernel

HEADINGS = 24
"""The evenly spaced directions in which computer players can aim the toy."""
SAMPLES = 1024
"""The measured runs of the toy for each heading, from which simulated games draw one."""

MOVERS = 5
"""Slots for each seat. Those that a shorter game does not use stand in the cave."""

ROLL_OFF, ROLL, MOVE, AIM, RUN, OVER = range(6)
PHASES = {Kind.ROLL: ROLL, Kind.MOVE: MOVE, Kind.AIM: AIM, Kind.RUN: RUN, Kind.OVER: OVER}

# Where things are in the state.
PHASE = 0
SEAT = 1
LOW = 2  # the smaller of two numbers, else 0
HIGH = 3  # the larger or only number, else 0
RUNS = 4
DICE = 5  # how many are rolled next
HEADING = 6
RANKED = 7  # how many seats have a rank
RIVALS = 8  # roll-off: a bit for each seat that has yet to roll
LEADERS = 9  # roll-off: a bit for each seat with the best number so far
BEST = 10
EMPTIED = 11  # for each seat: whether START has been empty
RANK = EMPTIED + 4  # for each seat: from 1, or 0 while it races
PLACES = RANK + 4
SIZE = PLACES + 4 * MOVERS

_FACES = (notation.DINOSAUR, *NUMBERS)


class Setup(NamedTuple):
    """The board and the options."""

    seats: int
    movers: int
    play_on: bool
    relock: bool
    tallest_stack: int
    die: Ints
    """Its six faces, with 0 for a dinosaur."""
    caves: Ints
    """By seat."""
    bearings: Ints
    """By seat and place: the heading from the cave that points at it."""


def setup_of(position: Position) -> Setup:
    board, options = position.board, position.options
    paths = [board.path_of(colour) for colour in options.colours]
    caves = np.array([path.cave for path in paths])
    bearings = np.zeros((len(paths), caves.max() + 1), np.int64)
    for seat, path in enumerate(paths):
        for place, (x, y) in enumerate((path.start, *path.prints)):
            angle = math.atan2(x - board.cave.at[0], board.cave.at[1] - y)
            bearings[seat, place] = heading_of(math.degrees(angle))
    rules = options.movers, options.play_on, options.relock, options.tallest_stack
    return Setup(len(paths), *rules, np.array(as_numbers(options.die)), caves, bearings)


def heading_of(degrees: float) -> int:
    return round(degrees * HEADINGS / 360) % HEADINGS


def encode(position: Position) -> Ints:
    state, turn = np.zeros(SIZE, np.int64), position.turn
    state[PHASE] = ROLL_OFF if position.roll_off else PHASES[position.next]
    state[SEAT], state[RUNS], state[DICE] = turn.seat, turn.runs, turn.dice_to_roll
    state[LOW], state[HIGH] = (0, 0, *turn.numbers)[-2:]
    state[HEADING] = heading_of(turn.aim or 0)
    state[RANKED] = len(position.ranking)
    if position.roll_off:
        seats, numbers = position.roll_off.seats, position.roll_off.numbers
        state[RIVALS] = sum(1 << seat for seat in seats[len(numbers) :])
        state[BEST] = max(numbers, default=0)
        rolled = zip(seats, numbers, strict=False)
        state[LEADERS] = sum(1 << seat for seat, number in rolled if number == state[BEST])
    for seat, player in enumerate(position.players):
        state[EMPTIED + seat] = player.emptied_start
        if player.colour in position.ranking:
            state[RANK + seat] = position.ranking.index(player.colour) + 1
        first = PLACES + seat * MOVERS
        state[first : first + MOVERS] = (player.places + (player.cave,) * MOVERS)[:MOVERS]
    return state


@kernel
def advance_choice(origin: int, pips: int) -> int:
    """An advance as one integer. An aim needs no packing: its integer is its heading."""
    return origin * 16 + pips


def decode(phase: int, choice: int) -> Advance | Aim:
    return Aim(int(choice) * 360 / HEADINGS) if phase == AIM else Advance(*divmod(int(choice), 16))


def move_of(colours: Sequence[str], runs: Ints, state: Sequence[int], move: int) -> notation.Move:
    """The referee's form of the move that the kernel `step` would play in this state."""
    if state[PHASE] in (MOVE, AIM):
        return decode(state[PHASE], move)
    if state[PHASE] != RUN:
        return notation.Roll((_FACES[move >> 4], _FACES[move & 15])[: state[DICE]])
    standing = runs[state[HEADING], move].tolist()
    falls = (
        notation.Fall(colour, int(place), height - standing[seat][place])
        for seat, colour in enumerate(colours)
        for place, height in Counter(state[PLACES + seat * MOVERS :][:MOVERS]).items()
    )
    return notation.Run(tuple(fall for fall in falls if fall.movers > 0))

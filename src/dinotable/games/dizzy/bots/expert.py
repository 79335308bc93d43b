"""`expert` plays Dizzy by a search of every way to play the roll, or to aim the toy.

It judges a position by how many turns each seat is from winning. Where the path is short enough,
a seat's race is solved for every arrangement of its movers, and else guessed. In that race, rivals
appear only as runs of the toy, each aimed where it hurts most. Value iteration finds the best way
to play every roll against that.
"""

import math
from itertools import combinations_with_replacement
from random import Random
from typing import NamedTuple

import numpy as np

from dinotable.core.jobs import Steps, finish, remembered
from dinotable.games.dizzy.kernels.moves import (
    advance,
    height_at,
    leads_a_piece,
    may_land,
    pips_of,
    place_of,
    run,
    send_back,
    shift,
)
from dinotable.games.dizzy.kernels.runs import runs_in_steps, runs_of
from dinotable.games.dizzy.kernels.state import (
    AIM,
    EMPTIED,
    HEADINGS,
    MOVE,
    MOVERS,
    PHASE,
    PLACES,
    RANK,
    SEAT,
    SIZE,
    Setup,
    advance_choice,
    decode,
    encode,
    setup_of,
)
from dinotable.games.dizzy.rules.board import Board
from dinotable.games.dizzy.rules.notation import Move
from dinotable.games.dizzy.rules.options import Options
from dinotable.games.dizzy.rules.position import Position, start
from dinotable.sim.compiler import Ints, compiled, fingerprint, kernel, large_kernel
from dinotable.sim.disk_cache import kept

RUNS_TRIED = 128
"""For each heading."""
TELLING_LEAD = 3.0
"""A lead of this many turns is taken to make a win e times as likely."""


class Search(NamedTuple):
    """The tables that the search reads, and the scratch arrays that it writes."""

    setup: Setup
    runs: Ints
    races: Ints
    trials: Ints
    felled: Ints


def search_of(position: Position) -> Search:
    runs, races = runs_of(position), finish(_races(position.board, position.options))
    trials, felled = np.zeros((2, SIZE), np.int64), np.zeros(runs.shape[2:], np.int64)
    return Search(setup_of(position), runs, races, trials, felled)


def make_tables(position: Position) -> Steps[None]:
    yield from runs_in_steps(position)
    yield from _races(position.board, position.options)


@remembered(8)
def _races(board: Board, options: Options) -> Steps[Ints]:
    position = start(board, options.model_dump())
    runs = yield from runs_in_steps(position)
    return (yield from _solved_races(setup_of(position), runs))


def choose(position: Position, random: Random, spared: frozenset[int]) -> Move:
    state, spared_bits = encode(position), sum(1 << seat for seat in spared)
    return decode(state[PHASE], compiled(expert_choice)(search_of(position), state, spared_bits))


@large_kernel
def expert_choice(search: Search, state: Ints, spared: int) -> int:
    """`spared` has a bit for each seat that is not to be aimed at."""
    return _best_aim(search, state, spared) if state[PHASE] == AIM else _best_move(search, state)


@kernel
def _best_move(search: Search, state: Ints) -> int:
    setup, seat, halfway, end = search.setup, state[SEAT], search.trials[0], search.trials[1]
    best, least = 0, math.inf
    for option in range(3 * MOVERS):
        first = _try(setup, state, option, halfway)
        if not first:
            continue
        if halfway[RANK + seat]:
            return first
        turns = math.inf
        if halfway[PHASE] == MOVE:
            for mover in range(MOVERS):
                if _try(setup, halfway, 3 * mover, end):
                    turns = min(turns, _turns_left(setup, search.races, end, seat))
        else:
            turns = _turns_left(setup, search.races, halfway, seat)
        if turns < least:
            best, least = first, turns
    return best


@large_kernel
def _try(setup: Setup, state: Ints, option: int, after: Ints) -> int:
    """An option is a mover and a way to play the dice. Gives the choice, or 0 if it is illegal."""
    mover, pips = option // 3, pips_of(state, option % 3)
    origin = place_of(state, state[SEAT], mover)
    if not (pips and leads_a_piece(setup, state, mover) and may_land(setup, state, origin, pips)):
        return 0
    _copy(state, after)
    advance(setup, after, origin, pips)
    return advance_choice(origin, pips)


@kernel
def _best_aim(search: Search, state: Ints, spared: int) -> int:
    best, best_worth, after = 0, -math.inf, search.trials[0]
    # Counting from the player's own corner breaks ties alike for every colour.
    first = search.setup.bearings[state[SEAT], 0]
    for turn in range(HEADINGS):
        heading, worth = (first + turn) % HEADINGS, 0.0
        for sample in range(RUNS_TRIED):
            _copy(state, after)
            run(search.setup, after, search.runs[heading, sample], search.felled)
            worth += _worth_of_run(search, state, after, spared)
        if worth > best_worth:
            best, best_worth = heading, worth
    return best


@kernel
def _worth_of_run(search: Search, before: Ints, after: Ints, spared: int) -> float:
    """Roughly the chance to win. Felling a spared mover gains nothing, and costs a whole game."""
    own, everyone, regret = 0.0, 0.0, 0
    for seat in range(search.setup.seats):
        is_spared = spared >> seat & 1
        if is_spared:
            regret += height_at(after, seat, 0) - height_at(before, seat, 0)
        if not before[RANK + seat]:
            turns = _turns_left(search.setup, search.races, before if is_spared else after, seat)
            strength = math.exp(-turns / TELLING_LEAD)
            everyone += strength
            own += strength * (seat == before[SEAT])
    return own / everyone - regret


@kernel
def _copy(state: Ints, copy: Ints) -> None:
    for index in range(SIZE):
        copy[index] = state[index]


# How many turns a seat is from winning.

PIPS_A_TURN = 6
# In pips, what it costs to...
SEND_A_PARTY = 2.0
MEET_IN_START = 5.0
CATCH_UP = 3.0
WAIT_A_PRINT = 0.2


def _solved_races(setup: Setup, runs: Ints) -> Steps[Ints]:
    """The turns to go, by seat and `_row_of`. It has no rows if a path is too long to solve."""
    if setup.caves.max() > FARTHEST_CAVE:
        return np.zeros((setup.seats, 0), np.float32)
    races = []
    for seat in range(setup.seats):
        odds = (runs[:, :, seat] == 0).mean(axis=1)
        # Seen from their own corners, paths of one shape have the same odds, and one solution.
        own_way = (setup.bearings[seat, 0] + np.arange(HEADINGS)) % HEADINGS
        races.append((yield from _turns_to_go(setup, seat, np.ascontiguousarray(odds[own_way].T))))
        yield
    rows = max(map(len, races))
    return np.array([np.pad(race, (0, rows - len(race))) for race in races])


@large_kernel
def _turns_left(setup: Setup, races: Ints, state: Ints, seat: int) -> float:
    if races.shape[1]:
        return float(races[seat, _row_of(state, seat)])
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


# One seat's race, solved.

FARTHEST_CAVE = 25
"""The arrangements grow with the fifth power of the path's length."""
RUNS_A_ROUND = 0.3
"""With the rulebook's die, which has one dinosaur to five numbers."""
SWEEPS = 12
ROWS_A_STEP = 4000
FALL = 0
"""In the place of a number of pips."""
_RANKS = np.array(
    [[math.comb(at + n, n + 1) for at in range(FARTHEST_CAVE + 1)] for n in range(MOVERS)]
)


class Race(NamedTuple):
    """Each array has a row for each arrangement. The last two rows have everybody home."""

    places: Ints
    leads_to: Ints
    """By mover and pips: the row after that move, or -1 if there is none."""
    before_turn: Ints
    after_turn: Ints
    with_one_die: Ints
    """By pips: the turns to go when that die is left to play."""
    sides: Ints
    """By pips, and 0 for the dinosaur: how many sides of the die show that."""


@kernel
def _row_of(state: Ints, seat: int) -> int:
    """Numbers the arrangements without gaps, so that every move leads to a higher number."""
    rank = 0
    for mover in range(MOVERS):
        rank += _RANKS[mover, place_of(state, seat, mover)]
    return 2 * rank + int(state[EMPTIED + seat])


def _turns_to_go(setup: Setup, seat: int, odds: Ints) -> Steps[Ints]:
    """By `_row_of`, at the end of a turn. `odds` of falling are by place and heading."""
    cave = int(setup.caves[seat])
    rows = 2 * math.comb(cave + MOVERS, MOVERS)

    def solve(after_turn: Ints) -> Steps[None]:
        arrangements = combinations_with_replacement(range(cave, -1, -1), MOVERS)
        descending = np.fromiter(arrangements, (np.int8, MOVERS), rows // 2)
        places = descending[::-1, ::-1].repeat(2, axis=0)
        leads_to = np.full((rows, MOVERS, 11), -1, np.int32)
        sides = np.bincount(setup.die, minlength=6)
        race = Race(places, leads_to, np.zeros(rows), after_turn, np.zeros((rows, 6)), sides)
        state, losses = np.zeros(SIZE, np.int64), np.zeros(HEADINGS)
        for sweep in range(SWEEPS):
            for end in range(rows - 2, 0, -ROWS_A_STEP):
                yield
                compiled(_sweep)(setup, seat, odds, race, state, losses, end, sweep == 0)

    # Every option is in the key, a new one too, unless it is known to leave one seat's race alone.
    ignored = ("seats", "movers", "play_on", "caves", "bearings")
    rules = {name: value for name, value in setup._asdict().items() if name not in ignored}
    key = f"{fingerprint(_sweep)} {cave} {rules} {odds.tolist()}"
    return kept(key, (rows,), np.float32, solve)


def _sweep(
    setup: Setup,
    seat: int,
    odds: Ints,
    race: Race,
    state: Ints,
    losses: Ints,
    end: int,
    is_first: bool,
) -> None:
    """Improve the ROWS_A_STEP rows before `end`, from the last to the first."""
    runs = RUNS_A_ROUND * (5 * race.sides[0] / (6 - race.sides[0]))
    for row in range(end - 1, max(0, end - ROWS_A_STEP) - 1, -1):
        if is_first:
            _list_moves(setup, seat, race, row, state)
        race.before_turn[row] = 1 + _mean_over_rolls(race, row)
        setback = runs * _worst_run(race, row, odds, losses)
        race.after_turn[row] = race.before_turn[row] + setback
        for pips in range(1, 6):
            race.with_one_die[row, pips] = _best(race, row, pips, race.after_turn)


@kernel
def _list_moves(setup: Setup, seat: int, race: Race, row: int, state: Ints) -> None:
    first, state[SEAT] = PLACES + seat * MOVERS, seat
    for mover in range(MOVERS):
        origin = race.places[row, mover]
        for pips in range(11):
            state[EMPTIED + seat] = row & 1
            for each in range(MOVERS):
                state[first + each] = race.places[row, each]
            if not leads_a_piece(setup, state, mover):
                break
            if pips == FALL:
                whole_piece = (1 << height_at(state, seat, origin)) - 1 << mover
                send_back(state, seat, whole_piece)
            elif may_land(setup, state, origin, pips):
                shift(setup, state, origin, pips)
            else:
                continue
            race.leads_to[row, mover, pips] = _row_of(state, seat)


@kernel
def _best(race: Race, row: int, pips: int, turns: Ints) -> float:
    least = math.inf
    for mover in range(MOVERS):
        if race.leads_to[row, mover, pips] >= 0:
            least = min(least, turns[race.leads_to[row, mover, pips]])
    return least


@kernel
def _mean_over_rolls(race: Race, row: int) -> float:
    """A dinosaur is rolled again, so in the end every turn brings two numbers."""
    total = 0.0
    for high in range(1, 6):
        for low in range(1, high + 1):
            ways = race.sides[high] * race.sides[low] * (1 + (low < high))
            high_first = _best(race, row, high, race.with_one_die[:, low])
            low_first = _best(race, row, low, race.with_one_die[:, high])
            at_once = _best(race, row, low + high, race.after_turn)
            total += min(high_first, low_first, at_once) * ways
    return float(total / (6 - race.sides[0]) ** 2)


@kernel
def _worst_run(race: Race, row: int, odds: Ints, losses: Ints) -> float:
    losses[:] = 0
    for mover in range(MOVERS):
        fallen = race.leads_to[row, mover, FALL]
        if fallen >= 0:
            loss = max(0.0, race.before_turn[fallen] - race.before_turn[row])
            for heading in range(HEADINGS):
                losses[heading] += loss * odds[race.places[row, mover], heading]
    worst = 0.0
    for heading in range(HEADINGS):
        worst = max(worst, losses[heading])
    return worst

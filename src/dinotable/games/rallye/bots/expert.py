"""`expert` plays Rallye by trying out plans for the rest of the rally.

It makes several plans of who fetches what, pairs each with the choices that suit it, and plays
all these trials with the same imagined dice. Round by round, the worse half is dropped, until
those that remain are small enough to be solved exactly.
"""

from random import Random

import numpy as np

from dinotable.core.jobs import Steps
from dinotable.games.rallye.bots.expert_plans import make_plans
from dinotable.games.rallye.bots.expert_tracks import (
    is_taken,
    lay_tracks,
    play_out,
    solve_tracks,
    table_size,
)
from dinotable.games.rallye.bots.expert_workspace import (
    ROUTES_TRIED,
    TABLE_SIZE,
    Workspace,
    workspace_for,
)
from dinotable.games.rallye.kernels.moves import (
    card_for,
    cards_after,
    end_of,
    first_offer,
    is_blocked,
    is_open,
    routes_of,
    safe_steps,
    stomps_for_card,
)
from dinotable.games.rallye.kernels.state import (
    AT,
    HOME,
    LEFT,
    NOWHERE,
    NUMBER,
    OPEN,
    SPINO,
    SPINO_CARD,
    STAY,
    Setup,
    decode,
    encode,
    field_names,
    field_numbers,
    pack,
    setup_in_steps,
    setup_of,
    token_at,
    unpack,
)
from dinotable.games.rallye.rules.notation import Move
from dinotable.games.rallye.rules.position import Position
from dinotable.sim.compiler import Ints, compiled, kernel, large_kernel
from dinotable.sim.splitmix import bits, new_rng, reseed

ROLLS_A_ROUND = 16_000
"""About how many rolls are imagined in each round, over all trials."""
FEWEST_PLAYOUTS = 4
CONVINCING_PLAYOUTS = 300
"""A trial that has won so many without a loss is good enough."""
FOOTPRINTS_A_BLUR = 7
IDLENESS = 0.25
"""Against staying: a fixed plan cannot see that a brother on the road may come in useful."""


def make_tables(position: Position) -> Steps[None]:
    yield from setup_in_steps(position, origins=())


def choose(position: Position, random: Random, spared: frozenset[int]) -> Move:
    setup = setup_of(position, origins=[researcher.at for researcher in position.researchers])
    names = field_names(position.board)
    numbers = field_numbers(position.board)
    neighbours = position.board.neighbours
    roads = [(numbers[name], numbers[other]) for name in names for other in neighbours[name]]
    workspace, rng = workspace_for(setup, np.array(roads)), new_rng(random.getrandbits(64))
    return decode(setup, names, compiled(expert_choice)(setup, encode(position), rng, workspace))


def new_workspace(setup: Setup) -> Workspace:
    """For any number of games, one at a time. The setup must have the routes from every field."""
    origins = np.repeat(np.arange(len(setup.spans)), setup.spans[:, 1] - setup.spans[:, 0])
    return workspace_for(setup, np.column_stack([origins, setup.routes[setup.lengths == 1, 0]]))


@large_kernel
def expert_choice(setup: Setup, state: Ints, rng: Ints, workspace: Workspace) -> int:
    if state[OPEN] == 1 << SPINO_CARD:
        return pack(SPINO_CARD, 0, STAY, 0)
    # A stream of its own, so that the dice it imagines are not those to come.
    reseed(workspace.rng, bits(rng), bits(rng))
    seed, count = bits(workspace.rng), 0
    for plan in range(make_plans(setup, state, workspace)):
        count = _add_trials(setup, state, workspace, plan, count)
    for trial in range(count):
        workspace.scores[trial] = 0
    exact, played = False, 0
    while not _all_agree(workspace.trials, count):
        games = 0 if exact else _playouts_each(setup, state, workspace, count)
        _score(setup, state, workspace, count, seed + count, games)
        _sort(workspace, count)
        played += games
        if exact or workspace.scores[0] >= played >= CONVINCING_PLAYOUTS:
            break
        half, solvable = (count + 1) // 2, _solvable(setup, state, workspace, count)
        exact, count = solvable >= max(half, 2), max(half, solvable)
    return int(workspace.trials[0, 0])


@kernel
def _all_agree(trials: Ints, count: int) -> bool:
    same = 0
    for trial in range(count):
        same += trials[trial, 0] == trials[0, 0]
    return same == count


@kernel
def _playouts_each(setup: Setup, state: Ints, space: Workspace, count: int) -> int:
    lay_tracks(setup, state, space, space.trials[0, 0], space.trials[0, 1])
    way = space.finish[0] + space.finish[1] + space.finish[2]
    rolls = min(way // 2, 2 * (len(setup.trail) - state[SPINO])) + 5
    return int(max(FEWEST_PLAYOUTS, ROLLS_A_ROUND // (count * rolls)))


@kernel
def _solvable(setup: Setup, state: Ints, space: Workspace, count: int) -> int:
    """How many of the best trials can be solved exactly within TABLE_SIZE entries in all."""
    entries = 0
    for trial in range(count):
        lay_tracks(setup, state, space, space.trials[trial, 0], space.trials[trial, 1])
        entries += table_size(space, len(setup.trail) - 1 - state[SPINO])
        if entries > TABLE_SIZE:
            return trial
    return count


@kernel
def _score(setup: Setup, state: Ints, space: Workspace, count: int, seed: int, games: int) -> None:
    """Add that many playouts to each trial's score. With none, solve it exactly instead."""
    station = len(setup.trail) - 1
    blur = (station - state[SPINO]) // FOOTPRINTS_A_BLUR
    for trial in range(count):
        choice = space.trials[trial, 0]
        lay_tracks(setup, state, space, choice, space.trials[trial, 1])
        card, _, route, _ = unpack(choice)
        spino = state[SPINO] + stomps_for_card(card, state[NUMBER])
        cards = cards_after(state[OPEN], card)
        if games:
            chance = play_out(space, spino, cards, station, blur, seed, games) / games
        else:
            chance = solve_tracks(space, spino, cards, station)
        if route == STAY and card != SPINO_CARD and state[LEFT]:
            chance -= IDLENESS * max(0.0, chance * (1 - chance))
        space.scores[trial] = space.scores[trial] + games * chance if games else chance


@kernel
def _sort(space: Workspace, count: int) -> None:
    """The best first."""
    trials, scores = space.trials, space.scores
    for unsorted in range(1, count):
        at = unsorted
        while at and scores[at] > scores[at - 1]:
            scores[at], scores[at - 1] = scores[at - 1], scores[at]
            for column in range(2):
                trials[at, column], trials[at - 1, column] = (
                    trials[at - 1, column],
                    trials[at, column],
                )
            at -= 1


@large_kernel
def _add_trials(setup: Setup, state: Ints, space: Workspace, plan: int, count: int) -> int:
    """Append the few choices worth trying with this plan, and return the new `count`.

    The joker is kept wherever a brother's own card does the same.
    """
    first = count
    if is_open(state, SPINO_CARD) and safe_steps(setup, state, state[NUMBER]) == state[NUMBER]:
        space.trials[count, 0] = pack(SPINO_CARD, 0, STAY, 0)
        count += 1
    for driver in range(3):
        card = card_for(state[OPEN], driver)
        if is_open(state, card):
            count = _add_routes(setup, state, space, plan, card, driver, count)
            if card == driver or (driver == 0 and state[OPEN] & 0b111 == 0):
                space.trials[count, 0] = pack(card, 0, STAY, 0)
                count += 1
    for trial in range(first, count):
        space.trials[trial, 1] = plan
    return count


@kernel
def _add_routes(
    setup: Setup, state: Ints, space: Workspace, plan: int, card: int, driver: int, first: int
) -> int:
    """Append the routes that leave the driver the shortest way, only one to each field."""
    stops, trials, ways = space.plans[plan, driver], space.trials, space.scores
    if stops[0] == HOME and stops[1] == NOWHERE and state[AT + driver] == HOME:
        return first
    count = first
    begin, end = routes_of(setup, state, driver)
    for route in range(begin, end):
        if is_blocked(setup, state, route):
            continue
        takes = _planned_takes(setup, state, stops, route)
        way = _way_left(setup, space, stops, route, takes)
        worst, rival = first, NOWHERE
        for trial in range(first, count):
            if end_of(setup, trials[trial, 1]) == end_of(setup, route):
                rival = trial
            if ways[trial] > ways[worst]:
                worst = trial
        if rival == NOWHERE and count < first + ROUTES_TRIED:
            rival, ways[count], count = count, way + 1, count + 1
        elif rival == NOWHERE:
            rival = worst
        if way < ways[rival]:
            trials[rival, 0], trials[rival, 1] = pack(card, driver, route, takes), route
            ways[rival] = way
    return count


@kernel
def _planned_takes(setup: Setup, state: Ints, stops: Ints, route: int) -> int:
    """The tokens on the route that belong to his present trip, and so have room."""
    takes, length = 0, int(setup.lengths[route])
    for step in range(first_offer(setup, length), length):
        field, index = setup.routes[route, step], 0
        while token_at(setup, state, field) and stops[index] != HOME:
            takes |= int(stops[index] == field) << step
            index += 1
    return takes


@kernel
def _way_left(setup: Setup, space: Workspace, stops: Ints, route: int, takes: int) -> float:
    """The steps from the route's end until he is next at home. Each stop adds a little."""
    at, way, index = end_of(setup, route), 0.0, 0
    while stops[index] != HOME:
        if not is_taken(setup, route, takes, stops[index]):
            at, way = stops[index], way + space.legs[at, stops[index]] + 0.5
        index += 1
    return float(way + space.legs[at, HOME])

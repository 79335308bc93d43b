"""`expert` plans the rest of the rally, and tries its choices out in playouts.

It makes several plans of who fetches what, pairs each with the choices that suit it, and plays
all these trials with the same imagined dice. Round by round, the worse half is dropped, until
those that remain are small enough to be solved exactly.
"""

from random import Random

import numpy as np

from dinotable.core.job_steps import Steps
from dinotable.games.rallye.bots.expert_exact import solve_tracks, table_size
from dinotable.games.rallye.bots.expert_plans import make_plans
from dinotable.games.rallye.bots.expert_playouts import play_out
from dinotable.games.rallye.bots.expert_tracks import lay_tracks
from dinotable.games.rallye.bots.expert_trials import add_trials
from dinotable.games.rallye.bots.expert_workspace import TABLE_SIZE, Workspace, workspace_for
from dinotable.games.rallye.kernels.moves import cards_after, stomps_for_card
from dinotable.games.rallye.kernels.setup import (
    Setup,
    field_names,
    field_numbers,
    setup_in_steps,
    setup_of,
)
from dinotable.games.rallye.kernels.state import (
    LEFT,
    NUMBER,
    OPEN,
    SPINO,
    SPINO_CARD,
    STAY,
    decode,
    encode,
    pack,
    unpack,
)
from dinotable.games.rallye.rules.notation import Move
from dinotable.games.rallye.rules.position import Position
from dinotable.sim.compiler import compiled
from dinotable.sim.kernel import Ints, kernel, large_kernel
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
        count = add_trials(setup, state, workspace, plan, count)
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

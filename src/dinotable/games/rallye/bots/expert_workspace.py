"""The tables and the scratch arrays of `expert`. Nothing in them outlasts a choice."""

from collections import defaultdict
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from dinotable.games.rallye.kernels.state import HOME, UNREACHABLE, Setup
from dinotable.sim.compiler import Ints

DETOUR = 2
"""The steps that a wary brother adds to his way home to avoid one footprint."""
MOST_PLANS = 64
TABLE_SIZE = 1_000_000
ROUTES_TRIED = 4
"""For each plan and brother."""
MOST_TRIALS = MOST_PLANS * (3 * (ROUTES_TRIED + 1) + 1)

# What a track tells about each of its steps.
FIELD, FOOTPRINT, REACH, DEADLINE, URGENCY = range(5)


class Workspace(NamedTuple):
    legs: Ints
    """By field, to the station and to each nest: the steps until it is entered."""
    toward: Ints
    """Likewise: the first of those steps."""
    wary: Ints
    """By field: the first step of a way home that shuns the trail."""
    die: Ints
    sides: Ints
    """By number, and 0 for the Spinosaurus: how many sides of the die show it."""
    usual_steps: Ints
    """By the longest move that a track allows: how far a number takes him on average."""
    orders: Ints
    """The order of errands that is being improved, a variation of it, and the best so far."""
    plans: Ints
    """By plan and brother: the nests and the station as he will visit them, then NOWHERE."""
    trials: Ints
    """A choice and the plan to follow after it."""
    scores: Ints
    tracks: Ints
    """By brother and step: a plan laid out field by field."""
    finish: Ints
    """By brother: the last step of his track."""
    progress: Ints
    """By brother: the step of his track that he has reached."""
    table: Ints
    """Exact chances along the tracks."""
    rng: Ints


def workspace_for(setup: Setup, roads: Ints) -> Workspace:
    """`roads` has a row for each pair of neighbours, in both directions."""
    goals = np.arange(setup.nests + 1)
    distances = setup.distances.astype(np.int64)
    legs, toward = np.full_like(distances, UNREACHABLE), np.zeros_like(distances)
    for field, neighbour in sorted(roads.tolist()):
        shorter = distances[neighbour] + 1 < legs[field]
        legs[field, shorter], toward[field, shorter] = distances[neighbour, shorter] + 1, neighbour
    legs[0, 0] = 0
    longest = (2 + DETOUR) * int(legs[goals, 0].sum() + legs[legs < UNREACHABLE].max())
    stops = 2 * setup.nests + 4
    return Workspace(
        legs,
        toward,
        _wary_steps(setup, roads),
        setup.die,
        np.bincount(setup.die, minlength=6).astype(float),
        np.minimum.outer(range(6), setup.die[setup.die > 0]).mean(axis=1),
        np.zeros((3, stops), np.int64),
        np.zeros((MOST_PLANS, 3, stops), np.int64),
        np.zeros((MOST_TRIALS, 2), np.int64),
        np.zeros(MOST_TRIALS),
        np.zeros((3, longest + 1, 5), np.int32),
        np.zeros(3, np.int64),
        np.zeros(3, np.int64),
        np.empty(TABLE_SIZE),
        np.zeros(1, np.uint64),
    )


def _wary_steps(setup: Setup, roads: Ints) -> Ints:
    neighbours = defaultdict(list)
    for field, neighbour in roads.tolist():
        neighbours[field].append(neighbour)
    steps, frontier = np.full(len(setup.footprints), -1), [(0, HOME, HOME)]
    while frontier:
        cost, field, onward = heappop(frontier)
        if steps[field] < 0:
            steps[field] = onward
            cost += 1 + DETOUR * bool(setup.footprints[field])
            for neighbour in neighbours[field]:
                heappush(frontier, (cost, neighbour, field))
    return steps

"""Who fetches which token, and in what order: a routing problem, solved by annealing.

An order is a list of nests, with HOME for an early return and NEXT_BROTHER between the brothers'
shares. Whoever has no room for his next token drives home first.
"""

from dinotable.games.rallye.bots.expert_workspace import MOST_PLANS, Workspace
from dinotable.games.rallye.kernels.moves import ends_move
from dinotable.games.rallye.kernels.state import (
    AT,
    HOME,
    LEFT,
    LOAD,
    NO_ROOM,
    NOWHERE,
    OPEN,
    SPINO,
    TOKENS,
    Setup,
)
from dinotable.sim.compiler import Ints, kernel, large_kernel
from dinotable.sim.splitmix import below, bits

NEXT_BROTHER = -1
IMPOSSIBLE = 1e12
HALT = 1.2
"""The steps of a number that are lost, on average, where a move has to end."""
HEAT = 5.0
VARIATIONS = 5
"""For one plan, times the square of the order's length."""
MOST_VARIATIONS = 100_000
PLANNING = 14_000
"""Variations for all plans together, if that makes at least FEWEST_PLANS."""
FEWEST_PLANS = 3


@large_kernel
def make_plans(setup: Setup, state: Ints, space: Workspace) -> int:
    """Fill in different good plans, and tell how many."""
    size = state[LEFT] + state[LEFT] // 6 + 3
    variations = min(VARIATIONS * size * size, MOST_VARIATIONS) if state[LEFT] else 0
    count = attempt = work = 0
    while attempt < FEWEST_PLANS or (work < PLANNING and count < MOST_PLANS and state[LEFT]):
        # The first plans are as good as can be. Later ones are hastier and bolder, for variety.
        effort, noise = variations, 0.3
        if attempt >= FEWEST_PLANS:
            effort, noise = variations // 8 + below(space.rng, variations // 3), 2.0
        attempt, work = attempt + 1, work + effort + size
        _anneal(setup, state, space, size, effort, noise)
        _write_plan(setup, state, space.orders[2], size, space.plans[count])
        count += _is_new(space.plans, count)
    return count


@large_kernel
def _anneal(
    setup: Setup, state: Ints, space: Workspace, size: int, variations: int, noise: float
) -> None:
    order, varied, best, rng = space.orders[0], space.orders[1], space.orders[2], space.rng
    # Flynn, who is last, can carry anything.
    for index in range(size):
        order[index] = NEXT_BROTHER if index < 2 else HOME
    index = 2
    for nest in range(1, setup.nests + 1):
        if state[TOKENS + nest]:
            order[index] = nest
            index += 1
    _copy(order, best, size)
    haste = 0.2 + 0.8 * _share(rng) if noise < 1 else _share(rng) ** 3
    lags = (_lag(state, 0, rng, noise), _lag(state, 1, rng, noise), _lag(state, 2, rng, noise))
    cost = least = IMPOSSIBLE / 2
    for done in range(variations):
        _vary(order, varied, size, rng)
        new_cost = _cost(setup, state, space, size, haste, lags)
        if new_cost <= cost + HEAT * (1.1 - done / variations) * _share(rng) ** 2:
            cost = new_cost
            _copy(varied, order, size)
            if cost < least:
                least = cost
                _copy(order, best, size)


@kernel
def _share(rng: Ints) -> float:
    return bits(rng) / 4294967296.0


@kernel
def _lag(state: Ints, driver: int, rng: Ints, noise: float) -> float:
    """In steps, how far he is behind because his card is used, blurred by a guess at his luck."""
    return float(2.5 * (1 - (state[OPEN] >> driver & 1)) + 7 * noise * _share(rng))


@kernel
def _copy(source: Ints, target: Ints, size: int) -> None:
    for index in range(size):
        target[index] = source[index]


@kernel
def _vary(order: Ints, varied: Ints, size: int, rng: Ints) -> None:
    """Swap two stops, reverse a stretch, or move a few stops from one end of it to the other."""
    one, other, kind = below(rng, size), below(rng, size), below(rng, 8)
    first, last = min(one, other), max(one, other)
    _copy(order, varied, size)
    if kind < 2:
        varied[first], varied[last] = order[last], order[first]
    elif kind < 4:
        for index in range(first, last + 1):
            varied[index] = order[first + last - index]
    else:
        length = last - first + 1
        moved = min(1 if kind < 6 else 2 + below(rng, 4), length)
        source = first + (moved if kind & 1 else length - moved)
        for index in range(first, last + 1):
            if source > last:
                source = first
            varied[index] = order[source]
            source += 1


@kernel
def _cost(
    setup: Setup,
    state: Ints,
    space: Workspace,
    size: int,
    haste: float,
    lags: tuple[float, float, float],
) -> float:
    """Of the variation, in steps: the team's way, and more for being uneven or late."""
    order, legs, toward = space.orders[1], space.legs, space.toward
    driver, at, load, behind = 0, state[AT], state[LOAD], NOWHERE
    way, total, longest, shortest, late = 0.0, 0.0, 0.0, IMPOSSIBLE, 0.0
    for index in range(size + 1):
        stop = order[index] if index < size else NEXT_BROTHER
        species = state[TOKENS + max(stop, HOME)]
        if setup.loading[driver, load, species] == NO_ROOM:
            if at != HOME:
                way += legs[at, HOME] + HALT * (1 + (toward[at, HOME] == behind))
            at, load, behind = HOME, 0, NOWHERE
        if stop > HOME:
            load = setup.loading[driver, load, species]
            if load == NO_ROOM:
                return IMPOSSIBLE
            way += legs[at, stop] + HALT * (toward[at, stop] == behind)
            if ends_move(setup, stop, True):
                way += HALT
            else:
                behind = toward[stop, at] if at <= setup.nests else NOWHERE
            at = stop
            if setup.footprints[stop]:
                ahead = setup.footprints[stop] - state[SPINO]
                late += max(0.0, way + lags[driver] - 0.7 * ahead) ** 2 / (ahead + 2)
        elif stop == NEXT_BROTHER:
            busy = way + lags[driver] * (way > 0)
            total, longest, shortest = total + way, max(longest, busy), min(shortest, busy)
            if driver < 2:
                driver += 1
                at, load, way = state[AT + driver], state[LOAD + driver], 0.0
    # Of four drives in a round, one brother can have two, and two brothers three.
    bottleneck = max(float(total), (total - shortest) * 4 / 3, longest * 2)
    return float(0.45 * total + 0.45 * bottleneck + 0.3 * longest + haste * late)


@kernel
def _write_plan(setup: Setup, state: Ints, order: Ints, size: int, plan: Ints) -> None:
    driver, count, load = 0, 0, state[LOAD]
    for index in range(size + 1):
        stop = order[index] if index < size else NEXT_BROTHER
        species = state[TOKENS + max(stop, HOME)]
        if setup.loading[driver, load, species] == NO_ROOM:
            load = 0
            if count == 0 or plan[driver, count - 1] != HOME:
                plan[driver, count] = HOME
                count += 1
        if stop > HOME:
            plan[driver, count], load = stop, setup.loading[driver, load, species]
            count += 1
        elif stop == NEXT_BROTHER:
            plan[driver, count] = NOWHERE
            if driver < 2:
                driver, count, load = driver + 1, 0, state[LOAD + driver + 1]


@kernel
def _is_new(plans: Ints, plan: int) -> bool:
    """Among the plans that are as wary as this one."""
    for earlier in range(plan & 1, plan, 2):
        same = True
        for driver in range(3):
            index = 0
            while plans[plan, driver, index] == plans[earlier, driver, index] != NOWHERE:
                index += 1
            same &= plans[plan, driver, index] == plans[earlier, driver, index]
        if same:
            return False
    return True

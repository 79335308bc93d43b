"""The chance of winning with a plan.

The plan is laid out as one track for each brother, so that a game only counts steps. Playouts
along the tracks use quick rules of thumb for the cards. Short tracks are solved exactly, with
every card used as well as can be.
"""

from dinotable.games.rallye.bots.expert_workspace import (
    DEADLINE,
    FIELD,
    FOOTPRINT,
    REACH,
    URGENCY,
    Workspace,
)
from dinotable.games.rallye.kernels.moves import card_for, cards_after, end_of, ends_move
from dinotable.games.rallye.kernels.state import (
    ALL_CARDS,
    AT,
    HOME,
    JOKER_CARD,
    LONGEST_ROUTE,
    NOWHERE,
    SPINO_CARD,
    STAY,
    Setup,
    unpack,
)
from dinotable.sim.compiler import Ints, kernel, large_kernel
from dinotable.sim.splitmix import below, reseed

NEVER = 1_000_000

TIE_BREAK = 1e-4
"""For each roll or step still needed, so that a sure or a hopeless game is played with sense."""

CARD_SETS = ALL_CARDS + 1
A_FACE = 0.99999 / 6
"""A hair less than a sixth, so that of two sure wins the sooner one counts more."""


@kernel
def is_taken(setup: Setup, route: int, takes: int, nest: int) -> bool:
    step = 0
    while takes >> step:
        if takes >> step & 1 and setup.routes[route, step] == nest:
            return True
        step += 1
    return False


@large_kernel
def lay_tracks(setup: Setup, state: Ints, space: Workspace, choice: int, plan: int) -> None:
    """Fill the tracks with what is left of the plan once the choice is made.

    Every second plan is a wary one, whose ways home avoid the Spinosaurus's trail.
    """
    _, mover, route, takes = unpack(choice)
    for driver in range(3):
        track, stops = space.tracks[driver], space.plans[plan, driver]
        at = state[AT + driver]
        if route != STAY and driver == mover:
            at = end_of(setup, route)
        step = 0
        _lay(setup, track, step, at)
        for stop in stops:
            if stop == NOWHERE:
                break
            if is_taken(setup, route, takes, stop):
                continue
            while stop == HOME and plan & 1 and at != HOME:
                at, step = space.wary[at], step + 1
                _lay(setup, track, step, at)
            for _ in range(space.legs[at, stop]):
                at, step = space.toward[at, stop], step + 1
                _lay(setup, track, step, at)
            if stop != HOME:
                track[step - 1, DEADLINE] = setup.footprints[stop] or NEVER
                track[step, REACH] = not ends_move(setup, stop, True)
        space.finish[driver] = step
        _look_ahead(track, step)


@kernel
def _lay(setup: Setup, track: Ints, step: int, field: int) -> None:
    """Until `_look_ahead`, REACH only tells whether a move may go on from here."""
    track[step, FIELD], track[step, FOOTPRINT] = field, setup.footprints[field]
    track[step, REACH], track[step, DEADLINE] = not ends_move(setup, field, False), NEVER


@kernel
def _look_ahead(track: Ints, finish: int) -> None:
    """For each step: the longest move, the first footprint with a token that he has yet to fetch,
    and the footprint by which he should be past this step to get all such tokens in time."""
    track[finish, URGENCY], onward = NEVER, 0
    track[finish, REACH] = 0
    for step in range(finish - 1, -1, -1):
        reach = min(onward + 1, LONGEST_ROUTE)
        for ahead in range(reach, 1, -1):
            if track[step + ahead, FIELD] == track[step, FIELD]:
                reach = ahead - 1
        onward = reach * track[step, REACH]
        track[step, REACH] = reach
        track[step, URGENCY] = min(track[step, DEADLINE], track[step + 1, URGENCY]) - 1
        track[step, DEADLINE] = min(track[step, DEADLINE], track[step + 1, DEADLINE])


@kernel
def _first_strike(space: Workspace, spino: int) -> int:
    """The first footprint ahead that holds a token or a brother, or NEVER."""
    first = NEVER
    for driver in range(3):
        step = space.progress[driver]
        footprint = space.tracks[driver, step, FOOTPRINT]
        first = min(first, space.tracks[driver, step, DEADLINE])
        first = min(first, footprint if footprint > spino else NEVER)
    return first


@kernel
def _free_steps(space: Workspace, driver: int, spino: int) -> int:
    """The longest move that his track and the Spinosaurus allow him."""
    step = space.progress[driver]
    reach = space.tracks[driver, step, REACH]
    for ahead in range(1, reach + 1 if spino else 0):
        if space.tracks[driver, step + ahead, FOOTPRINT] == spino:
            return ahead - 1
    return int(reach)


@large_kernel
def play_out(
    space: Workspace, spino: int, cards: int, station: int, blur: int, seed: int, games: int
) -> float:
    """The total score, about 1 for each win. The same seed gives every trial the same dice.

    A finish within `blur` steps of the Spinosaurus's counts in part, which evens out the noise.
    """
    total = 0.0
    for game in range(games):
        reseed(space.rng, seed, game)
        total += _play(space, spino, cards, station, blur)
    return total


@kernel
def _play(space: Workspace, spino: int, cards: int, station: int, blur: int) -> float:
    progress, finish = space.progress, space.finish
    progress[0] = progress[1] = progress[2] = rolls = 0
    left = int(finish[0] + finish[1] + finish[2])
    while left:
        rolls += 1
        number = space.die[below(space.rng, 6)]
        wall = min(station + blur, _first_strike(space, spino))
        if number == 0:
            spino += 1
        elif _stomps(space, cards, number, wall - spino - 1, wall < station):
            spino, cards = spino + number, cards_after(cards, SPINO_CARD)
        else:
            card, driver, steps = _drive(space, spino, cards, number)
            progress[driver] += steps
            left, cards = left - steps, cards_after(cards, card)
        if spino >= wall:
            return -TIE_BREAK * left
    return min(1.0, (station + blur - spino) / (2 * blur + 1)) + TIE_BREAK * (100 / (rolls + 10))


@kernel
def _count(cards: int) -> int:
    return (cards & 1) + (cards >> 1 & 1) + (cards >> 2 & 1) + (cards >> JOKER_CARD & 1)


@kernel
def _stomps(space: Workspace, cards: int, number: int, room: int, can_clear: bool) -> bool:
    """Whether to spend the number on the Spinosaurus's card."""
    others = _count(cards)
    if not cards >> SPINO_CARD or not others:
        return not others
    if number > room or number > 4:
        return False
    jokers = 0
    for driver in range(3):
        left = space.finish[driver] - space.progress[driver]
        jokers += max(0, (left + 2) // 3 - (cards >> driver & 1))
    if jokers <= cards >> JOKER_CARD & 1:
        return False  # We may well be home before it is due.
    if others == 1:
        return number <= (3 if room < 5 else 2)
    if can_clear and number == room:
        return False
    return number <= (1 if others == 4 else 2)


@kernel
def _drive(space: Workspace, spino: int, cards: int, number: int) -> tuple[int, int, int]:
    """The card that gains most over keeping it for another number, its driver and his steps."""
    tracks, progress, finish = space.tracks, space.progress, space.finish
    # With his card about to be forced, the Spinosaurus threatens five footprints.
    threat = 5 if cards >> SPINO_CARD and _count(cards) == 1 else 1
    most = max(finish[0] - progress[0], finish[1] - progress[1], finish[2] - progress[2])
    card, mover, moved, best = JOKER_CARD, 0, 0, -1e9
    joker_mover, joker_moved, joker_gain, joker_usual = 0, 0, -1e9, 0.0
    for driver in range(3):
        track, step = tracks[driver], progress[driver]
        reach = track[step, REACH]
        steps = _clear_steps(
            track, step, min(number, _free_steps(space, driver, spino)), spino, threat
        )
        weight = max(0.2, 1 - 0.1 * (most - finish[driver] + step))
        weight += 0.25 * max(0, 7 - (track[step, URGENCY] - spino))
        gain, usual = weight * steps, weight * space.usual_steps[reach]
        if steps and steps == reach:
            gain += 0.8 * weight
        if steps and 0 < track[step, FOOTPRINT] - spino <= threat + 1:
            gain += 4 if threat > 1 else 2
        if cards >> driver & 1:
            if gain - usual > best:
                card, mover, moved, best = driver, driver, steps, gain - usual
        elif gain > joker_gain:
            joker_mover, joker_moved, joker_gain = driver, steps, gain
        joker_usual = max(joker_usual, usual)
    if cards >> JOKER_CARD & 1 and joker_gain - joker_usual - 0.3 > best:
        return JOKER_CARD, joker_mover, joker_moved
    return card, mover, moved


@kernel
def _clear_steps(track: Ints, step: int, steps: int, spino: int, threat: int) -> int:
    """Up to `steps`, but not idly to where the Spinosaurus is about to tread."""
    while steps and 0 < track[step + steps, FOOTPRINT] - spino <= threat:
        if track[step + steps, DEADLINE] != track[step + steps - 1, DEADLINE]:
            break
        steps -= 1
    return steps


@kernel
def table_size(space: Workspace, ahead: int) -> int:
    finish = space.finish
    return int(ahead * (finish[0] + 1) * (finish[1] + 1) * (finish[2] + 1) * CARD_SETS)


@large_kernel
def solve_tracks(space: Workspace, spino: int, cards: int, station: int) -> float:
    """Backward induction, in a table by the Spinosaurus's step, each brother's, and the cards."""
    finish, progress, table = space.finish, space.progress, space.table
    strides = (
        CARD_SETS * (finish[2] + 1) * (finish[1] + 1),
        CARD_SETS * (finish[2] + 1),
        CARD_SETS,
    )
    layer = table_size(space, 1)
    for row in range((station - spino) * layer - CARD_SETS, -1, -CARD_SETS):
        step, place = spino + row // layer, row % layer
        for driver in range(3):
            progress[driver], place = divmod(place, strides[driver])
        if row % layer == layer - CARD_SETS:
            for index in range(row, row + CARD_SETS):
                table[index] = 1
        else:
            room = min(station, _first_strike(space, step)) - step - 1
            free = (
                _free_steps(space, 0, step),
                _free_steps(space, 1, step),
                _free_steps(space, 2, step),
            )
            _fill_row(table, row, layer, room, strides, free, space.sides)
    return float(table[cards])


@kernel
def _fill_row(
    table: Ints,
    row: int,
    layer: int,
    room: int,
    strides: tuple[int, int, int],
    free: tuple[int, int, int],
    sides: Ints,
) -> None:
    # Each set of cards comes after those that staying can turn it into: first all with his card.
    for index in range(CARD_SETS):
        cards = index ^ 1 << SPINO_CARD
        best, total = 0.0, sides[0] * table[row + layer + cards] if room > 0 else 0.0
        for card in range(SPINO_CARD):
            if cards >> card & 1:
                best = max(best, table[row + cards_after(cards, card)])
        for number in range(1, 6):
            for driver in range(3):
                card = card_for(cards, driver)
                if number <= free[driver] and cards >> card & 1:
                    reached = row + number * strides[driver]
                    best = max(best, table[reached + cards_after(cards, card)])
            if cards >> SPINO_CARD and number <= room:
                reached = row + number * layer
                total += sides[number] * max(best, table[reached + cards_after(cards, SPINO_CARD)])
            else:
                total += sides[number] * best
        table[row + cards] = total * A_FACE

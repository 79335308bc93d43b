"""A Rallye board: roads first, then a trail across them, then nests to suit the win rate."""

from itertools import combinations, pairwise
from random import Random
from typing import NamedTuple

from dinotable.core.errors import BadInput, quote
from dinotable.core.game import Json
from dinotable.core.job_steps import Steps
from dinotable.games.rallye.studio.inventing.lettering import STEP_MM
from dinotable.games.rallye.studio.inventing.roads import lay_roads
from dinotable.games.rallye.studio.inventing.sketch import STATION, Sketch
from dinotable.games.rallye.studio.inventing.trail import lay_trail
from dinotable.games.rallye.studio.inventing.tuning import tuned
from dinotable.studio.inventing.names import name_one_of


class Size(NamedTuple):
    side_mm: int
    road_fields: int
    tokens: int
    """Without eggs."""
    footprints: float
    """About as many as give a win rate of one half."""
    stretch: float
    """The trail grows with this power of the odds of winning. Both are fitted to tuned boards."""


SIZES = {
    "short": Size(400, 32, 8, 11.5, 0.15),
    "medium": Size(500, 52, 12, 22, 0.135),
    "long": Size(600, 76, 16, 38, 0.11),
}
PLACES = ("Jungle", "Trail", "Safari", "Forest", "Lagoon", "Grove", "Thicket", "Island", "Wilds")
USUAL_WIN_RATE = 0.7
WIN_RATES = (0.05, 0.98)
SKETCHES = 400
FEWEST_FOOTPRINTS = 8
"""On a shorter trail, too many games are lost in the first ten rolls."""
STATION_MARGIN = 1.5
LEAST_APART, LONGEST_STEP = 0.9, 1.2


def invent(random: Random, length: str, win_rate: float | None) -> Steps[Json]:
    win_rate = USUAL_WIN_RATE if win_rate is None else win_rate
    least, most = WIN_RATES
    if not least <= win_rate <= most:
        raise BadInput("win_rate_out_of_reach", found=quote(win_rate), least=least, most=most)
    size, name = SIZES[length], name_one_of(PLACES, random)
    footprints = round(size.footprints * (win_rate / (1 - win_rate)) ** size.stretch)
    for _ in range(SKETCHES):
        trails = _sketches(size, footprints, random)
        yield
        if trails and (board := (yield from tuned(trails, size.tokens, win_rate, random))):
            return {"name": name} | board
    raise BadInput("no_board_found")


def _sketches(size: Size, footprints: int, random: Random) -> list[Sketch]:
    """One net of roads, with trails of about so many footprints. Empty if it turned out badly."""
    side = size.side_mm / STEP_MM
    centre = complex(side, side) / 2
    outwards = complex(random.uniform(-0.3, 0.3) * side, side / 2 - STATION_MARGIN)
    sketch = Sketch(side, [centre + outwards * random.choice((1, 1, 1, 1j, -1j, -1))])
    lay_roads(sketch, size.road_fields, random)
    if len(sketch.spots) < size.road_fields - 5 or len(sketch.roads) < 3:
        return []
    on_roads, spare = len(sketch.spots), 1 + footprints // 9
    lay_trail(sketch, footprints + spare, random)
    if not sketch.trail or not _is_even(sketch):
        return []
    lengths = range(max(FEWEST_FOOTPRINTS, footprints - spare), footprints + spare + 1)
    return [
        shorter
        for shorter in map(sketch.shortened, lengths)
        if min(shorter.trail[-2:]) >= on_roads  # It sets off in the wild.
        and sum(field < on_roads for field in shorter.trail) >= max(1, len(shorter.trail) // 6)
        and shorter.has_room_for_lair()
    ]


def _is_even(sketch: Sketch) -> bool:
    spots, ways = sketch.spots, (*sketch.roads, sketch.trail)
    steps = (step for way in ways for step in pairwise(way) if STATION not in step)
    return all(abs(spots[one] - spots[other]) <= LONGEST_STEP for one, other in steps) and all(
        abs(one - other) >= LEAST_APART for one, other in combinations(spots, 2)
    )

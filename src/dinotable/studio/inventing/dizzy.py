"""A Dizzy board: one path that winds from a corner to the cave, and its three quarter turns."""

from collections.abc import Iterator
from itertools import islice, pairwise
from random import Random
from typing import NamedTuple

from dinotable.art.geometry import Point, turned
from dinotable.core.errors import BadInput
from dinotable.core.game import Json
from dinotable.games.dizzy import GAME
from dinotable.lab.running import measure
from dinotable.studio.inventing.names import name_one_of
from dinotable.studio.inventing.winding import (
    bend_after,
    distance_to,
    distance_to_edge,
    in_millimetres,
    turns_near,
)


class Size(NamedTuple):
    side: int
    prints: range


SIZES = {
    "short": Size(330, range(9, 12)),
    "medium": Size(410, range(15, 19)),
    "long": Size(480, range(21, 25)),
}
COLOURS = ("red", "blue", "green", "yellow")
QUARTERS = (1, 1j, -1, -1j)
PLACES = ("Valley", "Hollow", "Crater", "Canyon", "Gorge", "Ridge", "Springs", "Peak", "Glen")

# In millimetres.
CAVE_RADIUS = 45
PRINT_RADIUS = 11
START = 38 + 38j
FIRST_STEP = 45
STEP = 25
MARGIN = 21
BETWEEN_PATHS = 40
ROUND_A_CAMP = 52
LAST_PRINT = (CAVE_RADIUS + 15, CAVE_RADIUS + 21)
"""The least and the most from the cave's centre."""

SHARPEST = 42
CANDIDATES = 12
PATIENCE = 400
"""The prints that one search may try before it begins afresh."""
GAMES = 4000
FAIR_WITHIN = 0.03


def invent(random: Random, length: str, win_rate: float | None) -> Json:
    if win_rate is not None:
        raise BadInput("win_rate_without_team")
    side, prints = SIZES[length]
    valley = Valley(side, random.choice(prints), random)
    while True:
        path = max(islice(valley.paths(), CANDIDATES), key=valley.beauty)
        board = {"name": name_one_of(PLACES, random)} | valley.board(path)
        if _is_fair(board, random):
            return board


def _is_fair(board: Json, random: Random) -> bool:
    start = GAME.start(GAME.read_board({"format": 1, "game": GAME.name} | board), {})
    wins = measure(start, ["careful"], random.getrandbits(32), GAMES)["wins"]
    return all(abs(count / GAMES - 1 / len(COLOURS)) <= FAIR_WITHIN for count in wins)


class Valley:
    def __init__(self, side: int, prints: int, random: Random) -> None:
        self.side, self.prints, self.random = side, prints, random
        self.cave = complex(side, side) / 2
        self.camps = self.copies(START)
        self._patience = 0

    def copies(self, at: Point) -> list[Point]:
        return [self.cave + (at - self.cave) * quarter for quarter in QUARTERS]

    def paths(self) -> Iterator[list[Point]]:
        while True:
            self._patience = PATIENCE
            heading = turned(self.random.uniform(-10, 100))
            if path := self._completed([START + FIRST_STEP * heading], heading, 0):
                yield path

    def beauty(self, path: list[Point]) -> float:
        """Paths should fill the valley, and their bends should flow into each other."""
        taken = [*self.camps, self.cave, *(copy for at in path for copy in self.copies(at))]
        ticks = range(MARGIN, self.side // 2, STEP)
        probes = [complex(x, y) for x in ticks for y in ticks]
        emptiness = sum(distance_to(at, taken) ** 2 for at in probes) / len(probes) / STEP**2
        steps = [after - before for before, after in pairwise(path)]
        bends = [(after / before).imag for before, after in pairwise(steps)]
        jerks = sum((after - before) ** 2 for before, after in pairwise(bends)) / len(bends)
        return -emptiness - 5 * jerks

    def board(self, path: list[Point]) -> Json:
        # Rounded before it is turned, so that all four are exactly alike.
        copies = [self.copies(complex(*in_millimetres(at))) for at in (START, *path)]
        ways = [list(map(in_millimetres, way)) for way in zip(*copies, strict=True)]
        return {
            "size": [self.side, self.side],
            "cave": {"at": in_millimetres(self.cave), "radius": CAVE_RADIUS},
            "print_radius": PRINT_RADIUS,
            "paths": [
                {"colour": colour, "start": start, "prints": prints}
                for colour, (start, *prints) in zip(COLOURS, ways, strict=True)
            ],
        }

    def _completed(self, path: list[Point], heading: Point, bend: float) -> list[Point] | None:
        """Depth first: where a path is stuck, it backs up and bends another way."""
        self._patience -= 1
        if self._patience < 0 or not self._has_room(path):
            return None
        if len(path) == self.prints:
            inwards = self.cave - path[-1]
            return path if (inwards / heading).real > 0.7 * abs(inwards) else None
        for turn in turns_near(bend_after(bend, SHARPEST, self.random), SHARPEST):
            onward = heading * turned(turn)
            if whole := self._completed([*path, path[-1] + STEP * onward], onward, turn):
                return whole
        return None

    def _has_room(self, path: list[Point]) -> bool:
        """For its last print, which must also leave the cave within reach of those to come."""
        at, to_come = path[-1], self.prints - len(path)
        nearest = LAST_PRINT[0] + 12 * min(to_come, 1)
        return (
            nearest <= abs(at - self.cave) <= LAST_PRINT[1] + 0.9 * STEP * to_come
            and distance_to_edge(at, self.side) >= MARGIN
            and (len(path) == 1 or distance_to(at, self.camps) >= ROUND_A_CAMP)
            and distance_to(at, path[:-2]) >= BETWEEN_PATHS
            and all(distance_to(copy, path) >= BETWEEN_PATHS for copy in self.copies(at)[1:])
        )

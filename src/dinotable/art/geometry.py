"""Points and smooth curves. A point is a complex number, x + yj, so it adds, scales and turns."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple, Self

Point = complex

UP = -1j
DOWN = 1j


def pair(point: Point) -> list[float]:
    return [round(point.real, 2), round(point.imag, 2)]


def turned(degrees: float) -> Point:
    """Multiplying by this turns a point clockwise."""
    return cmath.rect(1, math.radians(degrees))


def heading(direction: Point) -> float:
    """Degrees clockwise from the right, as SVG counts them."""
    return math.degrees(math.atan2(direction.imag, direction.real))


def towards(origin: Point, goal: Point) -> Point:
    """A step of length 1. Boards may put two things on one spot, and then any direction will do."""
    return turned(heading(goal - origin))


def ring(centre: Point, radius: float, count: int, first: Point = UP) -> list[Point]:
    return [centre + radius * first * turned(360 * step / count) for step in range(count)]


def clamp(value: float, least: float, most: float) -> float:
    return max(least, min(value, most))


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: Point
    leaving: Point
    arriving: Point
    end: Point

    @classmethod
    def between(cls, before: Point, start: Point, end: Point, after: Point) -> Self:
        """From `start` to `end`, bent so that it flows on from `before` and into `after`."""
        handle = abs(end - start) / 3
        leaving = start + handle * towards(before, end)
        return cls(start, leaving, end - handle * towards(start, after), end)

    @property
    def span(self) -> float:
        return abs(self.end - self.start)

    def at(self, share: float) -> Point:
        rest = 1 - share
        pull = 3 * share * rest * (rest * self.leaving + share * self.arriving)
        return rest**3 * self.start + pull + share**3 * self.end

    def direction_at(self, share: float) -> Point:
        return towards(self.at(share - 0.01), self.at(share + 0.01))


def curves_through(points: Sequence[Point]) -> list[Curve]:
    padded = [points[0], *points, points[-1]]
    return [Curve.between(*padded[index : index + 4]) for index in range(len(points) - 1)]


def loop_through(points: Sequence[Point]) -> list[Curve]:
    return curves_through([points[-1], *points, *points[:2]])[1:-1]

"""What the toy is let loose on."""

from typing import NamedTuple

Point = tuple[float, float]


class Floor(NamedTuple):
    size: tuple[float, float]
    centre: Point
    """Where the toy is set down."""
    spot_radius: float
    """A disc that no longer touches its spot counts as fallen."""

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self.size[0] and 0 <= y <= self.size[1]


class Pile(NamedTuple):
    at: Point
    height: int

"""Where things are on a Dizzy board, for the drawing and for the pieces alike."""

from dataclasses import dataclass
from functools import cached_property

from dinotable.art.geometry import Curve, Point, clamp, curves_through, pair, ring, towards, turned
from dinotable.games.dizzy.contract import DizzyLayout
from dinotable.games.dizzy.rules.board import Board, Path

MOVERS = 5
MOVER_WIDTH = 2.2
"""In print radii."""
FOOT_RISE, LEVEL_RISE = 0.18, 0.62
"""How far a mover is drawn above its print, and above the mover under it, in mover widths."""
SIZE_ON_PRINT, SIZE_IN_CAVE = 1.18, 0.75
"""Compared with a mover in START."""
HOME_SPOTS = ((0.76, 0), (0.76, -30), (0.76, 30), (0.44, -25), (0.44, 25))
"""In cave radii from its centre, and degrees from where the path arrives."""


@dataclass(frozen=True)
class Track:
    """One colour's way from its camp to the cave."""

    board: Board
    path: Path

    @property
    def start(self) -> Point:
        return complex(*self.path.start)

    @property
    def cave(self) -> Point:
        return complex(*self.board.cave.at)

    @cached_property
    def prints(self) -> list[Point]:
        return [complex(*at) for at in self.path.prints]

    @property
    def side(self) -> Point:
        """From the cave's centre to where this track arrives."""
        return towards(self.cave, self.prints[-1])

    @cached_property
    def curves(self) -> list[Curve]:
        mouth = self.cave + self.side * self.board.cave.radius
        return curves_through([self.start, *self.prints, mouth])

    @cached_property
    def camp_radius(self) -> float:
        """Smaller on a board that leaves no room between START and the prints."""
        radius = self.board.print_radius
        nearest = min(abs(at - self.start) for at in self.prints)
        return clamp(nearest - 1.2 * radius, 1.4 * radius, 2.75 * radius)

    @property
    def camp(self) -> list[Point]:
        return ring(self.start, 0.6 * self.camp_radius, MOVERS)

    @property
    def home(self) -> list[Point]:
        rim = self.side * self.board.cave.radius
        return [self.cave + rim * share * turned(degrees) for share, degrees in HOME_SPOTS]


def tracks_of(board: Board) -> list[Track]:
    return [Track(board, path) for path in board.paths]


def layout(board: Board) -> DizzyLayout:
    """What the page needs to place movers on the drawing. Points are in millimetres."""
    return {
        "size": list(board.size),
        "piece": round(MOVER_WIDTH * board.print_radius, 2),
        "rise": {"foot": FOOT_RISE, "level": LEVEL_RISE},
        "scale": {"print": SIZE_ON_PRINT, "cave": SIZE_IN_CAVE},
        "cave": {"at": list(board.cave.at), "radius": board.cave.radius},
        "paths": {
            track.path.colour: {
                "start": list(track.path.start),
                "camp": [pair(spot) for spot in track.camp],
                "prints": [list(at) for at in track.path.prints],
                "home": [pair(spot) for spot in track.home],
            }
            for track in tracks_of(board)
        },
    }

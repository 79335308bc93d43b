"""What can be wrong or odd about a Dizzy board."""

from collections.abc import Iterator
from math import dist

from pydantic import Field

from dinotable.core.errors import Reason
from dinotable.core.game import Json
from dinotable.core.models import Point
from dinotable.games.dizzy.rules.board import MOST_PRINTS, Board, Path
from dinotable.studio.checking import Finding, off_the_board, overlaps

FEWEST_PATHS = 2
TOUCHING = 1.9
"""In print radii. A little under two, as prints that merely touch are fine."""


class DraftPath(Path):
    prints: tuple[Point, ...] = Field(max_length=MOST_PRINTS)


class Draft(Board):
    paths: tuple[DraftPath, ...] = Field(max_length=4)


def blank(size: Point) -> Json:
    cave = {"at": [side / 2 for side in size], "radius": 45}
    return {"cave": cave, "print_radius": 11, "paths": []}


def inspect(board: Draft) -> Iterator[Finding]:
    yield from (Finding("fault", reason, "paths") for reason in board.faults())
    if len(board.paths) < FEWEST_PATHS:
        yield Finding("fault", Reason("too_few_paths"), "paths")
    starts, prints, names = {}, {}, {}
    for index, path in enumerate(board.paths):
        where = f"paths[{index}]"
        starts[f"{where}.start"] = path.start
        if not path.prints:
            reason = Reason("path_without_prints", {"colour": path.colour})
            yield Finding("fault", reason, where, path.start)
        for number, at in enumerate(path.prints):
            place = f"{where}.prints[{number}]"
            prints[place] = at
            names[place] = Reason("a_print", {"colour": path.colour, "number": number + 1})

    yield from off_the_board({"cave": board.cave.at} | starts | prints, board.size)
    for place, at in prints.items():
        if dist(at, board.cave.at) < board.cave.radius:
            yield Finding("warning", Reason("print_in_cave", {"print": names[place]}), place, at)
    for place, other in overlaps(prints, TOUCHING * board.print_radius):
        reason = Reason("prints_overlap", {"print": names[place], "other": names[other]})
        yield Finding("warning", reason, place, prints[place])
    lengths = sorted(len(path.prints) for path in board.paths if path.prints)
    if len(set(lengths)) > 1:
        reason = Reason("unequal_paths", {"shortest": lengths[0], "longest": lengths[-1]})
        yield Finding("warning", reason, "paths")

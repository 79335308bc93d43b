"""Shows any game's position: as one picture, or in letters for a terminal.

Each game describes its pieces for both in its `art/pieces.py`.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise, product
from typing import Any, NamedTuple, Protocol

from dinotable.art import gallery
from dinotable.art.boards import draw_board
from dinotable.art.geometry import Point
from dinotable.art.palette import CREAM
from dinotable.art.svg import element
from dinotable.core.game import Position
from dinotable.core.models import BoardModel
from dinotable.core.parts import Part


class Figure(NamedTuple):
    sprite: str
    at: Point
    width: float


class Label(NamedTuple):
    text: str
    at: Point
    style: str = ""
    """In Rich's words. The text must be clear without it."""
    is_empty: bool = False
    """Whether it only names a place on which nothing stands."""


class Way(NamedTuple):
    points: list[Point]
    letter: str
    style: str = ""


class Lettering(NamedTuple):
    labels: list[Label]
    """Where they crowd each other, the first ones get the room."""
    ways: list[Way]
    notes: Sequence[tuple[str, str]]
    """Lines with their styles, which tell the whole position however crowded the map is."""


STRIP = 0.1
"""The strip's height, as a share of the board's width."""
PIXELS = 560
"""The length of the board's longer side in the picture."""


class Pieces(Protocol):
    """What a game says about the pieces of a position, so that it can be drawn."""

    def figures(self, position: Any) -> Iterator[Figure]:
        """The sprites on the board, from the back to the front."""

    def gear(self, position: Any) -> list[str]:
        """The names of the sprites that lie beside the board."""

    def lettering(self, position: Any) -> Lettering:
        """The same position as labels and lines, for the terminal."""


PIECES = Part[Pieces]("art.pieces")


def draw_position(position: Position) -> str:
    """A self-contained SVG document: the board, its pieces, and a strip with what lies beside."""
    pieces, (width, height) = PIECES.of(position.board.game), position.board.size
    beside = [*pieces.gear(position), *(f"die-{number}" for number in position.numbers)]
    strip, step = STRIP * width, min(STRIP * width, width / max(1, len(beside)))
    figures = [
        *pieces.figures(position),
        *(
            Figure(sprite, complex((index + 0.5) * step, height + strip / 2), 0.9 * step)
            for index, sprite in enumerate(beside)
        ),
    ]
    scale = PIXELS / max(width, height)
    return element(
        "svg",
        element("svg", _landscape(position.board), width=width, height=height),
        element("rect", y=height, width=width, height=strip, fill=CREAM),
        *map(gallery.symbol, dict.fromkeys(figure.sprite for figure in figures)),
        *map(_place, figures),
        xmlns=gallery.NAMESPACE,
        viewBox=f"0 0 {width:g} {height + strip:g}",
        width=max(1, round(scale * width)),
        height=max(1, round(scale * (height + strip))),
    )


@lru_cache(maxsize=4)
def _landscape(board: BoardModel) -> str:
    # The board's drawing and the sprites use some of the same ids.
    return draw_board(board).replace(' id="', ' id="land-').replace('href="#', 'href="#land-')


def _place(figure: Figure) -> str:
    sprite, at, width = figure
    x, y = at.real - width / 2, at.imag - width / 2
    return element("use", href=f"#{sprite}", x=x, y=y, width=width, height=width)


COLUMNS, MOST_ROWS = 78, 31
MARGIN = 4
LETTER_HEIGHT = 2.4
"""In letter widths."""
NUDGES = sorted(
    product(range(-3, 4), range(-8, 9)), key=lambda by: abs(complex(by[0] * LETTER_HEIGHT, by[1]))
)
"""Rows and columns by which a label may give way to another, the nearest first."""

Line = list[tuple[str, str]]
"""Pieces of text, each with its style."""


def position_in_letters(position: Position) -> str:
    lines = (*map_lines(position), [], *note_lines(position))
    return "\n".join("".join(text for text, _ in line) for line in lines)


def map_lines(
    position: Position, columns: int = COLUMNS, rows: int = MOST_ROWS, empty_places: bool = True
) -> list[Line]:
    labels, ways, _ = PIECES.of(position.board.game).lettering(position)
    chart = _Chart([label.at for label in labels], columns, rows)
    for way in ways:
        chart.draw(way)
    for label in labels:
        if empty_places or not label.is_empty:
            chart.write(label)
    return chart.lines()


def note_lines(position: Position) -> list[Line]:
    return [[note] for note in PIECES.of(position.board.game).lettering(position).notes]


class _Chart:
    def __init__(self, points: list[Point], columns: int, rows: int) -> None:
        xs, ys = [point.real for point in points], [point.imag for point in points]
        self._corner, self._columns, self._rows = complex(min(xs), min(ys)), columns, rows
        self._across = max(1, columns - 2 * MARGIN) / max(max(xs) - min(xs), 1e-6)
        self._down = min(self._across / LETTER_HEIGHT, (rows - 1) / max(max(ys) - min(ys), 1e-6))
        self._cells: dict[tuple[int, int], tuple[str, str]] = {}
        self._written: set[tuple[int, int]] = set()

    def draw(self, way: Way) -> None:
        for start, end in pairwise(way.points):
            (row, column), (last_row, last_column) = self._cell(start), self._cell(end)
            steps = max(1, abs(last_row - row), abs(last_column - column))
            for step in range(steps + 1):
                cell = self._cell(start + (end - start) * step / steps)
                self._cells[cell] = way.letter, way.style

    def write(self, label: Label) -> None:
        """As near its place as there is room, or not at all."""
        text = label.text[: self._columns]
        row, middle = self._cell(label.at)
        for down, right in NUDGES:
            first = max(0, min(self._columns - len(text), middle + right - len(text) // 2))
            padded = [(row + down, column) for column in range(first - 1, first + len(text) + 1)]
            if 0 <= row + down < self._rows and self._written.isdisjoint(padded):
                for cell, letter in zip(padded[1:], text, strict=False):
                    self._cells[cell] = letter, label.style
                    self._written.add(cell)
                return

    def lines(self) -> list[Line]:
        rows = [row for row, _ in self._cells]
        lines = []
        for row in range(min(rows), max(rows) + 1):
            cells = [self._cells.get((row, column), (" ", "")) for column in range(self._columns)]
            while cells and cells[-1][0] == " ":
                cells.pop()
            runs = groupby(cells, key=lambda cell: cell[1])
            lines.append([("".join(letter for letter, _ in run), style) for style, run in runs])
        return lines

    def _cell(self, at: Point) -> tuple[int, int]:
        offset = at - self._corner
        return round(offset.imag * self._down), MARGIN + round(offset.real * self._across)

"""The pieces that a game prints besides its board, some of them to fold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dinotable.art.geometry import Point, clamp
from dinotable.art.palette import CREAM, tint
from dinotable.core.dice import NUMBERS
from dinotable.studio.printing.pen import CUT, FOLD, GLUE, Figure, Pen, box
from dinotable.texts import say

WIDTH = 186
"""Of the text and the pieces, on any paper."""
SMALLEST_PIECE, LARGEST_PIECE = 12, 32
"""In millimetres: what scissors can manage, and what a sheet can hold."""

DIE = 20
TAB = 6
CROSS = (1 + 0j, 0 + 1j, 1 + 1j, 3 + 1j, 2 + 1j, 1 + 2j)
"""The squares of a die's net. The first lies opposite the last, and so on inwards."""
RIM = (1, 2, 2 + 1j, 3 + 1j, 4 + 1j, 4 + 2j, 3 + 2j, 2 + 2j, 2 + 3j, 1 + 3j, 1 + 2j, 2j, 1j, 1 + 1j)
TABBED = {0, 1, 4, 7, 8, 9, 13}
"""Edges of the rim, by their first corner: one of each two that meet."""
CREASES = ((1 + 1j, 2 + 1j), (1 + 2j, 2 + 2j), *((x + 1j, x + 2j) for x in (1, 2, 3)))


@dataclass(frozen=True)
class Words:
    """The texts `printing.<name>` in one language."""

    language: str

    def __call__(self, name: str, /, **values: object) -> str:
        return say(f"printing.{name}", values, self.language)

    def about_die(self, faces: str) -> str:
        is_ordinary = faces.startswith(NUMBERS) and faces[-1] not in NUMBERS
        return self("die.how") + f" {self('die.ordinary')}" * is_ordinary

    def name(self, thing: str) -> str:
        return say(f"name.{thing}", language=self.language)


class Batch(NamedTuple):
    """Pieces of one kind, and how to make them."""

    heading: str
    advice: str
    pieces: Sequence[Figure]
    abreast: int = 4
    """The most in one row."""


class Kit(NamedTuple):
    field: float
    """How wide a field of the board is."""
    needs: str
    """What the family has to find at home."""
    batches: Sequence[Batch]
    reworded: Mapping[str, str]
    """By their keys in the rulebook, the rules that read differently for this board on paper."""


def piece_size(field: float) -> float:
    return clamp(field, SMALLEST_PIECE, LARGEST_PIECE)


def die(six: str, dinosaur: str) -> Figure:
    """`dinosaur` is the sprite for a face that is no number."""
    faces = [f"die-{face}" if face.isdecimal() else dinosaur for face in six]

    def paint(pen: Pen) -> None:
        rim = [DIE * corner for corner in RIM]
        outline: list[Point] = []
        creases = [(DIE * start, DIE * end) for start, end in CREASES]
        for index, (start, end) in enumerate(zip(rim, [*rim[1:], rim[0]], strict=True)):
            outline.append(start)
            if index in TABBED:
                along = (end - start) / DIE * TAB
                outline += [start + along * (0.7 - 1j), end - along * (0.7 + 1j)]
                creases.append((start, end))
        with pen.at(TAB * 1j):
            pen.polygon(outline, GLUE)
            pen.polygon(rim, CREAM)
            for square, face in zip(CROSS, faces, strict=True):
                pen.sprite(face, DIE * (square + 0.5 + 0.5j), 0.94 * DIE)
            for start, end in creases:
                pen.line(start, end, FOLD)
            pen.polygon(outline, line=CUT)

    return Figure(4 * DIE + TAB, 3 * DIE + 2 * TAB, paint)


def standing(sprite: str, name: str, colour: str, field: float) -> Figure:
    """A tent with the picture on both sides, whose floor fits into a field."""
    width, floor, wall = 0.84 * field, 0.52 * field, 1.15 * field
    height = 2 * (floor + wall)

    def paint(pen: Pen) -> None:
        pen.polygon(box(0, width, floor), GLUE)
        pen.polygon(box((height - floor) * 1j, width, floor), colour)
        for turn in (0, 180):
            with pen.at(complex(width, height) / 2, turn=turn):
                pen.polygon(box(-width / 2, width, wall), tint(colour, 0.7))
                pen.sprite(sprite, 0.42j * wall, 0.94 * width)
                pen.text(name, 0.88j * wall, 0.15 * field, room=0.9 * width)
        for y in (floor, floor + wall, height - floor):
            pen.line(y * 1j, width + y * 1j, FOLD)
        pen.polygon(box(0, width, height), line=CUT)

    return Figure(width, height, paint)


def back_to_back(
    fronts: Sequence[Callable[[Pen], None]],
    back: Callable[[Pen], None],
    width: float,
    height: float,
) -> Figure:
    """A strip to fold lengthwise, so that no printer has to match two sides of a sheet.

    Each front, and the back, is painted round the origin in a cell of this size.
    """
    length = len(fronts) * width

    def paint(pen: Pen) -> None:
        for index, front in enumerate(fronts):
            middle = (index + 0.5) * width
            with pen.at(complex(middle, height / 2), turn=180):
                back(pen)
            with pen.at(complex(middle, 1.5 * height)):
                front(pen)
        pen.line(height * 1j, length + height * 1j, FOLD)
        pen.polygon(box(0, length, 2 * height), line=CUT)

    return Figure(length, 2 * height, paint)

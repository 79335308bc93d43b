"""One sheet of the board: its tile, the flaps that its neighbours are glued on, and the marks."""

from functools import partial

from dinotable.art.geometry import Point, ring
from dinotable.art.palette import INK
from dinotable.studio.printing.kit import Words
from dinotable.studio.printing.pen import CUT, GLUE, WHITE, Figure, Line, Pen, box
from dinotable.studio.printing.tiling import FLAP, LABEL_HEIGHT, Tile, Tiling

OVERLAP = 2
"""The picture runs on into a flap, so that a crooked cut leaves no white gap."""
DIAMOND = 1.8
SEAM = Line(0.2)


def sheet(tiling: Tiling, tile: Tile, title: str, words: Words) -> Figure:
    return Figure(*tiling.page, partial(_paint, tiling, tile, title, words))


def _paint(tiling: Tiling, tile: Tile, title: str, words: Words, pen: Pen) -> None:
    right, below = tile.column + 1 < tiling.columns, tile.row + 1 < tiling.rows
    width, height = tile.width + FLAP * right, tile.height + FLAP * below
    corner = (complex(*tiling.page) - complex(width, height - LABEL_HEIGHT)) / 2
    label = words("sheet", label=tiling.label(tile.column, tile.row), title=title)
    pen.text(label, complex(tiling.page[0] / 2, corner.imag - 3), 3.6, room=160)

    with pen.at(corner):
        pen.polygon(box(0, width, height), GLUE)
        origin = complex(tile.left, tile.top)
        with pen.at(-origin):
            pen.board(box(origin, tile.width + OVERLAP * right, tile.height + OVERLAP * below))
        if right:
            glue = words("glue_sheet", label=tiling.label(tile.column + 1, tile.row))
            with pen.at(complex(tile.width, tile.height), turn=-90):
                _flap(pen, tile.height, glue)
        if below:
            glue = words("glue_sheet", label=tiling.label(tile.column, tile.row + 1))
            with pen.at(tile.height * 1j):
                _flap(pen, tile.width, glue)
        if tile.column:
            _diamonds(pen, 0, tile.height * 1j)
        if tile.row:
            _diamonds(pen, 0, tile.width)
        # Just outside the picture, so that the line goes with the waste.
        pen.polygon(box(-CUT.width * (0.5 + 0.5j), width + CUT.width, height + CUT.width), line=CUT)


def _flap(pen: Pen, length: float, words: str) -> None:
    """Along the x axis and below it."""
    pen.text(words, complex(length / 2, (FLAP + OVERLAP) / 2), 3.6, room=0.9 * length)
    _diamonds(pen, 0, length)


def _diamonds(pen: Pen, start: Point, end: Point) -> None:
    """Joining marks. Both sheets of a seam have them, and each shows one half when glued."""
    for share in (0.12, 0.88):
        centre = start + (end - start) * share
        pen.polygon(ring(centre, DIAMOND, 4), WHITE, SEAM)
        pen.polygon(ring(centre, DIAMOND / 2.5, 4), INK)

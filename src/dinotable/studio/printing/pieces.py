"""The pages of pieces to cut out."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether

from dinotable.studio.printing.kit import WIDTH, Batch, Kit
from dinotable.studio.printing.lettering import HEADING, paragraph
from dinotable.studio.printing.pen import Figure, Pen, Placed

GAP = 3


def pieces(kit: Kit) -> Iterator[Flowable]:
    for batch in kit.batches:
        first, *others = (Placed(_side_by_side(row)) for row in _rows(batch))
        yield KeepTogether([paragraph(batch.heading, HEADING), paragraph(batch.advice), first])
        for row in others:
            row.spaceBefore = GAP * mm
            yield row


def _rows(batch: Batch) -> Iterator[list[Figure]]:
    row: list[Figure] = []
    for piece in batch.pieces:
        if row and (len(row) == batch.abreast or _width([*row, piece]) > WIDTH):
            yield row
            row = []
        row.append(piece)
    yield row


def _width(row: Sequence[Figure]) -> float:
    return sum(piece.width + GAP for piece in row) - GAP


def _side_by_side(row: Sequence[Figure]) -> Figure:
    return Figure(_width(row), max(piece.height for piece in row), partial(_paint_row, row))


def _paint_row(row: Sequence[Figure], pen: Pen) -> None:
    left = 0.0
    for piece in row:
        with pen.at(left):
            piece.paint(pen)
        left += piece.width + GAP

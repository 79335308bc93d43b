"""The one look-up from a board to the folder that knows how to draw it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from dinotable.art import dizzy, rallye
from dinotable.art.canvas import Canvas
from dinotable.art.photo import Ring, paint_photo
from dinotable.core.game import Json
from dinotable.core.shapes import BoardShape


class Artist(NamedTuple):
    paint: Callable[[Any, Canvas], None]
    layout: Callable[[Any], Json]
    rings: Callable[[Any], Iterable[Ring]]


ARTISTS = {
    "dizzy": Artist(dizzy.paint, dizzy.layout, dizzy.rings),
    "rallye": Artist(rallye.paint, rallye.layout, rallye.rings),
}


def draw_board(board: BoardShape, bleed: float = 0, photo: bytes | None = None) -> str:
    """The empty board as SVG in millimetres, with `bleed` more landscape on every side."""
    canvas = Canvas(*board.size, bleed)
    artist = ARTISTS[board.game]
    if photo:
        paint_photo(canvas, photo, artist.rings(board), line=layout(board)["piece"] / 20)
    else:
        artist.paint(board, canvas)
    return canvas.to_svg()


def layout(board: BoardShape) -> Json:
    """Where the pieces stand on that drawing, and how wide they are, in millimetres."""
    return ARTISTS[board.game].layout(board)

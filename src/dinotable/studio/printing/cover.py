"""The first page: how to print, a ruler to check it by, and how the sheets go together."""

from collections.abc import Iterator
from functools import partial

from reportlab.platypus import Flowable

from dinotable.art.palette import CREAM, INK
from dinotable.studio.printing.kit import SMALLEST_PIECE, WIDTH, Kit, Words
from dinotable.studio.printing.lettering import BODY, HEADING, LONG_TITLE, TITLE, paragraph
from dinotable.studio.printing.pen import (
    CUT,
    FOLD,
    GLUE,
    WHITE,
    Figure,
    Line,
    Pen,
    Placed,
    beside,
    box,
)
from dinotable.studio.printing.tiling import Tiling

RULER = 100
SHORT_TITLE = 36
PICTURE_WIDTH, PICTURE_HEIGHT = 56, 42
MAP_HEIGHT = 90


def cover(game: str, title: str, tiling: Tiling, kit: Kit, words: Words) -> list[Flowable]:
    """Without a `title`, it has a line to write one on."""
    return [_masthead(game, title, words), *_steps(tiling, kit, words)]


def _masthead(game: str, title: str, words: Words) -> Flowable:
    texts: list[Flowable] = [paragraph(words("title", game=game), HEADING)]
    if title:
        texts.append(paragraph(title, TITLE if len(title) <= SHORT_TITLE else LONG_TITLE))
    else:
        line = Figure(110, 13, lambda pen: pen.line(12j, 110 + 12j, CUT))
        texts += [Placed(line), paragraph(words("name"))]
    return beside(f"cover-{game}", PICTURE_WIDTH, PICTURE_HEIGHT, texts)


def _steps(tiling: Tiling, kit: Kit, words: Words) -> Iterator[Flowable]:
    yield paragraph(words("print"), HEADING)
    yield paragraph(words("print.how"))
    yield Placed(Figure(WIDTH, 11, _ruler))
    yield paragraph(words("join"), HEADING)
    width, height = (round(side) for side in tiling.size)
    size = words("size", width=width, height=height)
    yield paragraph(f"{size} {words('join.how' if tiling.sheets > 1 else 'join.one')}")
    yield Placed(_map(tiling))
    yield paragraph(words("make"), HEADING)
    yield paragraph(kit.needs)
    if kit.field < SMALLEST_PIECE:
        yield paragraph(words("small_fields", least=SMALLEST_PIECE), BODY)
    yield Placed(Figure(WIDTH, 7, partial(_legend, words)))


def _ruler(pen: Pen) -> None:
    pen.polygon(box(0, RULER, 10), CREAM, CUT)
    for mark in range(1, RULER):
        length = 4.5 if mark % 10 == 0 else 3.2 if mark % 5 == 0 else 2
        pen.line(mark, complex(mark, length), Line(0.15))
        if mark % 10 == 0:
            pen.text(str(mark), complex(mark, 7), 3, room=8)
    pen.text(f"{RULER} mm", complex(RULER + 11, 5), 4.5, room=20)


def _map(tiling: Tiling) -> Figure:
    width, height = tiling.size
    scale = min(WIDTH / width, MAP_HEIGHT / height, 1)

    def paint(pen: Pen) -> None:
        with pen.at((WIDTH - width * scale) / 2):
            with pen.at(0, scale=scale):
                pen.board(box(0, width, height))
            for tile in tiling.tiles():
                corner = scale * complex(tile.left, tile.top)
                across, down = scale * tile.width, scale * tile.height
                pen.polygon(box(corner, across, down), line=Line(0.6, colour=WHITE))
                centre, size = corner + complex(across, down) / 2, min(9, across, max(down, 3))
                pen.disc(centre, size, WHITE, CUT)
                pen.text(tiling.label(tile.column, tile.row), centre, size / 2.2, 0.8 * size, INK)

    return Figure(WIDTH, height * scale, paint)


def _legend(words: Words, pen: Pen) -> None:
    pen.line(4j, 14 + 4j, CUT)
    pen.line(50 + 4j, 64 + 4j, FOLD)
    pen.polygon(box(100 + 1.5j, 14, 5), GLUE)
    for left, name in ((0, "cut"), (50, "fold"), (100, "glue")):
        pen.text(words(name), complex(left + 26, 4), 3.7, room=21)

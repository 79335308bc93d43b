"""Draws a heat map: a disc on each place of a board, larger and darker where more has happened."""

from collections.abc import Sequence
from html import escape
from math import sqrt
from typing import NamedTuple

from dinotable.art import palette
from dinotable.art.boards import draw_board, layout
from dinotable.art.svg import circle, element
from dinotable.core.models import BoardModel

COOL, HOT = "#ffd45e", "#a3103c"


class Spot(NamedTuple):
    at: complex
    heat: int
    label: str = ""


def draw_heat(board: BoardModel, spots: Sequence[Spot], photo: bytes | None = None) -> str:
    width, height = board.size
    largest = 0.55 * layout(board)["piece"]
    most = max((spot.heat for spot in spots), default=1)
    layers = [element("rect", width=width, height=height, fill=palette.CREAM, opacity=0.5)]
    for at, heat, label in sorted(spots, key=lambda spot: spot.heat):
        radius = largest * max(0.25, sqrt(heat / most))
        colour = palette.mix(COOL, HOT, heat / most)
        layers.append(circle(at, radius, colour, stroke=palette.INK, stroke_width=largest / 16))
        if label:
            size = min(largest, 1.5 * radius)
            ink = "#fff" if heat > 0.4 * most else palette.INK
            place = {"x": at.real, "y": at.imag + 0.35 * size, "font_size": size}
            layers.append(element("text", escape(label), fill=ink, text_anchor="middle", **place))
    return draw_board(board, photo=photo).removesuffix("</svg>") + "".join(layers) + "</svg>"

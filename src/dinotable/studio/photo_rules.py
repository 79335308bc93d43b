"""The sizes, limits and geometry of photos, whether Pillow or a browser works on their pixels."""

from collections.abc import Sequence
from typing import NamedTuple

from dinotable.core.errors import BadInput
from dinotable.core.models import Point
from dinotable.core.reading import MEGABYTE
from dinotable.studio.photo_formats import is_bare_jpeg, read_header

MOST_MEGAPIXELS = 52
MOST_JPEG_MEGAPIXELS = 210
"""Only a plain JPEG can be shrunk while it is being unpacked."""
MARKING_PIXELS = 2600
BACKGROUND_PIXELS = 2000
THUMBNAIL_PIXELS = 480
"""These three are the longer side."""
QUALITY = 85
SMALLEST_SHARE = 0.005
LARGEST_KEPT = 8 * MEGABYTE
"""With larger photos, a board's file could outgrow its limit."""


class Straightening(NamedTuple):
    """The size of a background in pixels, and where in the photo each of them comes from.

    The point (x, y) of the background lies at these shares of the photo's width and height:
    `across` · (x, y, 1) and `down` · (x, y, 1), each divided by `depth` · (x, y) + 1.
    """

    size: tuple[int, int]
    across: tuple[float, float, float]
    down: tuple[float, float, float]
    depth: tuple[float, float]


def straightening(corners: Sequence[Point], size: Point) -> Straightening:
    """`corners` are shares of the photo's width and height, clockwise from the board's top left."""
    points = [complex(*corner) for corner in corners]
    sides = [points[(index + 1) % 4] - points[index] for index in range(4)]
    if min(_cross(sides[index - 1], sides[index]) for index in range(4)) < SMALLEST_SHARE:
        raise BadInput("corners_crossed")
    width, height = (max(1, round(BACKGROUND_PIXELS * side / max(size))) for side in size)

    # The projection of a square onto four points, as in Heckbert's thesis on texture mapping.
    top_left, top_right, _, bottom_left = points
    top, right, bottom, left = sides
    skew, area = top + bottom, _cross(right, bottom)
    depth_x, depth_y = _cross(skew, bottom) / area, _cross(skew, right) / area
    step_x = (top + depth_x * top_right) / width
    step_y = (depth_y * bottom_left - left) / height
    return Straightening(
        (width, height),
        (step_x.real, step_y.real, top_left.real),
        (step_x.imag, step_y.imag, top_left.imag),
        (depth_x / width, depth_y / height),
    )


def check_pixels(width: int, height: int, is_plain_jpeg: bool) -> None:
    limit = MOST_JPEG_MEGAPIXELS if is_plain_jpeg else MOST_MEGAPIXELS
    if width * height > limit * 1_000_000:
        raise BadInput("photo_too_large", limit=limit)


def is_our_background(content: bytes) -> bool:
    return is_our_jpeg(content, BACKGROUND_PIXELS)


def is_our_jpeg(content: bytes, longer_side: int) -> bool:
    """Whether it is as we would write it. Such a one is kept as it is, so it never degrades."""
    if len(content) > LARGEST_KEPT or not is_bare_jpeg(content):
        return False
    header = read_header(content)
    return max(header.width, header.height) <= longer_side


def _cross(one: complex, other: complex) -> float:
    return (one.conjugate() * other).imag

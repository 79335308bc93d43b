"""Photos of real boards: read as phones save them, straightened, and stripped of all but pixels."""

import warnings
from collections.abc import Sequence
from io import BytesIO

import numpy as np
from pi_heif import register_heif_opener
from PIL import Image, ImageOps

from dinotable.core.errors import BadInput
from dinotable.core.shapes import Point

FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "AVIF")
MOST_MEGAPIXELS = 52
MOST_JPEG_MEGAPIXELS = 210
"""Only a plain JPEG can be shrunk while it is being unpacked."""
MARKING_PIXELS = 2600
BACKGROUND_PIXELS = 2000
THUMBNAIL_PIXELS = 480
"""These three are the longer side."""
QUALITY = 85
SMALLEST_SHARE = 0.005

register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # Our own limits are checked before anything is unpacked.


def upright(content: bytes) -> bytes:
    """A JPEG to mark the corners on."""
    return _jpeg(_open(content, MARKING_PIXELS))


def thumbnail(content: bytes) -> bytes:
    return _jpeg(_open(content, THUMBNAIL_PIXELS))


def as_background(content: bytes) -> bytes:
    """A picture from a board's file. One of ours stays as it is, so it never degrades."""
    picture = _open(content, BACKGROUND_PIXELS)
    with Image.open(BytesIO(content), formats=FORMATS) as given:
        segments = [name for name, _ in getattr(given, "applist", ())]
        is_bare = segments == ["APP0"] and content.find(b"\xff\xd9") == len(content) - 2
        is_ours = is_bare and given.mode == "RGB" and given.size == picture.size
    return content if is_ours else _jpeg(picture)


def straighten(content: bytes, corners: Sequence[Point], size: Point) -> bytes:
    """`corners` are shares of the photo's width and height, clockwise from the board's top left."""
    _check_corners(corners)
    photo = _open(content, MARKING_PIXELS)
    width, height = (max(1, round(BACKGROUND_PIXELS * side / max(size))) for side in size)
    marked = [(x * photo.width, y * photo.height) for x, y in corners]
    mapping = _perspective([(0, 0), (width, 0), (width, height), (0, height)], marked)
    transform, smoothly = Image.Transform.PERSPECTIVE, Image.Resampling.BICUBIC
    return _jpeg(photo.transform((width, height), transform, mapping, smoothly, fillcolor="white"))


def _open(content: bytes, longer_side: int) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):  # about damaged metadata
            photo: Image.Image = Image.open(BytesIO(content), formats=FORMATS)
            _check_pixels(photo)
            scale = longer_side / max(photo.size)
            photo.draft("RGB", (int(photo.width * scale) + 1, int(photo.height * scale) + 1))
            if photo.mode.startswith("I"):  # 16 bits of grey
                photo = photo.point(lambda grey: grey / 256)
            if photo.mode != "RGB":
                photo = photo.convert("RGBA")
            photo.thumbnail((longer_side, longer_side))
            photo = ImageOps.exif_transpose(photo)
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise BadInput("unreadable_photo") from None
    # A new picture has none of the old one's metadata.
    bare = Image.new("RGB", photo.size, "white")
    bare.paste(photo, mask=photo if photo.mode == "RGBA" else None)
    return bare


def _check_pixels(photo: Image.Image) -> None:
    shrinks = photo.format in ("JPEG", "MPO") and not photo.info.get("progressive")
    limit = MOST_JPEG_MEGAPIXELS if shrinks else MOST_MEGAPIXELS
    if photo.width * photo.height > limit * 1_000_000:
        raise BadInput("photo_too_large", limit=limit)


def _jpeg(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "JPEG", quality=QUALITY)
    return file.getvalue()


def _check_corners(corners: Sequence[Point]) -> None:
    points = [complex(*corner) for corner in corners]
    sides = [points[(index + 1) % 4] - points[index] for index in range(4)]
    turns = [(sides[index - 1].conjugate() * sides[index]).imag for index in range(4)]
    if min(turns) < SMALLEST_SHARE:
        raise BadInput("corners_crossed")


def _perspective(sources: Sequence[Point], goals: Sequence[Point]) -> list[float]:
    """The eight numbers of the projection that takes each source to its goal."""
    rows = []
    for (x, y), (u, v) in zip(sources, goals, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return [float(number) for number in np.linalg.solve(rows, np.ravel(goals))]

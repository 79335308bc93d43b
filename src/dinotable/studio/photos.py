"""Reads photos of real boards, corrects their perspective, and removes their metadata."""

import re
import warnings
from collections.abc import Sequence
from io import BytesIO

from PIL import ExifTags, Image, ImageCms, ImageFilter, ImageOps
from pillow_heif import register_heif_opener

from dinotable.core.errors import BadInput
from dinotable.core.models import Point
from dinotable.studio.photo_formats import versions_to_unpack
from dinotable.studio.photo_rules import (
    BACKGROUND_PIXELS,
    MARKING_PIXELS,
    QUALITY,
    THUMBNAIL_PIXELS,
    check_pixels,
    is_our_background,
    straightening,
)

FORMATS = ("JPEG", "PNG", "HEIF", "WEBP", "AVIF")
MODES = {"RGB ": "RGB", "GRAY": "L", "CMYK": "CMYK"}
NUMBERED_PRIMARIES = re.compile(rb"(?:colrnclx\0|\0\0\0\x04cICP)(.)", re.DOTALL)
"""HEIC, AVIF and PNG may name their primaries by a number from ITU-T H.273 instead."""
HEADER_BYTES = 1 << 16
TO_SRGB = {
    9: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    12: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0983)),
}
"""From BT.2020 and from Display P3, in linear light."""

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
    return content if is_our_background(content) else _jpeg(picture)


def straighten(content: bytes, corners: Sequence[Point], size: Point) -> bytes:
    """`corners` are shares of the photo's width and height, clockwise from the board's top left."""
    plan = straightening(corners, size)
    photo = _open(content, MARKING_PIXELS)
    across, down = (photo.width * n for n in plan.across), (photo.height * n for n in plan.down)
    mapping = [*across, *down, *plan.depth]
    transform, smoothly = Image.Transform.PERSPECTIVE, Image.Resampling.BICUBIC
    return _jpeg(photo.transform(plan.size, transform, mapping, smoothly, fillcolor="white"))


def _open(content: bytes, longer_side: int) -> Image.Image:
    photo, *others = (_unpack(version, longer_side) for version in versions_to_unpack(content))
    if any(other != photo for other in others):
        raise BadInput("unreadable_photo")
    return photo


def _unpack(content: bytes, longer_side: int) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):  # about damaged metadata
            given = Image.open(BytesIO(content), formats=FORMATS)
            _check_pixels(given)
            photo = _shrunk(given, longer_side)
            orientation = _orientation(given)
            colours = _in_srgb(photo, given.info.get("icc_profile"), content)
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise BadInput("unreadable_photo") from None
    # A new picture has none of the old one's metadata.
    bare = Image.new("RGB", photo.size, "white")
    bare.paste(colours, mask=photo if photo.mode == "RGBA" else None)
    bare.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(bare, in_place=True)
    return bare


def _shrunk(photo: Image.Image, longer_side: int) -> Image.Image:
    scale = longer_side / max(photo.size)
    photo.draft("RGB", (int(photo.width * scale) + 1, int(photo.height * scale) + 1))
    if photo.mode.startswith("I"):  # 16 bits of grey
        photo = photo.point(lambda grey: grey / 256)
    if photo.mode not in ("RGB", "CMYK"):
        photo = photo.convert("RGBA")
    photo.thumbnail((longer_side, longer_side))
    photo.load()
    return photo


def _orientation(photo: Image.Image) -> int:
    """Cameras and apps write it as a number of any type, or as text."""
    try:
        noted = photo.getexif().get(ExifTags.Base.Orientation, 1)
        return int(noted[0] if isinstance(noted, tuple | bytes) else noted)
    except Exception:  # Pillow raises all kinds for damaged Exif, which must not cost the photo.
        return 1


def _in_srgb(picture: Image.Image, profile: bytes | None, file: bytes) -> Image.Image:
    """`profile` is the file's ICC profile. One that is damaged is ignored, as browsers do."""
    if profile:
        try:
            given = ImageCms.ImageCmsProfile(BytesIO(profile))
            source = picture.convert(MODES[given.profile.xcolor_space])
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.buildTransform(given, srgb, source.mode, "RGB").apply(source)
        except (OSError, KeyError, ValueError, ImageCms.PyCMSError):
            return picture.convert("RGB")
    named = NUMBERED_PRIMARIES.search(file, 0, HEADER_BYTES)
    if named and named[1][0] in TO_SRGB:
        return picture.convert("RGB").filter(_table_to_srgb(named[1][0]))
    return picture.convert("RGB")


def _table_to_srgb(primaries: int) -> ImageFilter.Color3DLUT:
    def convert(*colour: float) -> tuple[float, ...]:
        red, green, blue = map(_linear, colour)
        return tuple(_encoded(r * red + g * green + b * blue) for r, g, b in TO_SRGB[primaries])

    return ImageFilter.Color3DLUT.generate(33, convert)


def _linear(value: float) -> float:
    return value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4)


def _encoded(light: float) -> float:
    return light * 12.92 if light <= 0.0031308 else float(1.055 * light ** (1 / 2.4) - 0.055)


def _check_pixels(photo: Image.Image) -> None:
    is_plain_jpeg = photo.format in ("JPEG", "MPO") and not photo.info.get("progressive")
    check_pixels(photo.width, photo.height, is_plain_jpeg)


def _jpeg(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "JPEG", quality=QUALITY)
    return file.getvalue()

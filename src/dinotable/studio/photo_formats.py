"""What is read and changed in a photo's file without unpacking its pixels.

Pillow has no wheel for the tablet edition, and a browser unpacks a photo of any size unasked.
"""

import re
import struct
from typing import NamedTuple

from dinotable.core.errors import BadInput

START, SCAN, END = b"\xff\xd8", b"\xff\xda", b"\xff\xd9"
JFIF = 0xE0
METADATA = {*range(0xE0, 0xF0), 0xFE}
FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
PROGRESSIVE = {0xC2, 0xC6, 0xCA, 0xCE}
"""These four are markers, each of which names a kind of segment."""
PLAIN_JFIF = b"\xff\xe0\0\x10JFIF\0\1\1\0\0\1\0\1\0\0"
MOST_SEGMENTS = 10_000

_SEGMENT_START = re.compile(rb"(?s)\xff([\xc0-\xcf\xda-\xfe])(..)")
_PNG = re.compile(rb"(?s)\x89PNG\r\n\x1a\n.{4}IHDR(.{8})")
_WEBP = re.compile(rb"(?s)RIFF.{4}WEBPVP8([ LX]).{4}(.{10})")
_WEBP_EXIF = re.compile(rb"(?s)EXIF(.{4})(?:Exif\0\0)?(?=II\*\0|MM\0\*)")
_IMAGE_EXTENT = re.compile(rb"(?s)\0\0\0\x14ispe\0{4}(.{8})")
"""HEIC and AVIF have one of these boxes for the picture, and more for its tiles and thumbnails."""


class Header(NamedTuple):
    format: str
    width: int
    height: int
    is_plain_jpeg: bool = False


class _Segment(NamedTuple):
    """A part of a JPEG."""

    marker: int
    start: int
    end: int


def read_header(content: bytes) -> Header:
    """Refuses any format that the computer edition would not read."""
    if frame := _frame(content):
        height, width = struct.unpack_from(">HH", frame, 5)
        return Header("JPEG", width, height, frame[1] not in PROGRESSIVE)
    if png := _PNG.match(content):
        return Header("PNG", *struct.unpack(">II", png[1]))
    if webp := _WEBP.match(content):
        return Header("WebP", *_webp_size(webp[1], webp[2]))
    if content[4:8] == b"ftyp":
        sizes = (struct.unpack(">II", extent[1]) for extent in _IMAGE_EXTENT.finditer(content))
        if largest := max(sizes, key=lambda size: size[0] * size[1], default=None):
            return Header("AVIF" if b"avi" in content[8:32] else "HEIC", *largest)
    raise BadInput("unreadable_photo")


def versions_to_unpack(content: bytes) -> list[bytes]:
    """The file as a decoder should get it. If there are two, both must give the same picture."""
    if not content:
        raise BadInput("empty_file")
    if content.startswith(START) and content.rfind(END) < content.rfind(SCAN):
        # If only the end marker is missing, the decoder never reads what we put before it.
        return [content + END, content + bytes(range(255)) + END]
    if content[4:8] == b"ftyp":
        # HEIC and AVIF are turned by a box of their own, and Pillow refuses an AVIF for odd Exif.
        return [re.sub(rb"(?s)(infe\x02.{7})Exif", rb"\1skip", content)]
    return [content]


def is_bare_jpeg(content: bytes) -> bool:
    """Whether it holds a picture of three colours, and nothing else."""
    if not (frame := _frame(content)) or frame[-1] != 3:
        return False
    metadata = [each.marker for each in _segments(content) if each.marker in METADATA]
    return metadata == [JFIF] and content.find(END) == len(content) - len(END)


def jpeg_without_metadata(content: bytes) -> bytes:
    """Only for a picture that is upright and in sRGB, since metadata may say otherwise."""
    found = _segments(content)
    kept = [content[start:end] for marker, start, end in found if marker not in METADATA]
    return b"".join([START, PLAIN_JFIF, *kept, content[found[-1].end :]])


def jpeg_with_exif(content: bytes, exif: bytes) -> bytes:
    """What does not fit into one segment is left out."""
    body = (b"Exif\0\0" + exif)[: 0xFFFF - 2]
    return b"".join([START, b"\xff\xe1", (len(body) + 2).to_bytes(2), body, content[len(START) :]])


def split_webp_exif(content: bytes) -> tuple[bytes, bytes] | None:
    """The file with its Exif chunk renamed, so that decoders pass over it, and that Exif."""
    if not (chunk := _WEBP.match(content) and _WEBP_EXIF.search(content)):
        return None
    renamed = content[: chunk.start()] + b"skip" + content[chunk.start(1) :]
    return renamed, content[chunk.end() : chunk.end(1) + int.from_bytes(chunk[1], "little")]


def _segments(content: bytes) -> list[_Segment]:
    """Those before the pixels. Stray bytes between them are passed over, as decoders do."""
    found: list[_Segment] = []
    end = len(START)
    while len(found) < MOST_SEGMENTS and (head := _SEGMENT_START.search(content, end)):
        if head[0].startswith(SCAN):
            break
        end = head.start(2) + int.from_bytes(head[2])
        found.append(_Segment(head[1][0], head.start(), end))
    return found


def _frame(content: bytes) -> bytes | None:
    """The start of the segment that tells a JPEG's height, its width and, last, its channels."""
    for marker, start, _ in _segments(content) if content.startswith(START) else ():
        if marker in FRAMES and len(frame := content[start : start + 10]) == 10:
            return frame
    return None


def _webp_size(kind: bytes, fields: bytes) -> tuple[int, int]:
    """As RFC 9649 lays out the lossy, the lossless and the extended kind."""
    bits = int.from_bytes(fields, "little")
    if kind == b" ":
        return bits >> 48 & 0x3FFF, bits >> 64 & 0x3FFF
    if kind == b"L":
        return (bits >> 8 & 0x3FFF) + 1, (bits >> 22 & 0x3FFF) + 1
    return (bits >> 32 & 0xFFFFFF) + 1, (bits >> 56) + 1

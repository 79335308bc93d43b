"""Works on photos with the browser's own decoders, in `workers/photos.js`."""

import asyncio
from collections.abc import Sequence
from typing import Any

from js import Object, Worker
from pyodide.ffi import to_js

from dinotable.core.errors import BadInput
from dinotable.core.models import Point
from dinotable.studio.photo_formats import (
    jpeg_with_exif,
    jpeg_without_metadata,
    read_header,
    split_webp_exif,
    versions_to_unpack,
)
from dinotable.studio.photo_rules import (
    BACKGROUND_PIXELS,
    MARKING_PIXELS,
    QUALITY,
    THUMBNAIL_PIXELS,
    Straightening,
    check_pixels,
    is_our_background,
    straightening,
)

TIMEOUT_SECONDS = 60
"""A worker that the browser ends for lack of memory says nothing."""
NOT_IN_EVERY_BROWSER = ("HEIC", "AVIF")


class CanvasPhotos:
    async def upright(self, content: bytes) -> bytes:
        return await _redraw(content, MARKING_PIXELS)

    async def thumbnail(self, content: bytes) -> bytes:
        return await _redraw(content, THUMBNAIL_PIXELS)

    async def as_background(self, content: bytes) -> bytes:
        redrawn = await _redraw(content, BACKGROUND_PIXELS)
        return content if is_our_background(content) else redrawn

    async def straighten(self, content: bytes, corners: Sequence[Point], size: Point) -> bytes:
        return await _redraw(content, MARKING_PIXELS, straightening(corners, size))


async def _redraw(content: bytes, longer_side: int, plan: Straightening | None = None) -> bytes:
    if split := split_webp_exif(content):
        # Chromium ignores the orientation of a WebP, but every browser follows that of a JPEG.
        webp, exif = split
        content = jpeg_with_exif(await _draw(webp, longer_side), exif)
    return await _draw(content, longer_side, plan)


async def _draw(content: bytes, longer_side: int, plan: Straightening | None = None) -> bytes:
    versions = versions_to_unpack(content)
    header = read_header(content)
    check_pixels(header.width, header.height, header.is_plain_jpeg)
    order = {"longerSide": longer_side, "quality": QUALITY / 100, "plan": plan and plan._asdict()}
    drawn, *others = [await _ask_worker(order | {"file": version}) for version in versions]
    if drawn is None and header.format in NOT_IN_EVERY_BROWSER:
        raise BadInput("photo_format_unknown", format=header.format)
    if drawn is None or any(other != drawn for other in others):
        raise BadInput("unreadable_photo")
    return jpeg_without_metadata(drawn)


async def _ask_worker(order: dict[str, Any]) -> bytes | None:
    """None if the file is unreadable. Each gets a new worker, whose end frees the pixels."""
    events = asyncio.Queue[Any]()
    worker = Worker.new("photos.js", type="module")
    worker.onmessage = worker.onerror = events.put_nowait
    try:
        worker.postMessage(to_js(order, dict_converter=Object.fromEntries))
        event = await asyncio.wait_for(events.get(), TIMEOUT_SECONDS)
    except TimeoutError:
        event = None
    finally:
        worker.terminate()
    if event is None or event.type == "error" or event.data == "failed":
        raise BadInput("photo_failed")
    return None if event.data == "unreadable" else bytes(event.data.to_bytes())

"""Reads and writes the photos that a board's file may hold: its background, and the original."""

from base64 import b64decode
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from dinotable.art.boards import photo_address
from dinotable.core.errors import BadInput
from dinotable.core.game import Json
from dinotable.core.models import Coordinate, Model, Point
from dinotable.studio.writing import write_board

Uncropped = tuple[bytes, Sequence[Point]]
"""A photo before straightening, and the board's corners in it."""

_Share = Annotated[Coordinate, Field(ge=-0.5, le=1.5)]


class _Original(Model):
    photo: str
    corners: tuple[tuple[_Share, _Share], ...] = Field(min_length=4, max_length=4)


def unpack(address: str) -> bytes:
    try:
        return b64decode(address.partition(",")[2])
    except ValueError:
        raise BadInput("unreadable_photo") from None


def original_in(data: object) -> Uncropped | None:
    """Without a `photo`, whatever has that name is another program's key."""
    found = data.get("original") if isinstance(data, dict) else None
    if not isinstance(found, dict) or "photo" not in found:
        return None
    original = _Original.read(found, "board.original")
    return unpack(original.photo), original.corners


def is_on_photo(data: object) -> bool:
    """Whether the file's photo is shown in play, and not only kept for tracing."""
    return not (isinstance(data, dict) and data.get("on_photo") is False)


def write_file(
    board: Json, photo: bytes | None, on_photo: bool = True, original: Uncropped | None = None
) -> str:
    if not photo:
        return write_board(board)
    added: Json = {} if on_photo else {"on_photo": False}
    added["background"] = photo_address(photo)
    if original and original[0] != photo:
        added["original"] = {"corners": original[1], "photo": photo_address(original[0])}
    return write_board(board | added)

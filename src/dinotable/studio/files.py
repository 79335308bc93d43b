"""A board as one file. Its photo rides along under `background`, and is no part of the board."""

from base64 import b64decode

from dinotable.art.photo import photo_address
from dinotable.core.errors import BadInput
from dinotable.core.game import Json
from dinotable.core.reading import MEGABYTE, decode, parse_json
from dinotable.games import BOARD_LIMIT
from dinotable.studio.writing import write_board

FILE_LIMIT = 16 * MEGABYTE
PICTURE_START = "data:image/"


def split_file(content: bytes) -> tuple[object, str | None]:
    """The board's JSON, not yet checked, and its background, not yet unpacked."""
    text = decode(content)
    # A picture has none of these, so too large a board is refused before it is parsed.
    if sum(map(text.count, ",[{")) > BOARD_LIMIT:
        raise BadInput("too_large", megabytes=BOARD_LIMIT // MEGABYTE)
    if text.lstrip().startswith("{") and '\n{"move"' in text.replace("\r", "\n"):
        raise BadInput("record_not_board")
    data = parse_json(text)
    found = data.get("background") if isinstance(data, dict) else None
    # Anything else of that name is another program's key.
    background = found if isinstance(found, str) and found.startswith(PICTURE_START) else None
    picture = len(background) + background.count("/") * ("\\/" in text) if background else 0
    if len(text.encode(errors="replace")) - picture > BOARD_LIMIT:
        raise BadInput("too_large", megabytes=BOARD_LIMIT // MEGABYTE)
    return data, background


def unpack(background: str | None) -> bytes | None:
    if background is None:
        return None
    from dinotable.studio.photos import as_background

    try:
        return as_background(b64decode(background.partition(",")[2]))
    except ValueError:
        raise BadInput("unreadable_photo") from None


def write_file(board: Json, photo: bytes | None) -> str:
    return write_board(board | ({"background": photo_address(photo)} if photo else {}))

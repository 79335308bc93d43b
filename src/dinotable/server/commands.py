"""What a screen may say over its WebSocket."""

from typing import Literal

from dinotable.core.errors import BadInput
from dinotable.core.reading import parse_json
from dinotable.core.shapes import Shape, Whole
from dinotable.server import limits
from dinotable.server.refusals import TooLarge


class Command(Shape):
    type: Literal["roll", "move", "undo", "give_up", "hint", "seen", "ping"]
    seq: Whole
    """The state that this answers. `seen` says that the screen has finished showing it."""
    move: str = ""


def read_command(text: str | None) -> Command:
    if text is None:
        raise BadInput("wrong_type", where="command", expected="object")
    if len(text.encode()) > limits.COMMAND_BYTES:
        raise TooLarge("message_too_large", kilobytes=limits.COMMAND_BYTES // 1024)
    return Command.read(parse_json(text), "command")

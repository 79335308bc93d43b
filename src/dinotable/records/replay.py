"""A position as `dinotable replay` prints it."""

from dinotable.core.game import Json
from dinotable.records.record import Moment


def summary(moment: Moment) -> Json:
    position = moment.position
    return {
        "next": position.next.value,
        "seat": position.seat,
        "legal": [str(move) for move in moment.game.legal_moves(position)],
        "position": position.describe(),
        "result": position.result,
    }


def in_words(moment: Moment) -> str:
    """The move, the position that it led to, and the result once there is one."""
    position = moment.position
    line = f"{moment.move or 'start'!s:24}  {position}"
    if position.result is None:
        return line
    return f"{line}\nresult: " + ", ".join(
        f"{key} {_plain(value)}" for key, value in position.result.items()
    )


def _plain(value: object) -> str:
    if isinstance(value, list):
        return " > ".join(value)
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)

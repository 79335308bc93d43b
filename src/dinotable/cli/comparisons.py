"""Reads what `dinotable lab --compare` is given: one change, or several joined by `+`."""

import re
from collections.abc import Collection, Iterator

from dinotable.cli.arguments import key_and_value, read_settings
from dinotable.core.errors import BadInput, check_option, quote
from dinotable.core.files import LONGEST_PATH_SHOWN, is_file
from dinotable.core.game import AnyGame
from dinotable.core.models import BoardModel
from dinotable.lab.experiment import Change
from dinotable.records.board_files import board_from

MOST_PLUS_SIGNS = 30
_SETTING = re.compile(r"\s*[a-z][\w-]*\s*=", re.IGNORECASE)


def read_change(game: AnyGame, board: BoardModel, text: str) -> Change:
    if text.count("+") > MOST_PLUS_SIGNS:
        raise BadInput("too_many", where="--compare", limit=MOST_PLUS_SIGNS)
    keys = (*game.start(board, {}).options.to_json(), "board", "bot")
    values: dict[str, str] = {}
    for setting in _settings(text, keys):
        key, value = _key_and_value(setting)
        check_option(key, keys)
        if not value:
            raise BadInput("option_without_value", key=key)
        if "=" in value and key not in ("board", "bot"):
            raise BadInput("join_with_plus", change=quote(text))
        if key in values and key != "bot":
            raise BadInput("changed_twice", key=key, change=quote(text))
        values[key] = f"{values[key]},{value}" if key in values else value
    choice, bots = values.pop("board", ""), values.pop("bot", "")
    other_board = read_board(game, choice) if choice else None
    options = read_settings(game, other_board or board, map("=".join, values.items()))
    return Change(options, read_bots(bots) if bots else (), other_board, choice)


def read_bots(text: str) -> tuple[str, ...]:
    """Commas part the bots, unless they belong to the path of one bot's file."""
    return (text,) if is_file(text.rpartition(":")[0]) else tuple(text.split(","))


def read_board(game: AnyGame, choice: str) -> BoardModel:
    """A run may have several boards, so a fault is told with the name of its file."""
    try:
        return board_from(game, choice)
    except BadInput as error:
        if not is_file(choice):
            raise
        file = quote(choice, LONGEST_PATH_SHOWN)
        raise BadInput("in_file", file=file, cause=error.reason) from None


def _settings(text: str, keys: Collection[str]) -> Iterator[str]:
    """A `+` begins a setting where a key follows it, unless it is part of a file's path."""
    pieces = text.split("+")
    while pieces:
        ends = range(len(pieces), 0, -1)
        end = next((end for end in ends if _names_a_file("+".join(pieces[:end]))), 1)
        while end < len(pieces) and not _begins_a_setting(pieces[end], keys):
            end += 1
        yield "+".join(pieces[:end])
        del pieces[:end]


def _begins_a_setting(piece: str, keys: Collection[str]) -> bool:
    return bool(_SETTING.match(piece)) or _key_and_value(piece)[0] in keys


def _names_a_file(setting: str) -> bool:
    key, value = _key_and_value(setting)
    bots_file = re.fullmatch(r"(?:.*,)?(.*\.(?i:py)):\w+", value) if key == "bot" else None
    path = bots_file[1] if bots_file else value if key == "board" else ""
    return is_file(path)


def _key_and_value(setting: str) -> tuple[str, str]:
    key, value = key_and_value(setting)
    return "bot" if key == "bots" else key, value

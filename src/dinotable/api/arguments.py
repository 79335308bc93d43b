"""Checks the arguments that a program passes, and makes a game's first position from them."""

from collections.abc import Collection, Mapping
from numbers import Integral
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, cast

from dinotable.core.errors import BadInput, check_option
from dinotable.core.files import user_path
from dinotable.core.game import Position, game_named
from dinotable.core.models import BoardModel
from dinotable.records.board_files import BoardChoice, board_from

Board = str | PathLike[str] | Mapping[str, Any]
"""A shipped board's name, a file's path, or a board's JSON."""


class UnknownKeyword(BadInput, TypeError):
    """Also Python's usual error, in its usual words, by which TorchRL learns what to leave out."""

    def __str__(self) -> str:
        if not self.reason.values:  # Gymnasium raises a TypeError anew, from its message alone.
            return self.reason.code
        return f"{super().__str__()} (unexpected keyword argument {self.reason.values['found']!r})"


def first_position(
    game: str, board: BoardChoice, keywords: Mapping[str, Any], others: Collection[str] = ()
) -> Position:
    """`keywords` are the game's options, and may hold `others`, which the caller reads."""
    rules = game_named(text("game", game))
    if not isinstance(board, str | PathLike | Mapping | BoardModel):
        raise wrong_kind("board", board, "board")
    chosen = board_from(rules, board)
    known = rules.start(chosen, {}).options.to_json()
    for key in keywords:
        check_option(key, (*known, *others), UnknownKeyword)
    options = {key: _plain(keywords[key]) for key in known if key in keywords}
    start: Position = rules.start(chosen, options)
    return start


def wrong_kind(where: str, found: object, expected: str) -> BadInput:
    return BadInput("wrong_argument", where=where, expected=expected, found=type(found).__name__)


def whole(where: str, number: object, least: int | None = None, most: int | None = None) -> int:
    if not isinstance(number, Integral) or isinstance(number, bool):
        raise wrong_kind(where, number, "whole")
    if least is not None and int(number) < least:
        raise BadInput("below_least", where=where, limit=least)
    if most is not None and int(number) > most:
        raise BadInput("above_most", where=where, limit=most)
    return int(number)


def text(where: str, found: object) -> str:
    if not isinstance(found, str):
        raise wrong_kind(where, found, "text")
    return found


def path(where: str, found: object) -> Path:
    if not isinstance(found, str | PathLike):
        raise wrong_kind(where, found, "path")
    return user_path(found)


def generator(where: str, found: object) -> Random:
    """The module `random` serves as one too."""
    if isinstance(found, type) or not hasattr(found, "getrandbits"):
        raise wrong_kind(where, found, "generator")
    return cast(Random, found)


def _plain(value: Any) -> Any:
    """A sweep over options brings NumPy's numbers and arrays."""
    return value.tolist() if hasattr(value, "tolist") else value

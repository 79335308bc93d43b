"""Computer players, ours or a user's own, behind one way of asking them."""

import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Protocol

from dinotable import bots
from dinotable.api.position import Position
from dinotable.core import game as referee
from dinotable.core.errors import BadInput, DinotableError, check_one_of, quote
from dinotable.games import GAMES


class Chooser(Protocol):
    def choose(self, position: Position, random: Random) -> str: ...


Bot = Callable[[Position, Random], str] | Chooser
"""A function that returns a move, or an object whose `choose` does."""

Ask = Callable[[referee.Position, Random], referee.Move]


def is_own(name: str) -> bool:
    return ":" in name


def read_bot_name(text: str, *also_allowed: str) -> str:
    """One of ours in any letter case, or `module:name`, which must then be found."""
    name = text.strip()
    if is_own(name):
        _find(name)
        return name
    check_one_of("bot", name.lower(), (*also_allowed, *bots.BOT_NAMES, "module:name"))
    return name.lower()


def hire(name: str, spared: frozenset[int] = bots.NOBODY) -> Ask:
    """For one seat of one game. If a user's bot fails or cheats, the refusal names it."""
    if not is_own(name):
        return lambda at, random: bots.choose(at.board.game, at, random, spared, name)
    found = _find(name)
    with _blamed_on(name):
        bot = found() if isinstance(found, type) else found

    def ask(position: referee.Position, random: Random) -> referee.Move:
        with _blamed_on(name):
            answer = consult(bot, Position(position), random)
        rules = GAMES[position.board.game]
        try:
            move: referee.Move = rules.parse_move(answer)
            rules.play(position, move)
        except DinotableError as refusal:
            who, what, why = quote(name), quote(answer), refusal.reason
            at = repr(Position(position))
            raise BadInput("bot_cheated", bot=who, move=what, position=at, cause=why) from None
        return move

    return ask


def consult(bot: Bot, position: Position, random: Random) -> str:
    return str(getattr(bot, "choose", bot)(position, random))  # type: ignore[operator]


@cache
def _find(name: str) -> Bot | type[Chooser]:
    """`module` is looked for in the current folder too, or may be the path of a `.py` file."""
    module, _, attribute = name.rpartition(":")
    folder = Path.cwd()
    if module.endswith(".py"):
        file = Path(module).expanduser().absolute()
        folder, module = file.parent, file.stem
    if os.fspath(folder) not in sys.path:
        sys.path.append(os.fspath(folder))
    with _blamed_on(name):
        found: Bot | type[Chooser] = getattr(import_module(module), attribute)
    if not callable(getattr(found, "choose", found)):
        raise BadInput("not_a_bot", bot=quote(name))
    return found


@contextmanager
def _blamed_on(name: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = (str(Path(__file__).parents[1]), sys.base_prefix, "<")
        theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
        where = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
        cause = f"{type(error).__name__}: {error}{where}"
        raise BadInput("bot_failed", bot=quote(name), cause=cause) from error

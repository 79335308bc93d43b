"""Finds a bot by its name, ours or a user's own, and asks it for a move."""

import os
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module
from importlib.machinery import SourceFileLoader
from inspect import signature
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, Protocol
from zlib import crc32

from dinotable import bots
from dinotable.api.arguments import wrong_kind
from dinotable.api.position import Position
from dinotable.core import game as referee
from dinotable.core.errors import BadInput, DinotableError, check_one_of, quote
from dinotable.core.files import user_path
from dinotable.core.game import game_named

_WRONG_ENCODING = re.compile("null bytes|utf-8", re.IGNORECASE)
"""What Python says of a file that Windows saved as UTF-16 or in its old code page."""


class Chooser(Protocol):
    def choose(self, position: Position, random: Random) -> str: ...


Bot = Callable[[Position, Random], str] | Chooser
"""A function that returns a move, or an object whose `choose` does."""

Ask = Callable[[referee.Position, Random], referee.Move]


class PassedBot(str):
    """The name of a bot that a program passed as an object, with that object.

    It goes wherever a `module:name` goes, although nothing could import a lambda or a closure.
    """

    bot: object


def is_own(name: str) -> bool:
    return ":" in name


def file_of_bot(name: str) -> Path:
    """Where a user's bot is, unless it is part of a package."""
    source = name.rpartition(":")[0]
    return user_path(source if _is_path(source) else f"{source}.py")


def read_bot(where: str, bot: object) -> str:
    """A program's argument: a bot's name, or the bot itself."""
    if isinstance(bot, str):
        return read_bot_name(bot, where=where)
    if not callable(getattr(bot, "choose", bot)):
        raise wrong_kind(where, bot, "bot")
    if not isinstance(bot, type) and not _takes_two_arguments(getattr(bot, "choose", bot)):
        raise BadInput("bot_arguments", where=where)
    named = bot if hasattr(bot, "__name__") else type(bot)
    passed = PassedBot(f"{getattr(named, '__module__', '')}:{getattr(named, '__name__', '')}")
    passed.bot = bot
    return passed


def read_bots(where: str, given: object) -> list[str]:
    """A program's argument: one bot, or several."""
    is_one = isinstance(given, str) or callable(getattr(given, "choose", given))
    several = given if isinstance(given, Iterable) and not is_one else [given]
    return [read_bot(where, bot) for bot in several]


def read_bot_name(text: str, *also_allowed: str, where: str = "bot") -> str:
    """One of ours in any letter case, or `module:name`, which must then be found."""
    if isinstance(text, PassedBot):
        return text
    name = text.strip()
    if is_own(name):
        _find(name)
        return name
    if _is_path(name):
        raise BadInput("bot_without_name", file=quote(name))
    check_one_of(where, name.lower(), (*also_allowed, *bots.BOT_NAMES, "module:name"))
    return name.lower()


def load_bot(name: str, spared: frozenset[int] = bots.NOBODY) -> Ask:
    """The bot of that name, for one seat of one game. If a user's bot fails, the error names it."""
    if not is_own(name):
        return lambda at, random: bots.choose(at.board.game, at, random, spared, name)
    found = name.bot if isinstance(name, PassedBot) else _find(name)
    with _errors_of_bot(name):
        bot = found() if isinstance(found, type) else found
    return partial(_ask_own, name, _chooser(bot, name))


def _ask_own(
    name: str, choose: Callable[..., object], position: referee.Position, random: Random
) -> referee.Move:
    with _errors_of_bot(name):
        answer = choose(Position(position), random)
    return _checked(str(answer), name, position)


def _takes_two_arguments(function: Any) -> bool:
    try:
        signature(function, follow_wrapped=False).bind("position", "random")
    except TypeError:
        return False
    except ValueError:  # Compiled functions may not tell.
        pass
    return True


def _chooser(bot: object, name: str) -> Callable[..., object]:
    choose = getattr(bot, "choose", bot)
    if not callable(choose):
        raise BadInput("not_a_bot", bot=quote(name))
    return choose


def _checked(answer: str, name: str, position: referee.Position) -> referee.Move:
    rules = game_named(position.board.game)
    try:
        move: referee.Move = rules.parse_move(answer)
        rules.play(position, move)
    except DinotableError as refusal:
        who, what, at = quote(name), quote(answer), repr(Position(position))
        raise BadInput(
            "bot_cheated", bot=who, move=what, position=at, cause=refusal.reason
        ) from None
    return move


def _find(name: str) -> object:
    """`module` is looked for in the current folder too, or may be the path of a `.py` file."""
    source, _, attribute = name.rpartition(":")
    with _errors_of_bot(name):
        if _is_path(source):
            module = _run_file(file_of_bot(name).absolute())
        else:
            _import_from(Path.cwd())
            module = import_module(source)
        found = getattr(module, attribute, None)
    if found is None:
        # The file is named because an installed module wins over one in the current folder.
        file = getattr(module, "__file__", None) or source
        raise BadInput("bot_not_in_module", bot=quote(name), file=file, name=quote(attribute))
    _chooser(found, name)  # refused now, before a game is saved or a worker started
    return found


def _is_path(source: str) -> bool:
    return source.lower().endswith(".py")


@cache
def _run_file(file: Path) -> ModuleType:
    """Under a name of its own, so that `old/bot.py` can play against `new/bot.py`."""
    _import_from(file.parent)
    name = f"{file.stem}_{crc32(os.fsencode(file)):x}"
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = os.fspath(file)
    SourceFileLoader(name, module.__file__).exec_module(module)
    return module


def _import_from(folder: Path) -> None:
    if os.fspath(folder) not in sys.path:
        sys.path.append(os.fspath(folder))


@contextmanager
def _errors_of_bot(name: str) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(name, PassedBot):  # The program that passed it wants its own exception.
            raise
        if isinstance(error, SyntaxError) and _WRONG_ENCODING.search(str(error)):
            raise BadInput("bot_not_utf8", bot=quote(name), cause=str(error)) from error
        frames = traceback.extract_tb(error.__traceback__)
        ours = (str(Path(__file__).parents[1]), sys.base_prefix, "<")
        theirs = [frame for frame in frames if not frame.filename.startswith(ours)]
        where = f" ({theirs[-1].filename}, line {theirs[-1].lineno})" if theirs else ""
        cause = f"{type(error).__name__}: {error}{where}"
        raise BadInput("bot_failed", bot=quote(name), cause=cause) from error

"""Refusals. Each carries a reason: a code with values, which `texts` puts into words."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from dinotable import texts

LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Reason:
    code: str
    values: Mapping[str, str | int | float | Reason] = field(default_factory=dict)

    def words(self, language: str = "en") -> str:
        values = {
            name: value.words(language) if isinstance(value, Reason) else value
            for name, value in self.values.items()
        }
        return texts.say(f"reason.{self.code}", values, language)

    def to_json(self) -> dict[str, Any]:
        values = {
            name: value.to_json() if isinstance(value, Reason) else value
            for name, value in self.values.items()
        }
        return {"code": self.code, "values": values}


def quote(text: object, longest: int = LONGEST_QUOTE) -> str:
    """Somebody's input, made short and printable enough to repeat in a message."""
    whole = str(text)
    shown = "".join(letter if letter.isprintable() else "?" for letter in whole[:longest])
    return shown + "…" if len(whole) > longest else shown


def nearest(found: object, known: Collection[str]) -> str | None:
    """The known word that somebody probably meant, if any is much like theirs."""
    return next(iter(get_close_matches(str(found)[:LONGEST_QUOTE].lower(), known, n=1)), None)


class DinotableError(Exception):
    """Anything that dinotable refuses, with the reason in words as its message."""

    def __init__(self, code: str, /, **values: str | int | float | Reason) -> None:
        super().__init__(code)
        self.reason = Reason(code, values)

    def __str__(self) -> str:
        return self.reason.words()


class MalformedMove(DinotableError):
    """Text that is no move in the game's notation."""


class IllegalMove(DinotableError):
    """A move that the rules do not allow in this position."""


class BadInput(DinotableError):
    """A board, option, record, file or command that cannot be used."""


def check_one_of(where: str, found: object, allowed: Collection[str]) -> None:
    if not isinstance(found, str) or found not in allowed:
        raise BadInput("not_one_of", where=where, found=quote(found), allowed=", ".join(allowed))


def check_option(name: object, known: Collection[str], error: type[BadInput] = BadInput) -> None:
    if name in known:
        return
    found, allowed = quote(name), ", ".join(known)
    if meant := nearest(name, known):
        raise error("misspelt_option", found=found, nearest=meant, allowed=allowed)
    raise error("unknown_option", found=found, allowed=allowed)

"""Finds the board that a command without a game is given: a file, or a shipped board's name."""

import re
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from dinotable.core.errors import BadInput
from dinotable.core.files import is_file, user_path
from dinotable.core.parts import GAME_NAMES

FileOrName = Annotated[
    str, typer.Argument(metavar="BOARD", help="A board's file, or a shipped board such as short.")
]
GameOfName = Annotated[
    str | None,
    typer.Option("--game", metavar="GAME", help=f"Whose shipped board: {' or '.join(GAME_NAMES)}."),
]


class Source(NamedTuple):
    """A board's JSON, not yet checked, and its background, not yet unpacked."""

    data: object
    background: str | None = None
    file: Path | None = None


def find_boards(choice: str, game: str | None) -> dict[str, Source]:
    """By title: a file, or each game's board of that name. A game's own name means its `full`."""
    from dinotable.core.game import game_named
    from dinotable.core.reading import parse_json
    from dinotable.records.board_files import split_board_file

    games = [game_named(name) for name in ([game] if game else GAME_NAMES)]
    typed, file = choice.strip().lower(), user_path(choice)
    shipped = {
        f"{rules.name}/{name}": Source(parse_json(rules.shipped_text(name)))
        for rules in games
        for name in rules.shipped_boards()
        if typed in (name, f"{rules.name}/{name}") or (typed, name) == (rules.name, "full")
    }
    if not is_file(choice):
        if shipped:
            return shipped
        if re.fullmatch(r"\w{0,60}", choice) and not file.exists():
            names = (f"{rules.name}/{name}" for rules in games for name in rules.shipped_boards())
            raise BadInput("no_such_board", name=choice, allowed=", ".join(names))
    return {choice: Source(*split_board_file(file), file)}

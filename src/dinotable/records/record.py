"""A game as a list of moves, and its file: JSON Lines, with the board in the first."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from dinotable.core.errors import BadInput, DinotableError
from dinotable.core.events import Event
from dinotable.core.game import AnyGame, Json, Move, Position
from dinotable.core.reading import MEGABYTE, parse_json
from dinotable.core.shapes import Shape, Version
from dinotable.games import BOARD_LIMIT, game_named
from dinotable.physics.film import Film

RECORD_LIMIT = 32 * MEGABYTE
MOST_MOVES = 200_000


class Entry(NamedTuple):
    """One line of a record after the header."""

    move: str
    film: Json | None = None


class Moment(NamedTuple):
    """A position, and the move that led to it. The first of a game has none."""

    game: AnyGame
    position: Position
    move: Move | None = None
    events: Sequence[Event] = ()
    film: Json | None = None

    def after(self, entry: Entry) -> "Moment":
        move = self.game.parse_move(entry.move)
        position, events = self.game.play(self.position, move)
        return Moment(self.game, position, move, events, entry.film)


class _Header(Shape):
    format: Version
    game: str
    options: Annotated[dict[str, Any] | None, Field(default=None)]
    board: dict[str, Any]


def read_record(text: str) -> Iterator[Moment]:
    """Each position in turn, as far as the record is sound. Then the fault, with its line."""
    # Not splitlines: that also splits at separators which may stand in a board's title.
    numbered = enumerate(re.split(r"\r\n|\r|\n", text), start=1)
    lines = ((number, line.lstrip("\ufeff")) for number, line in numbered)
    filled = [(number, line) for number, line in lines if line.strip()]
    if not filled:
        with _in_line(1):
            raise BadInput("empty_record")
    if len(filled) > MOST_MOVES + 1:
        with _in_line(filled[MOST_MOVES + 1][0]):
            raise BadInput("too_many_moves", limit=MOST_MOVES)
    with _in_line(filled[0][0]):
        moment = _read_header(filled[0][1])
    yield moment
    for number, line in filled[1:]:
        with _in_line(number):
            moment = moment.after(_read_entry(line))
        yield moment


def write_record(game: AnyGame, start: Position, entries: Iterable[Entry]) -> str:
    header = {
        "format": 1,
        "game": game.name,
        "options": start.options.to_json(),
        "board": start.board.to_json(),
    }
    lines = [header, *({"move": move} | ({"film": film} if film else {}) for move, film in entries)]
    return "".join(json.dumps(line) + "\n" for line in lines)


@contextmanager
def _in_line(number: int) -> Iterator[None]:
    try:
        yield
    except DinotableError as error:
        raise type(error)("in_line", line=number, cause=error.reason) from None


def _parse_line(line: str) -> Any:
    """A slip is told by its column alone, since every fault begins with its line."""
    try:
        return parse_json(line.strip())
    except BadInput as error:
        place = error.reason.values
        if not isinstance(column := place.get("column"), int):
            raise
        column, near = column + len(line) - len(line.lstrip()), place["near"]
        raise BadInput("line_slip" if near else "line_cut_off", column=column, near=near) from None


def _read_header(line: str) -> Moment:
    if line.strip() in ("{", "["):
        raise BadInput("header_not_one_line")
    # Twice a board's limit, because writing it out again may add spaces and escapes.
    if len(line) > 2 * BOARD_LIMIT:
        raise BadInput("too_large", megabytes=BOARD_LIMIT // MEGABYTE)
    data = _parse_line(line)
    if isinstance(data, dict) and "size" in data and "board" not in data:
        raise BadInput("board_not_record")
    header = _Header.read(data, "header")
    compact = json.dumps(header.board, separators=(",", ":"), ensure_ascii=False)
    if len(compact.encode(errors="replace")) > BOARD_LIMIT:
        raise BadInput("too_large", megabytes=BOARD_LIMIT // MEGABYTE)
    game = game_named(header.game)
    return Moment(game, game.start(game.read_board(header.board), header.options or {}))


def _read_entry(line: str) -> Entry:
    data = _parse_line(line)
    keys = {key.strip().lower(): data[key] for key in data} if isinstance(data, dict) else {}
    move = keys.get("move")
    if not isinstance(move, str):
        raise BadInput("no_move_in_line")
    return Entry(move, _read_film(keys["film"]) if "film" in keys else None)


def _read_film(data: object) -> Json | None:
    try:
        return Film.read(data, "film").to_json()
    except BadInput:
        return None  # another program's key of the same name

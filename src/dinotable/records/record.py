"""A game as a list of moves, and its file: JSON Lines, with the board in the first."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from dinotable.core.errors import BadInput, DinotableError, Reason
from dinotable.core.events import Event
from dinotable.core.game import AnyGame, Json, Move, Position, game_named
from dinotable.core.models import BOARD_LIMIT, Model, Version
from dinotable.core.reading import MEGABYTE, count_values, decode, parse_json
from dinotable.physics.film import MOST_FILM_VALUES, Film
from dinotable.records.board_files import check_board_size

RECORD_LIMIT = 32 * MEGABYTE
MOST_MOVES = 200_000
MOST_FILM_PARTS = 2_000_000
"""Lists and objects in all the films of a record, which decide the memory that it takes."""
_FILLED_LINE = re.compile(r"[^\s\ufeff].*")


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


class _Header(Model):
    format: Version
    game: str
    options: Annotated[dict[str, Any] | None, Field(default=None)]
    board: dict[str, Any]
    dinotable: Annotated[dict[str, Any] | None, Field(default=None)]


class _Line(NamedTuple):
    number: int
    indent: int
    text: str


class Record(NamedTuple):
    """A record whose header has been read."""

    opening: Moment
    notes: Json
    """What the header says of the game beyond its rules, not yet checked."""
    later: Iterator[Moment]
    header_line: int

    def in_header(self) -> AbstractContextManager[None]:
        """Adds the header's line number to any error that is raised within."""
        return _in_line(self.header_line)


def decode_record(content: bytes) -> str:
    """A file of another kind is a fault of the first line, since every fault names its line."""
    with _in_line(1):
        return decode(content)


def read_record(text: str) -> Iterator[Moment]:
    """Yield each position in turn. A faulty line raises an error with its number when reached."""
    record = open_record(text)
    yield record.opening
    yield from record.later


def open_record(text: str) -> Record:
    lines = list(islice(_filled_lines(text), MOST_MOVES + 2))
    if not lines:
        with _in_line(1):
            raise BadInput("empty_record")
    if len(lines) > MOST_MOVES + 1:
        with _in_line(lines[-1].number):
            raise BadInput("too_many_moves", limit=MOST_MOVES)
    with _in_line(lines[0].number):
        opening, notes = _read_header(lines[0])
    parts = 0
    for line in lines[1:]:
        if (parts := parts + _count_film_parts(line.text)) > MOST_FILM_PARTS:
            with _in_line(line.number):
                raise BadInput("too_many_films")
    return Record(opening, notes, _play_through(opening, lines[1:]), lines[0].number)


def write_record(
    game: AnyGame, start: Position, entries: Iterable[Entry], notes: Json | None = None
) -> str:
    """The text of a record, with every move and as many films as its size limits allow."""
    header = {
        "format": 1,
        "game": game.name,
        "options": start.options.to_json(),
        "board": start.board.to_json(),
    }
    entries = list(entries)
    lines = [json.dumps(header | ({"dinotable": notes} if notes else {})) + "\n"]
    lines += (json.dumps({"move": entry.move}) + "\n" for entry in entries)
    room, parts = RECORD_LIMIT - sum(map(len, lines)), MOST_FILM_PARTS
    for number, (move, film) in enumerate(entries, start=1):
        if film:
            line = json.dumps({"move": move, "film": film}) + "\n"
            room -= len(line) - len(lines[number])
            parts -= _count_film_parts(line)
            if min(room, parts) < 0:
                break
            lines[number] = line
    return "".join(lines)


def _filled_lines(text: str) -> Iterator[_Line]:
    # Not splitlines: that also splits at separators which may stand in a board's title.
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    number, end = 1, 0
    for found in _FILLED_LINE.finditer(text):
        number += text.count("\n", end, found.start())
        indent = found.start() - text.rfind("\n", end, found.start()) - 1
        yield _Line(number, indent, found[0].rstrip())
        end = found.end()


def _count_film_parts(line: str) -> int:
    return line.count("[") + line.count("{", 1)


def _play_through(moment: Moment, lines: list[_Line]) -> Iterator[Moment]:
    for line in lines:
        with _in_line(line.number):
            moment = moment.after(_read_entry(line))
        yield moment


@contextmanager
def _in_line(number: int) -> Iterator[None]:
    try:
        yield
    except DinotableError as error:
        raise type(error)("in_line", line=number, cause=error.reason) from None


def _parse_line(line: _Line) -> Any:
    """Parse JSON. An error names only the column, since the caller adds the line."""
    try:
        return parse_json(line.text)
    except BadInput as error:
        place = error.reason.values
        if not isinstance(column := place.get("column"), int):
            raise
        column, near = column + line.indent, place["near"]
        if isinstance(cause := place.get("cause"), Reason):
            raise BadInput("line_slip_named", column=column, near=near, cause=cause) from None
        raise BadInput("line_slip" if near else "line_cut_off", column=column, near=near) from None


def _read_header(line: _Line) -> tuple[Moment, Json]:
    if line.text in ("{", "["):
        raise BadInput("header_not_one_line")
    data = _parse_line(line)
    if isinstance(data, dict) and "size" in data and "board" not in data:
        raise BadInput("board_not_record")
    header = _Header.read(data, "header")
    check_board_size(header.board)
    game = game_named(header.game)
    start = game.start(game.read_board(header.board), _in_lower_case(header.options or {}))
    return Moment(game, start), header.dinotable or {}


def _in_lower_case(options: Json) -> Json:
    """Two spellings of one name stay as they are, so that the odd one is refused."""
    lowered = {name.strip().lower(): value for name, value in options.items()}
    return lowered if len(lowered) == len(options) else options


def _read_entry(line: _Line) -> Entry:
    if count_values(line.text) > MOST_FILM_VALUES:
        raise BadInput("film_too_large", limit=MOST_FILM_VALUES)
    data = _parse_line(line)
    keys = {key.strip().lower(): data[key] for key in data} if isinstance(data, dict) else {}
    move = keys.get("move")
    if not isinstance(move, str):
        raise BadInput("no_move_in_line")
    if len(move) > BOARD_LIMIT:  # No move can name more than its board has.
        raise BadInput("too_large", megabytes=BOARD_LIMIT // MEGABYTE)
    return Entry(move, _read_film(keys["film"]) if "film" in keys else None)


def _read_film(data: object) -> Json | None:
    try:
        return Film.read(data, "film").to_json()
    except BadInput:
        return None  # another program's key of the same name

"""A game as a list of moves, and its file: JSON Lines, with the board in the first."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import islice
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from dinotable.core.errors import BadInput, DinotableError
from dinotable.core.events import Event
from dinotable.core.game import AnyGame, Json, Move, Position, game_named
from dinotable.core.models import BOARD_LIMIT, Model, Version
from dinotable.core.reading import MEGABYTE, count_values, decode, parse_json
from dinotable.physics.film import MOST_FILM_VALUES, Film
from dinotable.records.board_files import check_board_size
from dinotable.records.films import (
    PACKED,
    count_points,
    film_text,
    pack_film,
    still_packed,
    with_tracks,
)

PLAIN_RECORD_LIMIT = 32 * MEGABYTE
"""Up to this size, films are written out. Earlier releases read no more."""
RECORD_LIMIT = 64 * MEGABYTE
"""At most every third move is a run, which leaves over 600 bytes for each packed film."""
MOST_MOVES = 200_000
MOST_FILM_PARTS = 2_000_000
"""Lists and objects in all the films of a record, which decide the memory that it takes."""
MOST_PACKED_TEXT = 128 * MEGABYTE
"""What all the packed films of a record may unpack to, which decides the time to check them."""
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
    """The text of a whole record. Its films are packed if they are too many to be written out."""
    header = {
        "format": 1,
        "game": game.name,
        "options": start.options.to_json(),
        "board": start.board.to_json(),
    }
    first, entries = json.dumps(header | ({"dinotable": notes} if notes else {})), list(entries)
    lines = _written_out(entries, PLAIN_RECORD_LIMIT - len(first) - 1) or [
        _write_entry(move, film and still_packed(pack_film(film))) for move, film in entries
    ]
    return "".join([first, "\n", *lines])


def _written_out(entries: Sequence[Entry], room: int) -> list[str] | None:
    """The lines with plain films, if they fit."""
    lines, parts = [], MOST_FILM_PARTS
    for move, film in entries:
        lines.append(line := _write_entry(move, film and with_tracks(film)))
        room, parts = room - len(line), parts - _count_film_parts(line)
        if min(room, parts) < 0:
            return None
    return lines


def _write_entry(move: str, film: Json | None) -> str:
    return json.dumps({"move": move} | ({"film": film} if film else {})) + "\n"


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
    room = MOST_PACKED_TEXT
    for line in lines:
        with _in_line(line.number):
            entry = _read_entry(line)
            if (
                entry.film
                and PACKED in entry.film
                and (room := room - _check_packed(entry.film)) < 0
            ):
                raise BadInput("too_many_packed_films", megabytes=MOST_PACKED_TEXT // MEGABYTE)
            moment = moment.after(entry)
        yield moment


def _check_packed(film: Json) -> int:
    """Returns the length of its text."""
    try:
        count_points(stored := pack_film(film))
    except (zlib.error, LookupError, RecursionError, TypeError, ValueError):
        raise BadInput("packed_film_damaged") from None
    return len(film_text(stored))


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
        column += line.indent
        if "cause" in place:
            near, cause = place["near"], place["cause"]
            raise BadInput("line_slip", column=column, near=near, cause=cause) from None
        raise BadInput("line_cut_off", column=column) from None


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
    if isinstance(data, dict) and data.keys() == {PACKED} and isinstance(data[PACKED], str):
        return data
    try:
        return Film.read(data, "film").to_json()
    except BadInput:
        return None  # another program's key of the same name

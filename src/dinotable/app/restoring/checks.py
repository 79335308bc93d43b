"""Checks one row of a backup as strictly as an imported file, and rewrites what follows from it.

Each check raises a refusal or one of `UNREADABLE` if the row is damaged.
"""

import hashlib
import json
import sqlite3
from functools import reduce
from typing import Annotated, Any

from pydantic import Field
from pydantic_core import from_json

from dinotable.core.game import Json
from dinotable.core.models import BOARD_LIMIT, Coordinate, Model
from dinotable.records.board_files import check_board_size
from dinotable.records.films import count_points
from dinotable.records.record import MOST_FILM_PARTS, Entry, Moment
from dinotable.store.boards import BOARD_ROWS, read_board_row
from dinotable.store.errors import UNREADABLE
from dinotable.store.game_rows import GAME_ROWS, SavedGame, read_game_row
from dinotable.store.move_rows import read_moves
from dinotable.studio import checking
from dinotable.table.new_games import new_saved_game
from dinotable.table.seats import Seat, Settings
from dinotable.table.table import GIVEN_UP, opening_scene

JPEG_START = b"\xff\xd8"
LONGEST_JSON = 6 * BOARD_LIMIT
"""A stored board has spaces and escapes, which its own limit does not count."""
DAMAGED_FILM_POINTS = 20_000
"""What a film counts for that is dropped, so that checking a game's films comes to an end."""

Count = Annotated[int, Field(strict=True, ge=0, le=1 << 40)]
Id = Annotated[str, Field(strict=True, pattern=r"^[0-9a-f]{16}$")]
Time = Annotated[float, Field(strict=True, ge=0, le=1e11)]


class _Row(Model):
    id: Id
    owner: str = Field(strict=True, min_length=1, max_length=100)
    changed: Time


class _GameRow(_Row):
    seq: Count
    seed: str = Field(strict=True, pattern=r"^-?[0-9]{1,100}$")


class _BoardRow(_Row):
    revision: Count
    on_photo: int = Field(strict=True, ge=0, le=1)


class _TryRow(Model):
    stop: str = Field(strict=True, min_length=1, max_length=100)
    game: Id
    won: Annotated[int, Field(strict=True, ge=0, le=1)] | None
    changed: Time


class _Original(Model):
    corners: tuple[tuple[Coordinate, Coordinate], ...] = Field(min_length=4, max_length=4)


class _Side(Model):
    seats: tuple[Count, ...]
    chances: tuple[float, ...]


class _Review(Model):
    sides: tuple[_Side, ...] = Field(min_length=1)


def check_photo(backup: sqlite3.Connection, rowid: int) -> None:
    """The digest matters most: all owners share a photo that has the same."""
    row = _row(backup, "SELECT * FROM photos", rowid)
    _check_jpeg(row["jpeg"])
    if hashlib.sha256(row["jpeg"]).hexdigest() != row["digest"]:
        raise ValueError("not the photo that was stored")


def check_original(backup: sqlite3.Connection, rowid: int) -> None:
    row = _row(backup, "SELECT * FROM originals", rowid)
    _check_jpeg(row["jpeg"])
    _Original.model_validate({"corners": _parse(row["corners"])})


def check_review(backup: sqlite3.Connection, rowid: int) -> None:
    _Review.model_validate(_parse(_row(backup, "SELECT review FROM reviews", rowid)["review"]))


def check_child(backup: sqlite3.Connection, rowid: int) -> None:
    """A damaged look is no reason to lose the child, and is mended when it is read."""
    _Row.model_validate(dict(_row(backup, "SELECT * FROM children", rowid)))


def check_try(backup: sqlite3.Connection, rowid: int) -> None:
    """Its stop may be one that only a later release has."""
    _TryRow.model_validate(dict(_row(backup, "SELECT * FROM tries", rowid)))


def check_board(backup: sqlite3.Connection, rowid: int) -> None:
    row = _row(backup, BOARD_ROWS, rowid)
    _BoardRow.model_validate(dict(row))
    _require_photo(backup, row["photo"])
    draft, found = checking.read_draft(_parse(row["board"]))
    check_board_size(read_board_row(row).board)
    backup.execute(
        "UPDATE boards SET name = ?, playable = ? WHERE rowid = ?",
        (draft["name"][:200], checking.is_playable(found), rowid),
    )


def check_game(backup: sqlite3.Connection, number: int) -> None:
    """The referee plays it through. Its guests and its invitation are dropped."""
    backup.execute("UPDATE games SET party = '{}', invitation = NULL WHERE number = ?", (number,))
    row = backup.execute(f"{GAME_ROWS} WHERE number = ?", (number,)).fetchone()
    _GameRow.model_validate(dict(row))
    _require_photo(backup, row["photo"])
    for column in ("whole_board", "options", "seats", "settings"):
        _parse(row[column])
    saved = read_game_row(row)
    check_board_size(saved.board)
    opening, moves = opening_scene(saved).moment, read_moves(backup, saved.id)
    stored = backup.execute("SELECT count(*) FROM moves WHERE game = ?", (number,)).fetchone()[0]
    if stored != len(moves) or any(len(move) > BOARD_LIMIT for move in moves):
        raise ValueError("not the moves of a game")
    result = reduce(Moment.after, map(Entry, moves), opening).position.result
    if saved.result != result and (result, saved.result) != (None, GIVEN_UP):
        raise ValueError("the moves do not lead to that result")
    seats = json.dumps(_hosts_seats(saved, opening))
    backup.execute("UPDATE games SET seats = ? WHERE number = ?", (seats, number))
    _drop_damaged_films(backup, number)


def _hosts_seats(saved: SavedGame, opening: Moment) -> list[Json]:
    seats = [Seat.model_validate(seat) for seat in saved.seats]
    players, pictures = [seat.player for seat in seats], [seat.picture for seat in seats]
    settings = Settings.model_validate(saved.settings)
    fresh = new_saved_game("", opening.game, opening.position, players, settings, pictures)
    return [new | {"child": seat.child} for new, seat in zip(fresh.seats, seats, strict=True)]


def _drop_damaged_films(backup: sqlite3.Connection, number: int) -> None:
    """As in a record, the game stands without them, and without those that are past the limit."""
    query = "SELECT rowid, film FROM moves WHERE game = ? AND film IS NOT NULL ORDER BY ply"
    room, dropped = MOST_FILM_PARTS, []
    for rowid, film in backup.execute(query, (number,)):
        points = _points_of(film) if room > 0 else None
        room -= points or DAMAGED_FILM_POINTS
        if not points:
            dropped.append((rowid,))
    backup.executemany("UPDATE moves SET film = NULL WHERE rowid = ?", dropped)


def _points_of(film: bytes | str) -> int | None:
    try:
        return count_points(film)
    except UNREADABLE:
        return None


def _row(backup: sqlite3.Connection, rows: str, rowid: int) -> sqlite3.Row:
    row: sqlite3.Row = backup.execute(f"{rows} WHERE rowid = ?", (rowid,)).fetchone()
    return row


def _parse(text: object) -> Any:
    """Stricter than `json`: whatever this reads can be sent to the page."""
    if not isinstance(text, str) or len(text) > LONGEST_JSON:
        raise ValueError("not JSON as it was stored")
    return from_json(text, allow_inf_nan=False)


def _check_jpeg(content: object) -> None:
    if not isinstance(content, bytes) or not content.startswith(JPEG_START):
        raise ValueError("not a photo")


def _require_photo(backup: sqlite3.Connection, digest: object) -> None:
    """Else the row could name a photo that somebody else has stored."""
    query = "SELECT 1 FROM photos WHERE digest = ?"
    if digest is not None and not backup.execute(query, (digest,)).fetchone():
        raise ValueError("its photo is missing")

"""Checks a backup's rows as strictly as imported files, and keeps all of them that is whole.

A damaged value is worked out again where others tell it, and else replaced by the usual one. A
game ends before its first damaged move. Only what makes no sense without the value is dropped.
"""

import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, Field, ValidationError
from pydantic_core import from_json

from dinotable.bots import BOT_NAMES
from dinotable.core.errors import DinotableError
from dinotable.core.game import Json, Position, game_named
from dinotable.core.models import BOARD_LIMIT, Coordinate, Model
from dinotable.expedition.stops import stops
from dinotable.records.board_files import check_board_size
from dinotable.records.films import count_points
from dinotable.records.record import MOST_MOVES, Entry, Moment
from dinotable.store.errors import UNREADABLE
from dinotable.store.family import HOUSEHOLD, columns_naming
from dinotable.store.game_rows import board_digest, encode_result, write_seats
from dinotable.store.house_rules import checked_rules
from dinotable.store.looks import Look
from dinotable.store.originals import WHOLE
from dinotable.studio import checking
from dinotable.table.presenters import PRESENTER
from dinotable.table.seats import ANIMAL, PERSON, Seat, Settings
from dinotable.table.table import GIVEN_UP, children_who_won, shared_board

DAMAGE = (*UNREADABLE, DinotableError)
JPEG_START, JPEG_END = b"\xff\xd8", b"\xff\xd9"
LONGEST_JSON = 6 * BOARD_LIMIT
"""A stored board has spaces and escapes, which its own limit does not count."""
_BOARDS_ON_PHOTO = "SELECT 1 FROM boards WHERE photo = ?1"


def _parse(text: object) -> Any:
    """Stricter than `json`: whatever this reads can be sent to the page."""
    if not isinstance(text, str) or len(text) > LONGEST_JSON:
        raise ValueError("not JSON as it was stored")
    return from_json(text, allow_inf_nan=False)


def _known_stop(name: str) -> str:
    if all(stop.id != name for stop in stops()):
        raise ValueError("no such stop")
    return name


def _json_of(model: type[Model]) -> AfterValidator:
    return AfterValidator(lambda text: model.model_validate(_parse(text)))


Count = Annotated[int, Field(strict=True, ge=0, le=1 << 40)]
Flag = Annotated[int, Field(strict=True, ge=0, le=1)]
Id = Annotated[str, Field(strict=True, pattern=r"^[0-9a-f]{16}$")]
Owner = Annotated[str, Field(strict=True, pattern=rf"^({HOUSEHOLD}|[0-9a-f]{{32}})$")]
StopId = Annotated[str, Field(strict=True), AfterValidator(_known_stop)]
Text = Annotated[str, Field(strict=True)]
Time = Annotated[float, Field(strict=True, ge=0, le=1e11)]

NEW_ID = "a new id"
"""As a default, it stands for an id that is made from the damaged one, the same every time."""


class _Thing(Model):
    id: Id = NEW_ID
    owner: Owner = HOUSEHOLD
    changed: Time = 0.0
    binned: Time | None = None


class _Child(_Thing, Look):
    pass


class _Game(_Thing):
    settings: Annotated[Text, _json_of(Settings)] = "{}"
    stop: StopId | None = None
    is_try: Flag = 0
    seed: Annotated[Text, Field(pattern=r"^-?[0-9]{1,100}$")] = "0"
    seq: Count = 0
    played: Time = 0.0


class _Board(_Thing):
    revision: Count = 0
    on_photo: Flag = 1


class _Try(Model):
    stop: StopId
    game: Id = NEW_ID
    won: Flag
    changed: Time = 0.0


class _Identity(Model):
    identity: Annotated[Text, Field(pattern=r"^[0-9a-f]{12}$")]


class _Owned(Model):
    owner: Owner = HOUSEHOLD


class _HouseRules(_Owned):
    changed: Time = 0.0


class _Corners(Model):
    corners: tuple[tuple[Coordinate, Coordinate], ...] = Field(min_length=4, max_length=4)


class _Side(Model):
    seats: tuple[Count, ...]
    chances: tuple[float, ...]


class _Review(Model):
    sides: tuple[_Side, ...] = Field(min_length=1)


ROWS: dict[str, tuple[type[Model], str]] = {
    "children": (_Child, "children"),
    "identities": (_Identity, "details"),
    "tries": (_Try, "eggs"),
    "games": (_Game, "games"),
    "boards": (_Board, "boards"),
    "originals": (_Owned, "originals"),
    "house_rules": (_HouseRules, "house_rules"),
}
"""The plain values of each table, and what a row counts as that lacks one without a default."""


class Mender:
    def __init__(
        self, backup: sqlite3.Connection, lost: Counter[str], check_time: Callable[[], None]
    ) -> None:
        """`lost` counts what is left out, under the names of the texts `backups.left_out.…`."""
        self._backup, self._lost, self._check_time = backup, lost, check_time
        self._lost_photos = set[object]()
        query = (
            "SELECT count(DISTINCT game) FROM moves WHERE game NOT IN (SELECT number FROM games)"
        )
        self._games_of_stray_moves: int = backup.execute(query).fetchone()[0]

    def mend_values(self) -> None:
        """Afterwards every row has an owner, and names only children who are there."""
        for table, (model, loss) in ROWS.items():
            for row in self._rows(table, ", ".join(model.model_fields)):
                self._mend_row(table, model, loss, row)
        self._replace_lost_children()
        self._forget_unknown_children()

    def mend_contents(self) -> None:
        """The slow part, for only the rows that are to be restored."""
        self._name_by_content("photos", "jpeg", _photo_digest)
        self._name_by_content("played_boards", "board", board_digest)
        for table, mend, loss in (
            ("games", self._mend_game, "games"),
            ("boards", self._mend_board, "boards"),
            ("originals", self._mend_original, "originals"),
            ("house_rules", _check_house_rules, "house_rules"),
            ("reviews", _check_review, None),  # It is made again when it is asked for.
        ):
            for row in self._rows(table):
                try:
                    mend(row)
                except DAMAGE:
                    self._drop(table, row, loss)
        self._lost["photos"] = len(self._lost_photos)
        self._lost["moves"] = max(self._lost["moves"], self._games_of_stray_moves)

    def _rows(self, table: str, columns: str = "*") -> Iterator[sqlite3.Row]:
        """One at a time, so that the table may be changed meanwhile."""
        for (rowid,) in self._backup.execute(f"SELECT rowid FROM {table}").fetchall():
            self._check_time()
            query = f"SELECT rowid AS row, {columns} FROM {table} WHERE rowid = ?"
            yield from self._backup.execute(query, (rowid,)).fetchall()

    def _set(self, table: str, row: sqlite3.Row, **values: object) -> None:
        columns = ", ".join(f"{column} = ?" for column in values)
        change = f"UPDATE OR REPLACE {table} SET {columns} WHERE rowid = ?"
        self._backup.execute(change, (*values.values(), row["row"]))

    def _correct(self, table: str, row: sqlite3.Row, **values: object) -> None:
        if wrong := {column: value for column, value in values.items() if row[column] != value}:
            self._set(table, row, **wrong)
            self._lost["details"] += len(wrong)

    def _drop(self, table: str, row: sqlite3.Row, loss: str | None) -> None:
        self._backup.execute(f"DELETE FROM {table} WHERE rowid = ?", (row["row"],))
        if loss:
            self._lost[loss] += 1

    def _mend_row(self, table: str, model: type[Model], loss: str, row: sqlite3.Row) -> None:
        try:
            model.model_validate(dict(row))
        except ValidationError as error:
            names = (str(each["loc"][0]) for each in error.errors())
            fields = {name: model.model_fields[name] for name in names}
            if any(field.is_required() for field in fields.values()):
                return self._drop(table, row, loss)
            usual = {
                name: board_digest(tuple(row))[:16] if each.default == NEW_ID else each.default
                for name, each in fields.items()
            }
            if model is _Child and usual.keys() & Look.model_fields.keys():
                self._lost[loss] += 1
                return self._set(table, row, **usual | {"changed": 0.0})  # Any other look counts.
            self._correct(table, row, **usual)
        return None

    def _replace_lost_children(self) -> None:
        """A child whose own row is gone gets a new look, and keeps their games and eggs."""
        naming = columns_naming(self._backup, "children")
        named = " UNION ALL ".join(f"SELECT {key} AS id FROM {table}" for table, key in naming)
        # An id that stands in only one place of a sound file is more likely the damaged part.
        replaced = self._backup.execute(
            "INSERT INTO children (id, owner, animal, colour, name, changed)"
            " SELECT id, ifnull((SELECT owner FROM games WHERE child = named.id), :owner),"
            f" :animal, :colour, '', 0 FROM ({named}) AS named"
            f" WHERE id GLOB '{'[0-9a-f]' * 16}' AND typeof(id) = 'text'"
            " AND id NOT IN (SELECT id FROM children) GROUP BY id HAVING count(*) > 1 OR :file",
            Look().to_json() | {"owner": HOUSEHOLD, "file": self._lost["file"]},
        )
        self._lost["children"] += replaced.rowcount

    def _forget_unknown_children(self) -> None:
        unknown = "WHERE child NOT IN (SELECT id FROM children) AND child IS NOT NULL"
        seated = "SELECT child FROM seats WHERE seats.game = number ORDER BY child IS NULL, seat"
        for loss, change in (
            ("eggs", "DELETE FROM tries"),
            ("details", "DELETE FROM identities"),
            ("details", "UPDATE seats SET child = NULL"),
            ("details", f"UPDATE games SET child = ({seated})"),
        ):
            self._lost[loss] += self._backup.execute(f"{change} {unknown}").rowcount

    def _name_by_content(self, table: str, column: str, digest_of: Callable[[Any], str]) -> None:
        """All owners share a row that has the same digest, so no digest is taken on trust.

        If it was the digest that was damaged, the row is found again. If not, nobody names it.
        """
        for row in self._rows(table):
            if (digest := digest_of(row[column])) != row["digest"]:
                self._set(table, row, digest=digest)
                is_named = (
                    f"SELECT 1 FROM games WHERE ?1 IN (photo, board) UNION {_BOARDS_ON_PHOTO}"
                )
                self._lost["details"] += bool(self._backup.execute(is_named, (digest,)).fetchall())

    def _mend_photo_of(self, table: str, row: sqlite3.Row) -> None:
        query = "SELECT 1 FROM photos WHERE digest = ? AND substr(jpeg, 1, 2) = ?"
        if (
            row["photo"] is None
            or self._backup.execute(query, (row["photo"], JPEG_START)).fetchall()
        ):
            return
        self._lost_photos.add(row["photo"])
        self._set(table, row, photo=None)

    def _mend_original(self, row: sqlite3.Row) -> None:
        """Without its corners, they are marked again from the photo's own."""
        is_used = self._backup.execute(_BOARDS_ON_PHOTO, (row["photo"],)).fetchall()
        if not is_used or row["jpeg"][:2] != JPEG_START or JPEG_END not in row["jpeg"]:
            raise ValueError("not the original of a board's photo")
        try:
            _Corners.model_validate({"corners": _parse(row["corners"])})
        except ValueError:
            self._correct("originals", row, corners=json.dumps(WHOLE))

    def _mend_board(self, row: sqlite3.Row) -> None:
        stored = _parse(row["board"])
        draft, found = checking.read_draft(stored)
        check_board_size(stored)
        self._correct("boards", row, game=draft["game"], name=draft["name"][:200])
        self._set("boards", row, playable=checking.is_playable(found))
        self._mend_photo_of("boards", row)

    def _mend_game(self, row: sqlite3.Row) -> None:
        """The referee plays it through. Its guests and its invitation are dropped."""
        query = "SELECT board FROM played_boards WHERE digest = ?"
        (text,) = self._backup.execute(query, (row["board"],)).fetchone()
        check_board_size(board := _parse(text))
        game = game_named(board["game"])
        start = game.start(shared_board(game.name, text), dict(_parse(row["options"])))
        end, plies, is_cut = self._replay(row["number"], Moment(game, start))
        is_given_up = row["result"] == encode_result(GIVEN_UP) and not is_cut
        result = encode_result(end.result or (GIVEN_UP if is_given_up else None))
        if is_cut:
            self._set("games", row, result=result, seq=min(row["seq"], plies))
            self._lost["moves"] += 1
        else:
            self._correct("games", row, result=result)
        self._correct("games", row, game=game.name)
        self._set("games", row, party="{}", invitation=None)
        self._mend_photo_of("games", row)
        self._drop_damaged_films(row["number"])
        seated = self._mend_seats(row["number"], start)
        if row["is_try"] and row["stop"] and end.result:
            self._recall_tries(row, children_who_won(end, seated))

    def _replay(self, number: int, moment: Moment) -> tuple[Position, int, bool]:
        """The last position that is sure, the moves that lead there, and whether others are cut."""
        query = "SELECT move FROM moves WHERE game = ? AND ply = ?"
        for plies in range(MOST_MOVES + 1):
            try:
                (move,) = self._backup.execute(query, (number, plies)).fetchone()
                if plies == MOST_MOVES or not isinstance(move, str) or len(move) > BOARD_LIMIT:
                    break
                moment = moment.after(Entry(move))
            except DAMAGE:
                break
        is_sure = "typeof(ply) = 'integer' AND ply BETWEEN 0 AND ?"
        cut = f"DELETE FROM moves WHERE game = ? AND NOT ({is_sure})"
        is_cut = bool(self._backup.execute(cut, (number, plies - 1)).rowcount)
        if is_cut and not plies:
            raise ValueError("none of its moves is left")
        return moment.position, plies, is_cut

    def _drop_damaged_films(self, number: int) -> None:
        query = "SELECT rowid, film FROM moves WHERE game = ? AND film IS NOT NULL"
        dropped = []
        for rowid, film in self._backup.execute(query, (number,)):
            self._check_time()
            try:
                count_points(film)
            except UNREADABLE:
                dropped.append((rowid,))
        self._backup.executemany("UPDATE moves SET film = NULL WHERE rowid = ?", dropped)
        self._lost["films"] += len(dropped)

    def _mend_seats(self, number: int, start: Position) -> list[str]:
        """They all become the host's. Returns the id of the child in each."""
        query = "SELECT seat, picture, player, child FROM seats WHERE game = ?"
        stored = {row["seat"]: row for row in self._backup.execute(query, (number,)).fetchall()}
        presenter = PRESENTER.of(start.board.game)
        free, seats = presenter.seats_at(start.board), list[Json]()
        taken = [row["picture"] for row in stored.values()]
        for seat, picture in enumerate(presenter.pictures(start)):
            _, shown, player, child = stored.get(seat) or (seat, None, None, None)
            if picture.startswith(ANIMAL):
                picture = shown if shown in free else min(free, key=taken.count)
            free.remove(picture)
            is_known = player in (PERSON, *BOT_NAMES)
            self._lost["details"] += picture != shown or not is_known
            mended = Seat(picture=picture, player=player if is_known else PERSON, child=child or "")
            seats.append(mended.to_json())
        self._backup.execute("DELETE FROM seats WHERE game = ?", (number,))
        write_seats(self._backup, number, seats)
        return [seat["child"] for seat in seats]

    def _recall_tries(self, game: sqlite3.Row, has_won: dict[str, bool]) -> None:
        """A try that was lost is made again from its game."""
        for child, won in has_won.items():
            if self._lost["eggs"] or self._lost["file"]:
                values = (child, game["stop"], game["id"], won, game["changed"])
                change = "INSERT OR IGNORE INTO tries VALUES (?, ?, ?, ?, ?)"
                if self._backup.execute(change, values).rowcount and self._lost["eggs"]:
                    self._lost.update(eggs=-1, details=1)


def _photo_digest(jpeg: object) -> str:
    return hashlib.sha256(jpeg if isinstance(jpeg, bytes) else b"").hexdigest()


def _check_house_rules(row: sqlite3.Row) -> None:
    if game_named(str(row["game"])).name != row["game"]:
        raise ValueError("not a game's name")
    checked_rules(row["game"], dict(_parse(row["options"])))


def _check_review(row: sqlite3.Row) -> None:
    _Review.model_validate(_parse(row["review"]))

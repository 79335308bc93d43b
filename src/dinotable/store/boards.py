"""People's own boards, finished or not. A game keeps a copy of the board that it is played on."""

import json
import secrets
import sqlite3
from contextlib import suppress
from dataclasses import dataclass

from dinotable.contract.boards import ListedBoard
from dinotable.core.errors import DinotableError
from dinotable.core.game import Json, game_named
from dinotable.core.models import BoardModel
from dinotable.core.parts import GAME_NAMES
from dinotable.store.database import Database
from dinotable.store.errors import Damaged, NotFound
from dinotable.store.family import after_all
from dinotable.store.photos import (
    Original,
    keep_original,
    keep_photo,
    load_original,
    load_photo,
    release_photo,
)

MOST_BOARDS = 500
BOARD_ROWS = (
    "SELECT *, CASE WHEN json_valid(board) THEN json_extract(board, '$.game') = game END"
    " AS is_of_its_game FROM boards"
)
_CHANGED_NOW = after_all("changed", "boards WHERE owner = :owner")


@dataclass(frozen=True)
class SavedBoard:
    id: str
    board: Json
    revision: int = 0
    photo: str | None = None
    """The digest of the photo that it is traced from."""
    on_photo: bool = False
    """Whether that is also its background."""

    @property
    def background(self) -> str | None:
        return self.photo if self.on_photo else None

    def finished(self) -> BoardModel:
        """Refuses an unfinished board with its first fault."""
        board: BoardModel = game_named(self.board["game"]).read_board(self.board)
        return board


class BoardStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(
        self,
        owner: str,
        board: Json,
        playable: bool,
        photo: bytes | None,
        on_photo: bool = True,
        original: Original | None = None,
    ) -> str:
        board_id = secrets.token_hex(8)
        with self._database.writing() as connection:
            check_room_for_board(connection, owner)
            row = {"id": board_id, "game": board["game"], "photo": keep_photo(connection, photo)}
            connection.execute(
                "INSERT INTO boards (id, owner, game, photo, on_photo, revision, name, playable,"
                " changed, board) VALUES (:id, :owner, :game, :photo, :on_photo, 0, :name,"
                f" :playable, {_CHANGED_NOW}, :board)",
                row | self._contents(owner, board, playable, on_photo),
            )
            if photo and original:
                keep_original(connection, owner, row["photo"], original)
            self._database.check_quota(owner)
        return board_id

    def load(self, board_id: str, owner: str, from_bin: bool = False) -> SavedBoard:
        with self._database.reading_row("boards", board_id) as connection:
            return read_board_row(_row(connection, board_id, owner, from_bin))

    def photo(self, digest: str | None) -> bytes | None:
        with self._database.reading() as connection:
            return load_photo(connection, digest)

    def original(self, board_id: str, owner: str) -> Original:
        with self._database.reading() as connection:
            return load_original(connection, owner, self.load(board_id, owner).photo)

    def save(self, owner: str, saved: SavedBoard, playable: bool) -> int:
        """Store a change and return the new revision. One made to an older revision is refused."""
        with self._database.writing() as connection:
            row = _row(connection, saved.id, owner)
            before = self.load(saved.id, owner)
            if (before.board, before.on_photo) == (saved.board, saved.on_photo):
                return int(row["revision"])
            if (row["revision"], row["game"]) != (saved.revision, saved.board["game"]):
                raise DinotableError("board_changed_elsewhere")
            connection.execute(
                "UPDATE boards SET revision = revision + 1, on_photo = :on_photo, name = :name,"
                f" playable = :playable, changed = {_CHANGED_NOW}, board = :board WHERE id = :id",
                {"id": saved.id} | self._contents(owner, saved.board, playable, saved.on_photo),
            )
            if len(json.dumps(saved.board)) > len(row["board"]):
                self._database.check_quota(owner)
        return saved.revision + 1

    def save_with_photo(
        self, owner: str, saved: SavedBoard, playable: bool, photo: bytes, original: Original
    ) -> int:
        """The board and its newly straightened photo change together, or not at all."""
        with self._database.writing() as connection:
            before = self.load(saved.id, owner).photo
            revision, digest = self.save(owner, saved, playable), keep_photo(connection, photo)
            keep_original(connection, owner, digest, original)
            if digest != before:
                connection.execute(
                    "UPDATE boards SET photo = ?, revision = revision + 1 WHERE id = ?",
                    (digest, saved.id),
                )
                release_photo(connection, before)
                revision += 1
            self._database.check_quota(owner)
            return revision

    def playable(self, owner: str, game: str, count: int, first: str) -> dict[str, BoardModel]:
        """At most `count`, by their ids: the board `first`, and then the last changed."""
        ids = [each.id for each in self.list_boards(owner) if each.playable and each.game == game]
        boards = {}
        for board_id in sorted(ids, key=lambda each: each != first)[:count]:
            with suppress(DinotableError):  # One that cannot be read must not hide the others.
                boards[board_id] = self.load(board_id, owner).finished()
        return boards

    def list_boards(self, owner: str) -> list[ListedBoard]:
        """The last changed first."""
        with self._database.reading() as connection:
            query = "SELECT id FROM boards WHERE owner = ? AND binned IS NULL ORDER BY changed DESC"
            rows = connection.execute(query, (owner,)).fetchall()
        listed = []
        for (board_id,) in rows:
            with suppress(NotFound):  # It has been deleted meanwhile.
                listed.append(self.listed(owner, board_id))
        return listed

    def listed(self, owner: str, board_id: str) -> ListedBoard:
        with suppress(Damaged), self._database.reading_row("boards", board_id) as connection:
            row = _row(connection, board_id, owner, from_bin=True)
            _check_columns(row)
            shown = {key: row[key] for key in ("id", "game", "name", "revision")}
            return ListedBoard(**shown, playable=bool(row["playable"]))
        with self._database.reading() as connection:
            query = "SELECT game FROM boards WHERE id = ?"
            (game,) = connection.execute(query, (board_id,)).fetchone() or (None,)
        return ListedBoard(
            str(board_id), game if game in GAME_NAMES else GAME_NAMES[0], damaged=True
        )

    def _contents(self, owner: str, board: Json, playable: bool, on_photo: bool) -> Json:
        told = {"name": board["name"][:200], "playable": playable, "on_photo": on_photo}
        return told | {"owner": owner, "board": json.dumps(board), "now": self._database.clock()}


def count_boards(connection: sqlite3.Connection, owner: str) -> int:
    query = "SELECT count(*) FROM boards WHERE owner = ? AND binned IS NULL"
    return int(connection.execute(query, (owner,)).fetchone()[0])


def check_room_for_board(connection: sqlite3.Connection, owner: str) -> None:
    if count_boards(connection, owner) >= MOST_BOARDS:
        raise DinotableError("too_many_boards", limit=MOST_BOARDS)


def read_board_row(row: sqlite3.Row) -> SavedBoard:
    """One of `BOARD_ROWS`. Raises one of `UNREADABLE` if it is not as it was stored."""
    _check_columns(row)
    board = json.loads(row["board"])
    return SavedBoard(row["id"], board, row["revision"], row["photo"], bool(row["on_photo"]))


def _check_columns(row: sqlite3.Row) -> None:
    kinds = {"name": str, "board": str, "revision": int}
    if not row["is_of_its_game"] or not all(isinstance(row[key], kinds[key]) for key in kinds):
        raise ValueError("not a board as it was stored")


def _row(
    connection: sqlite3.Connection, board_id: str, owner: str, from_bin: bool = False
) -> sqlite3.Row:
    query = f"{BOARD_ROWS} WHERE id = ? AND owner = ? AND (? OR binned IS NULL)"
    row: sqlite3.Row | None = connection.execute(query, (board_id, owner, from_bin)).fetchone()
    if row is None:
        raise NotFound("no_such_saved_board")
    return row

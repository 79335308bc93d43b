"""Stores the children who play, and knows which games are on the shelf of each.

Every owner has a first player. Until there is something to keep, that one is not stored, and has
the id `FIRST`. A game that names no child is the first player's.
"""

import secrets
import sqlite3

from dinotable.core.errors import DinotableError
from dinotable.store.database import Database
from dinotable.store.errors import NotFound
from dinotable.store.game_rows import delete_game
from dinotable.store.games import Selection
from dinotable.store.looks import Look, check_free

MOST_CHILDREN = 40
FIRST = "first"
"""Stands for an owner's first player, stored or not, wherever a child's id is asked for."""


class Child(Look):
    id: str


class ChildStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def list_children(self, owner: str) -> list[Child]:
        """In the order in which they came. It is never empty."""
        with self._database.reading() as connection:
            return stored_children(connection, owner) or [Child(id=FIRST)]

    def count_stored(self, owner: str) -> int:
        with self._database.reading() as connection:
            return len(stored_children(connection, owner))

    def load(self, owner: str, child_id: str = FIRST) -> Child:
        """It stores nothing, so the first player's id may be `FIRST`. "" asks for the first too."""
        children = self.list_children(owner)
        if child_id in ("", FIRST):
            return children[0]
        for child in children:
            if child.id == child_id:
                return child
        raise NotFound("no_such_child")

    def keep(self, owner: str, child_id: str = FIRST) -> Child:
        """Like `load`, but the child is stored by now, so other rows may refer to the id."""
        with self._database.writing() as connection:
            store_first(connection, owner)
            return self.load(owner, child_id)

    def add(self, owner: str, look: Look) -> Child:
        with self._database.writing() as connection:
            store_first(connection, owner)
            others = stored_children(connection, owner)
            if len(others) >= MOST_CHILDREN:
                raise DinotableError("too_many_children", limit=MOST_CHILDREN)
            check_free(look, others)
            child = Child(id=new_child_id(), **look.to_json())
            insert_child(connection, owner, child, self._database.clock())
            self._database.check_quota(owner)
        return child

    def change(self, owner: str, child_id: str, look: Look) -> Child:
        with self._database.writing() as connection:
            child = self.keep(owner, child_id).but(**look.to_json())
            check_free(look, [each for each in self.list_children(owner) if each.id != child.id])
            update_child(connection, child, self._database.clock())
            self._database.check_quota(owner)
        return child

    def shelf(self, owner: str, child_id: str) -> Selection:
        """The games that are this child's, or in which the child has a seat."""
        child = self.load(owner, child_id)
        is_first = child == self.load(owner)
        condition = "(child = ? OR (child IS NULL AND ?) OR instr(seats, ?))"
        return Selection(condition, (child.id, is_first, f'"{child.id}"'))

    def games_of(self, owner: str, child_id: str) -> list[str]:
        condition, values = self.shelf(owner, child_id)
        with self._database.reading() as connection:
            query = f"SELECT id FROM games WHERE owner = ? AND {condition}"
            return [game_id for (game_id,) in connection.execute(query, (owner, *values))]

    def remove(self, owner: str, child_id: str) -> list[str]:
        """With their tries and games, but a game stays if it is on another child's shelf too.

        Returns the games that were on their shelf.
        """
        with self._database.deleting() as connection:
            child, games = self.load(owner, child_id), self.games_of(owner, child_id)
            name_first_in_games(connection, owner)
            for other in self.list_children(owner):
                if other != child:
                    connection.execute(
                        "UPDATE games SET child = ? WHERE child = ? AND instr(seats, ?)",
                        (other.id, child.id, f'"{other.id}"'),
                    )
            query = "SELECT id FROM games WHERE owner = ? AND ifnull(child, ?) = ?"
            for (game_id,) in connection.execute(query, (owner, FIRST, child.id)).fetchall():
                delete_game(connection, game_id, owner)
                self._database.damaged["games"].discard(game_id)
            connection.execute("DELETE FROM children WHERE id = ?", (child.id,))
        return games


def new_child_id() -> str:
    return secrets.token_hex(8)


def stored_children(connection: sqlite3.Connection, owner: str) -> list[Child]:
    query = "SELECT * FROM children WHERE owner = ? ORDER BY number"
    return [read_child_row(row) for row in connection.execute(query, (owner,))]


def read_child_row(row: sqlite3.Row) -> Child:
    """A damaged part of the look is replaced by the usual one: it must not cost an album."""
    child = Child(id=str(row["id"]))
    for part in Look.model_fields:
        try:
            child = Child.model_validate(child.to_json() | {part: row[part]})
        except ValueError:
            continue
    return child


def store_first(connection: sqlite3.Connection, owner: str) -> None:
    """Unless the owner has children already. Its `changed` is 0 until somebody edits it."""
    if not connection.execute("SELECT 1 FROM children WHERE owner = ?", (owner,)).fetchone():
        insert_child(connection, owner, Child(id=new_child_id()), changed=0.0)


def name_first_in_games(connection: sqlite3.Connection, owner: str) -> None:
    """So that the first player's games stay theirs when somebody else becomes the first."""
    connection.execute(
        "UPDATE games SET child = (SELECT id FROM children WHERE owner = :owner ORDER BY number)"
        " WHERE owner = :owner AND child IS NULL",
        {"owner": owner},
    )


def insert_child(connection: sqlite3.Connection, owner: str, child: Child, changed: float) -> None:
    connection.execute(
        "INSERT INTO children (id, owner, animal, colour, name, changed)"
        " VALUES (:id, :owner, :animal, :colour, :name, :changed)",
        child.to_json() | {"owner": owner, "changed": changed},
    )


def update_child(connection: sqlite3.Connection, child: Child, changed: float) -> None:
    connection.execute(
        "UPDATE children SET animal = :animal, colour = :colour, name = :name, changed = :changed"
        " WHERE id = :id",
        child.to_json() | {"changed": changed},
    )

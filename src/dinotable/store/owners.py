"""Handing all that one owner has stored to another."""

import sqlite3

from dinotable.store.children import (
    MOST_CHILDREN,
    name_first_in_games,
    store_first,
    stored_children,
    update_child,
)
from dinotable.store.database import Database
from dinotable.store.family import OWNED_TABLES
from dinotable.store.looks import told_apart

_LEAVING = (
    "owner = :owner AND NOT EXISTS"
    " (SELECT 1 FROM children WHERE children.id = games.child AND children.owner = :owner)"
)
"""The owner's games, but for those of a child who stays."""


def hand_over(database: Database, owner: str, new_owner: str) -> list[str]:
    """Returns the games that changed hands. If the owner has nothing, nothing is written.

    Children for whom the new owner has no room stay with their games, until a later call.
    """
    with database.reading() as connection:
        has_nothing = not any(
            connection.execute(f"SELECT 1 FROM {table} WHERE owner = ?", (owner,)).fetchone()
            for table in OWNED_TABLES
        )
    if has_nothing:
        return []
    owners = {"owner": owner, "new_owner": new_owner}
    with database.writing() as connection:
        _hand_over_children(connection, owner, new_owner, database.clock())
        games = connection.execute(f"SELECT id FROM games WHERE {_LEAVING}", owners).fetchall()
        connection.execute(f"UPDATE games SET owner = :new_owner WHERE {_LEAVING}", owners)
        for table in ("boards", "originals"):
            change = f"UPDATE OR REPLACE {table} SET owner = :new_owner WHERE owner = :owner"
            connection.execute(change, owners)
        # The new owner's own house rules stay as they are.
        change = "UPDATE OR IGNORE house_rules SET owner = :new_owner WHERE owner = :owner"
        connection.execute(change, owners)
        connection.execute("DELETE FROM house_rules WHERE owner = :owner", owners)
    return [game[0] for game in games]


def _hand_over_children(
    connection: sqlite3.Connection, owner: str, new_owner: str, now: float
) -> None:
    """They come after the new owner's own, and each keeps their games and tries."""
    children = stored_children(connection, owner)
    has_games = connection.execute("SELECT 1 FROM games WHERE owner = ?", (new_owner,)).fetchone()
    if children and has_games:
        store_first(connection, new_owner)
    if children:
        name_first_in_games(connection, owner)
    connection.execute(
        "UPDATE children SET owner = ? WHERE owner = ? AND binned IS NOT NULL", (new_owner, owner)
    )
    for child in children:
        others = stored_children(connection, new_owner)
        if len(others) >= MOST_CHILDREN:  # With more, no other device would take their backup.
            return
        if (distinct := told_apart(child, others)) != child:
            update_child(connection, distinct, now)
        connection.execute(
            "UPDATE children SET owner = ?, number = (SELECT max(number) + 1 FROM children)"
            " WHERE id = ?",
            (new_owner, child.id),
        )

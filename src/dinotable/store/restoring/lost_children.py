"""Mends what ties a backup's children to their games, in any version of the schema.

This comes before the migrations, which empty the seat of a child whom a game's owner does not have.
"""

import sqlite3
from collections import Counter

from dinotable.contract.family import Look
from dinotable.store.family import HOUSEHOLD, columns_naming

_IS_ID = f"(typeof(id) = 'text' AND id GLOB '{'[0-9a-f]' * 16}')"
_IS_OWNER = f"(typeof(owner) = 'text' AND (owner = :family OR owner GLOB '{'[0-9a-f]' * 32}'))"


def mend_children(backup: sqlite3.Connection, lost: Counter[str]) -> None:
    if not (naming := columns_naming(backup, "children")):
        return
    named = " UNION ALL ".join(f"SELECT {key} AS id FROM {table}" for table, key in naming)
    missed = f"SELECT id FROM ({named}) WHERE {_IS_ID} AND id NOT IN (SELECT id FROM children)"
    lost["details"] += _mend_id(backup, missed) + _mend_owners(backup)
    lost["children"] += _replace_lost(backup, missed, is_file_sound=not lost["file"])


def _mend_id(backup: sqlite3.Connection, missed: str) -> bool:
    """If one child's id is damaged, their games and tries still have it."""
    ids = backup.execute(f"{missed} GROUP BY id").fetchall()
    numbers = backup.execute(f"SELECT number FROM children WHERE NOT {_IS_ID}").fetchall()
    if len(ids) != 1 or len(numbers) != 1:
        return False
    backup.execute("UPDATE children SET id = ? WHERE number = ?", (ids[0][0], numbers[0][0]))
    return True


def _mend_owners(backup: sqlite3.Connection) -> int:
    """A game has its child's owner, and the other way round. Returns how many were damaged."""
    return sum(
        backup.execute(
            f"UPDATE {table} SET owner = ifnull((SELECT owner FROM {other}"
            f" WHERE games.child = children.id AND {_IS_OWNER}), :family) WHERE NOT {_IS_OWNER}",
            {"family": HOUSEHOLD},
        ).rowcount
        for table, other in (("children", "games"), ("games", "children"))
    )


def _replace_lost(backup: sqlite3.Connection, missed: str, is_file_sound: bool) -> int:
    """A child whose own row is gone gets a new look, and keeps their games and eggs."""
    # An id that stands in only one place of a sound file is more likely the damaged part.
    return backup.execute(
        "INSERT INTO children (id, owner, animal, colour, name, changed)"
        " SELECT id, ifnull((SELECT owner FROM games WHERE child = missed.id), :family),"
        f" :animal, :colour, '', 0 FROM ({missed}) AS missed"
        " GROUP BY id HAVING count(*) > 1 OR NOT :is_file_sound",
        Look().to_json() | {"family": HOUSEHOLD, "is_file_sound": is_file_sound},
    ).rowcount

"""The coach's reviews of finished games, kept because each takes many seconds to make."""

import json
from contextlib import suppress

from dinotable.core.game import Json
from dinotable.store.database import Database, StoreError
from dinotable.store.errors import UNREADABLE

FORMAT = 3
"""Raise it when reviews come to say something else. Older ones are then made anew on request."""


class ReviewStore:
    """A review holds for one `seq` of its game, and is deleted with the game."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, game_id: str, seq: int) -> Json | None:
        """A damaged one is not found, and so is made anew."""
        with self._database.reading() as connection:
            found = connection.execute(
                "SELECT review FROM reviews JOIN games ON number = reviews.game"
                " WHERE id = ? AND reviews.seq = ?",
                (game_id, seq),
            ).fetchone()
        review: Json = {}
        with suppress(*UNREADABLE):
            review = dict(json.loads(found[0])) if found else {}
        return review if review.pop("format", 1) == FORMAT else None

    def keep(self, game_id: str, seq: int, review: Json) -> None:
        """It can be made again, so a full disk or quota is no reason to withhold it."""
        with suppress(StoreError), self._database.writing() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO reviews SELECT number, ?, ? FROM games WHERE id = ?",
                (seq, json.dumps(review | {"format": FORMAT}), game_id),
            )
            owners = connection.execute("SELECT owner FROM games WHERE id = ?", (game_id,))
            for (owner,) in owners.fetchall():
                self._database.check_quota(owner)

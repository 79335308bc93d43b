"""The games that children have finished at the expedition's stops. A try outlives its game."""

from collections.abc import Mapping
from typing import NamedTuple

from dinotable.store.database import Database
from dinotable.store.family import after_all

_AFTER_THE_OTHERS = after_all("changed", "tries WHERE child = :child")


class Try(NamedTuple):
    stop: str
    game: str
    won: bool


class TryStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note(self, stop: str, game_id: str, has_won: Mapping[str, bool]) -> None:
        """`has_won` is by child. A game counts once, even if its last move is taken back."""
        now = self._database.clock()
        with self._database.writing() as connection:
            connection.executemany(
                "INSERT INTO tries (child, stop, game, won, changed)"
                f" SELECT id, :stop, :game, :won, {_AFTER_THE_OTHERS} FROM children"
                " WHERE id = :child"
                " ON CONFLICT (child, game) DO UPDATE SET won = won IS 1 OR excluded.won",
                [
                    {"stop": stop, "game": game_id, "won": won, "now": now, "child": each}
                    for each, won in has_won.items()
                ],
            )

    def of_child(self, child_id: str) -> list[Try]:
        """The earliest first."""
        with self._database.reading() as connection:
            query = "SELECT stop, game, won FROM tries WHERE child = ? ORDER BY changed, rowid"
            rows = connection.execute(query, (child_id,)).fetchall()
        return [Try(stop, game, won == 1) for stop, game, won in rows]

"""The options with which a family plays each game."""

import json
from contextlib import suppress

from dinotable.core.errors import DinotableError, check_one_of
from dinotable.core.game import Json, game_named
from dinotable.core.options import options_of
from dinotable.store.database import Database
from dinotable.store.errors import UNREADABLE
from dinotable.store.family import after_all


def checked_rules(game: str, options: Json) -> Json:
    """Those that were given, as the game reads them. Who sits where is no house rule."""
    rules = game_named(game)
    allowed = [each.name for each in options_of(rules.name) if each.shown.place != "seats"]
    for name in options:
        check_one_of("options", name, allowed)
    read = rules.start(rules.shipped_board("full"), options).options.to_json()
    return {name: read[name] for name in options}


class HouseRuleStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, owner: str, game: str) -> Json | None:
        """None if the owner has never stored any, or if they are damaged."""
        with self._database.reading() as connection:
            query = "SELECT options FROM house_rules WHERE owner = ? AND game = ?"
            found = connection.execute(query, (owner, game)).fetchone()
        with suppress(*UNREADABLE, DinotableError):
            return checked_rules(game, dict(json.loads(found[0])))
        return None

    def save(self, owner: str, game: str, options: Json) -> None:
        row = {"owner": owner, "game": game, "options": json.dumps(checked_rules(game, options))}
        changed = after_all("changed", "house_rules WHERE owner = :owner")
        with self._database.writing() as connection:
            connection.execute(
                f"INSERT OR REPLACE INTO house_rules VALUES (:owner, :game, :options, {changed})",
                row | {"now": self._database.clock()},
            )
            self._database.check_quota(owner)

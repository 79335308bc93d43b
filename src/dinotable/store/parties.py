"""Reads and writes a saved game's seats, guests and invitation, without loading its moves."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import NamedTuple

from dinotable.core.game import Json
from dinotable.store.database import Database
from dinotable.store.errors import NotFound
from dinotable.store.game_rows import IS_KEPT, read_seats, write_seats


class SavedParty(NamedTuple):
    game_id: str
    seats: list[Json]
    party: Json
    invitation: str | None


class PartyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def transaction(self) -> AbstractContextManager[sqlite3.Connection]:
        """Whatever any store writes meanwhile is saved whole, or not at all."""
        return self._database.writing()

    def load(self, game_id: str) -> SavedParty:
        with self._database.reading_row("games", game_id) as connection:
            row = connection.execute(
                "SELECT number, party, invitation FROM games WHERE id = ?", (game_id,)
            ).fetchone()
            if row is None:
                raise NotFound("no_such_game")
            return SavedParty(game_id, read_seats(connection, row[0]), json.loads(row[1]), row[2])

    def plies_of(self, game_id: str) -> int:
        with self._database.reading() as connection:
            query = "SELECT count(*) FROM moves JOIN games ON number = moves.game WHERE id = ?"
            return int(connection.execute(query, (game_id,)).fetchone()[0])

    def save(self, parties: Iterable[SavedParty], changed: float | None = None) -> None:
        """Write them in one transaction. Without `changed`, each game keeps its date."""
        with self._database.writing() as connection:
            for game_id, seats, party, invitation in parties:
                query = f"SELECT number FROM games WHERE id = ? AND {IS_KEPT}"
                if not (found := connection.execute(query, (game_id,)).fetchone()):
                    raise NotFound("no_such_game")
                connection.execute(
                    "UPDATE games SET party = ?, invitation = ?, changed = ifnull(?, changed)"
                    " WHERE id = ?",
                    (json.dumps(party), invitation, changed, game_id),
                )
                write_seats(connection, found[0], seats)

    def chain_of(self, game_id: str) -> list[str]:
        """The ids of this game and of all its earlier and later rematches, the newest first."""
        with self._database.reading() as connection:
            rows = connection.execute(
                "SELECT id, json_extract(party, '$.chain'), json_extract(party, '$.rematch')"
                " FROM games WHERE owner = (SELECT owner FROM games WHERE id = :id)"
                " AND json_valid(party) AND (party != '{}' OR id = :id)"
                " ORDER BY number DESC",
                {"id": game_id},
            ).fetchall()
        names = {row[0]: set(filter(None, row)) for row in rows}
        reached = {game_id}
        while more := {n for each in names.values() if each & reached for n in each} - reached:
            reached |= more
        return [each for each in names if each in reached]

    def invited_to(self, token: str) -> str:
        """The id of the shared game that has this invitation, or had it before a new one."""
        with self._database.reading() as connection:
            found = (
                connection.execute("SELECT id FROM games WHERE invitation = ?", (token,)).fetchone()
                or connection.execute(
                    "SELECT games.id FROM games, json_each(party, '$.old_links') AS link"
                    " WHERE invitation > '' AND json_valid(party) AND link.value = ?",
                    (token,),
                ).fetchone()
            )
        if found is None:
            raise NotFound("no_such_invitation")
        return str(found[0])

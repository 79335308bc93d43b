"""All the rooms, and the store behind them. Only rooms that are in use are in memory."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dinotable.records.database import Database
from dinotable.records.store import GameStore, NotFound
from dinotable.server.config import Config
from dinotable.server.gate import Visitor
from dinotable.server.room import Room
from dinotable.server.thinker import Thinker
from dinotable.table.table import Table

IDLE_SECONDS = 30.0


class House:
    def __init__(self, config: Config, database: Database) -> None:
        self.config = config
        self.games = GameStore(database)
        self.thinker = Thinker()
        self._rooms: dict[str, asyncio.Task[Room]] = {}
        self._users: Counter[str] = Counter()
        self._farewells: dict[str, asyncio.TimerHandle] = {}

    @asynccontextmanager
    async def room(self, game_id: str, visitor: Visitor) -> AsyncIterator[Room]:
        if farewell := self._farewells.pop(game_id, None):
            farewell.cancel()
        if game_id not in self._rooms:
            opening = asyncio.to_thread(lambda: Room(Table(self.games, game_id), self.thinker))
            self._rooms[game_id] = asyncio.create_task(opening)
        self._users[game_id] += 1
        try:
            room = await self._opened(game_id)
            if room.table.saved.owner != visitor.owner:
                raise NotFound("no_such_game")
            yield room
        finally:
            self._release(game_id)

    def evict(self, game_id: str) -> None:
        opening = self._rooms.pop(game_id, None)
        if farewell := self._farewells.pop(game_id, None):
            farewell.cancel()
        if opening and opening.done() and not opening.cancelled() and not opening.exception():
            opening.result().close()

    def close(self) -> None:
        for game_id in list(self._rooms):
            self.evict(game_id)
        self.thinker.close()

    async def _opened(self, game_id: str) -> Room:
        try:
            return await asyncio.shield(self._rooms[game_id])
        except Exception:
            self._rooms.pop(game_id, None)
            raise

    def _release(self, game_id: str) -> None:
        self._users[game_id] -= 1
        if not self._users[game_id]:
            del self._users[game_id]
            if game_id in self._rooms:
                loop = asyncio.get_running_loop()
                self._farewells[game_id] = loop.call_later(IDLE_SECONDS, self.evict, game_id)

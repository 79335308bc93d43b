"""Loads a game's room when it is first used, and drops it when it has been idle for a while."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar, TypeVarTuple

from dinotable.app import limits
from dinotable.app.heavy_jobs import HeavyJobs
from dinotable.app.platform import Platform
from dinotable.app.requests import Forbidden, Visitor
from dinotable.app.rooms.coach import Coach
from dinotable.app.rooms.computer import play_if_due
from dinotable.app.rooms.room import Room, Screen
from dinotable.core.errors import DinotableError
from dinotable.store.store import Store
from dinotable.table.seats import HOST

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

IDLE_SECONDS = 30.0


class Rooms:
    def __init__(self, platform: Platform, store: Store) -> None:
        self._platform, self.store = platform, store
        self._coach_jobs = HeavyJobs(platform.coach_workers)
        self._in_use = limits.ConcurrencyLimit(limits.ROOMS, limits.ROOMS_A_CLIENT)
        self._rooms: dict[str, asyncio.Task[Room]] = {}
        self._users: Counter[str] = Counter()
        self._evictions: dict[str, asyncio.TimerHandle] = {}

    @asynccontextmanager
    async def visit(
        self, game_id: str, visitor: Visitor, host_only: bool = False
    ) -> AsyncIterator[Room]:
        async with self.use(game_id, visitor) as room:
            if room.holder_of(visitor) != HOST and host_only:
                raise Forbidden("host_only")
            yield room

    @asynccontextmanager
    async def by_invitation(self, token: str, visitor: Visitor) -> AsyncIterator[Room]:
        async with self.use(
            await self._platform.run(self.store.rooms.invited_to, token), visitor
        ) as room:
            yield room

    @asynccontextmanager
    async def use(self, game_id: str, visitor: Visitor) -> AsyncIterator[Room]:
        """This does not ask whether the visitor belongs there."""
        with self._in_use.taken(visitor.client, game_id):
            if eviction := self._evictions.pop(game_id, None):
                eviction.cancel()
                self._rooms[game_id] = asyncio.create_task(self._reopen(self._rooms[game_id]))
            self._users[game_id] += 1
            try:
                yield await self._opened(game_id)
            finally:
                self._release(game_id)

    async def change_party(
        self, room: Room, change: Callable[[str, *Ts], T], *given: *Ts, asker: Screen | None = None
    ) -> T:
        """`change` is called with the game's id. The open rooms of its rematches hear of it too."""
        game_id = room.table.saved.id

        def change_and_list() -> tuple[T, list[str]]:
            return change(game_id, *given), self.store.rooms.games_beside(game_id)

        async def change_and_tell() -> T:
            outcome, others = await room.change_company(change_and_list, asker)
            for opening in filter(None, map(self._rooms.get, others)):
                with suppress(DinotableError):  # It could not be opened, and has no screens.
                    await (await opening).change_company(lambda: None)
            return outcome

        return await asyncio.shield(change_and_tell())

    def evict(self, game_id: str) -> None:
        opening = self._rooms.pop(game_id, None)
        if eviction := self._evictions.pop(game_id, None):
            eviction.cancel()
        if opening and opening.done() and not opening.cancelled() and not opening.exception():
            opening.result().close()

    def close(self) -> None:
        for game_id in list(self._rooms):
            self.evict(game_id)

    async def _open(self, game_id: str) -> Room:
        platform, coach = self._platform, Coach(self._platform, self._coach_jobs)
        return await platform.run(Room, game_id, platform, self.store, coach, play_if_due)

    async def _reopen(self, idle: asyncio.Task[Room]) -> Room:
        """While nobody was in it, the game may have gone on in a terminal."""
        room = await idle
        game_id = room.table.saved.id
        if await self._platform.run(self.store.games.seq_of, game_id) == room.table.seq:
            return room
        room.close()
        return await self._open(game_id)

    async def _opened(self, game_id: str) -> Room:
        """A room that is evicted while it opens may be of a deleted game, so it is opened anew."""
        while True:
            if game_id not in self._rooms:
                if len(self._rooms) >= limits.ROOMS and self._evictions:
                    self.evict(next(iter(self._evictions)))
                self._rooms[game_id] = asyncio.create_task(self._open(game_id))
            opening = self._rooms[game_id]
            try:
                room = await asyncio.shield(opening)
            except Exception:
                if self._rooms.get(game_id) is opening:
                    del self._rooms[game_id]
                raise
            if self._rooms.get(game_id) is opening:
                if not room.closed.is_set():
                    return room
                del self._rooms[game_id]

    def _release(self, game_id: str) -> None:
        self._users[game_id] -= 1
        if not self._users[game_id]:
            del self._users[game_id]
            if game_id in self._rooms:
                loop = asyncio.get_running_loop()
                self._evictions[game_id] = loop.call_later(IDLE_SECONDS, self.evict, game_id)

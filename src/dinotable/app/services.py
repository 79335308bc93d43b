"""What the use cases share: the store, the rooms, the limits and the platform."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from dinotable.app import limits
from dinotable.app.board_pictures import BoardPictures
from dinotable.app.heavy_jobs import HeavyJobs
from dinotable.app.platform import Platform
from dinotable.app.requests import Request
from dinotable.app.rooms.registry import Rooms
from dinotable.core.reading import MEGABYTE
from dinotable.store.shelves import Shelf
from dinotable.store.store import Store


class Services:
    def __init__(self, platform: Platform, store: Store) -> None:
        self.platform, self.store = platform, store
        self.rooms = Rooms(platform, store)
        self.studio_jobs = HeavyJobs(platform.studio_workers)
        self.pictures = BoardPictures(platform)
        self.photo_slot = asyncio.Lock()
        """An unpacked photo is large, so there is one at a time."""
        self.connections = limits.ConcurrencyLimit(limits.CONNECTIONS, limits.CONNECTIONS_A_CLIENT)
        self.new_things = limits.ClientRateLimit(limits.NEW_GAMES)
        self._uploads = limits.ConcurrencyLimit(
            limits.UPLOADS_AT_ONCE, limits.UPLOADS_AT_ONCE_A_CLIENT
        )
        self._uploaded = limits.ClientRateLimit(limits.UPLOADED_MEGABYTES)

    async def reopen_rooms_of(self, owner: str, child_id: str) -> None:
        """Their screens connect afresh, and see what has become of the child."""
        for game_id in await self.platform.run(self.store.shelves.ids_on, Shelf(owner, child_id)):
            self.rooms.evict(game_id)

    @asynccontextmanager
    async def upload(self, request: Request, limit: int) -> AsyncIterator[bytes]:
        """A file. It counts among the uploads for as long as it is being worked on."""
        with self.transfer(request) as pay:
            yield await request.read(limit, pay)

    @contextmanager
    def transfer(self, request: Request) -> Iterator[Callable[[int], None]]:
        """A place among the uploads, and a function that takes bytes off the client's allowance."""
        client = request.visitor.client
        with self._uploads.taken(client):
            self._uploaded.spend(client)
            yield lambda size: self._uploaded.spend(client, size / MEGABYTE)

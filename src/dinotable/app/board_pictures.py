"""Draws the boards, one at a time, so that dense ones cannot hold up everything else."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from dinotable import art
from dinotable.app.platform import Platform
from dinotable.art.boards import draw_sketch
from dinotable.core.game import Json
from dinotable.core.models import BoardModel

T = TypeVar("T")

BLEED = 0.35
"""How far the scenery goes on beyond the board, as a share of its longer side."""
KEPT_DRAWINGS = 6
"""All the devices in a room ask for the same one."""


class BoardPictures:
    def __init__(self, platform: Platform) -> None:
        self._platform = platform
        self._tables_lock, self._lists_lock = asyncio.Lock(), asyncio.Lock()
        self._draw = lru_cache(KEPT_DRAWINGS)(art.draw_board)

    async def for_table(self, board: BoardModel, photo: bytes | None) -> str:
        async with self._tables_lock:
            return await self._platform.run(self._draw, board, BLEED * max(board.size), photo)

    async def preview(self, board: BoardModel, photo: bytes | None, small: bool) -> str:
        shown = await self._thumbnail(photo) if small else photo
        return await self.for_list(lambda: art.draw_board(board, photo=shown))

    async def sketch(self, draft: Json, photo: bytes | None) -> str:
        shown = await self._thumbnail(photo)
        return await self.for_list(lambda: draw_sketch(draft, shown))

    async def for_list(self, work: Callable[[], T]) -> T:
        """A list's pictures queue apart, so that they never keep a table waiting."""
        async with self._lists_lock:
            return await self._platform.run(work)

    async def _thumbnail(self, photo: bytes | None) -> bytes | None:
        if not photo:
            return None
        async with self._lists_lock:
            return await self._platform.photos.thumbnail(photo)

"""Repeats what a fault of the browser's storage has undone, once that fault is mended.

SQLite cannot wait for a file to be opened again, or for a cache to give way. So it fails and rolls
back, and the waiting is done out here.
"""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Protocol, TypeVar

T = TypeVar("T")

MOST_REPEATS = 8
"""Enough for every cache to give way in turn, with interruptions between."""

_is_part_of_whole = ContextVar("is_part_of_whole", default=False)


class StoredFiles(Protocol):
    """See `workers/stored-files.js`."""

    faults: int
    interruptions: int

    def isOpen(self) -> bool: ...
    def open(self) -> Awaitable[None]: ...
    def recover(self) -> Awaitable[bool]: ...
    def expectRoom(self) -> None: ...


class Storage:
    def __init__(self, files: StoredFiles) -> None:
        self._files = files

    async def call(self, work: Callable[[], T], may_repeat: Callable[[], bool] = lambda: True) -> T:
        """Call a function with the files open, and again if it fails over a fault of theirs."""
        if _is_part_of_whole.get():
            await self._open()
            return work()
        try:
            for _ in range(MOST_REPEATS):
                await self._open()
                faults = self._files.faults
                try:
                    return work()
                except Exception:
                    has_fault = self._files.faults != faults
                    if not (has_fault and may_repeat() and await self._files.recover()):
                        raise
            await self._open()
            return work()
        finally:
            self._files.expectRoom()

    async def as_a_whole(self, work: Callable[[], Awaitable[T]], failed: Callable[[T], bool]) -> T:
        """For work of several calls, none of which can be repeated alone.

        An interrupted one is repeated even if it has succeeded, for it may have taken what it could
        not read for damaged.
        """
        files, outer = self._files, _is_part_of_whole.set(True)
        try:
            for _ in range(MOST_REPEATS):
                await self._open()
                faults, interruptions = files.faults, files.interruptions
                result = await work()
                is_spoilt = failed(result) or files.interruptions != interruptions
                if not (files.faults != faults and is_spoilt and await files.recover()):
                    break
            return result
        finally:
            _is_part_of_whole.reset(outer)
            files.expectRoom()

    async def _open(self) -> None:
        while not self._files.isOpen():
            await self._files.open()

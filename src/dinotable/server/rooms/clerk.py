"""Makes every room's changes, in one thread. Those that wait together share one commit."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from dinotable.core.errors import DinotableError
from dinotable.records.database import Database, StoreError
from dinotable.table.table import Table

T = TypeVar("T")

MOST_AT_ONCE = 32


class Change(NamedTuple):
    table: Table
    act: Callable[[], Any]
    done: asyncio.Future[Any]


class Clerk:
    def __init__(self, database: Database) -> None:
        self._database = database
        # More threads would only fight for the GIL and the store.
        self._thread = ThreadPoolExecutor(1)
        self._waiting: list[Change] = []
        self._working: asyncio.Task[None] | None = None

    async def make(self, table: Table, act: Callable[[], T]) -> T:
        """Returns once the change is on the disk. A table may have only one change waiting."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(Change(table, act, done))
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._work())
        return await done

    async def _work(self) -> None:
        loop = asyncio.get_running_loop()
        while changes := self._waiting[:MOST_AT_ONCE]:
            del self._waiting[:MOST_AT_ONCE]
            outcomes = await loop.run_in_executor(self._thread, self._make_all, changes)
            for (_, _, done), outcome in zip(changes, outcomes, strict=True):
                if not done.cancelled():
                    is_error = isinstance(outcome, Exception)
                    (done.set_exception if is_error else done.set_result)(outcome)

    def _make_all(self, changes: list[Change]) -> list[Any]:
        if len(changes) > 1:
            ways_back = [change.table.way_back() for change in changes]
            try:
                with self._database.writing():
                    return [_unless_refused(change.act) for change in changes]
            except Exception:
                # None was saved. Made again one by one, each meets only its own trouble.
                for go_back in ways_back:
                    go_back()
        return [_whatever_comes(change.act) for change in changes]


def _unless_refused(act: Callable[[], object]) -> object:
    """A command is refused before anything is written, so the others' writing stands."""
    try:
        return act()
    except StoreError:
        raise
    except DinotableError as refusal:
        return refusal


def _whatever_comes(act: Callable[[], object]) -> object:
    try:
        return act()
    except Exception as error:
        return error

"""What the server does for its data folder: it tidies it, and looks for damage."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from dinotable.store.database import Database
from dinotable.store.upkeep import Upkeep

IDLE_SECONDS = 1.0
SURVEY_EVERY_SECONDS = 24 * 3600
SURVEY_WORK_SECONDS, SURVEY_REST_SECONDS = 0.01, 0.1


@asynccontextmanager
async def maintaining(database: Database) -> AsyncIterator[None]:
    upkeep = Upkeep(database)
    upkeep.prepare_folder()
    tasks = [*map(asyncio.create_task, (_tidy_when_idle(database), _look_for_damage(upkeep)))]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


async def _tidy_when_idle(database: Database) -> None:
    while True:
        commits = database.commits
        await asyncio.sleep(IDLE_SECONDS)
        if database.commits == commits:
            await asyncio.to_thread(database.tidy)


async def _look_for_damage(upkeep: Upkeep) -> None:
    while True:
        steps = upkeep.look_for_damage()
        while await asyncio.to_thread(_take_some, steps):  # noqa: ASYNC110
            await asyncio.sleep(SURVEY_REST_SECONDS)
        await asyncio.sleep(SURVEY_EVERY_SECONDS)


def _take_some(steps: Iterator[None]) -> bool:
    """Whether there may be more."""
    until = time.monotonic() + SURVEY_WORK_SECONDS
    return any(time.monotonic() > until for _ in steps)

"""What the server does for its data folder: it tidies it, and looks for damage."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from dinotable.store.database import Database, StoreError
from dinotable.store.disk import fill_reserve
from dinotable.store.scratch import remove_abandoned
from dinotable.store.survey import Finding, survey

IDLE_SECONDS = 1.0
SURVEY_EVERY_SECONDS = 24 * 3600
SURVEY_WORK_SECONDS, SURVEY_REST_SECONDS = 0.01, 0.1

log = logging.getLogger(__name__)


@asynccontextmanager
async def maintaining(database: Database) -> AsyncIterator[None]:
    remove_abandoned(database.path.parent)
    fill_reserve(database.path.parent)
    tasks = [asyncio.create_task(job(database)) for job in (_tidy_when_idle, _look_for_damage)]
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


async def _look_for_damage(database: Database) -> None:
    while True:
        findings = survey(database.reading)
        try:
            while await asyncio.to_thread(_note_some, database, findings):  # noqa: ASYNC110
                await asyncio.sleep(SURVEY_REST_SECONDS)
        except StoreError as fault:
            log.warning("The search for damage stopped: %s", fault)
            database.damaged["files"].add(database.path.name)
        else:
            database.damaged["files"].clear()
        await asyncio.sleep(SURVEY_EVERY_SECONDS)


def _note_some(database: Database, findings: Iterator[Finding]) -> bool:
    """Whether there may be more."""
    until = time.monotonic() + SURVEY_WORK_SECONDS
    for table, row_id, is_whole in findings:
        if is_whole:
            database.damaged[table].discard(row_id)
        else:
            log.warning("One of the saved %s is damaged: %s", table, row_id)
            database.damaged[table].add(row_id)
        if time.monotonic() > until:
            return True
    return False

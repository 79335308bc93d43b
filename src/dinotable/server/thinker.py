"""One process that does heavy work, such as the expert's, so that the server never has to."""

import asyncio
import logging
import multiprocessing
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from dinotable.core.children import holding_back_ctrl_c
from dinotable.core.errors import DinotableError
from dinotable.server import limits, thoughts
from dinotable.server.refusals import TooMany

T = TypeVar("T")

log = logging.getLogger(__name__)


class TooBusy(TooMany):
    """The thinker has no time for this now."""


class Thinker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._processes: set[BaseProcess] = set()
        self._waiting: Counter[str] = Counter()
        self._last_progress = 0.0

    async def think(self, asker: str, patience: float, thought: Callable[..., T], *given: Any) -> T:
        """A thought that has begun goes on after `patience` seconds: it may be compiling."""
        is_stuck = self._waiting and time.monotonic() - self._last_progress > patience
        is_full = self._waiting.total() >= limits.THOUGHTS
        if is_stuck or is_full or self._waiting[asker] >= limits.THOUGHTS_A_CLIENT:
            raise TooBusy("coach_busy")
        try:
            job = self._submit(asker, thought, given)
            return await asyncio.wait_for(asyncio.wrap_future(job), patience)
        except TimeoutError:
            raise TooBusy("coach_busy") from None
        except DinotableError:
            raise
        except Exception as error:
            log.warning("The computer could not think: %r", error)
            if isinstance(error, BrokenExecutor):
                self.close()
            raise TooBusy("coach_busy") from None

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            # Shutting down alone would wait for a thought, and compiling is a long one.
            for process in self._processes:
                process.kill()
            pool.shutdown(wait=False)

    def _submit(self, asker: str, thought: Callable[..., T], given: tuple[Any, ...]) -> Future[T]:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(1, context, initializer=thoughts.settle_in)
        others = set(multiprocessing.active_children()) - self._processes
        with holding_back_ctrl_c():
            job, loop = self._pool.submit(thought, *given), asyncio.get_running_loop()
        self._processes = set(multiprocessing.active_children()) - others
        if not self._waiting:
            self._last_progress = time.monotonic()
        self._waiting[asker] += 1

        def report(_: object) -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(self._finish, asker, job)

        job.add_done_callback(report)
        return job

    def _finish(self, asker: str, job: Future[Any]) -> None:
        self._waiting -= Counter([asker])
        if not job.cancelled():
            self._last_progress = time.monotonic()

"""Heavy work, described so that any kind of worker can run it.

A job runs in short steps, between which a worker turns to other jobs, or a tablet to taps.
"""

import math
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Collection, Generator
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import lru_cache, partial, wraps
from itertools import count
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar, cast

from dinotable.core.errors import DinotableError

Call = Callable[[], Any]
"""It may be pickled. One that takes more than a moment must return `Steps`, or taps would wait."""
Preparation = tuple[Callable[[str], object], str]

PREPARING_SECONDS = 600
MOST_TRIES = 3

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Work that yields wherever it can pause, and returns its result."""
F = TypeVar("F", bound=Callable[..., Steps[Any]])

STEP_SECONDS = 0.025
"""A job pauses at its first `yield` after this long, so yielding more often costs nothing."""


class WorkerDied(Exception):
    """Again and again, a job's worker ended under it."""


class OverBudget(DinotableError):
    """A job took longer than it may."""


def nothing() -> None:
    """The call of a job that is wanted only for its preparation."""


@dataclass(eq=False)
class Job:
    call: Call
    client: str = ""
    """Different clients take turns."""
    seconds: float = math.inf
    """Its budget. Waiting for a turn does not count, and neither does the preparation."""
    preparation: Preparation | None = None
    """A function and its argument, such as compiling, that each worker runs once for all jobs."""
    future: Future[Any] = field(default_factory=Future)
    """Cancel it at any time."""
    has_begun: bool = False
    spent: float = 0
    tries: int = 0
    number: int = field(default_factory=count(1).__next__)


class JobQueue:
    """The jobs that wait for a worker. Their clients take turns."""

    def __init__(self) -> None:
        self._queues = OrderedDict[str, deque[Job]]()

    @property
    def numbers(self) -> set[int]:
        return {job.number for queue in self._queues.values() for job in queue}

    def put(self, job: Job) -> None:
        self._queues.setdefault(job.client, deque()).append(job)

    def take(self) -> Job | None:
        """The first job of the client that has waited longest. Cancelled ones are passed over."""
        while self._queues:
            client, queue = self._queues.popitem(last=False)
            job = queue.popleft()
            if queue:
                self._queues[client] = queue
            if not job.future.cancelled():
                return job
        return None


def finish(steps: Steps[T]) -> T:
    """The result, without a pause."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return cast(T, end.value)


def remembered(most: int) -> Callable[[F], F]:
    """`lru_cache` for work in steps. Whoever asks for what has been begun carries it on."""

    def decorate(function: F) -> F:
        @lru_cache(most)
        def work_for(*arguments: Any) -> _SharedWork[Any]:
            return _SharedWork(partial(function, *arguments))

        return cast(F, wraps(function)(lambda *arguments: work_for(*arguments).steps()))

    return decorate


class _SharedWork(Generic[T]):
    _result: T

    def __init__(self, begin: Callable[[], Steps[T]]) -> None:
        self._begin, self._lock = begin, Lock()
        self._left: Steps[T] | None = begin()

    def steps(self) -> Steps[T]:
        while self._advance():
            yield
        return self._result

    def _advance(self) -> bool:
        with self._lock:
            try:
                if self._left:
                    next(self._left)
            except StopIteration as end:
                self._result, self._left = end.value, None
            except BaseException:
                self._left = self._begin()  # A generator that has raised cannot go on.
                raise
            return self._left is not None


class Outcome(NamedTuple):
    is_done: bool
    result: Any = None
    error: Exception | None = None


class JobSteps:
    """A worker's side of heavy jobs: it runs one step at a time, and keeps the jobs that pause."""

    def __init__(self) -> None:
        self._paused: dict[int, Steps[Any]] = {}

    def run(self, number: int, call: Call, dropped: Collection[int]) -> Outcome:
        """Resume the job with this number, or else begin `call`. Forget the `dropped` ones."""
        self._paused = {each: steps for each, steps in self._paused.items() if each not in dropped}
        steps = self._paused.pop(number, None) or as_steps(call)
        outcome = take_step(steps)
        if not outcome.is_done:
            self._paused[number] = steps
        return outcome


def as_steps(call: Call) -> Steps[Any]:
    result = call()
    return (yield from result) if isinstance(result, Generator) else result


def take_step(steps: Steps[Any]) -> Outcome:
    pause_at = time.monotonic() + STEP_SECONDS
    try:
        next(steps)
        while time.monotonic() < pause_at:
            next(steps)
    except StopIteration as end:
        return Outcome(True, end.value)
    except Exception as error:
        return Outcome(True, error=error)
    return Outcome(False)

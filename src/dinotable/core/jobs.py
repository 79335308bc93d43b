"""A piece of heavy work, described so that any kind of worker can run it."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from dinotable.core.errors import DinotableError

Call = Callable[[], Any]
"""It may be pickled. One that takes more than a moment must return `Steps`, or taps would wait."""
Preparation = tuple[Callable[[str], object], str]

PREPARING_SECONDS = 600
MOST_TRIES = 3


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

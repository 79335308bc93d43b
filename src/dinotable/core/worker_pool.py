"""Runs heavy jobs in child processes, which can be killed in the middle of a step.

Clients take turns. A job is stopped when it is cancelled or exceeds its time limit.
"""

import math
import multiprocessing
import os
import signal
import sys
import time
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from threading import Condition, Thread
from typing import Any

from dinotable.core.jobs import (
    MOST_TRIES,
    PREPARING_SECONDS,
    Call,
    Job,
    JobQueue,
    JobSteps,
    Outcome,
    OverBudget,
    Preparation,
    WorkerDied,
)

LOOK_EVERY_SECONDS = 0.1
GRACE_SECONDS = 1.0
"""A step that is nearly over costs less than a new process, so a cancelled one gets this long."""


class WorkerProcess:
    """Whatever is asked of a dead process raises EOFError or OSError."""

    def __init__(self, niceness: int) -> None:
        _block_ctrl_c()
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            self._process = context.Process(target=_serve, args=(theirs, niceness), daemon=True)
            self._process.start()
        self.paused: set[int] = set()
        """The numbers of the jobs that it has begun and not finished."""

    def begin_step(self, number: int, call: Call, dropped: set[int]) -> None:
        """Begin or resume a job, and forget those that nobody wants any more."""
        self._pipe.send((number, None if number in self.paused else call, dropped))
        self.paused = self.paused - dropped | {number}

    def await_step(self, number: int, seconds: float) -> Outcome | None:
        if not self._pipe.poll(seconds):
            return None
        outcome: Outcome = self._pipe.recv()
        if outcome.is_done:
            self.paused.discard(number)
        return outcome

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


class WorkerPool:
    """Each worker is a thread with a child process, which starts when it is first needed."""

    def __init__(self, size: int = 1, niceness: int = 0) -> None:
        self.size, self._niceness = size, niceness
        self._queue = JobQueue()
        self._changed = Condition()
        self._processes: set[WorkerProcess] = set()
        self._busy_since: dict[Job, float] = {}
        self._threads = 0
        self._is_closed = False

    def submit(self, job: Job) -> Future[Any]:
        with self._changed:
            self._queue.put(job)
            if self._threads < self.size:
                self._threads += 1
                Thread(target=self._work, daemon=True).start()
            self._changed.notify()
        return job.future

    @property
    def stalled_seconds(self) -> float:
        """How long the longest of the steps under way has lasted."""
        return time.monotonic() - min(self._busy_since.copy().values(), default=math.inf)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
            for process in self._processes:
                process.kill()

    def _next_job(self) -> Job | None:
        """None once the pool is closed."""
        with self._changed:
            while not self._is_closed:
                if job := self._queue.take():
                    return job
                self._changed.wait()
            return None

    def _work(self) -> None:
        process: WorkerProcess | None = None
        prepared: set[Preparation | None] = set()
        while job := self._next_job():
            self._busy_since[job] = time.monotonic()
            try:
                if process is None:
                    process, prepared = self._start_process(), {None}
                if job.preparation and job.preparation not in prepared:
                    self._prepare(process, job.preparation)
                    prepared.add(job.preparation)
                outcome = Outcome(True) if job.future.cancelled() else self._step(process, job)
            except (EOFError, OSError, OverBudget) as trouble:
                self._end_process(process)
                process, job.tries = None, job.tries + 1
                is_over = isinstance(trouble, OverBudget)
                error = trouble if is_over else WorkerDied(repr(trouble))
                outcome = Outcome(is_over or job.tries >= MOST_TRIES, error=error)
            except Exception as error:  # It cannot be pickled.
                outcome = Outcome(True, error=error)
            del self._busy_since[job]
            self._settle(job, outcome)

    def _start_process(self) -> WorkerProcess:
        with self._changed:
            if self._is_closed:
                raise EOFError
            self._processes.add(process := WorkerProcess(self._niceness))
            return process

    def _end_process(self, process: WorkerProcess | None) -> None:
        with self._changed:
            if process:
                self._processes.discard(process)
                process.kill()

    def _prepare(self, process: WorkerProcess, preparation: Preparation) -> None:
        """If it fails, so will the job, and say why."""
        function, argument = preparation
        self._step(process, Job(partial(function, argument), seconds=PREPARING_SECONDS))

    def _step(self, process: WorkerProcess, job: Job) -> Outcome:
        with self._changed:
            wanted = self._queue.numbers
        if job.spent and job.number not in process.paused and job.tries < MOST_TRIES:
            job.spent, job.tries = 0, job.tries + 1  # It begins again, through no fault of its own.
        process.begin_step(job.number, job.call, process.paused - wanted - {job.number})
        job.has_begun, began = True, time.monotonic()
        deadline = began + job.seconds - job.spent
        while not (outcome := process.await_step(job.number, LOOK_EVERY_SECONDS)):
            if job.future.cancelled():
                deadline = min(deadline, time.monotonic() + GRACE_SECONDS)
            if time.monotonic() > deadline:
                raise OverBudget("over_budget", seconds=min(job.seconds, PREPARING_SECONDS))
        job.spent += time.monotonic() - began
        if not outcome.is_done and job.spent > job.seconds:
            return Outcome(True, error=OverBudget("over_budget", seconds=job.seconds))
        return outcome

    def _settle(self, job: Job, outcome: Outcome) -> None:
        with suppress(InvalidStateError):  # It was cancelled.
            if not outcome.is_done:
                self.submit(job)
            elif outcome.error:
                job.future.set_exception(outcome.error)
            else:
                job.future.set_result(outcome.result)


def _block_ctrl_c() -> None:
    """A child inherits this thread's mask, which covers it while Python is still starting."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Its start would lift the mask again.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(parent: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(niceness)
    steps = JobSteps()
    with suppress(EOFError, ConnectionError):
        while True:
            parent.send(steps.run(*parent.recv()))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

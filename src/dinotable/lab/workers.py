"""Plays the lab's chunks in parallel: on this computer's cores, or on a Dask cluster."""

import logging
import os
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib import import_module
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, TypeVar

from dinotable.core.errors import BadInput, quote
from dinotable.core.jobs import Job
from dinotable.core.worker_pool import WorkerPool
from dinotable.lab.chunk import Chunk, Played, play_chunk, warm_up_chunk
from dinotable.lab.experiment import Experiment
from dinotable.lab.measuring import Workers
from dinotable.texts import say

T = TypeVar("T")

SMALL_RUN_SECONDS = 0.25
"""A run that is over so soon after its first game starts no process."""
LARGE_RUN_GAMES = 200_000
"""So many are sure to last, so the processes start at once."""

CONNECT_SECONDS = 10
PORTS = range(1, 1 << 16)


def choose_workers(experiment: Experiment, count: int | None, scheduler: str | None) -> Workers:
    if scheduler is None:
        return LocalWorkers(experiment, min(count or _usable_cores(), experiment.games))
    cluster = Cluster(scheduler)
    if not cluster.workers:
        print(say("lab.no_workers"), file=sys.stderr)
    return cluster


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class LocalWorkers:
    """One thread, and the worker pool's processes.

    The thread compiles the kernels, and plays on while the processes load them from the cache.
    Compiled code ignores Ctrl-C, so none of it runs in the main thread.
    """

    def __init__(self, experiment: Experiment, size: int) -> None:
        self.size, self._experiment = size, experiment
        self._pool = WorkerPool(size - 1)
        self._waiting = SimpleQueue[tuple[Chunk, Future[Played]] | None]()
        self._compiled, self._closed = Event(), Event()
        for work in (self._play_here, *[self._feed_pool] * (size - 1)):
            Thread(target=work, daemon=True).start()

    def submit(self, chunk: Chunk) -> Future[Played]:
        self._waiting.put((chunk, future := Future[Played]()))
        return future

    def close(self) -> None:
        self._closed.set()
        for _ in range(self.size):
            self._waiting.put(None)
        self._pool.close()

    def _play_here(self) -> None:
        while (task := self._waiting.get()) and not self._closed.is_set():
            chunk, future = task
            try:
                future.set_result(play_chunk(chunk))
                self._compiled.set()
            except Exception as error:
                future.set_exception(error)

    def _feed_pool(self) -> None:
        """Keep one process busy. It gets no games until it is ready, so nobody waits for it."""
        task = None
        with suppress(Exception):
            if self._experiment.games >= LARGE_RUN_GAMES:
                self._in_pool(_import_compiler)
                self._compiled.wait()
            else:
                self._compiled.wait()
                self._closed.wait(SMALL_RUN_SECONDS)
            self._in_pool(partial(play_chunk, warm_up_chunk(self._experiment)))
            while task := self._waiting.get():
                chunk, future = task
                future.set_result(self._in_pool(partial(play_chunk, chunk)))
        if task:  # A user's bot failed. The thread plays that chunk again, and tells why.
            self._waiting.put(task)

    def _in_pool(self, call: Callable[[], T]) -> T:
        result: T = self._pool.submit(Job(call)).result()
        return result


def _import_compiler() -> None:
    """This is the slow part of a process's start, and need not wait for the compiled kernels."""
    import_module("numba")


class Cluster:
    """Dask gives a lost worker's chunks to another."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise BadInput("no_cluster_extra") from None
        # Dask would log a traceback for what is said here in a sentence.
        for logger in ("distributed", "distributed.client"):
            logging.getLogger(logger).setLevel(logging.CRITICAL)
        self._address = quote(address)
        _check_address(address)
        connect: Any = distributed.Client
        try:
            self._client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise self._failure(error) from None

    @property
    def workers(self) -> int:
        """Those present now: a cluster may grow and shrink."""
        try:
            return int(sum(self._client.nthreads().values()))
        except (OSError, RuntimeError, AttributeError) as error:
            raise self._failure(error) from None

    @property
    def size(self) -> int:
        return max(1, self.workers)

    def submit(self, chunk: Chunk) -> Future[Played]:
        future = Future[Played]()

        def collect(task: Any) -> None:
            try:
                future.set_result(task.result())
            except BaseException as error:  # A cancelled task raises no plain Exception.
                future.set_exception(self._failure(error))

        try:
            self._client.submit(_Task(chunk), pure=False).add_done_callback(collect)
        except Exception as error:
            raise self._failure(error) from None
        return future

    def close(self) -> None:
        self._client.close()

    def _failure(self, error: BaseException) -> BadInput:
        if isinstance(error, BadInput):  # from a user's bot, which a worker may lack
            return BadInput("on_a_worker", cause=error.reason)
        if isinstance(error, OSError):
            return BadInput("cluster_silent", address=self._address)
        cause = quote(str(error) or type(error).__name__)
        return BadInput("cluster_failed", address=self._address, cause=cause)


def _check_address(address: str) -> None:
    """A client that fails on its address hangs at exit, and then prints a traceback."""
    from distributed.comm.addressing import get_address_host_port

    with suppress(ValueError):
        host, port = get_address_host_port(address)
        if host and port in PORTS:
            return
    raise BadInput("cluster_address", address=quote(address))


class _Task:
    """Hides the chunk from Dask, which would take its tuples and dataclasses apart."""

    def __init__(self, chunk: Chunk) -> None:
        self._chunk = chunk
        self.__name__ = "dinotable-lab"

    def __call__(self) -> Played:
        return play_chunk(self._chunk)

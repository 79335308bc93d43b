"""This computer's cores as a crew: one thread here, and a process for each further worker."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from threading import Event, Lock, Thread

from dinotable.core.children import follow_parent
from dinotable.core.errors import DinotableError
from dinotable.lab.chunk import Chunk, Played, play_chunk, rehearsal
from dinotable.lab.experiment import Experiment

SMALL_RUN_SECONDS = 0.25
"""A run that is over by then starts no process."""
LARGE_RUN_GAMES = 200_000
"""So many are sure to last, so the processes start at once."""


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Processes:
    """The thread's first game compiles. It plays on while the processes start and load that.

    Compiled code is deaf to Ctrl-C, so none of it runs in the main thread.
    """

    def __init__(self, experiment: Experiment, size: int) -> None:
        self.size = size
        self._experiment = experiment
        self._jobs = SimpleQueue[tuple[Chunk, Future[Played]] | None]()
        self._compiled, self._closed = Event(), Event()
        self._starting = Lock()
        self._processes: list[BaseProcess] = []
        for work in (self._play_here, *[self._play_in_a_process] * (size - 1)):
            Thread(target=work, daemon=True).start()

    def submit(self, chunk: Chunk) -> Future[Played]:
        future = Future[Played]()
        self._jobs.put((chunk, future))
        return future

    def close(self) -> None:
        with self._starting:
            self._closed.set()
        self._compiled.set()
        for _ in range(self.size):
            self._jobs.put(None)
        for process in self._processes:
            process.kill()
            process.join()

    def _take_jobs(self, play: Callable[[Chunk], Played | None]) -> None:
        while (job := self._jobs.get()) and not self._closed.is_set():
            chunk, future = job
            try:
                played = play(chunk)
            except Exception as error:
                future.set_exception(error)
                return
            if played is None:
                self._jobs.put(job)  # Its process is gone. The others take over.
                return
            future.set_result(played)

    def _play_here(self) -> None:
        def play(chunk: Chunk) -> Played:
            played = play_chunk(chunk)
            self._compiled.set()
            return played

        self._take_jobs(play)

    def _play_in_a_process(self) -> None:
        if self._experiment.games < LARGE_RUN_GAMES:
            self._compiled.wait()
            self._closed.wait(SMALL_RUN_SECONDS)
        _shield_children_from_ctrl_c()
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        with self._starting, theirs:
            if self._closed.is_set():
                return
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            self._processes.append(process)

        def play(chunk: Chunk) -> Played | None:
            with suppress(EOFError, OSError):
                ours.send(chunk)
                played: Played = ours.recv()
                return played
            return None

        with ours:
            self._compiled.wait()
            if play(rehearsal(self._experiment)):  # It gets games once it is ready.
                self._take_jobs(play)


def _shield_children_from_ctrl_c() -> None:
    """They inherit this thread's mask, which covers them while Python is still starting."""
    if sys.platform != "win32":
        resource_tracker.ensure_running()  # Its start would lift the mask again.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _serve(parent: Connection) -> None:
    follow_parent()
    # If a user's bot fails, the thread plays that chunk again, and tells why.
    with suppress(EOFError, ConnectionError, DinotableError):
        while True:
            parent.send(play_chunk(parent.recv()))

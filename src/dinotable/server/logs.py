"""The log: a rotating file in the data folder, with its warnings also on standard error."""

import logging
import re
import sys
import traceback
from asyncio import CancelledError
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path

from dinotable.store.disk import open_privately

FILE_NAME = "dinotable.log"
FILE_BYTES = 1 << 20
OLDER_FILES = 3
ALIKE_A_MINUTE = 5
MAYBE_SECRET = re.compile(r"(?<=\?)\S+|[\w-]{22,}")
"""A query string, or a word as long as our shortest key."""


@contextmanager
def logging_to(folder: Path) -> Iterator[None]:
    root, handler = logging.getLogger(), _Log(folder / FILE_NAME)
    logging.getLogger("dinotable").setLevel(logging.INFO)
    root.addHandler(handler)
    try:
        yield
    finally:
        root.removeHandler(handler)
        handler.close()


class _Discreet(logging.Formatter):
    """Libraries and exceptions quote whatever they were given, most of all after the first line."""

    def format(self, record: logging.LogRecord) -> str:
        time = self.formatTime(record, "%Y-%m-%d %H:%M:%S%z")
        lines = [f"{time} {record.levelname} {_without_secrets(record.getMessage())}"]
        if record.exc_info and (error := record.exc_info[1]):
            frames = "".join(traceback.format_tb(error.__traceback__))
            summary = f"{type(error).__name__}: {_without_secrets(str(error))}"
            lines += ["Traceback (most recent call last):", frames + summary]
        return "\n".join(lines)


def _without_secrets(text: str) -> str:
    return MAYBE_SECRET.sub("[hidden]", text.partition("\n")[0])


class _File(RotatingFileHandler):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "a", FILE_BYTES, OLDER_FILES, "utf-8", delay=True, errors="replace")
        self._has_complained = False

    def _open(self) -> TextIOWrapper:
        name, errors = self.baseFilename, self.errors
        return open(name, "a", encoding=self.encoding, errors=errors, opener=open_privately)

    def handleError(self, record: logging.LogRecord) -> None:
        """The line is lost. The next one opens the file afresh, in case there is room again."""
        cause = sys.exception()
        with suppress(OSError):
            self.close()
        if not self._has_complained:
            self._has_complained = True
            with suppress(OSError):
                print(f"The log {self.baseFilename} cannot be written: {cause}", file=sys.stderr)


class _Log(logging.Handler):
    """Lines are alike if they come from one place in the code and have the same `topic`."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._file, self._terminal = _File(path), logging.StreamHandler()
        for output in (self._file, self._terminal):
            output.setFormatter(_Discreet())
        self._alike = Counter[object]()
        self._counting_since = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[0] is CancelledError:
            return  # A request was cut short by stopping, which uvicorn has reported already.
        if record.name == "asyncio" and "_call_connection_lost" in record.getMessage():
            return  # On Windows, asyncio takes a browser that hangs up for an error.
        if not 0 <= record.created - self._counting_since < 60:
            self._sum_up()
            self._counting_since = record.created
        kind = (record.pathname, record.lineno, getattr(record, "topic", None))
        self._alike[kind] += 1
        if self._alike[kind] <= ALIKE_A_MINUTE:
            self._file.handle(record)
            if record.levelno >= logging.WARNING:
                self._terminal.handle(record)

    def close(self) -> None:
        self._sum_up()
        self._file.close()
        super().close()

    def _sum_up(self) -> None:
        if left_out := sum(max(0, count - ALIKE_A_MINUTE) for count in self._alike.values()):
            summary = {"levelname": "INFO", "msg": f"Repeated lines left out: {left_out}"}
            self._file.handle(logging.makeLogRecord(summary))
        self._alike.clear()

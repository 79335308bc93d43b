"""Files at the paths that people type. Whatever goes wrong is a refusal that names the file."""

import errno
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from dinotable.core.errors import BadInput, Reason, quote
from dinotable.core.reading import MEGABYTE

LONGEST_PATH_SHOWN = 300


def user_path(path: str | PathLike[str]) -> Path:
    """With `~` expanded. Unlike `Path.expanduser`, this takes `~draft.json` as a file's name."""
    name = os.fsdecode(path)
    if not _is_possible(name):
        raise BadInput("impossible_path", file=quote(name))
    return Path(os.path.expanduser(name))  # noqa: PTH111


def is_file(path: str) -> bool:
    """Unlike `Path.is_file`, this takes any text, however long."""
    return _is_possible(path) and os.path.isfile(user_path(path))  # noqa: PTH113


def read_file(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        name = quote(path, LONGEST_PATH_SHOWN)
        raise BadInput("unreadable_file", file=name, cause=error.strerror or "") from None
    if len(content) > limit:
        raise BadInput("too_large", megabytes=limit // MEGABYTE)
    return content


def write_file(path: Path, content: bytes) -> None:
    """Whatever goes wrong, an earlier file of that name stays as it was."""
    with writing_to(path):
        if path.exists() and not path.is_file():  # such as a pipe, which cannot be replaced
            path.write_bytes(content)
            return
        goal = path.resolve()
        draft = goal.with_name(f".dinotable-{secrets.token_hex(4)}")
        try:
            draft.write_bytes(content)
            draft.replace(goal)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns the system's error into a refusal that names the file."""
    try:
        yield
    except OSError as error:
        cause = Reason("disk_has_no_room") if error.errno == errno.ENOSPC else error.strerror or ""
        raise BadInput("unwritable_output", file=str(path), cause=cause) from None


def _is_possible(name: str) -> bool:
    try:
        return b"\0" not in os.fsencode(name)
    except UnicodeEncodeError:
        return False

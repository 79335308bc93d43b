"""The data folder on its disk: who may read it, the room that is left, and scratch files."""

import os
import re
import shutil
import sqlite3
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dinotable.core.files import user_path
from dinotable.store.errors import StoreError

FILE_NAME = "dinotable.sqlite3"
SCRATCH_PREFIX, SCRATCH_LOCK = ".dinotable-scratch-", "lock"
OUR_NAMES = re.compile(
    r"dinotable\.(sqlite3(-wal|-shm|-journal)?|log(\.\d+)?|lock|reserve)|\.dinotable-scratch-.+"
)
RESERVE_NAME = "dinotable.reserve"
"""Deleting needs room too, which this file sets aside."""
RESERVE_BYTES = 2 << 20
FULL_BYTES = 128 << 10
"""With less than this, a write that fails has failed for lack of room."""
SCARCE_BYTES = 32 << 20


def make_private(folder: Path) -> None:
    """Makes the folder if it is missing, and closes what is ours to the computer's other users.

    A folder that also serves something else, such as the home folder, stays as open as it is.
    """
    folder.mkdir(0o700, parents=True, exist_ok=True)
    entries = list(folder.iterdir())
    ours = [entry for entry in entries if OUR_NAMES.fullmatch(entry.name)]
    is_home = os.path.realpath(folder) == os.path.realpath(user_path("~"))
    if ours == entries and not is_home and not folder.stat().st_mode & stat.S_ISVTX:
        ours.append(folder)
    for entry in ours:
        with suppress(OSError):  # It may be another user's, or on a disk without permissions.
            if (mode := stat.S_IMODE(entry.stat().st_mode)) & 0o077:
                entry.chmod(mode & ~0o077)


def open_privately(path: str, flags: int) -> int:
    """An `opener`, with which a new file is never open to others, not even for a moment."""
    return os.open(path, flags, 0o600)


def free_bytes(folder: Path) -> int:
    return shutil.disk_usage(folder).free


def is_full(folder: Path) -> bool:
    with suppress(OSError):
        return free_bytes(folder) < FULL_BYTES
    return False


def size_of(file: Path) -> int:
    """0 for a file that is not there."""
    with suppress(OSError):
        return file.stat().st_size
    return 0


def fill_reserve(folder: Path) -> None:
    """Grow the reserve file as far as it fits. Zeros would not do on a disk that compresses."""
    file = folder / RESERVE_NAME
    if (missing := RESERVE_BYTES - size_of(file)) > 0:
        with suppress(OSError), open(file, "ab", opener=open_privately) as reserve:
            # A browser refuses a write whole, where a disk takes what fits.
            for done in range(0, missing, FULL_BYTES):
                reserve.write(os.urandom(min(FULL_BYTES, missing - done)))


def release_reserve(folder: Path, needed: int = RESERVE_BYTES) -> None:
    """Shrink the reserve file until `needed` bytes are free, or the file is empty."""
    with suppress(OSError):
        if (lacking := needed - free_bytes(folder)) > 0:
            file = folder / RESERVE_NAME
            os.truncate(file, max(0, size_of(file) - lacking))


@contextmanager
def scratch_file(parent: Path) -> Iterator[Path]:
    """A path in a new private folder, which is deleted afterwards, or else by the next one.

    The system's temporary folder would not do: it may be in memory, and nobody would come back
    for what a killed process has left there.
    """
    from filelock import FileLock  # The tablet edition has scratch files of its own.

    remove_abandoned(parent)
    with (
        tempfile.TemporaryDirectory("", SCRATCH_PREFIX, parent, ignore_cleanup_errors=True) as name,
        FileLock(Path(name, SCRATCH_LOCK), mode=0o600),
    ):
        file = Path(name, FILE_NAME)
        file.touch(0o600)
        yield file


def remove_abandoned(parent: Path) -> None:
    """The system frees a folder's lock, however its process ends."""
    from filelock import FileLock

    with suppress(OSError):
        for folder in list(parent.glob(f"{SCRATCH_PREFIX}*")):
            with suppress(OSError):  # A lock that is taken raises one too.
                # One without files has only just been made, and may not be locked yet.
                if not folder.is_symlink() and any(
                    f.name != SCRATCH_LOCK for f in folder.iterdir()
                ):
                    with FileLock(folder / SCRATCH_LOCK, blocking=False):
                        pass
                    shutil.rmtree(folder)


@contextmanager
def needing_room() -> Iterator[None]:
    """Turns the failure to write a scratch file into a refusal."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        cause = str(getattr(error, "strerror", None) or error)
        raise StoreError("no_scratch_room", cause=cause) from None

"""The data folder on its disk: who may read it, and the room that is left or set aside."""

import os
import re
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from dinotable.core.files import user_path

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

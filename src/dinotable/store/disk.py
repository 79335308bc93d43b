"""Free space on the data disk. Deleting needs some too, so a reserve file sets it aside."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

RESERVE_NAME = "dinotable.reserve"
RESERVE_BYTES = 2 << 20
FULL_BYTES = 128 << 10
"""With less than this, a write that fails has failed for lack of room."""
SCARCE_BYTES = 32 << 20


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
        with suppress(OSError), file.open("ab") as reserve:
            reserve.write(os.urandom(missing))


def release_reserve(folder: Path, needed: int = RESERVE_BYTES) -> None:
    """Shrink the reserve file until `needed` bytes are free, or the file is empty."""
    with suppress(OSError):
        if (lacking := needed - free_bytes(folder)) > 0:
            file = folder / RESERVE_NAME
            os.truncate(file, max(0, size_of(file) - lacking))

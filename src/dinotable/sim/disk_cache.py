"""A cache on disk for arrays that are slow to compute. A lost or damaged file is made again."""

import hashlib
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import DTypeLike

from dinotable.core.errors import BadInput
from dinotable.core.files import write_file
from dinotable.core.jobs import Steps
from dinotable.sim.compiler import Ints, cache_folder

MOST_BYTES = 64 << 20
"""Every board that is played or tested leaves a file. Past this, the longest unused go."""


def kept(
    key: str, shape: tuple[int, ...], dtype: DTypeLike, fill: Callable[[Ints], Steps[None]]
) -> Steps[Ints]:
    """Load the array cached under `key`, or let `fill` write into a new one and cache that.

    `key` must name everything that the content depends on.
    """
    # Some web hosts would refuse the tablet edition's tables if their names had no ending.
    file = cache_folder() / "runs" / f"{hashlib.sha256(key.encode()).hexdigest()[:24]}.bin"
    with suppress(OSError, ValueError, zlib.error):
        array = np.frombuffer(zlib.decompress(file.read_bytes()), dtype).reshape(shape).copy()
        with suppress(OSError):
            os.utime(file)
        return array
    array = np.zeros(shape, dtype)
    yield from fill(array)
    with suppress(OSError, BadInput):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_file(file, zlib.compress(array.data, 1))
        _prune(file.parent)
    return array


def _prune(folder: Path) -> None:
    files = {}
    for file in folder.iterdir():
        with suppress(FileNotFoundError):  # another process was quicker
            files[file] = file.stat()
    total = 0
    for file in sorted(files, key=lambda file: -files[file].st_mtime):
        total += files[file].st_size
        if total > MOST_BYTES:
            file.unlink(missing_ok=True)

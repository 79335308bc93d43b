"""Compiles kernels with Numba, which nothing else imports.

A kernel is a function over numbers in arrays. It runs as plain Python too.
"""

import hashlib
import inspect
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from numbers import Number
from pathlib import Path
from typing import Any, TypeVar, cast

from numpy.typing import NDArray

Ints = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

KERNELS: dict[Callable[..., Any], bool] = {}
"""Each with whether it is copied into its callers."""

# Kernels allocate nothing, so they can do without reference counts, which cost most of a step.
FLAGS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}

_lock = threading.Lock()
_registered: set[Callable[..., Any]] = set()
_compiled: dict[Callable[..., Any], Callable[..., Any]] = {}
_prebuilt: Callable[[Callable[..., Any]], Callable[..., Any]] | None = None


def kernel(function: F) -> F:
    """Mark a function as one that compiled code may call. This does not import Numba.

    A kernel allocates nothing: whoever calls from Python hands in the arrays.
    """
    KERNELS[function] = True
    return function


def large_kernel(function: F) -> F:
    """A kernel that is called, not copied, because its copies would take long to compile."""
    KERNELS[function] = False
    return function


def use_prebuilt(find: Callable[[Callable[..., Any]], Callable[..., Any]]) -> None:
    """Let `find` give each entry's machine code, where there is neither Numba nor source code."""
    global _prebuilt
    _prebuilt = find


def name_of(entry: Callable[..., Any]) -> str:
    return f"{entry.__module__}.{entry.__name__}"


def cache_folder() -> Path:
    """The folder for compiled code and tables, which are slow to make and safe to lose."""
    if chosen := os.environ.get("DINOTABLE_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path  # The tablet edition chooses, and does not ship this.

    return user_cache_path("dinotable", appauthor=False)


def compiled(entry: F) -> F:
    """`entry` as machine code, which is compiled at its first call or loaded from the cache."""
    with _lock:
        if entry not in _compiled:
            _compiled[entry] = (_prebuilt or _compile)(entry)
        return cast(F, _compiled[entry])


def dispatcher_of(entry: Callable[..., Any], **flags: bool) -> Any:
    """Numba's dispatcher for `entry`, without a cache."""
    import numba
    from numba.extending import register_jitable

    for function in KERNELS.keys() - _registered:
        register_jitable(forceinline=KERNELS[function], **FLAGS)(function)
        _registered.add(function)
    return numba.njit(**flags, **FLAGS)(entry)


def _compile(entry: Callable[..., Any]) -> Callable[..., Any]:
    import numba

    dispatcher = dispatcher_of(entry, nogil=True)
    theirs = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder() / "kernels" / fingerprint(entry))
    try:
        dispatcher._cache = _forgiving_cache(entry)  # What `enable_caching` does, with our class.
    except RuntimeError:
        pass  # No folder can be written to, so it is compiled each time.
    finally:
        numba.config.CACHE_DIR = theirs
    return cast(Callable[..., Any], dispatcher)


def _forgiving_cache(entry: Callable[..., Any]) -> object:
    """A cache that survives a damaged file and a full disk, where Numba's own raises for ever."""
    from numba.core.caching import FunctionCache

    class ForgivingCache(FunctionCache):  # type: ignore[misc]
        def load_overload(self, sig: Any, target_context: Any) -> Any:
            try:
                return super().load_overload(sig, target_context)
            except Exception:  # Unpickling damaged bytes can raise anything.
                with suppress(OSError):
                    self.flush()
                return None

        def save_overload(self, sig: Any, data: Any) -> None:
            with suppress(Exception):  # It reads the index first, which may still be damaged.
                super().save_overload(sig, data)

    return ForgivingCache(entry)


def fingerprint(entry: Callable[..., Any]) -> str:
    """A hash that changes whenever the compiled `entry` could.

    Numba's cache notices changes in the entry's own file only. This follows the imports of
    functions and classes from there, through this package and the entry's own. It covers each
    module's source and the numbers that the module imports, which Numba compiles in as constants.
    """
    if _prebuilt:
        return name_of(entry)  # Prebuilt code never changes under the tables that it has made.
    digest = hashlib.sha256(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    names = [entry.__module__, __name__]
    packages = {name.partition(".")[0] for name in names}
    for name in names:  # The list grows meanwhile.
        module = sys.modules[name]
        digest.update(Path(inspect.getfile(module)).read_bytes())
        for value in list(vars(module).values()):
            if isinstance(value, Number):
                digest.update(repr(value).encode())
            elif inspect.isfunction(value) or inspect.isclass(value):
                home = value.__module__
                if home.partition(".")[0] in packages and home not in names:
                    names.append(home)
    return digest.hexdigest()[:16]

"""Kernels are functions over integers and arrays. They run as plain Python, or compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

from numpy.typing import NDArray

Ints = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

KERNELS: list[Callable[..., Any]] = []


def kernel(function: F) -> F:
    """Mark a function as one that compiled code may call. This does not import Numba."""
    KERNELS.append(function)
    return function

"""Kernels are functions over integers and arrays. They run as plain Python, or compiled."""

from collections.abc import Callable
from typing import Any, TypeVar

from numpy.typing import NDArray

Ints = NDArray[Any]
F = TypeVar("F", bound=Callable[..., Any])

KERNELS: dict[Callable[..., Any], bool] = {}
"""Each with whether it is copied into its callers."""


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

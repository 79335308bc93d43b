"""Calls the kernels that the site's build has compiled to WebAssembly.

Each is a library in Pyodide's own memory, so it works on NumPy's arrays where they lie.
"""

import ctypes
import json
import os
import struct
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from dinotable.core.game import Json
from dinotable.sim import compiler
from dinotable.sim.compiler import Ints

EXPORT = "call"
SUCCESSES = (0, -2)
"""Numba's statuses for returning a value, and for returning None."""
RESULTS: dict[str, Callable[[], Any]] = {
    "none": ctypes.c_void_p,
    "bool": ctypes.c_bool,
    "int64": ctypes.c_int64,
    "float64": ctypes.c_double,
}


def use_kernels_in(folder: str) -> None:
    """`folder` has each kernel's library and description, and the tables that the build made."""
    os.environ["DINOTABLE_CACHE"] = folder
    compiler.use_prebuilt(lambda entry: WasmKernel(Path(folder), entry))


class WasmKernel:
    def __init__(self, folder: Path, entry: Callable[..., Any]) -> None:
        self._name = compiler.name_of(entry)
        description = json.loads((folder / f"{self._name}.json").read_text())
        self._arguments = description["arguments"]
        self._result, self._exception = RESULTS[description["result"]["kind"]](), ctypes.c_void_p()
        self._call = ctypes.CDLL(str(folder / f"{self._name}.wasm"))[EXPORT]

    def __call__(self, *arguments: Any) -> Any:
        slots = [ctypes.addressof(self._result), ctypes.addressof(self._exception)]
        copies: list[tuple[Ints, Ints]] = []
        _flatten(self._arguments, arguments, slots, copies)
        if self._call(struct.pack(f"{len(slots)}q", *slots)) not in SUCCESSES:
            raise RuntimeError(f"The kernel {self._name} raised an exception.")
        for array, copy in copies:
            np.copyto(array, copy, "same_kind")
        return self._result.value


def _flatten(
    types: list[Json], values: Sequence[Any], slots: list[int], copies: list[tuple[Ints, Ints]]
) -> None:
    """Append the values to `slots` as Numba passes them, and note the arrays that were copied."""
    for wanted, value in zip(types, values, strict=True):
        kind = wanted["kind"]
        if kind == "array" and value.ndim == wanted["dimensions"]:
            # NumPy's default integer has 32 bits here, and had 64 where the kernel was compiled.
            array = value.astype(wanted["dtype"], "C", "safe", copy=False)
            if array is not value:
                copies.append((value, array))
            address = array.__array_interface__["data"][0]
            # The zeros are its memory's owner and its Python object, which kernels never use.
            slots += (0, 0, array.size, array.itemsize, address, *array.shape, *array.strides)
        elif kind == "tuple":
            _flatten(wanted["fields"], value, slots, copies)
        elif kind in ("int64", "bool"):
            slots.append(int(value))
        elif kind == "float64":
            slots.append(int(np.float64(value).view(np.int64)))
        elif kind == "none" and value is None:
            slots.append(0)
        else:
            raise TypeError(f"The kernel was compiled for {wanted}, not for this {type(value)}.")

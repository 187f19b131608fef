"""How kernels are compiled, and the few primitives that they share.

Kernels allocate nothing: their callers make every array. That lets them be compiled without
reference counting, which would otherwise cost an atomic operation per array per call.
"""

import hashlib
import importlib
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

__all__ = [
    "ONE",
    "Array",
    "kernel",
    "random_below",
    "random_state",
    "step",
    "trailing_zeros",
    "wide",
]

F = TypeVar("F", bound=Callable[..., Any])
Array = NDArray[Any]
ONE = np.uint64(1)
# A step is compiled again for each type of argument, so integers are widened before a call.
wide = cast(Callable[[Any], int], np.int64)

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

# Where scipy is installed, numba loads its BLAS, which takes longer than a small run takes in all.
if "scipy.linalg" not in sys.modules:
    sys.modules["scipy.linalg.cython_blas"] = None  # type: ignore[assignment]
    importlib.import_module("numba.np.arraymath")
    del sys.modules["scipy.linalg.cython_blas"]


def kernel(function: F) -> F:
    """Compiles a function that Python calls, on first use, and caches it on disk."""
    compiled = numba.njit(cache=True, **_OPTIONS)(function)
    # Numba's cache watches only the kernel's own file. Make it watch its callees' files too.
    index = compiled._cache._cache_file
    index._source_stamp = (index._source_stamp, _callee_sources(function))
    return cast(F, compiled)


def step(function: F) -> F:
    """Compiles a function that only kernels call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def _callee_sources(function: Callable[..., Any]) -> list[int]:
    callees = (getattr(item, "py_func", None) for item in function.__globals__.values())
    files = sorted({callee.__code__.co_filename for callee in callees if callee})
    return [zlib.crc32(Path(file).read_bytes()) for file in files]


def random_state(*keys: int) -> Array:
    """A state for `random_below` that depends on the keys alone."""
    return np.frombuffer(hashlib.sha256(repr(keys).encode()).digest()[:8], "<u8").copy()


@step
def random_below(state: Array, bound: int) -> int:
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return wide(((state[0] >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))

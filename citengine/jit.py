"""How kernels are compiled and cached, and the few primitives that they share.

Kernels allocate nothing: their callers make every array. That lets them be compiled without
reference counting, which would otherwise cost an atomic operation per array per call.
"""

import hashlib
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, update_wrapper
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray
from platformdirs import user_cache_path

F = TypeVar("F", bound=Callable[..., Any])
Array = NDArray[Any]
Dispatcher = Any
ONE = np.uint64(1)
# A step is compiled again for each type of argument, so integers are widened before a call.
wide = cast(Callable[[Any], int], np.int64)

# `_nrt` is private to numba, which is why numba's version has an upper bound.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False}
_UNUSED_SECONDS = 30 * 24 * 3600

_compiling = Lock()
# The digest of each compiled function's file, as it was when Python imported it.
_sources: dict[Callable[..., Any], str] = {}


def kernel(function: F) -> F:
    """Compiles a function that Python calls, on first use, and caches it on disk."""
    _note_source(function)
    return cast(F, update_wrapper(Kernel(function), function))


def step(function: F) -> F:
    """Compiles a function that only kernels call, as part of each of them."""
    _note_source(function)
    # A call would copy every field of every array in its arguments.
    return cast(F, register_jitable(forceinline=True, **_OPTIONS)(function))


class Kernel:
    """Compiles apart from calling, so that a failure of the cache is never one of the call.

    `compiled` has a dispatcher for each signature so far.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.compiled: dict[tuple[Any, ...], Dispatcher] = {}
        # A dispatcher would cast a scalar of another class, and lose digits.
        self._for_classes: dict[tuple[type, ...], tuple[Dispatcher, ...]] = {}

    def __call__(self, *arguments: Any) -> Any:
        classes = tuple(map(type, arguments))
        known = self._for_classes.get(classes, ())
        for dispatcher in known:
            # It refuses other arrays and tuples before it runs anything.
            with suppress(TypeError):
                return dispatcher(*arguments)
        signature = tuple(map(numba.typeof, arguments))
        with _compiling:
            if signature not in self.compiled:
                self.compiled[signature] = _compile(self.function, signature)
        dispatcher = self.compiled[signature]
        if dispatcher not in known:
            self._for_classes[classes] = (*known, dispatcher)
        # Not by dispatch, which takes a reloaded `NamedTuple` for the class that it replaced.
        return dispatcher.get_overload(signature)(*arguments)


def _compile(function: Callable[..., Any], signature: tuple[Any, ...]) -> Dispatcher:
    """Loads or compiles a kernel. A damaged cache is emptied, and an unusable one done without."""
    name = _folder_name(function, signature)
    # Each place has a second try, once it is empty.
    for folder in [root / name for root in _cache_roots() for _ in range(2)]:
        if dispatcher := _caching_in(folder, function):
            try:
                dispatcher.compile(signature)
            except numba.TypingError:
                raise
            except Exception:
                # A damaged pickle can raise anything. A full disk fails once the code is compiled.
                shutil.rmtree(folder, ignore_errors=True)
            if dispatcher.signatures:
                dispatcher.disable_compile()
                _remove_unused_beside(folder)
                return dispatcher
    return numba.njit([signature], **_OPTIONS)(function)


def _cache_roots() -> Iterator[Path]:
    if chosen := numba.config.CACHE_DIR:
        yield Path(chosen, "citengine", "kernels")
    else:
        with suppress(RuntimeError):  # The account has no home.
            yield user_cache_path("citengine", appauthor=False) / "kernels"
    # A service can often write to its installation, and not to a home.
    yield Path(__file__).parent / "__pycache__" / "kernels"


def _caching_in(folder: Path, function: Callable[..., Any]) -> Dispatcher | None:
    """Numba reads the setting as it decorates, so other packages' functions keep their own."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        dispatcher = numba.njit(cache=True, **_OPTIONS)(function)
    except RuntimeError:  # It can write nowhere.
        return None
    finally:
        numba.config.CACHE_DIR = usual
    # Where numba goes instead, it would not notice a change in a step.
    return dispatcher if Path(dispatcher.stats.cache_path).is_relative_to(folder) else None


def _remove_unused_beside(folder: Path) -> None:
    """Other versions may be in use too, so a folder's time says when it was last loaded."""
    with suppress(OSError):
        os.utime(folder)
        for other in folder.parent.iterdir():
            if time.time() - other.stat().st_mtime > _UNUSED_SECONDS:
                shutil.rmtree(other, ignore_errors=True)


def _folder_name(function: Callable[..., Any], signature: tuple[Any, ...]) -> str:
    """A digest of all that goes into a kernel. Numba itself watches only the kernel's own file."""
    parts = [sys.version, numba.__version__, function.__code__.co_filename, function.__name__]
    parts += [str(signature), _sources[random_below]]
    reached = [function]
    for each in reached:
        parts.append(_sources[each])
        for name in each.__code__.co_names:
            item = each.__globals__.get(name)
            if isinstance(item, int | float | np.generic):
                parts.append(f"{name}={item!r}")
            elif callable(item) and item in _sources and item not in reached:
                reached.append(item)
    # A signature names a `NamedTuple` and its members' types, but not its members.
    members = list(signature)
    for member in members:
        if isinstance(member, numba.types.BaseNamedTuple):
            parts.append(str(member.fields))
            members += member.types
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _note_source(function: Callable[..., Any]) -> None:
    _sources[function] = _file_digest(function.__code__.co_filename)


@cache
def _file_digest(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def _trailing_zeros(_: Any, word: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return word(word), build


trailing_zeros = cast(Callable[[Any], int], intrinsic(_trailing_zeros))


def random_state(*keys: int) -> Array:
    """A state for `random_below` that depends on the keys alone."""
    return np.frombuffer(hashlib.sha256(repr(keys).encode()).digest()[:8], "<u8").copy()


@step
def random_below(state: Array, bound: int) -> int:
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return wide(((state[0] >> np.uint64(32)) * np.uint64(bound)) >> np.uint64(32))

"""Runs the solver's integer code as it is, or compiled by Numba. Only batches use the compiler."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from inspect import isfunction
from typing import Any, Protocol, TypeVar

from lucie_widget.solver.kernel import Floats, Ints

F = TypeVar("F", bound=Callable[..., Any])


class Compiler(Protocol):
    """Gives a function that does what `function` does."""

    def __call__(self, function: F, /) -> F: ...


@dataclass(frozen=True)
class Engine:
    """A way to run functions that use only numbers and arrays, and makers of those arrays."""

    name: str
    ints: Callable[[Iterable[int]], Ints]
    floats: Callable[[Iterable[float]], Floats]
    compile: Compiler


PLAIN = Engine("plain", list, list, lambda function: function)


@cache
def fastest() -> Engine:
    """The compiled engine if the `fast` extra is installed, else the plain one."""
    if not find_spec("numba"):
        return PLAIN
    try:
        _shielded(import_module, "numba.extending")
    except (ImportError, OSError):  # the second, if its compiler's library cannot be loaded
        return PLAIN
    compiler: Any = cache(Compiled)
    return Engine("compiled", partial(_array, "q"), partial(_array, "d"), compiler)


class Compiled:
    """A function compiled by Numba: through its cache on disk, for as long as that works.

    The cache watches only this function's own file: after an edit to kernel.py alone, delete
    __pycache__.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        from numba import njit

        _register_calls(function)
        self._is_loaded = False
        self._uncached: Any = njit(function)  # nothing is compiled until it is called
        try:
            self._cached: Any = njit(cache=True)(function)
        except (RuntimeError, OSError):  # there is nowhere to write a cache
            self._cached = None

    def __call__(self, *arguments: Any) -> Any:
        if self._is_loaded:
            return self._call(*arguments)
        answer = _shielded(self._call, *arguments)
        self._is_loaded = True
        return answer

    def _call(self, *arguments: Any) -> Any:
        if cached := self._cached:
            try:
                return cached(*arguments)
            except Exception:  # a spoiled file can raise anything; our own faults recur below
                self._cached = None
                with suppress(Exception):
                    cached.recompile()  # this empties the cache, so the next process starts afresh
        return self._uncached(*arguments)


def _shielded(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call a function on a thread of its own, so that an interrupt stops only the wait for it.

    Numba cannot be used again in a process that was interrupted while loading it.
    """
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(1)
    answer = pool.submit(function, *arguments)
    answer.exception()  # waits
    pool.shutdown()
    return answer.result()


def _register_calls(function: Callable[..., Any]) -> None:
    """Let Numba compile each function that this one calls by a bare name, and so on down."""
    for name in function.__code__.co_names:
        if isfunction(called := function.__globals__.get(name)):
            _register(called)


@cache
def _register(function: Callable[..., Any]) -> None:
    from numba.extending import register_jitable

    register_jitable(function)
    _register_calls(function)


def _array(code: str, items: Iterable[Any]) -> Any:
    import numpy

    return numpy.frombuffer(array(code, items), code)

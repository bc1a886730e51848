"""The kernel as it is, and as Numba compiles it. Only batches ever wait for the compiler."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from inspect import isfunction
from typing import Any

from lucie_widget.solver import batches, dealing, kernel, merci_kernel, stuck_kernel


@dataclass(frozen=True)
class Engine:
    """The kernel's entry points, and makers of the arrays that they take."""

    name: str
    ints: Callable[[Iterable[int]], kernel.Ints]
    floats: Callable[[Iterable[float]], kernel.Floats]
    best_heights: Callable[..., tuple[kernel.Best, list[int]]] = batches.best_heights
    verdicts: Callable[..., None] = batches.verdicts
    mean_chance: Callable[..., tuple[float, float]] = batches.mean_chance
    deal_all: Callable[..., None] = dealing.deal_all
    best_dead_end: Callable[..., tuple[kernel.Best, list[int]]] = batches.best_dead_end
    winning_draw: Callable[..., int] = batches.winning_draw


PLAIN = Engine("plain", list, list)


class Compiled:
    """A function compiled by Numba's `njit`: through its cache on disk, for as long as that works.

    The cache watches only the entry point's own file: after an edit to kernel.py alone, delete
    __pycache__.
    """

    def __init__(self, njit: Any, function: Callable[..., Any]) -> None:
        self._uncached = njit(function)  # nothing is compiled until it is called
        try:
            self._cached = njit(cache=True)(function)
        except (RuntimeError, OSError):  # there is nowhere to write a cache
            self._cached = None

    def __call__(self, *arguments: Any) -> Any:
        if self._cached is not None:
            try:
                return self._cached(*arguments)
            except Exception:  # a spoiled file can raise anything; our own faults recur below
                self._give_up_the_cache()
        return self._uncached(*arguments)

    def _give_up_the_cache(self) -> None:
        cached, self._cached = self._cached, None
        with suppress(Exception):
            cached.recompile()  # this empties the cache, so that the next process starts afresh


@cache
def fastest() -> Engine:
    """The compiled engine if the `fast` extra is installed, else the plain one."""
    try:
        import numba
        import numpy
        from numba.extending import register_jitable
    except (ImportError, OSError):  # the second, if its compiler's library cannot be loaded
        return PLAIN
    modules = kernel, merci_kernel, stuck_kernel, batches, dealing
    for function in {
        each for module in modules for each in vars(module).values() if isfunction(each)
    }:
        register_jitable(function)

    def arrays(code: str) -> Any:
        return lambda items: numpy.frombuffer(array(code, items), code)

    entries = {
        name: Compiled(numba.njit, entry)
        for name, entry in vars(PLAIN).items()
        if isfunction(entry)
    }
    return Engine("compiled", arrays("q"), arrays("d"), **entries)

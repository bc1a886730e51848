"""The kernel as it is, and as Numba compiles it. Only batches ever wait for the compiler."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from inspect import isfunction
from typing import Any

from lucie_widget.solver import batches, kernel


@dataclass(frozen=True)
class Engine:
    """The kernel's entry points, and makers of the arrays that they take."""

    name: str
    ints: Callable[[Iterable[int]], kernel.Ints]
    floats: Callable[[Iterable[float]], kernel.Floats]
    best_heights: Callable[..., tuple[kernel.Best, list[int]]] = batches.best_heights
    verdicts: Callable[..., None] = batches.verdicts
    mean_chance: Callable[..., tuple[float, float]] = batches.mean_chance


PLAIN = Engine("plain", list, list)


@cache
def fastest() -> Engine:
    """The compiled engine if the `fast` extra is installed, else the plain one."""
    try:
        import numba
        import numpy
        from numba.extending import register_jitable
    except ImportError:
        return PLAIN
    for function in filter(
        isfunction, [*vars(kernel).values(), batches.can_win, batches.best_heights]
    ):
        register_jitable(function)

    def compiled(function: Any) -> Any:
        # Numba's cache watches only the entry point's own file: after an edit to kernel.py alone,
        # delete __pycache__.
        try:
            return numba.njit(cache=True)(function)
        except RuntimeError:  # there is nowhere to write a cache
            return numba.njit(function)

    def arrays(code: str) -> Any:
        return lambda items: numpy.frombuffer(array(code, items), code)

    entries = map(compiled, (PLAIN.best_heights, PLAIN.verdicts, PLAIN.mean_chance))
    return Engine("compiled", arrays("q"), arrays("d"), *entries)

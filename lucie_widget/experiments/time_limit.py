"""Stopping a strategy that takes too long, even in the middle of a move.

A timer's signal does it where there is one: on the main thread of a process, except on Windows and
in Pyodide. Elsewhere a trace function looks at the clock before each line, which is slower.
Neither can stop one long call of compiled code, so the clock is also read when the move is made.
"""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from time import perf_counter
from types import FrameType
from typing import TypeVar

from lucie_widget.core.stopping import Brake, Stop

T = TypeVar("T")
R = TypeVar("R")

_AGAIN_AFTER = 0.05  # seconds between signals, once the time is up
_LONGEST_TIMER = 1e6  # seconds; some systems refuse more
_MACHINERY = __name__, Brake.__module__  # modules that must not themselves be stopped


class Clock(Brake):
    """The time of one game, which may last so many `seconds`."""

    def __init__(self, seconds: float = inf) -> None:
        self._began, self._seconds = perf_counter(), seconds
        self._traces = False

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._began

    @contextmanager
    def running(self) -> Iterator[None]:
        """Set the timer for a game, if one can be had."""
        if self._seconds == inf or not _has_free_timer():
            self._traces = self._seconds < inf
            yield
            return
        before = signal.signal(signal.SIGALRM, self._on_signal)
        try:
            signal.setitimer(signal.ITIMER_REAL, min(self._seconds, _LONGEST_TIMER), _AGAIN_AFTER)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)

    def ask(self, function: Callable[[T], R], argument: T) -> R:
        """`function(argument)`, or Stop if the game's time ends first."""
        if self._seconds == inf:
            return function(argument)
        answer = self.call(partial(function, argument), watched=self._traces)
        if self.elapsed >= self._seconds:
            raise Stop(self)
        return answer

    def watches(self, frame: FrameType) -> bool:
        return frame.f_globals.get("__name__") not in _MACHINERY

    def is_due(self, frame: FrameType) -> bool:
        return self.elapsed >= self._seconds

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if frame and self.is_due(frame) and self.watches(frame) and self.frames_under_call(frame):
            raise Stop(self)


def _has_free_timer() -> bool:
    """Whether a signal would reach this thread, and nobody else, such as a grader, awaits one."""
    return (
        hasattr(signal, "setitimer")
        and sys.platform not in ("emscripten", "wasi")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is not None  # else it could not be put back
        and signal.getitimer(signal.ITIMER_REAL)[0] == 0
    )

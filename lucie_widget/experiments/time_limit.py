"""Stopping a strategy that takes too long, even in the middle of a move.

A timer's signal does it where there is one: on the main thread of a process, except on Windows and
in Pyodide. Elsewhere a trace function looks at the clock before each line, which is slower.
Neither can stop one long call of compiled code, so the clock is also read when the move is made.
"""

from __future__ import annotations

import inspect
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import perf_counter
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

_AGAIN_AFTER = 0.05  # seconds between signals, once the time is up
_LONGEST_TIMER = 1e6  # seconds; some systems refuse more


class TimeUp(BaseException):
    """Raised inside a strategy. It is no Exception, so `except Exception` lets it through."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock

    def __del__(self) -> None:
        self.clock.insist()  # a bare `except:` may have swallowed it


class Clock:
    """The time of one game, which may last so many `seconds`."""

    def __init__(self, seconds: float = inf) -> None:
        self._began, self._seconds = perf_counter(), seconds
        self._traces = False
        self._caller: FrameType | None = None  # the frame of `call`, while a strategy runs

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

    def call(self, function: Callable[[T], R], argument: T) -> R:
        """`function(argument)`, or TimeUp if the game's time ends first."""
        if self._seconds == inf:
            return function(argument)
        tracer, self._caller = sys.gettrace(), inspect.currentframe()
        try:
            if self._traces:
                sys.settrace(self._on_trace)
            answer = function(argument)
        finally:
            self._caller = None
            if sys.gettrace() is not tracer:
                sys.settrace(tracer)
        if self.elapsed >= self._seconds:
            raise TimeUp(self)
        return answer

    def insist(self) -> None:
        """If the strategy is still running, raise TimeUp again at its next line."""
        frames = self._frames_of_strategy(inspect.currentframe())[2:]  # less this one and __del__
        for frame in frames:
            frame.f_trace = self._on_trace
        if frames:
            sys.settrace(self._on_trace)

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if (
            self.elapsed >= self._seconds
            and self._frames_of_strategy(frame)
            and not _is_ours(frame)
        ):
            raise TimeUp(self)

    def _on_trace(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "call" and _is_ours(frame):
            return None
        if event == "line" and perf_counter() - self._began >= self._seconds:
            raise TimeUp(self)  # Python now drops this trace function, until `insist`
        return self._on_trace

    def _frames_of_strategy(self, frame: FrameType | None) -> list[FrameType]:
        """The frames from this one out to the strategy's own; none if it is not running."""
        frames = []
        while frame and frame is not self._caller:
            frames.append(frame)
            frame = frame.f_back
        return frames if frame else []


def _is_ours(frame: FrameType | None) -> bool:
    """Whether a frame runs this module's code, which must not itself be stopped."""
    return frame is not None and frame.f_globals is globals()


def _has_free_timer() -> bool:
    """Whether a signal would reach this thread, and nobody else, such as a grader, awaits one."""
    return (
        hasattr(signal, "setitimer")
        and sys.platform not in ("emscripten", "wasi")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is not None  # else it could not be put back
        and signal.getitimer(signal.ITIMER_REAL)[0] == 0
    )

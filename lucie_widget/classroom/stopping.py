"""Stopping a student's function from inside, with no thread and no signal.

A call to the problem raises `Stop`, which `except Exception` does not catch. A bare `except` does,
so a second stop is raised between the function's own lines, by Python's hook for debuggers.
"""

import inspect
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")


class Stop(BaseException):
    """The function has had all that it is allowed."""


class Brake:
    """Stops the code that runs under `run`. `why` is empty until it has done so.

    With a number of `lines`, it also stops code that runs so many without a `rest`.
    """

    def __init__(self, lines: int | None = None) -> None:
        self.why = ""
        self._lines = self._lines_left = lines
        self._stops = 0
        self._module: object = None  # the student's; the lines of a library are not counted

    def run(self, code: Callable[[], T]) -> T | None:
        """What `code()` returns; None if it was stopped, whatever error the stop turned into."""
        before = sys.gettrace()
        if self._lines and before is None:  # a debugger keeps its hook
            sys.settrace(self._trace)
        try:
            return code()
        except (Stop, Exception):
            if not self.why:
                raise
            return None
        finally:
            if self.why or sys.gettrace() == self._trace:
                sys.settrace(before)

    def rest(self) -> None:
        """Note that the code is getting somewhere, and allow it as many lines again."""
        self._lines_left = self._lines

    def stop(self, why: str) -> NoReturn:
        """End the code, for this reason."""
        self.why = self.why or why
        self._stops += 1
        if self._stops > 1:
            # Each time wait a line longer, so that at last a stop falls outside every `try`.
            self._lines_left = self._stops - 2
            sys.settrace(self._trace)
            frame = inspect.currentframe()
            while frame and frame.f_code is not Brake.run.__code__:
                if not _is_ours(frame):
                    frame.f_trace = self._trace
                frame = frame.f_back
        raise Stop

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "call":
            if self._module is None and not _is_ours(frame):
                self._module = frame.f_globals
            if frame.f_globals is not self._module:
                return None
        if event == "line" and self._lines_left is not None:
            self._lines_left -= 1
            if self._lines_left < 0:
                self.why = self.why or f"it loops, near line {frame.f_lineno}, without searching"
                raise Stop
        return self._trace


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("lucie_widget.")

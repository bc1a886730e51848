"""Stopping a student's search: at a call to the problem, or in a loop that makes no such call.

To watch each line is slow. So lines are watched only where endless loops are usual: early in the
search, and once it has found a goal and follows the parents back.
"""

import sys
from collections.abc import Callable
from queue import Queue
from types import FrameType
from typing import NoReturn, TypeVar

from lucie_widget.core.frames import is_ours
from lucie_widget.core.stopping import Brake, Stop

T = TypeVar("T")

WAITS_FOR_EVER = "it waits for ever on an empty queue"
_WATCHED_STEPS = 2000
_QUEUE_GET = Queue.get.__code__


class LoopBrake(Brake):
    """Stops the code under `run` when told to, or after so many `lines` with no step of the search.

    `why` is empty until it has done so.
    """

    def __init__(self, lines: int) -> None:
        self.why = ""
        self._lines = self._lines_left = lines
        self._steps_to_watch = _WATCHED_STEPS
        self._module: object = None  # the student's; the lines of a library are not counted

    def run(self, code: Callable[[], T]) -> T | None:
        """What `code()` returns; None if it was stopped, whatever error the stop turned into."""
        is_free = sys.gettrace() is None  # a debugger keeps its hook
        try:
            return self.call(code, watched=is_free and self._steps_to_watch > 0)
        except Stop as stop:
            if stop.brake is not self:  # such as a game's time limit
                raise
        except Exception:
            if not self.why:
                raise
        return None

    def note_step(self) -> None:
        """The search is getting somewhere, so allow it as many lines again."""
        self._lines_left = self._lines
        self._steps_to_watch -= 1
        if self._steps_to_watch == 0:
            self.look_away()

    def note_goal(self) -> None:
        """The search has found a goal, so watch it again."""
        self._steps_to_watch = _WATCHED_STEPS
        if sys.gettrace() is None:
            self.watch()

    def stop(self, why: str) -> NoReturn:
        """End the code, for this reason."""
        if self.why:  # it has caught a stop already, and kept it
            self.watch()
        self.why = self.why or why
        raise Stop(self)

    def watches(self, frame: FrameType) -> bool:
        if frame.f_code is _QUEUE_GET and self._would_wait(frame):
            self.why = self.why or WAITS_FOR_EVER
        if self.why:
            return not is_ours(frame)
        if self._module is None and not is_ours(frame):
            self._module = frame.f_globals
        return frame.f_globals is self._module

    def is_due(self, frame: FrameType) -> bool:
        self._lines_left -= 1
        if self._lines_left < 0 and not self.why:
            self.why = (
                f"it seems to loop near line {frame.f_lineno}, having run {self._lines:,} lines"
                " with no new node"
            )
        return bool(self.why)

    def _would_wait(self, get: FrameType) -> bool:
        """Whether this call of `Queue.get` is the student's own, and would never return."""
        given = get.f_locals
        is_theirs = get.f_back is not None and get.f_back.f_globals is self._module
        return is_theirs and given["block"] and given["timeout"] is None and given["self"].empty()

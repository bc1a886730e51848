"""Stopping a user's function from inside, with no thread, by Python's hook for debuggers."""

from __future__ import annotations

import inspect
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from opcode import opmap
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")

# What `while True: pass` becomes on one line. Python 3.11 reports no line for it, only opcodes.
_JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])


class Stop(BaseException):
    """Raised inside a user's function. It is no Exception, so `except Exception` lets it by."""

    def __init__(self, brake: Brake) -> None:
        self.brake = brake

    def __del__(self) -> None:
        self.brake.watch()  # a bare `except:` may have swallowed it


class Brake(ABC):
    """Raises Stop between two lines of the code under `call`. A subclass says where, and when."""

    _caller: FrameType | None = None  # the frame of `call`, while the code runs

    @abstractmethod
    def watches(self, frame: FrameType) -> bool:
        """Whether the lines of this frame are watched."""

    @abstractmethod
    def is_due(self, frame: FrameType) -> bool:
        """Whether to stop before the line that a watched frame is about to run."""

    def call(self, code: Callable[[], T], *, watched: bool) -> T:
        """What `code()` returns. Its lines run several times slower while they are `watched`."""
        hook, self._caller = sys.gettrace(), inspect.currentframe()
        try:
            if watched:
                sys.settrace(self._trace)
            return code()
        finally:
            self._caller = None
            if sys.gettrace() is not hook:
                sys.settrace(hook)

    def watch(self) -> None:
        """If the code is running, watch it from its next line on."""
        frames = self.frames_under_call(inspect.currentframe())
        for frame in frames:
            frame.f_trace = self._trace(frame, "call", None)
        if frames:
            sys.settrace(self._trace)

    def look_away(self) -> None:
        """Let the code run at its full speed."""
        if sys.gettrace() == self._trace:
            sys.settrace(None)

    def frames_under_call(self, frame: FrameType | None) -> list[FrameType]:
        """The frames from this one out to that of the code; none if the code is not running."""
        frames = []
        while frame and frame is not self._caller:
            frames.append(frame)
            frame = frame.f_back
        return frames if frame else []

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "call":
            if not self.watches(frame):
                return None
            if _JUMP_TO_ITSELF in frame.f_code.co_code:
                frame.f_trace_opcodes = True
        elif event in ("line", "opcode") and self._caller and self.is_due(frame):
            raise Stop(self)  # Python now drops this hook, until `watch` is called
        return self._trace

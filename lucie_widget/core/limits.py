"""Running a user's function under a limit, and naming the user's line when it fails.

Lines are counted by Python's hook for debuggers, `sys.settrace`, which needs no thread. Time is
kept by a timer's signal where there is one, since that costs nothing and wakes a sleeper, and
elsewhere by the same hook. This guards against mistakes. It is not a sandbox.
"""

from __future__ import annotations

import linecache
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from inspect import currentframe
from math import inf
from opcode import opmap
from time import perf_counter
from traceback import walk_tb
from types import CodeType, FrameType
from typing import Any, NamedTuple, NoReturn, TypeVar

T = TypeVar("T")

WAITS_FOR_EVER = "it waits for ever on an empty queue"
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
_LONGEST_QUOTE = 100  # characters
_LONGEST_TIMER = 1e6  # seconds; some systems refuse more
_MOMENT = 0.05  # seconds
_HIDES_ONE_LINE_LOOPS = sys.version_info < (3, 12)
_BEGIN_HANDLER = opmap["PUSH_EXC_INFO"]


class SourceLine(NamedTuple):
    """A line of the file that holds the function whose `code` this is.

    It is shown with its text, since a notebook does not show the numbers of its lines.
    """

    code: CodeType
    number: int

    def __str__(self) -> str:
        place = f"in {self.code.co_name}, line {self.number}"
        text = linecache.getline(self.code.co_filename, self.number).strip()
        return f"{place}: `{text}`" if 0 < len(text) <= _LONGEST_QUOTE else place


class LimitError(Exception):
    """A function was stopped, for this `reason`, at this `line` of the user's."""

    def __init__(self, reason: str, line: SourceLine | None = None) -> None:
        self.reason, self.line = reason, line
        super().__init__(f"{reason}{in_brackets(line)}")


class _Stop(BaseException):
    """Unwinds a user's function. It is no Exception, so `except Exception` lets it by."""


class Limit:
    """Allows the code under `run` so many `lines` of the user's own, and so many `seconds`.

    Prefer `lines`, which are the same on any machine. They add up over all runs, in `lines_run`,
    and code runs several times slower while they are counted. A debugger keeps its hook, so none
    are counted under one. The `seconds` are for each run.

    `reason` is empty until the code has been stopped. From then on each line of the user's is
    stopped anew, so that no `except:` can keep it going.

    >>> try:
    ...     Limit(lines=1000).run(exec, "while True: pass", {})
    ... except LimitError as error:
    ...     print(error.reason)
    it was still running after 1,000 lines
    """

    def __init__(self, lines: float = inf, seconds: float = inf) -> None:
        self.lines, self.seconds = lines, seconds
        self._waits_for_timer = False
        self._stopped_at: SourceLine | None = None
        self._deadline = inf  # for the hook to keep, where there is no timer
        self._caller: FrameType | None = None  # the frame of `run`, while the code runs
        self._lines_seen: set[tuple[int, int]] = set()
        self._last_opcode = -1
        self.reset()

    def reset(self, counting: bool = False) -> None:
        """Forget the lines so far, and any stop. With `counting`, count even a quick run's."""
        self.lines_run, self.reason = 0, ""
        self._counts = self.lines < inf and (counting or not self._waits_for_timer)

    def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """Return `function(*arguments)`, or raise LimitError if it had to be stopped."""
        if self.seconds == inf:
            return self._run(function, arguments)
        began = perf_counter()
        with _alarm(min(self.seconds, _LONGEST_TIMER), self._on_signal) as has_timer:
            answer = self._run(function, arguments, inf if has_timer else began + self.seconds)
        if perf_counter() > began + self.seconds:  # nothing can stop one long call of compiled code
            raise LimitError(self._too_long())
        return answer

    def _run(
        self, function: Callable[..., T], arguments: tuple[Any, ...], deadline: float = inf
    ) -> T:
        """Run it under the hook, if there are lines to count or a `deadline` to keep."""
        hook, counts = sys.gettrace(), self._counts
        if hook:  # that of an outer limit, whose deadline still holds; or else a debugger's
            outer = getattr(hook, "__self__", None)
            counts = counts and isinstance(outer, Limit)
            deadline = min(deadline, getattr(outer, "_deadline", inf))
        self._deadline = deadline
        try:
            if counts or self.reason or deadline < inf:
                sys.settrace(self._on_call)
            try:
                self._caller = sys._getframe()  # noqa: SLF001 (documented, and the quickest)
                answer = function(*arguments)
            finally:
                self._caller = None
        except _Stop as stop:
            if stop.args[0] is not self:  # it is for a limit further out
                raise
        except Exception:
            if not self.reason:  # else the stop has turned into another error
                raise
        finally:
            if (now := sys.gettrace()) is not hook and now in (None, self._on_call):
                sys.settrace(hook)
        if self.reason:
            raise LimitError(self.reason, self._stopped_at)
        return answer

    def stop(self, reason: str) -> NoReturn:
        """End the run from inside, as when a search has spent its budget."""
        frames = self._frames()
        if not self.reason:
            self.reason = reason
            self._stopped_at = _users_line((frame, frame.f_lineno) for frame in frames)
            self._lines_seen.clear()
        self._watch(frames)
        raise _Stop(self)

    def pause(self) -> None:
        """Count no lines until `resume`, so that the code runs at its full speed."""
        self._counts = False
        if sys.gettrace() == self._on_call and self._deadline == inf and not self.reason:
            sys.settrace(None)

    def resume(self) -> None:
        """Count lines again, from the next one on."""
        self._counts = True
        if sys.gettrace() is None:
            self._watch(self._frames())

    @contextmanager
    def counting_only_slow_runs(self) -> Iterator[None]:
        """Where there is a timer, count a run's lines only once it has lasted a moment.

        Quick runs then go at their full speed. Call `reset` before each.
        """
        last_seen = None

        def look(number: int, frame: FrameType | None) -> None:
            nonlocal last_seen
            if self._caller and self._caller is last_seen:
                self.resume()
            last_seen = self._caller

        with _alarm(_MOMENT, look) as self._waits_for_timer:
            yield

    def _on_signal(self, number: int, frame: FrameType | None) -> None:
        if self._caller and frame and frame.f_globals is not globals():
            self.stop(self._too_long())

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        """The hook for each call. Only the user's functions are followed line by line."""
        if _is_users_module(frame.f_globals.get("__name__")):
            return self._on_line
        if self._deadline == inf and frame.f_code.co_name != "wait":
            return None
        if self._caller and not self.reason and frame.f_globals is not globals():
            if perf_counter() > self._deadline:
                self._stop_from_hook(frame, self._too_long())
            if frame.f_code.co_name == "wait" and self._counts and _waits_on_a_queue(frame):
                self._stop_from_hook(frame, WAITS_FOR_EVER)
        return None

    def _on_line(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            if _HIDES_ONE_LINE_LOOPS:
                # Python 3.11 reports `while True: pass` once, so follow each new line by opcodes.
                line = id(frame.f_code), frame.f_lasti
                frame.f_trace_opcodes = line not in self._lines_seen
                self._lines_seen.add(line)
                self._last_opcode = -1
        elif event != "opcode":
            return self._on_line
        elif frame.f_lasti != self._last_opcode:
            self._last_opcode = frame.f_lasti
            return self._on_line
        self.lines_run += 1
        if self._caller:
            if self.reason or self.lines_run > self.lines:
                self._stop_from_hook(frame, f"it was still running after {self.lines:,} lines")
            if self._deadline < inf and perf_counter() > self._deadline:
                self._stop_from_hook(frame, self._too_long())
        return self._on_line

    def _stop_from_hook(self, frame: FrameType, reason: str) -> None:
        """Python drops a hook that raises, and then the frame's own. The second restores both."""
        if frame.f_code.co_code[frame.f_lasti] == _BEGIN_HANDLER:
            return  # to raise here would skip a `with`'s exit, and leave `sys.exception()` set
        try:
            self.stop(reason)
        finally:
            frame.f_trace = _WhenDropped(lambda: self._watch(self._frames()))

    def _watch(self, frames: list[FrameType]) -> None:
        for frame in filter(_is_users, frames):
            frame.f_trace, frame.f_trace_opcodes = self._on_line, _HIDES_ONE_LINE_LOOPS
        if frames:
            sys.settrace(self._on_call)

    def _frames(self) -> list[FrameType]:
        """The frames under `run`, the innermost first; none if the code is not running."""
        frames, frame = [], currentframe()
        while frame and frame is not self._caller:
            frames.append(frame)
            frame = frame.f_back
        return frames[1:] if frame else []

    def _too_long(self) -> str:
        return f"it went over the limit of {self.seconds:g} s"


class _WhenDropped:
    """A hook that does nothing, except to call `action` when Python lets go of it."""

    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def __call__(self, *event: object) -> None:
        pass

    def __del__(self) -> None:
        self._action()


def is_ours(frame: FrameType) -> bool:
    """Whether a frame runs this package's code."""
    return str(frame.f_globals.get("__name__")).startswith("lucie_widget.")


def line_of(error: BaseException | None) -> SourceLine | None:
    """The last line of the user's own that an error passed, if there is one."""
    return _users_line(reversed(list(walk_tb(error.__traceback__ if error else None))))


def in_brackets(line: SourceLine | None) -> str:
    """A line in brackets, to end a sentence; or nothing."""
    return f" ({line})" if line else ""


def failure_of(error: BaseException) -> str:
    """What a user's function did, as "raised KeyError: 3 (in solve, line 7: `del seen[3]`)"."""
    if isinstance(error, LimitError):
        return f"had to be stopped: {error}"
    return f"raised {type(error).__name__}: {error}".removesuffix(": ") + in_brackets(
        line_of(error)
    )


def _users_line(stack: Iterable[tuple[FrameType, int]]) -> SourceLine | None:
    for frame, number in stack:
        if _is_users(frame) and frame.f_code.co_name not in COMPREHENSIONS:
            return SourceLine(frame.f_code, number)
    return None


def _is_users(frame: FrameType) -> bool:
    return _is_users_module(frame.f_globals.get("__name__"))


@cache
def _is_users_module(name: str | None) -> bool:
    """Whether a module is neither this package's, nor Python's, nor an installed library's."""
    if name in (None, "__main__"):
        return True
    package, file = str(name).partition(".")[0], getattr(sys.modules.get(str(name)), "__file__", "")
    is_pythons = package in sys.stdlib_module_names or package.startswith("namedtuple_")
    is_installed = "site-packages" in str(file) or "dist-packages" in str(file)
    return not (package == "lucie_widget" or is_pythons or is_installed)


def _waits_on_a_queue(wait: FrameType) -> bool:
    """Whether the user has called `get()`, with no timeout, on a `queue.Queue` that is empty."""
    get = wait.f_back
    if not (get and get.f_code.co_qualname == "Queue.get" and get.f_back and _is_users(get.f_back)):
        return False
    # `get` waits at one line with a timeout, and at another with none.
    return "wait()" in linecache.getline(get.f_code.co_filename, get.f_lineno, get.f_globals)


@contextmanager
def _alarm(seconds: float, handler: Callable[[int, FrameType | None], None]) -> Iterator[bool]:
    """Call `handler` after so many `seconds`, and every moment after. Gives whether it can."""
    if not _has_free_timer():
        yield False
        return
    before = signal.signal(signal.SIGALRM, handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, seconds, _MOMENT)
        yield True
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def _has_free_timer() -> bool:
    """Whether a signal would reach this thread, and nobody else awaits one."""
    return (
        hasattr(signal, "setitimer")
        and sys.platform not in ("emscripten", "wasi")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGALRM) is not None  # else it could not be put back
        and signal.getitimer(signal.ITIMER_REAL)[0] == 0
    )

"""The working parts of a Search: its tape, and the algorithm that feeds it.

An error or an interrupt ends the algorithm's generator, but the tape keeps every step so far. To go
beyond them, the algorithm is run again from the start, on a second tape that then takes over.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lucie_widget.classroom.event_checks import checked_events
from lucie_widget.classroom.own.algorithm import OwnAlgorithm
from lucie_widget.classroom.problem import Event, Kind, Problem
from lucie_widget.classroom.tape import Counts, Tape
from lucie_widget.core.changes import Announcer, ChangeLock
from lucie_widget.core.errors import FunctionError, LucieError
from lucie_widget.core.jobs import Job, finish


class Fault(NamedTuple):
    """An error in words, with the `state` at which it came if that is known."""

    text: str
    state: object = None


class _Recording(NamedTuple):
    tape: Tape
    events: Iterator[Event]  # those that come after the tape's last


class Progress:
    """How far a search has come. It asks the algorithm for an event only when one is needed.

    Its jobs pause after every step, and must be resumed inside `moving`.
    """

    def __init__(
        self, algorithm: Callable[[Problem], Iterator[Event]], problem: Problem, budget: int
    ) -> None:
        self.lock = ChangeLock()
        self.changed = Announcer()
        self.algorithm = algorithm
        self.is_built_in = not isinstance(algorithm, OwnAlgorithm)
        self.fault: Fault | None = None  # what keeps the search from going beyond its last step
        self.tape = Tape()
        self._problem, self._budget = problem, budget
        self._recording: _Recording | None = None
        self._last_whole: tuple[int, int] | None = None  # a step and a length, during a change
        finish(self._record())

    @property
    def counts(self) -> Counts:
        """The work done so far. A student's algorithm is measured, not believed."""
        if isinstance(self.algorithm, OwnAlgorithm):
            return self.algorithm.counts(self.tape)
        return self.tape.counts

    @property
    def caught_up(self) -> int | None:
        """How many steps the second tape has, while there is one."""
        recording = self._recording
        return len(recording.tape.frames) if recording and recording.tape is not self.tape else None

    def goto(self, step: int) -> None:
        """Go to a step, or to the end if the search has fewer."""
        self.travel(self.way_to(step))

    def travel(self, way: Job[None]) -> None:
        """Go the whole of a way, as one change."""
        with self.moving():
            self.announce()
            finish(way)

    def run(self, stop: Callable[[], object]) -> None:
        """Go on until `stop()` is true after a step, or to the end. It counts as one change.

        `stop` may be a user's function, so it is called outside the lock. If it fails, the search
        goes back to where it began.
        """
        began = self.tape.at
        try:
            while True:
                with self.moving():
                    has_stepped = finish(self._advance())
                try:
                    if not has_stepped or stop():
                        return
                except Exception:
                    self.goto(began)
                    raise
        finally:
            self.announce()

    def announce(self) -> None:
        """Tell the subscribers where the search stands, at the end of the present change."""
        with self.lock:
            self.lock.before_release(self.changed.announce)

    @contextmanager
    def moving(self) -> Iterator[None]:
        """Hold the lock. If an error comes in the middle of a step, undo what there is of it."""
        with self.lock:
            try:
                yield
            finally:
                if self._last_whole:
                    self._mend(*self._last_whole)

    def way_to(self, step: int) -> Job[None]:
        """The way to a step, or to the end if the search has fewer."""
        while self.tape.at > step:
            self._change(self.tape.backward)
            yield
        while self.tape.at < step and (yield from self._advance()):
            yield

    def way_to_backtrack(self) -> Job[None]:
        """The way to the next expansion of a node that is no child of the last one expanded."""
        earlier = (self.tape.frames[n] for n in range(self.tape.at, -1, -1))
        last = next((each.entry.number for each in earlier if each.event.kind is Kind.EXPAND), None)
        while (yield from self._advance()):
            event, entry, _, _ = self.tape.frame
            if event.kind is Kind.EXPAND:
                if last is not None and (entry.parent is None or entry.parent.number != last):
                    return
                last = entry.number
            yield

    def _advance(self) -> Job[bool]:
        """Take one step, unless the search is at its end."""
        tape = self.tape
        if tape.at + 1 < len(tape.frames):
            self._change(tape.forward)
        elif tape.complete:
            return False
        else:
            yield from self._record()
        return True

    def _record(self) -> Job[None]:
        """Add a step to the tape, after catching up with it if the algorithm had to begin again."""
        wanted = len(self.tape.frames) + 1
        self.fault = None
        while True:
            recording, self._recording = self._recording, None  # it is lost if anything goes wrong
            tape, events = recording = recording or self._begin()
            try:
                event = next(events)
                if tape is self.tape:
                    self._change(tape.record, event)
                else:
                    tape.record(event)
            except Exception as error:
                self.fault = _fault(error)
                raise
            if len(tape.frames) >= wanted or tape.complete:
                self.tape, self._recording = tape, recording
                return
            self._recording = recording
            yield

    def _begin(self) -> _Recording:
        tape = Tape()
        return _Recording(tape, checked_events(self.algorithm, self._problem, self._budget, tape))

    def _change(self, change: Callable[..., None], *arguments: Event) -> None:
        self._last_whole = self.tape.at, len(self.tape.frames)
        change(*arguments)
        self._last_whole = None

    def _mend(self, step: int, length: int) -> None:
        """Replace a tape that was left half changed with a new one of the same events."""
        tape = Tape()
        for frame in self.tape.frames[:length]:
            tape.record(frame.event)
        while tape.at > step:
            tape.backward()
        self.tape, self._recording, self._last_whole = tape, None, None


def _fault(error: Exception) -> Fault:
    if isinstance(error, FunctionError):
        return Fault(error.args[0], error.position)
    return Fault(
        str(error) if isinstance(error, LucieError) else f"{type(error).__name__}: {error}"
    )

"""The working parts of a Search: its tape, and the algorithm that feeds it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lucie_widget.classroom.event_checks import checked_events
from lucie_widget.classroom.own import OwnAlgorithm
from lucie_widget.classroom.problem import Event, Problem
from lucie_widget.classroom.tape import Counts, Tape
from lucie_widget.core.changes import Announcer, ChangeLock


class Progress:
    """How far a search has come. It asks the algorithm for an event only when one is needed."""

    def __init__(
        self, algorithm: Callable[[Problem], Iterator[Event]], problem: Problem, budget: int
    ) -> None:
        self.lock = ChangeLock()
        self.changed = Announcer()
        self.is_built_in = not isinstance(algorithm, OwnAlgorithm)
        self._algorithm, self._problem, self._budget = algorithm, problem, budget
        self._begin_again(0)

    @property
    def counts(self) -> Counts:
        """The work done so far. A student's algorithm is measured, not believed."""
        if isinstance(self._algorithm, OwnAlgorithm):
            return self._algorithm.counts(self.tape)
        return self.tape.counts

    def goto(self, step: int) -> None:
        """Go to a step, or to the end if the search has fewer."""
        with self.lock:
            self.lock.before_release(self.changed.announce)
            with self._on_error_back_to(self.tape.at):
                self._seek(step)

    def run(self, stop: Callable[[], object]) -> None:
        """Go on until `stop()` is true after a step, or to the end. It counts as one change.

        `stop` may be a user's function, so it is called outside the lock.
        """
        began = self.tape.at
        try:
            while True:
                with self.lock, self._on_error_back_to(began):
                    has_stepped = self._advance()
                if not has_stepped or stop():
                    return
        except BaseException:
            self.goto(began)
            raise
        finally:
            with self.lock:
                self.lock.before_release(self.changed.announce)

    @contextmanager
    def _on_error_back_to(self, step: int) -> Iterator[None]:
        """An error or an interrupt ends the algorithm's generator, so a new one must take over."""
        try:
            yield
        except BaseException:
            self._begin_again(step)
            raise

    def _begin_again(self, step: int) -> None:
        self.tape = Tape()
        self._events = checked_events(self._algorithm, self._problem, self._budget, self.tape)
        self._seek(step)

    def _seek(self, step: int) -> None:
        while self.tape.at > step:
            self.tape.backward()
        while self.tape.at < step and self._advance():
            pass

    def _advance(self) -> bool:
        """Take one step, unless the search is at its end."""
        tape = self.tape
        if tape.at + 1 < len(tape.frames):
            tape.forward()
        elif tape.complete:
            return False
        else:
            tape.record(next(self._events))
        return True

"""Background work for the widgets. A `Task` runs one job at a time, between the user's clicks.

The jobs of all tasks take turns on one worker thread. Pyodide has no threads, so there they take
turns on the event loop.
"""

import asyncio
import logging
import sys
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from threading import Condition, Thread
from time import monotonic
from typing import Any, TypeVar

from IPython.core.getipython import get_ipython

from lucie_widget.core.changes import Action, ChangeLock
from lucie_widget.core.jobs import Job

T = TypeVar("T")
_Steps = Iterator[float | None]  # a job for the scheduler, which may yield seconds to sleep

_LOG = logging.getLogger(__name__)
_TURN_SECONDS = 0.01
_PROGRESS_SECONDS = 0.2
_QUIET_SECONDS = 0.3


class Task:
    """Runs one job at a time in the background. Starting a job cancels the one before.

    Hold `lock` to start or cancel. The job runs without it, and every callback runs with it, so
    once a job is cancelled its progress and its result are never heard of.

    `on_progress` is called five times a second while a job runs. `on_error` is given what a job,
    a callback or a user's observer raised, which ends the job.
    """

    def __init__(
        self,
        lock: ChangeLock,
        on_error: Callable[[Exception], None] | None = None,
        on_progress: Action | None = None,
    ) -> None:
        self.progress = 0, 0  # how much of the job is done, and out of how much
        self._lock, self._on_error, self._on_progress = lock, on_error, on_progress
        self._job: Job[Any] | None = None
        self._deferred: Action | None = None

    @property
    def is_running(self) -> bool:
        """Whether a job has been started, and has neither ended nor been cancelled."""
        return self._job is not None

    def start(
        self, job: Job[T], on_result: Callable[[T], object] | None = None, delay: float = 0
    ) -> None:
        """Begin a job in `delay` seconds. `on_result` gets its answer, and may start another."""
        self._job, self._deferred, self.progress = job, None, (0, 0)
        SCHEDULER.start(self, self._steps(job, on_result), delay)

    def cancel(self) -> None:
        """Drop the job, if there is one. It is never resumed."""
        self._job = self._deferred = None
        SCHEDULER.cancel(self)

    def report(self, done: int, total: int) -> None:
        """Set `progress`. Hand this to a job that takes an `OnProgress`."""
        self.progress = done, total

    def defer(self, action: Action) -> None:
        """Call an action that is too slow for every click, once clicks pause or the cell ends."""
        self.start(_no_work(), lambda _: action(), _QUIET_SECONDS)
        self._deferred = action
        if shell := get_ipython():
            _flush_after_each_cell(shell)

    def flush(self) -> None:
        """Call the deferred action at once, if there is one and the lock is free."""

        def call() -> None:
            if action := self._deferred:
                self.cancel()
                action()

        self._lock.run_if_free(call)

    def _steps(self, job: Job[T], on_result: Callable[[T], object] | None) -> _Steps:
        """The job, with its callbacks in their places."""
        has_called_back = False  # a callback may cancel its own job, and then fail

        def call(callback: Callable[[], object] | None, is_last: bool = False) -> None:
            nonlocal has_called_back
            if self._job is job:
                has_called_back = True
                if is_last:
                    self._job = self._deferred = None
                if callback:
                    callback()

        def fail(error: Exception) -> None:
            is_wanted = self._job is job
            if is_wanted:
                self._job = None
            if self._on_error and (is_wanted or has_called_back):
                self._on_error(error)

        last_progress = monotonic()
        try:
            while True:
                try:
                    next(job)
                except StopIteration as end:
                    deliver = partial(on_result, end.value) if on_result else None
                    break
                if self._on_progress and monotonic() > last_progress + _PROGRESS_SECONDS:
                    self._lock.run_if_free(partial(call, self._on_progress))
                    has_called_back, last_progress = False, monotonic()
                yield None
            yield from self._when_free(partial(call, deliver, is_last=True))
        except Exception as error:
            _LOG.exception("a background job failed")
            yield from self._when_free(partial(fail, error))

    def _when_free(self, action: Action) -> _Steps:
        """A cell may hold the lock for minutes, and other tasks must not wait behind this one."""
        while not self._lock.run_if_free(action):
            yield _TURN_SECONDS


def _no_work() -> Job[None]:
    yield from ()


@cache
def _flush_after_each_cell(shell: Any) -> None:
    """A program that runs a notebook does not pause after a cell, and must miss nothing."""

    def flush(_result: object) -> None:
        for task in SCHEDULER.owners:
            if isinstance(task, Task):
                task.flush()

    shell.events.register("post_run_cell", flush)


@dataclass(eq=False)
class _Queued:
    owner: Hashable
    steps: _Steps
    due: float  # when its next turn may come


class Scheduler:
    """Gives turns to jobs, the one that has waited longest first. An owner has one job at most."""

    def __init__(self, has_threads: bool = sys.platform != "emscripten") -> None:
        self._has_threads = has_threads
        self._queue: dict[Hashable, _Queued] = {}
        self._is_in_turn = False
        self._changed = Condition()
        self._worker: Thread | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def owners(self) -> list[Hashable]:
        """Those whose jobs are running or waiting."""
        with self._changed:
            return list(self._queue)

    @property
    def idle(self) -> bool:
        """Whether no job is running or waiting."""
        with self._changed:
            return not self._queue and not self._is_in_turn

    def start(self, owner: Hashable, steps: _Steps, delay: float = 0) -> None:
        """Run a job in place of the owner's last, beginning `delay` seconds from now."""
        with self._changed:
            self._queue[owner] = _Queued(owner, steps, monotonic() + delay)
            self._changed.notify()
            if not self._has_threads:
                self._set_timer()
            elif self._worker is None or not self._worker.is_alive():
                self._worker = Thread(target=self._work, name="lucie-scheduler", daemon=True)
                self._worker.start()

    def cancel(self, owner: Hashable) -> None:
        """Drop the owner's job. If it is having its turn, it stops when it next yields."""
        with self._changed:
            self._queue.pop(owner, None)

    def _work(self) -> None:
        while True:
            with self._changed:
                while (seconds := self._seconds_to_next_turn()) != 0:
                    self._changed.wait(seconds)
            self._take_turn()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if (seconds := self._seconds_to_next_turn()) is not None:
            self._timer = asyncio.get_event_loop().call_later(seconds, self._on_timer)

    def _on_timer(self) -> None:
        try:
            self._take_turn()
        finally:
            self._set_timer()

    def _first(self) -> _Queued | None:
        return min(self._queue.values(), key=lambda queued: queued.due, default=None)

    def _seconds_to_next_turn(self) -> float | None:
        first = self._first()
        return None if first is None else max(first.due - monotonic(), 0)

    def _take_turn(self) -> None:
        with self._changed:
            queued = self._first()
            if queued is None or queued.due > monotonic():
                return
            self._is_in_turn = True
        sleep = None
        try:
            sleep = self._advance(queued)
        except Exception:  # raised here, it would be invisible, and would stop all other jobs
            _LOG.exception("a background job failed")
        finally:
            with self._changed:
                self._is_in_turn = False
                if sleep is not None:
                    queued.due = monotonic() + sleep
                elif self._queue.get(queued.owner) is queued:
                    del self._queue[queued.owner]

    def _advance(self, queued: _Queued) -> float | None:
        """Run a job for one turn. Return how long it is to sleep, or None if it has ended."""
        end = monotonic() + _TURN_SECONDS
        for sleep in queued.steps:
            if sleep or monotonic() > end or self._queue.get(queued.owner) is not queued:
                return sleep or 0
        return None


SCHEDULER = Scheduler()

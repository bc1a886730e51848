"""The one place where slow or delayed work is run. Nothing else starts a thread or a timer.

Jobs take turns on one worker thread. Where no thread can start, as in Pyodide, they take turns on
the event loop, which handles clicks in between.
"""

import asyncio
import logging
from collections.abc import Hashable
from dataclasses import dataclass
from threading import Condition, Thread
from time import monotonic

from lucie_widget.core.files import IN_BROWSER
from lucie_widget.core.jobs import Job

_TURN_SECONDS = 0.01


@dataclass(eq=False)
class _Task:
    owner: Hashable
    job: Job[None]
    due: float  # when its next turn may come


class Scheduler:
    """Each owner has at most one job. Starting another cancels the first."""

    def __init__(self) -> None:
        self._tasks: dict[Hashable, _Task] = {}
        self._running: _Task | None = None
        self._changed = Condition()
        self._worker: Thread | None = None
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def idle(self) -> bool:
        """Whether no job is running or waiting."""
        with self._changed:
            return not self._tasks and self._running is None

    def start(self, owner: Hashable, job: Job[None], delay: float = 0) -> None:
        """Run a job, beginning `delay` seconds from now."""
        with self._changed:
            self._tasks[owner] = _Task(owner, job, monotonic() + delay)
            self._changed.notify()
            has_worker = self._has_worker()
        if not has_worker:
            self._go_on_without_worker()

    def cancel(self, owner: Hashable) -> None:
        """Drop the owner's job. If it is running, it stops at its next pause."""
        with self._changed:
            self._tasks.pop(owner, None)

    def _has_worker(self) -> bool:
        if IN_BROWSER:  # where even a try would slow down each click
            return False
        if self._worker is None or not self._worker.is_alive():
            worker = Thread(target=self._work, name="lucie-scheduler", daemon=True)
            try:
                worker.start()
            except RuntimeError:
                return False
            self._worker = worker
        return True

    def _work(self) -> None:
        while True:
            with self._changed:
                while (wait := self._seconds_to_next_turn()) != 0:
                    self._changed.wait(wait)
            self._take_turn()

    def _go_on_without_worker(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # with no event loop either, there are no clicks to keep waiting
            while self._running is None and self._seconds_to_next_turn() == 0:
                self._take_turn()
            return
        if (wait := self._seconds_to_next_turn()) is not None:
            self._alarm = loop.call_later(wait, self._on_alarm)

    def _on_alarm(self) -> None:
        try:
            self._take_turn()
        finally:
            self._go_on_without_worker()

    def _first_due(self) -> _Task | None:
        return min(self._tasks.values(), key=lambda task: task.due, default=None)

    def _seconds_to_next_turn(self) -> float | None:
        task = self._first_due()
        return None if task is None else max(task.due - monotonic(), 0)

    def _take_turn(self) -> None:
        """Give one turn to the job that has been due for longest."""
        with self._changed:
            task = self._first_due()
            if task is None or task.due > monotonic():
                return
            self._running = task
        is_over = True
        try:
            is_over = self._advance(task)
        except Exception:  # raised here, it would be invisible, and would stop all other jobs
            logging.getLogger(__name__).exception("a background job failed")
        finally:
            with self._changed:
                self._running = None
                task.due = monotonic()  # which sends it to the back of the queue
                if is_over and self._is_wanted(task):
                    del self._tasks[task.owner]

    def _advance(self, task: _Task) -> bool:
        """Run a job until it ends, is cancelled or has had its turn. Return whether it ended."""
        end_of_turn = monotonic() + _TURN_SECONDS
        for _ in task.job:
            must_pause = monotonic() > end_of_turn or not self._is_wanted(task)
            if must_pause:
                return False
        return True

    def _is_wanted(self, task: _Task) -> bool:
        return self._tasks.get(task.owner) is task


SCHEDULER = Scheduler()

"""A move of a search that the page asked for. A long one goes on between clicks, and can stop."""

import logging
from collections.abc import Callable
from time import monotonic

from lucie_widget.classroom.progress import Progress
from lucie_widget.core.jobs import Job
from lucie_widget.widgets.scheduler import SCHEDULER

SECONDS_AT_ONCE = 0.1  # a move that is over by then is answered with its end, and no Stop shows
_SECONDS_BETWEEN_NEWS = 0.2


class Trips:
    """Takes a search along one way at a time. Call it with the search's lock held.

    `on_error` hears of an observer that fails when the click has long been answered.
    """

    def __init__(self, progress: Progress, on_error: Callable[[Exception], None]) -> None:
        self._progress, self._on_error = progress, on_error
        self._way: Job[None] | None = None
        self._is_own_news = False

    @property
    def is_under_way(self) -> bool:
        return self._way is not None

    def start(self, way: Job[None]) -> None:
        """Go as far as a moment allows, and leave the rest to the scheduler."""
        self.stop()
        until = monotonic() + SECONDS_AT_ONCE
        with self._progress.moving():
            self._progress.announce()
            steps = (monotonic() > until for _ in way)
            if not any(steps):
                return
        self._way, self._is_own_news = way, True
        SCHEDULER.start(self, self._job(way))

    def stop(self) -> None:
        """Stay at the present step."""
        self._way = None
        SCHEDULER.cancel(self)

    def note_change(self) -> None:
        """Call at each announcement. If something else has moved the search, the trip ends."""
        if not self._is_own_news:
            self.stop()
        self._is_own_news = False

    def _job(self, way: Job[None]) -> Job[None]:
        next_news = monotonic() + _SECONDS_BETWEEN_NEWS
        while self._way is way:
            tells = monotonic() > next_news
            try:
                self._step(way, tells)
            except Exception as error:
                logging.getLogger(__name__).exception("an observer failed")
                self._on_error(error)
                return
            if tells:
                next_news = monotonic() + _SECONDS_BETWEEN_NEWS
            yield

    def _step(self, way: Job[None], tells: bool) -> None:
        """The lock is taken for one step only, so that a click or a cell can come between two."""
        with self._progress.moving():
            if self._way is not way:
                return
            try:
                next(way)
            except (Exception, KeyboardInterrupt):  # the way's end, or a fault that the view tells
                self._way = None
                self._progress.announce()
            else:
                if tells:
                    self._is_own_news = True
                    self._progress.announce()

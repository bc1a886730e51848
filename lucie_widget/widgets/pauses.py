"""Work that is too slow for every click, and so waits for a pause."""

from IPython.core.getipython import get_ipython

from lucie_widget.core.changes import Action, ChangeLock
from lucie_widget.core.jobs import Job
from lucie_widget.widgets.scheduler import SCHEDULER

_QUIET_SECONDS = 0.3


class AtNextPause:
    """Runs an action under the lock, once changes have stopped or the running cell has ended."""

    def __init__(self, action: Action, lock: ChangeLock) -> None:
        self._action, self._lock = action, lock
        self._is_owed = False
        self._shell = get_ipython()
        if self._shell:
            self._shell.events.register("post_run_cell", self._run_if_owed)

    def request(self) -> None:
        self._is_owed = True
        SCHEDULER.start(self, self._job(), delay=_QUIET_SECONDS)

    def close(self) -> None:
        self._is_owed = False
        SCHEDULER.cancel(self)
        if self._shell:
            self._shell.events.unregister("post_run_cell", self._run_if_owed)

    def _job(self) -> Job[None]:
        self._run_if_owed()
        yield

    def _run_if_owed(self, _cell_result: object = None) -> None:
        # A search may hold its lock for minutes, and all other jobs would wait behind this one.
        if self._is_owed and not self._lock.run_if_free(self._run):
            self.request()

    def _run(self) -> None:
        if self._is_owed:  # unless another thread has just done it
            self._is_owed = False
            self._action()

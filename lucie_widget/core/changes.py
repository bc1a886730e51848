"""How one change reaches everything that depends on it.

State changes under a `ChangeLock`. Our own subscribers (autosave, viewers, widgets) hear of it from
an `Announcer`, once, just before the lock is released. Users' callbacks run after the release, so
whatever they do or wait for, they cannot deadlock a game.
"""

from collections.abc import Callable, Iterable
from threading import RLock
from weakref import WeakMethod

Action = Callable[[], None]


class Announcer:
    """Calls its subscribers in the order in which they subscribed. It keeps none of them alive."""

    def __init__(self) -> None:
        self._subscribers: list[WeakMethod[Action]] = []

    def subscribe(self, method: Action) -> None:
        """Add a subscriber, unless it is one already."""
        self._subscribers = [each for each in self._subscribers if each() is not None]
        if WeakMethod(method) not in self._subscribers:
            self._subscribers.append(WeakMethod(method))

    def unsubscribe(self, method: Action) -> None:
        self._subscribers = [each for each in self._subscribers if each() != method]

    def announce(self) -> None:
        for reference in tuple(self._subscribers):
            if subscriber := reference():
                subscriber()


class ChangeLock:
    """A re-entrant lock. All that happens inside its outermost `with` counts as one change."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._depth = 0
        self._before_release: list[Action] = []
        self._after_release: list[Action] = []

    def before_release(self, action: Action) -> None:
        """Do this at the end of the present change, once however often it is asked for."""
        if action not in self._before_release:
            self._before_release.append(action)

    def after_release(self, action: Action) -> None:
        """Do this when the present change is over, and the lock is free."""
        self._after_release.append(action)

    def announce_now(self) -> None:
        """Make now the announcements that were put off until just before the release."""
        while self._before_release:
            self._before_release.pop(0)()

    def run_if_free(self, action: Action) -> bool:
        """Run an action under the lock, unless that would mean waiting. Return whether it ran."""
        if not self._lock.acquire(blocking=False):
            return False
        self._depth += 1
        try:
            action()
        finally:
            self.__exit__()
        return True

    def __enter__(self) -> None:
        self._lock.acquire()
        self._depth += 1

    def __exit__(self, *error: object) -> None:
        afterwards: list[Action] = []
        try:
            if self._depth == 1:
                self.announce_now()
        finally:
            self._depth -= 1
            if self._depth == 0:
                afterwards, self._after_release = self._after_release, []
            self._lock.release()
            run_all(afterwards)


def run_all(actions: Iterable[Action]) -> None:
    """Run every action, even if some fail. Then raise the first error, if there was one."""
    errors = []
    for action in actions:
        try:
            action()
        except Exception as error:
            errors.append(error)
    if errors:
        raise errors[0]

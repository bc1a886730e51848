"""What a Game, a Replay and a Search share: traits to observe, and a widget to show."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import traitlets

from lucie_widget.core.changes import Action, Announcer, ChangeLock, run_all
from lucie_widget.core.display import Widget


class SharedState(Protocol):
    """The working parts behind an object that a user holds."""

    lock: ChangeLock
    changed: Announcer


S = TypeVar("S", bound=SharedState)

# `traitlets.link` raises an error that begins so if a value moves on while it is being copied. The
# next change puts the link right, so we ignore it. It has no class of its own, hence this reach
# into traitlets' wording. If that changes, the error reaches the caller, and the change stands.
_LINK_ERROR = "Broken link"


# Subscripting TraitType would fail under traitlets 5.7.
class _LiveTrait(traitlets.TraitType):  # type: ignore[type-arg]
    def __init__(self, read: Callable[..., Any], write: Callable[..., None] | None) -> None:
        super().__init__(help=read.__doc__, read_only=write is None)
        self.__doc__ = read.__doc__
        self._read, self._write = read, write

    def get(self, obj: Any, cls: Any = None) -> Any:
        return self._read(obj)

    def set(self, obj: Any, value: Any) -> None:
        if self._write:
            self._write(obj, value)
        elif value != self._read(obj):  # `hold_trait_notifications` writes back what it has read
            raise traitlets.TraitError(f'The "{self.name}" trait is read-only.')


def live_trait(read: Callable[..., Any], write: Callable[..., None] | None = None) -> Any:
    """Like `property`, but it can be observed and linked. It stores nothing, so is never stale."""
    return _LiveTrait(read, write)


class _ThisThread(threading.local):
    is_in_observer = False


_THIS_THREAD = _ThisThread()


class _Change(NamedTuple):
    name: str
    old: object
    new: object
    is_echo: bool  # an observer made this change, in answer to another


class Observed(traitlets.HasTraits, Generic[S]):
    """Tells its observers of each change: outside the lock, one at a time, and in order.

    The thread that made a change tells of it before its call returns. But if observers are already
    being told of an earlier change, the new one joins their queue, and the call returns at once.
    """

    def __init__(self, state: S) -> None:
        self._state = state
        self._widget: Widget | None = None
        self._pending: deque[_Change] = deque()
        self._notifying = threading.Lock()
        super().__init__()
        with state.lock:
            state.changed.subscribe(self._note_change)

    @property
    def widget(self) -> Widget:
        """The board or the stepper, as an ipywidget to put in an HBox and the like."""
        with self._state.lock:
            if self._widget is None or not self._widget.is_open:
                self._widget = self._make_widget()
            self._widget.note_request()
            return self._widget

    def _make_widget(self) -> Widget:
        raise NotImplementedError

    def _note_change(self) -> None:
        """Call `_queue` for each trait that has changed. This runs under the lock."""
        raise NotImplementedError

    def _queue(self, name: str, old: object, new: object) -> None:
        self._pending.append(_Change(name, old, new, _THIS_THREAD.is_in_observer))
        self._state.lock.after_release(self._notify_all)

    def _notify_all(self) -> None:
        # Closed even after an interrupt, which releases `_notifying`.
        with closing(self._notifications()) as notifications:
            run_all(notifications)

    def _notifications(self) -> Generator[Action]:
        """A call for each pending change, unless another thread or caller is making them."""
        while self._pending and self._notifying.acquire(blocking=False):
            try:
                while self._pending:
                    yield partial(self._notify, self._pending.popleft())
            finally:
                self._notifying.release()

    def _notify(self, change: _Change) -> None:
        if change.is_echo and self._is_outdated(change):
            return  # two objects that mirror each other would pass it to and fro for ever
        event = traitlets.Bunch(
            name=change.name, old=change.old, new=change.new, owner=self, type="change"
        )
        was_in_observer, _THIS_THREAD.is_in_observer = _THIS_THREAD.is_in_observer, True
        try:
            self.notify_change(event)
        except traitlets.TraitError as error:
            if not (str(error).startswith(_LINK_ERROR) and self._is_outdated(change)):
                raise
        finally:
            _THIS_THREAD.is_in_observer = was_in_observer

    def _is_outdated(self, change: _Change) -> bool:
        """Whether it gives a value that the trait no longer has, and that could be written back."""
        is_writable = not self.traits()[change.name].read_only
        return is_writable and getattr(self, change.name) != change.new

    def _ipython_display_(self) -> None:
        self.widget._ipython_display_()

    def _display_(self) -> Widget:  # marimo's hook
        return self.widget


def state_of(observed: Observed[S]) -> S:
    """The one way for our other layers to reach what a user should not see."""
    return observed._state  # noqa: SLF001 (the class is this module's own)

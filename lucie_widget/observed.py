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


class State(Protocol):
    """The working parts behind an object that a user holds."""

    lock: ChangeLock
    changed: Announcer


S = TypeVar("S", bound=State)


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


class _News(NamedTuple):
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
        self._untold: deque[_News] = deque()
        self._telling = threading.Lock()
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
        self._untold.append(_News(name, old, new, _THIS_THREAD.is_in_observer))
        self._state.lock.after_release(self._tell_all)

    def _tell_all(self) -> None:
        with closing(self._turns()) as turns:  # so that an interrupt releases `_telling`
            run_all(turns)

    def _turns(self) -> Generator[Action]:
        """The telling of each piece of news, unless another call is at it already."""
        while self._untold and self._telling.acquire(blocking=False):
            try:
                while self._untold:
                    yield partial(self._tell, self._untold.popleft())
            finally:
                self._telling.release()

    def _tell(self, news: _News) -> None:
        if news.is_echo and self._is_outdated(news):
            return  # two objects that mirror each other would pass it to and fro for ever
        change = traitlets.Bunch(
            name=news.name, old=news.old, new=news.new, owner=self, type="change"
        )
        was_in_observer, _THIS_THREAD.is_in_observer = _THIS_THREAD.is_in_observer, True
        try:
            self.notify_change(change)
        except traitlets.TraitError as error:
            # A link objects if the value moves on meanwhile. The next news will put that right.
            if not (str(error).startswith("Broken link") and self._is_outdated(news)):
                raise
        finally:
            _THIS_THREAD.is_in_observer = was_in_observer

    def _is_outdated(self, news: _News) -> bool:
        """Whether it gives a value that the trait no longer has, and that could be written back."""
        is_writable = not self.traits()[news.name].read_only
        return is_writable and getattr(self, news.name) != news.new

    def _ipython_display_(self) -> None:
        self.widget._ipython_display_()

    def _display_(self) -> Widget:  # marimo's hook
        return self.widget


def state_of(observed: Observed[S]) -> S:
    """The one way for our other layers to reach what a user should not see."""
    return observed._state  # noqa: SLF001 (the class is this module's own)

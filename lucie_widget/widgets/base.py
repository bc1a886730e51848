"""What every widget shares: state goes to the page, and intents come back (see js/model.js)."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

from lucie_widget.core.errors import LucieError
from lucie_widget.observed import SharedState
from lucie_widget.widgets.hosts import current_run
from lucie_widget.widgets.messages import Json, describe_error
from lucie_widget.widgets.picture import Picture, SavedOutput, Sheet
from lucie_widget.widgets.task import Task

_LOG = logging.getLogger(__name__)


def synced(is_fixed: bool = False) -> Any:
    """A trait that carries state to the page. Each change assigns a fresh dict."""
    return traitlets.Dict().tag(sync=True, can_change=not is_fixed)


class Widget(anywidget.AnyWidget):
    """Subscribes to a game or a search. The page sends intents, and each one gets a reply."""

    view = synced()
    reply = traitlets.Dict().tag(sync=True)
    warning = traitlets.Dict().tag(sync=True)  # about an intent that was carried out
    run = traitlets.Dict().tag(sync=True)  # of the cell that last showed this widget
    seen = traitlets.Int().tag(sync=True)  # the page sets this, so that marimo re-runs its cells

    def __init__(self, state: SharedState, **traits: Json) -> None:
        self._lock, self._changed = state.lock, state.changed
        self._outputs: dict[str, SavedOutput] = {}  # by id: its own, and that of each box round it
        self._page_keeps_pictures = False
        self._pause_task = Task(state.lock)
        super().__init__(**traits)
        self.on_msg(self._receive)
        self.on_msg(self._hear_call_for_pictures)
        self._changed.subscribe(self._on_change)
        if (shell := get_ipython()) and shell.display_formatter:
            shell.display_formatter.ipython_display_formatter.for_type(ipywidgets.Box, _show_box)

    def _obey(self, intent: Json) -> Json | None:
        """Carry out an intent, or raise a LucieError that says why not. A result joins the reply.

        After a lost message an intent comes again, and must then find its work done.
        """
        raise NotImplementedError

    def _redraw(self) -> None:
        """Bring the synced traits up to date, quickly."""
        raise NotImplementedError

    def picture(self) -> Picture:
        """The present state, for a notebook with no kernel."""
        raise NotImplementedError

    def sheet(self) -> Sheet | None:
        """What a published page needs in order to show more than the picture."""
        return None

    def _let_go(self) -> None:
        """Drop every reference to what was shown: a box may hold a closed widget for good."""
        raise NotImplementedError

    @property
    def is_open(self) -> bool:
        return self.comm is not None

    def note_request(self) -> None:
        """Called whenever a user's code asks for this widget."""

    def _on_change(self) -> None:
        self._redraw()
        self._pause_task.defer(self._redraw_at_pause)

    def _redraw_at_pause(self) -> None:
        """Bring up to date what is too slow for every click."""
        for output in self._outputs.values():
            self.appear_in(output)
            if self._page_keeps_pictures:
                self.send(output.as_json)
            else:
                output.show(is_update=True)

    def appear_in(self, output: SavedOutput) -> None:
        """Put the present state in an output, and keep it up to date there."""
        with self._lock:
            output.take(self.model_id, self.picture(), self.sheet())
            self._outputs[output.id] = output

    def _hear_call_for_pictures(self, _widget: object, message: object, _buffers: object) -> None:
        if message == {"type": "pictures"}:
            with self._lock:
                self._page_keeps_pictures = True
                self._pause_task.defer(self._redraw_at_pause)

    def _receive(self, _widget: object, intent: object, _buffers: object = None) -> None:
        if not isinstance(intent, dict) or not isinstance(intent.get("id"), str):
            return
        try:
            with self._lock, self.hold_sync():
                self._answer(intent)
        except (Exception, KeyboardInterrupt) as error:
            if self.reply.get("id") != intent["id"]:
                raise  # the page has no reply, and will ask again
            _LOG.exception("an observer failed")  # they run on leaving the lock, after the reply
            text = f"That was done, but then an observer failed: {describe_error(error)}"
            with self._lock:
                self.warning = {"id": intent["id"], "text": text}

    def _answer(self, intent: Json) -> None:
        """Reply to an intent. A page that may have missed a message is sent all the state anew."""
        is_ping = intent.get("type") == "ping"
        is_behind = intent.get("rev", self.view["rev"]) != self.view["rev"]
        outcome = {} if is_ping else self._outcome(intent)
        if is_ping or intent.get("again") or (is_behind and "refused" in outcome):
            self.send_state(self.trait_names(can_change=True))
        self.reply = {"id": intent["id"], **outcome}

    def _outcome(self, intent: Json) -> Json:
        try:
            try:
                return self._obey(intent) or {}
            finally:
                self._lock.announce_now()  # so that the new view travels with the reply
        except LucieError as error:
            return {"refused": getattr(error, "reason", str(error))}
        except KeyboardInterrupt:
            return {"refused": "the kernel was interrupted, so that was cut short"}
        except Exception as error:  # raised in a handler, it would be invisible
            _LOG.exception("a click failed")
            return {"refused": describe_error(error)}

    def set_state(self, sync_data: object) -> None:
        """The page may not write the state that it is shown."""
        if isinstance(sync_data, dict) and type(sync_data.get("seen")) is int:
            super().set_state({"seen": sync_data["seen"]})

    def _ipython_display_(self, **_options: object) -> None:
        with self._lock:
            self.run = current_run()
            self.appear_in(output := SavedOutput([self.model_id]))
            output.show()
            data, metadata = self._repr_mimebundle_() or ({}, {})
            metadata = {**metadata, "lucie": {"time": self.run.get("time")}}
            display({**data, "text/plain": ""}, metadata=metadata, raw=True)

    def close(self) -> None:
        """Take the widget off the page. Nothing of ours holds it, or what it showed, after this."""
        if not self.is_open:
            return
        with self._lock:
            if self.is_open:  # unless another thread has just closed it
                self._changed.unsubscribe(self._on_change)
                self._pause_task.cancel()
                self._outputs.clear()
                self._let_go()
                super().close()


def _show_box(box: ipywidgets.Box) -> None:
    """Display an HBox or the like, after a saved output for those of our widgets that are in it."""
    widgets = list(_ours_in(box))
    if not widgets:
        raise NotImplementedError  # which tells IPython to display it as usual
    output = SavedOutput([each.model_id for each in widgets], getattr(box, "is_linked", False))
    for widget in widgets:
        widget.appear_in(output)
    output.show()
    model = {"version_major": 2, "version_minor": 0, "model_id": box.model_id}
    display({"application/vnd.jupyter.widget-view+json": model, "text/plain": ""}, raw=True)


def _ours_in(box: ipywidgets.Box) -> Iterator[Widget]:
    for child in box.children:
        if isinstance(child, ipywidgets.Box):
            yield from _ours_in(child)
        elif isinstance(child, Widget) and child.is_open:
            yield child

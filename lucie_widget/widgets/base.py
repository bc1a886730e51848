"""The bridge that every widget here shares: state goes to the page, and intents come back."""

from __future__ import annotations

import logging
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from lucie_widget.core.errors import LucieError
from lucie_widget.observed import State
from lucie_widget.widgets.ledger import INTERRUPTED, Ledger
from lucie_widget.widgets.messages import Json, describe_error
from lucie_widget.widgets.pauses import AtNextPause
from lucie_widget.widgets.picture import Picture, PictureOutputs
from lucie_widget.widgets.runs import present_run

_LOG = logging.getLogger(__name__)


def synced() -> Any:
    """A trait that carries state to the page. Each change assigns a fresh dict."""
    return traitlets.Dict().tag(sync=True, is_state=True)


class Widget(anywidget.AnyWidget):
    """Subscribes to a game or a search. The page sends intents, and each one gets a reply."""

    view = synced()
    reply = traitlets.Dict().tag(sync=True)
    warning = traitlets.Dict().tag(sync=True)  # about an intent that was carried out
    run = traitlets.Dict().tag(sync=True)  # of the cell that last showed this widget
    seen = traitlets.Int().tag(sync=True)  # the page sets this, so that marimo re-runs its cells

    def __init__(self, state: State, **traits: Json) -> None:
        self._lock, self._changed = state.lock, state.changed
        self._pictures = PictureOutputs(self.send)
        self._slow_work = AtNextPause(self._do_slow_work, state.lock)
        self._ledger = Ledger()
        super().__init__(**traits)
        self.on_msg(self._receive)
        self.on_msg(self._hear_call_for_pictures)
        self._changed.subscribe(self._on_change)

    def _obey(self, intent: Json) -> None:
        """Carry out an intent, or raise a LucieError that says why not."""
        raise NotImplementedError

    def _redraw(self) -> None:
        """Bring the synced traits up to date, quickly."""
        raise NotImplementedError

    def picture(self) -> Picture:
        """The present state, for a notebook with no kernel."""
        raise NotImplementedError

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
        self._slow_work.request()

    def _do_slow_work(self) -> None:
        if self._pictures.exist:
            self._pictures.renew(self.picture())

    def _hear_call_for_pictures(self, _widget: object, message: object, _buffers: object) -> None:
        if message == {"type": "pictures"}:
            with self._lock:
                self._pictures.page_has_asked = True
                self._slow_work.request()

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
        revision = self.view["rev"]
        is_behind = intent.get("rev", revision) != revision
        match intent:
            case {"lane": str(lane), "serial": int(serial)}:
                outcome = self._ledger.once(
                    lane, serial, lambda: {**self._outcome(intent), "node": self.view.get("node")}
                )
            case _:
                outcome = self._outcome(intent)
        reply = {"id": intent["id"], **outcome}
        if "again" in intent:
            reply["again"] = intent["again"]  # a reply that equals the last would not be sent
        if is_behind or "again" in intent or intent.get("type") == "ping":
            self.send_state(self.trait_names(is_state=True))
        self.reply = reply

    def _outcome(self, intent: Json) -> Json:
        try:
            try:
                if intent.get("type") != "ping":
                    self._obey(intent)
            finally:
                self._lock.catch_up()  # so that the new view travels with the reply
        except LucieError as error:
            return {"refused": getattr(error, "reason", str(error))}
        except KeyboardInterrupt:
            return {"refused": INTERRUPTED}
        except Exception as error:  # raised in a handler, it would be invisible
            _LOG.exception("a click failed")
            return {"refused": describe_error(error)}
        return {}

    def set_state(self, sync_data: object) -> None:
        """The page may not write the state that it is shown."""
        if isinstance(sync_data, dict) and type(sync_data.get("seen")) is int:
            super().set_state({"seen": sync_data["seen"]})

    def _ipython_display_(self, **_options: object) -> None:
        with self._lock:
            self.run = present_run()
            self._pictures.add(self.picture())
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
                self._slow_work.close()
                self._let_go()
                super().close()

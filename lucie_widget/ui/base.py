"""What every widget here shares: a guarded message channel, and a picture for saved notebooks."""

from __future__ import annotations

import logging
from collections.abc import Mapping
from threading import RLock, Timer
from typing import Any, TypeVar
from uuid import uuid4

import anywidget
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display, update_display

from lucie_widget.core.errors import ArgumentError, LucieError
from lucie_widget.drawing.board import as_img

Json = dict[str, Any]
T = TypeVar("T")

_QUIET_SECONDS = 0.3
# With no kernel, the picture hides the "model not found" of the output after it. With one, a rule
# in the front end's styles hides the picture.
_HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(img.lucie-picture)+.jp-OutputArea-child:not(:has(.lucie))"
    "{display:none}</style>"
)


def synced() -> Any:
    """A trait that carries state to the page. Each change assigns a fresh dict."""
    return traitlets.Dict().tag(sync=True)


def field(message: Mapping[str, object], name: str, kind: type[T]) -> T:
    """One value of a message from the page, checked for its exact type."""
    value = message.get(name)
    if type(value) is not kind:
        raise ArgumentError(f"the page sent a malformed message (its {name!r})")
    return value


class Widget(anywidget.AnyWidget):
    """State travels to the page in traits. The page sends intents, and each one gets a reply."""

    reply = synced()
    warning = synced()  # {"id", "text"}: that intent was carried out, but an observer then failed
    seen = traitlets.Int().tag(sync=True)  # the page sets this, so that marimo re-runs its cells

    def __init__(self, lock: RLock, **traits: Json) -> None:
        self._lock = lock
        self._timer: Timer | None = None
        self._unsettled = self._answering = False
        self._picture_id: str | None = None
        self._shell = get_ipython()
        super().__init__(**traits)
        self.on_msg(self._receive)
        if self._shell:
            self._shell.events.register("post_run_cell", self._flush)

    def _obey(self, intent: Json) -> Json:
        """Carry out an intent, and return what the reply should say."""
        raise NotImplementedError

    def _picture(self) -> tuple[str, str, str]:
        """The present state as SVG, as a line of description, and as plain text."""
        raise NotImplementedError

    def _receive(self, _widget: object, intent: object, _buffers: object = None) -> None:
        if not isinstance(intent, dict) or not isinstance(intent.get("id"), str):
            return
        with self._lock:
            with self.hold_sync():
                self.reply = {"id": intent["id"], **self._answer(intent)}
            if self._unsettled:  # only now: starting a thread would have delayed the reply
                self._settle_soon()

    def _answer(self, intent: Json) -> Json:
        self._answering = True
        try:
            return self._obey(intent)
        except LucieError as error:
            return {"refused": getattr(error, "reason", str(error))}
        except Exception as error:  # raised in a handler, it would be invisible
            logging.getLogger(__name__).exception("a click failed")
            return {"refused": f"{type(error).__name__}: {error}"}
        finally:
            self._answering = False

    def set_state(self, sync_data: object) -> None:
        """The page may not write the state that it is shown."""
        if isinstance(sync_data, dict) and type(sync_data.get("seen")) is int:
            super().set_state({"seen": sync_data["seen"]})

    def _settle_soon(self) -> None:
        """Put off the slow work until play pauses or the running cell ends."""
        self._unsettled = True
        if self._timer:
            self._timer.cancel()
        if not self._answering:
            self._timer = Timer(_QUIET_SECONDS, self._flush)
            self._timer.daemon = True
            self._timer.start()

    def _flush(self, _result: object = None) -> None:
        with self._lock:
            if self._unsettled:
                self._unsettled = False
                self._settle()

    def _settle(self) -> None:
        if self._picture_id:
            update_display(self._picture_bundle(), raw=True, display_id=self._picture_id)

    def _picture_bundle(self) -> Json:
        svg, description, text = self._picture()
        image = as_img(svg, description, "lucie-picture")
        return {"text/html": image + _HIDE_DEAD_WIDGET, "text/plain": text}

    def _ipython_display_(self) -> None:
        """Show a picture, then the widget: only an output of its own survives in every viewer."""
        with self._lock:
            self._picture_id = self._picture_id or uuid4().hex
            display(self._picture_bundle(), raw=True, display_id=self._picture_id)
            data, metadata = self._repr_mimebundle_() or ({}, {})
            display({**data, "text/plain": ""}, metadata=metadata, raw=True)

    def close(self) -> None:
        if self.comm is not None:
            if self._timer:
                self._timer.cancel()
            if self._shell:
                self._shell.events.unregister("post_run_cell", self._flush)
        super().close()

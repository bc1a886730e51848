"""All that the widgets take from the private parts of IPython and its kernels.

Each reach says why it is needed. If a host lacks the part, a convenience is lost and nothing fails.
`js/hosts.js` does the same job in the page.
"""

import gc
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import Any, Protocol
from weakref import WeakSet

from IPython.core.getipython import get_ipython


def _request() -> dict[str, Any]:
    """The message that set the current cell running, or an empty dict.

    Reach: no public call gives it. ipykernel keeps it on the shell, and JupyterLite on the kernel.
    """
    shell = get_ipython()
    get_parent = getattr(getattr(shell, "kernel", None), "get_parent", dict)
    return dict(getattr(shell, "parent_header", None) or get_parent() or {})


def current_run() -> dict[str, Any]:
    """The browser tab that ran the current cell, and its clock in milliseconds, if they are known.

    The board uses them to decide whether the player has just asked for it, and so for the focus.
    """
    header = _request().get("header", {})
    page, date = header.get("session"), header.get("date")
    if isinstance(date, str):  # as JupyterLite leaves it
        with suppress(ValueError):
            date = datetime.fromisoformat(date)
    if not page or not isinstance(date, datetime):
        return {}
    return {"page": page, "time": round(date.timestamp() * 1000)}


class Closable(Protocol):
    """A widget that can say which of a cell's outputs it shows."""

    @property
    def is_open(self) -> bool: ...
    def shows(self, thing: object) -> bool: ...
    def close(self) -> None: ...


def close_on_rerun(widget: Closable) -> None:
    """Close this widget when the current cell is run again, unless a cell still shows it.

    A search can hold 150 MB, and each old one would otherwise be kept for good by its open widget.
    """
    if shell := get_ipython():
        _cells_of(shell).current.add(widget)


class _Cells:
    """Which widgets each cell asked for when it last ran."""

    def __init__(self, shell: Any) -> None:
        self.current: WeakSet[Closable] = WeakSet()  # those of the cell that is running
        self._by_id: dict[str, WeakSet[Closable]] = {}
        self._shell = shell
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def _before_cell(self, _info: object) -> None:
        self.current = WeakSet()  # what a button's handler or a thread asked for is no cell's

    def _after_cell(self, result: Any) -> None:
        # JupyterLite does not pass the id on to IPython. nbclient and a terminal have none to
        # pass, and there no cell runs twice, however alike two may be.
        cell_id = getattr(getattr(result, "info", None), "cell_id", None)
        cell_id = cell_id or _request().get("metadata", {}).get("cellId")
        if cell_id and self._close_old_widgets(cell_id):
            gc.collect()  # which otherwise might not come for many reruns

    def _close_old_widgets(self, cell_id: str) -> bool:
        """Close what this cell showed before, and no cell shows now. Say if there was any."""
        before = self._by_id.pop(cell_id, WeakSet())
        self._by_id[cell_id], self.current = self.current, WeakSet()
        old = [
            widget
            for widget in before
            if widget.is_open and not any(widget in shown for shown in self._by_id.values())
        ]
        for widget in old:
            with suppress(AttributeError):
                _forget_outputs(self._shell, widget)
            widget.close()
        return bool(old)


_cells_of = cache(_Cells)


def _forget_outputs(shell: Any, widget: Closable) -> None:
    """Drop IPython's references to a widget and what it shows (`Out`, `_`, `_12` and so on).

    Reach: the public calls that do so, `%xdel` and `%reset out`, would also drop the user's
    variables or other outputs.
    """

    def is_shown(output: object) -> bool:
        return output is widget or widget.shows(output)

    outputs = shell.history_manager.output_hist
    numbers = [number for number, output in outputs.items() if is_shown(output)]
    for number in numbers:
        del outputs[number]
    for names in shell.user_ns, shell.user_ns_hidden, vars(shell.displayhook):
        for name in ("_", "__", "___", *(f"_{number}" for number in numbers)):
            if is_shown(names.get(name)):
                names[name] = None

"""Letting go of the search that a cell showed, when that cell is run again.

A search can hold 150 MB. Two things would keep each old one for good, though it is no longer on
the page: its open widget, and IPython's memory of outputs (`Out`, `_`, `_12` and so on).
"""

import gc
from collections.abc import Hashable
from functools import cache
from typing import Any, Protocol
from weakref import WeakSet

from IPython.core.getipython import get_ipython

_LAST_OUTPUTS = ("_", "__", "___")


class Releasable(Protocol):
    @property
    def is_open(self) -> bool: ...
    def shows(self, thing: object) -> bool: ...
    def close(self) -> None: ...


def release_on_rerun(widget: Releasable) -> None:
    """Note that the running cell has asked for this widget."""
    if shell := get_ipython():
        _cells_of(shell).asked_for.add(widget)


class _Cells:
    """Which widgets each cell asked for when it last ran."""

    def __init__(self, shell: Any) -> None:
        self.asked_for: WeakSet[Releasable] = WeakSet()  # by the cell that is running
        self._by_cell: dict[Hashable, WeakSet[Releasable]] = {}
        self._shell = shell
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def _before_cell(self, _info: object) -> None:
        self.asked_for.clear()  # by a button's handler or a thread, and so by no cell

    def _after_cell(self, result: Any) -> None:
        if result is None:
            return
        # Where a host gives its cells no ids, a cell is known by its text.
        cell = getattr(result.info, "cell_id", None) or result.info.raw_cell
        if self._release_widgets_of(cell):
            gc.collect()  # which otherwise might not come for many reruns

    def _release_widgets_of(self, cell: Hashable) -> bool:
        """Close what this cell showed before, and no cell shows now. Say if there was any."""
        before = self._by_cell.pop(cell, WeakSet())
        if self.asked_for:
            self._by_cell[cell], self.asked_for = self.asked_for, WeakSet()
        gone = [widget for widget in before if widget.is_open and not self._is_shown(widget)]
        for widget in gone:
            self._forget_outputs(widget)
            widget.close()
        return bool(gone)

    def _is_shown(self, widget: Releasable) -> bool:
        return any(widget in widgets for widgets in self._by_cell.values())

    def _forget_outputs(self, widget: Releasable) -> None:
        """Drop IPython's own references to a widget and what it shows. Users' variables stay."""
        shell = self._shell
        outputs = shell.history_manager.output_hist

        def is_gone(output: object) -> bool:
            return output is widget or widget.shows(output)

        numbers = [number for number, output in outputs.items() if is_gone(output)]
        for number in numbers:
            del outputs[number]
        for names in shell.user_ns, shell.user_ns_hidden, vars(shell.displayhook):
            for name in (*_LAST_OUTPUTS, *(f"_{number}" for number in numbers)):
                if is_gone(names.get(name)):
                    names[name] = None


_cells_of = cache(_Cells)

"""The journal's widget. It reviews games in the background, and opens boards beneath itself."""

from __future__ import annotations

from math import ceil
from typing import Any

import ipywidgets

from lucie_widget.coach.journal import (
    TALLY_HEADER,
    Journal,
    JournalState,
    known_errors,
    open_game,
    report,
    retries_in,
    reviews_job,
)
from lucie_widget.coach.journal_entries import JournalEntry, contents_job
from lucie_widget.core.errors import ArgumentError, LucieError
from lucie_widget.core.formatting import signed
from lucie_widget.svg import html
from lucie_widget.svg.journal_chart import chart_svg, picture_svg
from lucie_widget.widgets import static_text
from lucie_widget.widgets.base import Widget
from lucie_widget.widgets.hosts import close_on_rerun
from lucie_widget.widgets.messages import Json, describe_error, field, malformed
from lucie_widget.widgets.picture import Picture
from lucie_widget.widgets.task import Task

_ROWS = 10
_NOT_READ = "Your games are still to be read."
_LIST_HEADER = "Game", "Date", "Rules", "Result", "Errors", "Cost", "Luck"


class JournalPanel(Widget):
    """`frame` holds this panel and, below it, whichever board it has opened."""

    _esm = static_text("journal.js")
    _css = static_text("journal.css")

    def __init__(self, journal: Journal, state: JournalState) -> None:
        self._journal, self._state = journal, state
        self._page = 0  # of the list, counted back from the latest games
        self._opened = ""  # what the board below shows, if there is one
        self._is_reading = not state.is_read
        self._failure = ""
        self._task = Task(state.lock, self._show_failure, self._show_progress)
        super().__init__(state, view=self._view())
        self.frame = ipywidgets.VBox([self], _dom_classes=["lucie-journal-frame"])
        with state.lock:
            if state.is_read:
                self._review()
            else:
                self._read()

    def note_request(self) -> None:
        close_on_rerun(self)

    def shows(self, thing: object) -> bool:
        return thing is self._journal or thing is self.frame

    def show(self) -> None:
        self._ipython_display_()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.frame._repr_mimebundle_(**options), {}

    def _obey(self, intent: Json) -> None:
        match field(intent, "type", str):
            case "refresh":
                self._read()
            case "page":
                self._page = field(intent, "to", int)
            case "open":
                self._open_game(field(intent, "file", str))
            case "retry":
                self._open_retries()
            case "back":
                self._put_below(None, "")
                self._read()  # the game may have been played on
            case _:
                raise malformed("type")
        self._redraw()

    def _open_game(self, file: str) -> None:
        entry = next((each for each in self._state.contents.entries if each.file == file), None)
        if entry is None:
            raise ArgumentError("that game is no longer in the journal")
        self._put_below(open_game(self._state.folder, entry).widget, "What you do here is saved.")

    def _open_retries(self) -> None:
        if not (retries := retries_in(self._state.contents.entries)):
            raise LucieError("no error has been found so far")
        self._put_below(retries.widget, "Your errors, from the latest game back.")

    def _put_below(self, board: Widget | None, caption: str) -> None:
        old = self.frame.children[1:]
        self.frame.children = [self, board] if board else [self]
        self._opened = caption
        for widget in old:
            widget.close()

    def _read(self) -> None:
        self._is_reading, self._failure = True, ""
        self._task.start(contents_job(self._state.folder, self._task.report), self._state.take)

    def _review(self) -> None:
        entries = self._state.contents.entries
        self._task.start(reviews_job(entries), lambda _: self._show_progress())

    def _on_change(self) -> None:
        """The folder has been read, by this panel or by a cell."""
        self._is_reading = False
        self._review()
        super()._on_change()

    def _show_progress(self) -> None:
        super()._on_change()

    def _show_failure(self, error: Exception) -> None:
        self._is_reading = False
        self._failure = f"The journal stopped: {describe_error(error)}. Refresh tries again."
        self._show_progress()

    def _redraw(self) -> None:
        self.view = self._view()

    def _view(self) -> Json:
        state = self._state
        shown = report(state.folder, state.contents)
        reviews = [known_errors(entry) for entry in state.contents.entries if entry.counts]
        done = [review for review in reviews if review]
        return {
            "rev": 0,  # each intent names its own game, so none can be out of date
            "headline": shown.headline if state.is_read else _NOT_READ,
            "tallies": html.table(TALLY_HEADER, shown.tallies) if shown.tallies else "",
            "notes": " ".join(shown.notes) if state.is_read else "",
            "troubles": "\n".join([*shown.skips, self._failure]).strip(),
            "chart": chart_svg(shown.points) if shown.points else "",
            "caption": shown.caption,
            "reading": self._is_reading,
            "files": self._task.progress,
            "reviewed": len(done),
            "toReview": len(reviews),
            "errors": sum(len(review.errors) for review in done),
            "opened": self._opened,
            **self._list(),
        }

    def _list(self) -> Json:
        entries = self._state.contents.entries
        pages = max(ceil(len(entries) / _ROWS), 1)
        self._page = min(max(self._page, 0), pages - 1)
        last = len(entries) - self._page * _ROWS
        numbers = range(last, max(last - _ROWS, 0), -1)
        return {
            "header": _LIST_HEADER,
            "rows": [_row(number, entries[number - 1]) for number in numbers],
            "page": self._page,
            "pages": pages,
        }

    def picture(self) -> Picture:
        if not self._state.is_read:
            return Picture(picture_svg(_NOT_READ, [], [], []), _NOT_READ, _NOT_READ, "journal")
        shown = report(self._state.folder, self._state.contents)
        table = [TALLY_HEADER, *shown.tallies] if shown.tallies else []
        notes = [shown.caption, *shown.notes, *shown.skips]
        svg = picture_svg(shown.headline, table, shown.points, notes)
        label = f"{shown.headline} {shown.caption}".strip()
        return Picture(svg, label, str(self._journal), "journal")

    def _let_go(self) -> None:
        self._task.cancel()
        self._put_below(None, "")
        self.frame.layout.close()
        self.frame.close()
        del self._journal, self._state

    def __repr__(self) -> str:
        return f"<Panel of {self._journal!r}>" if self.is_open else "<Journal's panel, closed>"


def _row(number: int, entry: JournalEntry) -> Json:
    result = entry.result
    if entry.is_retry:
        result += " on a retry"
    elif entry.is_unaided_win:
        result += " unaided"
    figures = ["…" if entry.counts else ""] * 3
    if found := known_errors(entry):
        errors = f"{len(found.errors)}{'+' if found.unjudged else ''}"
        figures = [errors, "?", "?"]
        if found.cost is not None and found.luck is not None:
            figures = [errors, signed(-found.cost * 100), signed(found.luck * 100)]
    name = f"{number}. {entry.header.title or entry.name.capitalize()}"
    date = str(entry.header.date or "undated")
    return {"file": entry.file, "cells": [name, date, entry.rules, result, *figures]}

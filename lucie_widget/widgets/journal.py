"""The journal's widget. It reviews games in the background, and opens boards beneath itself."""

from __future__ import annotations

from math import ceil
from time import monotonic
from typing import Any

import ipywidgets

from lucie_widget.coach.journal import report
from lucie_widget.coach.journal.appraisals import appraisal_job, known_appraisal
from lucie_widget.coach.journal.entries import Entry, judged_line
from lucie_widget.coach.journal.folder import contents_job
from lucie_widget.coach.journal.journal import Journal, JournalState, retries_in
from lucie_widget.core.errors import ArgumentError, LucieError
from lucie_widget.core.jobs import Job
from lucie_widget.core.prose import signed
from lucie_widget.game import Game
from lucie_widget.records.state import GameState
from lucie_widget.records.tree import Place
from lucie_widget.svg import html
from lucie_widget.svg.journal_chart import chart_svg, picture_svg
from lucie_widget.widgets import static_text
from lucie_widget.widgets.base import Widget
from lucie_widget.widgets.messages import Json, describe_error, field, malformed
from lucie_widget.widgets.picture import Picture
from lucie_widget.widgets.reruns import release_on_rerun
from lucie_widget.widgets.scheduler import SCHEDULER

_ROWS = 10
_NOT_READ = "Your games are still to be read."
_LIST_HEADER = "Game", "Date", "Rules", "Result", "Errors", "Cost", "Luck"
_SECONDS_BETWEEN_REDRAWS = 0.5


class JournalPanel(Widget):
    """`frame` holds this panel and, below it, whichever board it has opened."""

    _esm = static_text("journal.js")
    _css = static_text("journal.css")

    def __init__(self, journal: Journal, state: JournalState) -> None:
        self._journal, self._state = journal, state
        self._page = 0  # of the list, counted back from the latest games
        self._opened = ""  # what the board below shows, if there is one
        self._is_reading = not state.is_read
        self._files = 0, 0  # how many have been read, and of how many
        self._drawn = monotonic()
        self._failure = ""
        super().__init__(state, view=self._view())
        self.frame = ipywidgets.VBox([self], _dom_classes=["lucie-journal-frame"])
        SCHEDULER.start(self, self._work(self._read() if self._is_reading else self._review_all()))

    def note_request(self) -> None:
        release_on_rerun(self)

    def shows(self, thing: object) -> bool:
        return thing is self._journal or thing is self.frame

    def show(self) -> None:
        self._ipython_display_()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.frame._repr_mimebundle_(**options), {}

    def _obey(self, intent: Json) -> None:
        match field(intent, "type", str):
            case "refresh":
                self._is_reading, self._failure = True, ""
                SCHEDULER.start(self, self._work(self._read()))
            case "page":
                self._page += field(intent, "by", int)
            case "open":
                self._open_game(field(intent, "file", str))
            case "retry":
                self._open_retries()
            case "back":
                self._put_below(None, "")
            case _:
                raise malformed("type")
        self._redraw()

    def _open_game(self, file: str) -> None:
        entry = next((each for each in self._state.contents.entries if each.file == file), None)
        if entry is None:
            raise ArgumentError("that game is no longer in the journal")
        place = entry.place()
        end = judged_line(place)[-1]  # so that Review judges the line that the journal did
        game = Game(GameState(Place(place.tree, end, end)))
        self._put_below(game.widget, f"{entry.label}. This is a copy: {file} stays as it is.")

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

    def _work(self, job: Job[None]) -> Job[None]:
        """Run a job, and show its error, which would otherwise be invisible."""
        try:
            yield from job
        except Exception as error:
            self._is_reading = False
            self._failure = f"The journal stopped: {describe_error(error)}. Refresh tries again."
            self._draw_if_open()

    def _read(self) -> Job[None]:
        state = self._state
        state.take((yield from contents_job(state.folder, self._on_file)))

    def _on_file(self, done: int, total: int) -> None:
        self._files = done, total
        self._draw_now_and_then()

    def _review_all(self) -> Job[None]:
        for entry in reversed(self._state.contents.entries):
            if entry.counts and not known_appraisal(entry):
                yield from appraisal_job(entry)
            self._draw_now_and_then()
        self._draw_if_open()

    def _on_change(self) -> None:
        """The folder has been read, by this panel or by a cell."""
        self._is_reading, self._files = False, (0, 0)
        super()._on_change()
        SCHEDULER.start(self, self._work(self._review_all()))

    def _draw_now_and_then(self) -> None:
        if monotonic() > self._drawn + _SECONDS_BETWEEN_REDRAWS:
            self._draw_if_open()
            self._drawn = monotonic()

    def _draw_if_open(self) -> None:
        with self._lock:
            if self.is_open:
                super()._on_change()

    def _redraw(self) -> None:
        self.view = self._view()

    def _view(self) -> Json:
        is_read, contents = self._state.is_read, self._state.contents
        entries = contents.entries
        tallies, points = report.tally_rows(entries), report.points(entries)
        appraisals = [known_appraisal(entry) for entry in entries if entry.counts]
        done = [appraisal for appraisal in appraisals if appraisal]
        return {
            "rev": 0,  # each intent names its own game, so none can be out of date
            "headline": report.headline(entries) if is_read else _NOT_READ,
            "tallies": html.table(report.TALLY_HEADER, tallies) if tallies else "",
            "notes": " ".join(report.notes(self._state.folder, entries)) if is_read else "",
            "troubles": "\n".join([*report.skips(contents), self._failure]).strip(),
            "chart": chart_svg(points) if points else "",
            "caption": report.caption(entries),
            "reading": self._is_reading,
            "files": self._files,
            "reviewed": len(done),
            "toReview": len(appraisals),
            "errors": sum(len(appraisal.errors) for appraisal in done),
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
        contents = self._state.contents
        entries = contents.entries
        headline, rows = report.headline(entries), report.tally_rows(entries)
        notes = [report.caption(entries), *report.notes(self._state.folder, entries)]
        table = [report.TALLY_HEADER, *rows] if rows else []
        svg = picture_svg(headline, table, report.points(entries), notes + report.skips(contents))
        return Picture(svg, f"{headline} {notes[0]}".strip(), str(self._journal), "journal")

    def _let_go(self) -> None:
        SCHEDULER.cancel(self)
        self._put_below(None, "")
        self.frame.layout.close()
        self.frame.close()
        del self._journal, self._state

    def __repr__(self) -> str:
        return f"<Panel of {self._journal!r}>" if self.is_open else "<Journal's panel, closed>"


def _row(number: int, entry: Entry) -> Json:
    result = str(entry.result)
    if entry.is_second_try:
        result += " on a retry"
    elif entry.is_unaided_win:
        result += " unaided"
    figures = ["…" if entry.counts else ""] * 3
    if found := known_appraisal(entry):
        errors = f"{len(found.errors)}{'+' if found.unjudged else ''}"
        figures = [errors, "?", "?"]
        if found.cost is not None and found.luck is not None:
            figures = [errors, signed(-found.cost * 100), signed(found.luck * 100)]
    name = f"{number}. {entry.title or entry.name.capitalize()}"
    date = str(entry.occasion.date or "undated")
    return {"file": entry.file, "cells": [name, date, str(entry.rules), result, *figures]}

"""The board for a set of puzzles. The page judges moves by a sheet; this keeps the place and marks.

So a move never waits for the kernel, and a reload or a second view goes on where the first was.
"""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from IPython.display import display

from lucie_widget.coach.exercises import NOTHING_TO_SOLVE, Exercise, Puzzles
from lucie_widget.core.changes import Announcer, ChangeLock
from lucie_widget.core.errors import LucieError
from lucie_widget.core.jobs import Job
from lucie_widget.widgets import messages, static_text, view
from lucie_widget.widgets.base import Widget, synced
from lucie_widget.widgets.messages import Json, describe_error, malformed
from lucie_widget.widgets.picture import Picture
from lucie_widget.widgets.puzzle_sheet import cover, picture_of, sheet_job
from lucie_widget.widgets.scheduler import SCHEDULER

_OPEN_MARKS = ("", "missed")
_FINAL_MARKS = ("first", "later", "shown")  # solved first time, solved after a miss, given away


@dataclass
class _Progress:
    """How far the player has got. Puzzles and their choices count from 0."""

    index: int = 0
    choice: int = 0
    marks: dict[int, str] = field(default_factory=dict)
    lock: ChangeLock = field(default_factory=ChangeLock)
    changed: Announcer = field(default_factory=Announcer)


class PuzzleBoard(Widget):
    _esm = static_text("puzzle.js")
    _css = static_text("game.css") + static_text("puzzle.css")

    setup = synced()
    sheet = synced()

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        self._exercises, self._progress = exercises, _Progress()
        self._sheets: dict[int, Json] = {}
        self._working_on: int | None = None
        self._revision = 0
        setup = {"art": view.art(), "count": len(exercises), "ifEmpty": NOTHING_TO_SOLVE}
        super().__init__(self._progress, setup=setup, view=self._view(), sheet=self._sheet())
        with self._lock:
            self._start_work()

    def _obey(self, intent: Json) -> None:
        match messages.field(intent, "type", str):
            case "step":
                self._turn_to(self._progress.index + messages.field(intent, "by", int))
            case "progress":
                self._note_progress(intent)
            case _:
                raise malformed("type")
        self._changed.announce()

    def _turn_to(self, index: int) -> None:
        progress = self._progress
        if index == progress.index or index not in range(len(self._exercises)):
            return
        if "error" in self._sheets.get(index, {}):
            del self._sheets[index]  # so that it is tried again
        progress.index, progress.choice = index, 0
        self._revision += 1
        self._start_work()

    def _note_progress(self, intent: Json) -> None:
        """This names its puzzle, so it holds even if another view has turned the page."""
        progress = self._progress
        index, choice = messages.field(intent, "index", int), messages.field(intent, "choice", int)
        mark = messages.field(intent, "mark", str)
        if choice not in range(len(self._sheets.get(index, {}).get("choices", ()))):
            raise malformed("choice")
        if mark not in (*_OPEN_MARKS, *_FINAL_MARKS):
            raise malformed("mark")
        if mark and progress.marks.get(index) not in _FINAL_MARKS:
            progress.marks[index] = mark
        if index == progress.index:
            progress.choice = choice

    def _start_work(self) -> None:
        if self._working_on != self._progress.index:
            self._working_on = None
            SCHEDULER.start(self, self._work())

    def _work(self) -> Job[None]:
        """Work out the sheet that is on show, and then the next, so that Next need not wait."""
        while True:
            with self._lock:
                here = self._progress.index
                wanted = range(len(self._exercises))[here : here + 2]
                index = self._working_on = next((n for n in wanted if n not in self._sheets), None)
                if index is None:
                    return
                exercise = self._exercises[index]
            sheet = yield from _sheet_or_error(exercise)
            with self._lock:
                if self.is_open:
                    self._sheets[index] = sheet
                    self._redraw()
            yield

    def _redraw(self) -> None:
        with self.hold_sync():
            self.sheet, self.view = self._sheet(), self._view()

    def _sheet(self) -> Json:
        index = self._progress.index
        if not self._exercises:
            return {}
        return {**(self._sheets.get(index) or cover(self._exercises[index])), "index": index}

    def _view(self) -> Json:
        progress = self._progress
        marks = {str(index): mark for index, mark in progress.marks.items()}
        place = {"index": progress.index, "choice": progress.choice}
        return {"rev": self._revision, **place, "marks": marks}

    def picture(self) -> Picture:
        index = self._progress.index
        return picture_of(self._exercises[index], index + 1, len(self._exercises))

    def _ipython_display_(self, **options: object) -> None:
        if self._exercises:
            super()._ipython_display_(**options)
        else:
            display(Puzzles())  # a sentence, which needs no picture

    def _let_go(self) -> None:
        SCHEDULER.cancel(self)
        self._exercises, self._sheets = (), {}

    def __repr__(self) -> str:
        place = f"puzzle {self._progress.index + 1:,} of {len(self._exercises):,}"
        return f"<PuzzleBoard at {place}>" if self.is_open else "<PuzzleBoard, closed>"


def _sheet_or_error(exercise: Exercise) -> Job[Json]:
    try:
        return (yield from sheet_job(exercise))
    except LucieError as error:
        why = str(error)
    except Exception as error:  # raised in a job, it would be invisible
        logging.getLogger(__name__).exception("a puzzle could not be worked out")
        why = describe_error(error)
    return {**cover(exercise), "error": f"This puzzle could not be worked out: {why}"}

"""The board for a set of puzzles or retries.

The page judges moves by each exercise's sheet, so a move never waits for the kernel. It reports its
place, so that a reload or a second view goes on where the first was.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from IPython.display import display

from lucie_widget.coach.exercises import NOTHING_TO_SOLVE, Exercise, Puzzles
from lucie_widget.core.changes import Action, Announcer, ChangeLock
from lucie_widget.widgets import messages, static_text, view
from lucie_widget.widgets.base import Widget, synced
from lucie_widget.widgets.messages import Json, describe_error, malformed
from lucie_widget.widgets.picture import Picture, Sheet
from lucie_widget.widgets.sheets import (
    exercise_picture,
    exercise_sheet_job,
    puzzles_sheet,
    unsolved_sheet,
)
from lucie_widget.widgets.task import Task


class Practice:
    """The player's place in some exercises, and the sheets near it. A review has one too.

    Only the exercise on show and the next are worked out, in the background, so a set may hold
    thousands. Hold `lock` to call it; `on_sheet` is called with it whenever a sheet is ready.
    """

    def __init__(self, exercises: Sequence[Exercise], lock: ChangeLock, on_sheet: Action) -> None:
        self.exercises, self._on_sheet = exercises, on_sheet
        self.place: Json = {"index": 0}  # the page adds to it, as js/puzzle/session.js says
        self._sheets: dict[int, Json] = {}
        self._task = Task(lock, self._fail)
        self._working_on: int | None = None

    @property
    def index(self) -> int:
        """Which exercise is on show, counted from 0."""
        return int(self.place["index"])

    def move_to(self, place: Json) -> None:
        """Take a place from the page, and work out the sheets that it needs."""
        index = messages.field(place, "index", int)
        if index not in range(max(len(self.exercises), 1)):
            raise malformed("index")
        if index != self.index and "error" in self._sheets.get(index, {}):
            del self._sheets[index]  # so that it is tried again
        self.place = place
        self._work()

    def sheets(self) -> Json:
        """By index: the exercise on show and its neighbours, as far as they are worked out."""
        near = range(len(self.exercises))[max(self.index - 1, 0) : self.index + 2]
        return {str(n): self._sheets.get(n) or unsolved_sheet(self.exercises[n]) for n in near}

    def close(self) -> None:
        """End the work, and let go of the exercises."""
        self._task.cancel()
        self.exercises, self._sheets = (), {}

    def _work(self) -> None:
        wanted = range(len(self.exercises))[self.index : self.index + 2]
        index = next((n for n in wanted if n not in self._sheets), None)
        if index is not None and index != self._working_on:
            self._working_on = index
            self._task.start(exercise_sheet_job(self.exercises[index]), partial(self._take, index))

    def _take(self, index: int, sheet: Json) -> None:
        self._sheets[index], self._working_on = sheet, None
        self._on_sheet()
        self._work()

    def _fail(self, error: Exception) -> None:
        if (index := self._working_on) is not None:
            text = f"This position could not be worked out: {describe_error(error)}"
            self._take(index, {**unsolved_sheet(self.exercises[index]), "error": text})


@dataclass
class _State:
    """What a Widget asks of the thing that it shows."""

    lock: ChangeLock = field(default_factory=ChangeLock)
    changed: Announcer = field(default_factory=Announcer)


class PuzzleBoard(Widget):
    _esm = static_text("puzzle.js")
    _css = static_text("puzzle.css")

    setup = synced(is_fixed=True)
    puzzles = synced()
    puzzles_sheet = synced()

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        state = _State()
        self._sheet: Sheet | None = None
        self._practice = Practice(exercises, state.lock, self._redraw)
        setup = {"art": view.art(), "count": len(exercises), "ifEmpty": NOTHING_TO_SOLVE}
        super().__init__(state, setup=setup, view={"rev": 0})
        with self._lock:
            self._practice.move_to({"index": 0})
            self._redraw()

    def _obey(self, intent: Json) -> None:
        self._practice.move_to(messages.field(intent, "place", dict))
        self._changed.announce()

    def _redraw(self) -> None:
        with self.hold_sync():
            self.puzzles = {"place": self._practice.place}
            self.puzzles_sheet = {"exercises": self._practice.sheets()}

    def picture(self) -> Picture:
        exercises, index = self._practice.exercises, self._practice.index
        return exercise_picture(exercises[index], index + 1, len(exercises))

    def sheet(self) -> Sheet:
        self._sheet = self._sheet or puzzles_sheet(self._practice.exercises)
        return self._sheet

    def _ipython_display_(self, **options: object) -> None:
        if self._practice.exercises:
            super()._ipython_display_(**options)
        else:
            display(Puzzles())  # a sentence, which needs no picture

    def _let_go(self) -> None:
        self._practice.close()
        self._sheet = None

    def __repr__(self) -> str:
        place = f"puzzle {self._practice.index + 1:,} of {len(self._practice.exercises):,}"
        return f"<PuzzleBoard at {place}>" if self.is_open else "<PuzzleBoard, closed>"

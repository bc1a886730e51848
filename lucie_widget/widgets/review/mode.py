"""The mode in which a board goes over a game's errors, and lets the player try them again.

A review shows positions of its own, and leaves the game and its cursor where they are. So the
record, its autosave and its observers hear nothing of it, until the player chooses to play on.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from lucie_widget.coach.exercises import Feedback, retry_of
from lucie_widget.coach.reviews import Review, review_job
from lucie_widget.core.errors import LucieError
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.game import Game
from lucie_widget.observed import state_of
from lucie_widget.records.node import Node
from lucie_widget.records.played import players_line
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget
from lucie_widget.widgets import intents
from lucie_widget.widgets.messages import Json, describe_error, field, malformed
from lucie_widget.widgets.modes import Playing, Viewing, check_revision
from lucie_widget.widgets.review.report import Report
from lucie_widget.widgets.review.retry import SecondTry
from lucie_widget.widgets.scheduler import SCHEDULER

T = TypeVar("T")

_SECONDS = 120
_PROGRESS_STEPS = 20  # the page hears of progress at most this often
_LEAVING = ("newDeal", "return")
_NOT_NOW = "this is a review: press Try again at an error, or close the review to play"


class Reviewing(Viewing):
    """It is working, then browsing its report, and now and then trying an error again."""

    read_only = False

    def __init__(self, game: Game, playing: Playing, redraw: Callable[[], None]) -> None:
        """`playing` is the mode to go back to. Hold the game's lock."""
        super().__init__(game)
        self._game, self._state = game, state_of(game)
        self._playing, self._redraw = playing, redraw
        self._place = self._state.cursor.place
        self._line = players_line(self._place)
        if len(self._line) == 1:
            raise LucieError("there is no move of yours to review yet")
        self._is_closed = False
        self._progress = 0.0
        self._failure = ""
        self._report: Report | None = None
        self._at = 0  # the ply on show. The move that is spoken of is the next one.
        self._try: SecondTry | None = None
        self._job: object = None  # stands for the one job whose result is still wanted
        playing.pause()
        self._state.note_aid()
        clock = Budget(seconds=_SECONDS)
        job = review_job(game, DEFAULT_POSITIONS, clock, self._note_progress)
        self._start(job, self._take_review)

    # What the board shows.

    @property
    def node(self) -> Node:
        if self._try:
            return self._try.node
        return self._line[self._at] if self._report else self._place.node

    @property
    def stage(self) -> str:
        if self._try:
            return "trying"
        return "browsing" if self._report else "working"

    def next_mode(self) -> Viewing:
        """A review ends when the game goes anywhere else. A new note does not end it."""
        cursor = self._state.cursor
        if self._is_closed or cursor.place != self._place or self._line[-1] not in cursor.tree:
            self.close()
            return self._playing
        return self

    def view(self) -> Json:
        panel = self._report.panel(self._at) if self._report else Report.blank_panel()
        if self._try:
            scene = self._try.scene()
        elif self._report:
            scene = self._report.scene(self._at)
        else:
            scene = Report.scene_while_working()
        review = {**panel, **scene.controls(), "stage": self.stage, "progress": self._progress}
        shown = {**self._playing.view(), **scene.view(), "review": review}
        if self._failure:
            shown["advice"] = {"text": f"The analysis failed: {self._failure}"}
        if not (self._try and self._try.awaits_move):
            shown |= {"moves": {}, "whyNoRedeal": self._why_not_now()}
        return shown

    # What the player asks.

    def obey(self, intent: Json, revision: int) -> None:
        kind = field(intent, "type", str)
        if kind in intents.EDITING or kind in _LEAVING or kind == "parting":
            self._playing.obey(intent, revision)
            return
        if kind == "review":
            self._act(field(intent, "action", str))
        elif kind == "undo" and self._try and not self._try.awaits_move:
            self._retry()
        elif kind in ("seek", "step", "undo", "redo"):
            self._go(self._ply_for(kind, intent))
        elif kind in ("play", "redeal", "try") and self._try and self._try.awaits_move:
            check_revision(intent, revision)
            self._attempt(self._try, kind, intent)
        else:
            raise LucieError(self._why_not_now())
        self._state.lock.before_release(self._redraw)

    def _why_not_now(self) -> str:
        if self._try is None:
            return _NOT_NOW
        if self._try.awaits_move:
            return "make one move, or press Show answer"
        return "that was your try: choose what to do next, under the cards"

    def _act(self, action: str) -> None:
        if action == "close":
            self._is_closed = True
            return
        if action == "open":  # as by a second view, which had not seen it open
            return
        actions: dict[str, Callable[[], None]] = {
            "retry": self._retry,
            "previous": lambda: self._go_to_error(-1),
            "next": lambda: self._go_to_error(1),
            "answer": lambda: self._retry(shows_answer=True),
            "playOn": self._play_on,
            "back": lambda: self._go(self._at),
        }
        if action not in actions:
            raise malformed("action")
        if why_not := self.view()["review"]["actions"].get(action, "that cannot be done just now"):
            raise LucieError(why_not)
        actions[action]()

    def _ply_for(self, kind: str, intent: Json) -> int:
        if kind == "seek":
            return field(intent, "to", int)
        if kind == "step":
            return self._at + field(intent, "by", int)
        return self._at + (1 if kind == "redo" else -1)

    def _go(self, ply: int) -> None:
        if self._report is None:
            raise LucieError("the review is not ready yet")
        self._stop_job()
        self._try, self._at = None, min(max(ply, 0), len(self._line) - 1)

    def _go_to_error(self, direction: int) -> None:
        assert self._report is not None
        error = self._report.error_beyond(self._at, direction)
        assert error is not None
        was_trying = self._try is not None
        self._go(error.ply - 1)
        if was_trying:  # straight to the next try: the error's reason would give its answer away
            self._retry()

    def _retry(self, shows_answer: bool = False) -> None:
        assert self._report is not None
        before, step = self._line[self._at], self._report.steps[self._at + 1]
        self._stop_job()
        is_last = self._report.error_beyond(self._at, 1) is None
        self._try = SecondTry(retry_of(before.position, step), before, step, is_last, shows_answer)

    def _attempt(self, second_try: SecondTry, kind: str, intent: Json) -> None:
        if kind == "try":
            intents.refuse_card(self.node.position, intent)
            return

        def take(outcome: Feedback) -> None:
            second_try.outcome = outcome

        move = REDEAL if kind == "redeal" else Move.parse(field(intent, "move", str))
        self._start(second_try.play(move), take)

    def _play_on(self) -> None:
        """The new move joins the game as a variation, so the line as played stays the main one."""
        move = self.node.move
        assert move is not None
        with self._state.by_hand():
            self._game.goto(self._line[self._at])
            self._game.play(move)
        self._is_closed = True

    # The slow work.

    def _start(self, job: Job[T], take: Callable[[T], None]) -> None:
        """Run a job with no lock held. Then, if it is still wanted, `take` its result."""
        ticket = self._job = object()

        def work() -> Job[None]:
            try:
                result = yield from job
                with self._state.lock:
                    if self._job is ticket:
                        take(result)
                        self._redraw()
            except Exception as error:  # in a job it would be invisible
                with self._state.lock:
                    if self._job is ticket:
                        self._failure = describe_error(error)
                        self._redraw()

        SCHEDULER.start(self, work())

    def _stop_job(self) -> None:
        self._job, self._failure = None, ""
        SCHEDULER.cancel(self)

    def _note_progress(self, done: int, total: int) -> None:
        progress = _PROGRESS_STEPS * done // max(total, 1) / _PROGRESS_STEPS
        if progress != self._progress:
            with self._state.lock:
                self._progress = progress
                if self._job is not None:
                    self._redraw()

    def _take_review(self, review: Review) -> None:
        self._report = Report(review, self._line)
        self._at = self._report.opening_ply

    def close(self) -> None:
        self._stop_job()

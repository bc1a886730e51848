"""Exercises: positions in which to find a good move. A retry is one kind, and a puzzle the other.

Every legal move of an exercise is judged beforehand, in a `Choice`. A board needs nothing more, so
it needs no rule and no solver, and works as well in an exported page as in a notebook.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, singledispatch
from typing import Any, TypeVar, overload

from lucie_widget.coach.judging import BestPlay, Step, best_play_job
from lucie_widget.coach.reasons import Reason, spoiler_free_reason_job
from lucie_widget.core import files
from lucie_widget.core.cards import Card
from lucie_widget.core.display import Widget, lazy_import
from lucie_widget.core.errors import ArgumentError, quoted, several
from lucie_widget.core.formatting import counted, percent
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.interface import Goal
from lucie_widget.svg.html import paragraph

NOTHING_TO_SOLVE = "Nothing to solve here: no puzzle, and no error to try again."
_POSITIONS_FOR_ALL_MOVES = 100_000  # of a retry


@dataclass(frozen=True)
class Feedback:
    """What the player is told and shown after one move."""

    is_right: bool | None  # None if the budget was too small to tell
    text: str
    cards: tuple[Card, ...] = ()  # those that the text is about
    line: tuple[Move, ...] = ()  # card moves that follow it: on to `then`, to the win or to failure
    then: Choice | None = None  # the next choice, at the end of the answer's line


@dataclass(frozen=True)
class Choice:
    """A position, what is asked of the player there, and the feedback on every legal move."""

    position: Position
    task: str
    answer: Move  # a right move, to show when asked
    feedback: Mapping[Move, Feedback]


class Exercise:
    """A position to solve. It has the board and the export of a set that holds only it."""

    position: Position

    @cached_property
    def _as_a_set(self) -> Puzzles[Exercise]:
        return Puzzles([self])

    @property
    def widget(self) -> Widget:
        """The board, as an ipywidget to put in an HBox and the like."""
        return self._as_a_set.widget

    def export_html(self, path: files.PathLike, *, title: str = "A La Belle Lucie puzzle") -> None:
        """Write it to `path`, as one page with this `title` that needs no Python or network."""
        self._as_a_set.export_html(path, title=title)

    def _ipython_display_(self) -> None:
        self.widget._ipython_display_()

    def _display_(self) -> Widget:  # marimo's hook
        return self.widget


@singledispatch
def choice_job(exercise: Exercise) -> Job[Choice]:
    """Work out an exercise's first choice. Each kind of exercise registers its own way.

    This is no method, because a user who holds an exercise has no use for it.
    """
    raise NotImplementedError


T_co = TypeVar("T_co", bound=Exercise, covariant=True)


class Puzzles(Sequence[T_co]):
    """A fixed sequence of `exercises`, which are puzzles or retries. It shows as one board.

    A slice is a Puzzles too, and so is the sum of two.

    >>> import lucie_widget as lucie
    >>> lucie.puzzles(2, seed=1)[:1] + lucie.puzzles(1, "fan", seed=1)
    <Puzzles: 2 positions to solve>
    """

    def __init__(self, exercises: Iterable[T_co] = ()) -> None:
        self._exercises = tuple(several(exercises, "a list of puzzles"))
        for exercise in self._exercises:
            if not isinstance(exercise, Exercise):
                raise ArgumentError(
                    f"expected a puzzle or a retry, not {quoted(exercise)};"
                    " lucie.Puzzle(position) makes a puzzle"
                )
        self._widget: Widget | None = None

    @property
    def widget(self) -> Widget:
        """The board, as an ipywidget to put in an HBox and the like. It keeps the tally."""
        if self._widget is None or not self._widget.is_open:
            self._widget = lazy_import("widgets.puzzle_board.PuzzleBoard")(self._exercises)
        return self._widget

    def export_html(self, path: files.PathLike, *, title: str = "La Belle Lucie puzzles") -> None:
        """Write them to `path`, as one page with this `title` that needs no Python or network."""
        if not isinstance(title, str):
            raise ArgumentError(f"a title is text, not {quoted(title)}")
        if not self:
            raise ArgumentError("there is no puzzle to export")
        path = files.resolved(path)
        files.write(path, lazy_import("widgets.sheets.puzzle_page")(self._exercises, title))

    def __len__(self) -> int:
        return len(self._exercises)

    @overload
    def __getitem__(self, index: int) -> T_co: ...
    @overload
    def __getitem__(self, index: slice) -> Puzzles[T_co]: ...
    def __getitem__(self, index: int | slice) -> T_co | Puzzles[T_co]:
        if isinstance(index, slice):
            return Puzzles(self._exercises[index])
        return self._exercises[index]

    def __add__(self, other: Iterable[Any]) -> Puzzles[Any]:
        return Puzzles((*self, *Puzzles(other)))

    def __radd__(self, other: Iterable[Any]) -> Puzzles[Any]:
        return Puzzles(other) + self

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Puzzles):
            return NotImplemented
        return self._exercises == other._exercises

    def __hash__(self) -> int:
        return hash(self._exercises)

    def __reduce__(self) -> tuple[object, ...]:
        return Puzzles, (self._exercises,)

    def __repr__(self) -> str:
        return f"<Puzzles: {counted(len(self), 'position')} to solve>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self) if self or len(printer.stack) > 1 else NOTHING_TO_SOLVE)

    def _repr_html_(self) -> str | None:
        return None if self else paragraph(NOTHING_TO_SOLVE)

    def _ipython_display_(self) -> None:
        if not self:
            raise NotImplementedError  # which tells IPython to use the two methods above
        self.widget._ipython_display_()

    def _display_(self) -> Widget:  # marimo's hook
        return self.widget


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Retry(Position, Exercise):
    """The position before an error. Any move that keeps the chance solves it.

    It is a Position, and equals any other with the same cards and rules. It shows itself as a board
    on which to try again.

    Attributes:
        position: The same cards as a plain Position, as a Puzzle has them.
        answer: One move that keeps the chance; there may be others.
        played: The error.
        label: Where it was made, such as "Deal 13, move 1".
    """

    position: Position
    answer: Move
    played: Move
    label: str

    def __init__(self, position: Position, answer: Move, played: Move, label: str = "") -> None:
        vars(self).update(vars(position))
        vars(self).update(position=position, answer=answer, played=played, label=label)

    @property
    def task(self) -> str:
        """What the player is asked to do."""
        played = "redealt" if self.played.is_redeal else f"played {self.played}"
        opening = f"{self.label}: you" if self.label else "You"
        return f"{opening} {played} here. Find a better move."

    def __eq__(self, other: object) -> bool:
        return self.position == (other.position if isinstance(other, Retry) else other)

    def __hash__(self) -> int:
        return hash(self.position)

    def __reduce__(self) -> tuple[object, ...]:
        return Retry, (self.position, self.answer, self.played, self.label)

    def __repr__(self) -> str:
        return f"<Retry: {self.task}>"


def retry_of(position: Position, step: Step, label: str = "") -> Retry:
    """The retry of a step that is an error, and was made from this position."""
    return Retry(position, step.better[0], step.move, label)


@choice_job.register
def _retry_choice_job(retry: Retry) -> Job[Choice]:
    """Judge every legal move, by the same tolerance as a review."""
    best = yield from best_play_job(retry.position, Budget())
    goals = yield from best.goals_after(Budget(_POSITIONS_FOR_ALL_MOVES))
    feedback = {}
    for move, then in goals.items():
        is_right = best.is_kept_by(then)
        if is_right:
            feedback[move] = Feedback(True, f"{_subject(move)} {_what_is_kept(best, then)}.")
        elif is_right is False:
            reason = yield from spoiler_free_reason_job(best, move, then, [retry.answer])
            reason = reason or Reason("")
            text = f"{best.loss(then)}. {reason.text}".strip()
            feedback[move] = Feedback(False, text, reason.cards)
        elif move == retry.answer:  # the review proved these two, with a larger budget
            feedback[move] = Feedback(True, f"{_subject(move)} gives up nothing.")
        elif move == retry.played:
            feedback[move] = Feedback(False, "That is the move that was found to be an error.")
        else:
            text = f"The search was too short to tell whether {move} is a good move."
            feedback[move] = Feedback(None, text)
    return Choice(retry.position, retry.task, retry.answer, feedback)


def _subject(move: Move) -> str:
    if move.is_redeal:
        return "The redeal"
    return f"Sending {move.card} up" if move.goes_up and not move.draw else f"The move {move}"


def _what_is_kept(best: BestPlay, then: Goal) -> str:
    if then.wins:
        return "keeps a win in this pass" if best.position.redeals_left else "keeps the win"
    if best.in_cards:
        return f"keeps the most that this pass allows: {counted(then.up.bit_count(), 'card')} up"
    most, kept = percent(best.goal.chance), percent(then.chance)
    if most == kept:
        return f"keeps the chance to win at {kept}"
    least = "" if then.proved else "at least "
    return f"leaves a chance of {least}{kept}, too close to the best, {most}, to tell them apart"

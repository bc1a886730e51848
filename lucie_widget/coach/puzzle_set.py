"""A set of puzzles or retries, to be solved on one board."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast, overload

from lucie_widget.coach.exercises import Exercise, is_exercise
from lucie_widget.core import files
from lucie_widget.core.display import Widget, viewer
from lucie_widget.core.errors import ArgumentError, quoted, several
from lucie_widget.core.prose import counted
from lucie_widget.svg.html import paragraph

T_co = TypeVar("T_co", bound=Exercise, covariant=True)
NOTHING_TO_SOLVE = "Nothing to solve here: no puzzle, and no error to try again."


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
            if not is_exercise(exercise):
                raise ArgumentError(
                    f"expected a puzzle or a retry, not {quoted(exercise)};"
                    " lucie.Puzzle(position) makes a puzzle"
                )
        self._widget: Widget | None = None

    @property
    def widget(self) -> Widget:
        """The board, as an ipywidget to put in an HBox and the like. It keeps the tally."""
        if self._widget is None or not self._widget.is_open:
            self._widget = viewer("widgets.puzzle_board.PuzzleBoard")(self._exercises)
        return self._widget

    def export_html(self, path: files.PathLike, *, title: str = "La Belle Lucie puzzles") -> None:
        """Write them to `path`, as one page with this `title` that needs no Python or network."""
        if not isinstance(title, str):
            raise ArgumentError(f"a title is text, not {quoted(title)}")
        if not self:
            raise ArgumentError("there is no puzzle to export")
        files.write(
            files.resolved(path), viewer("widgets.export.puzzle_page")(self._exercises, title)
        )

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


class ShownAlone:
    """Gives one puzzle or retry the board and the export of a set that holds only it."""

    @cached_property
    def _as_a_set(self) -> Puzzles[Exercise]:
        return Puzzles([cast("Exercise", self)])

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

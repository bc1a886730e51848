"""A set of puzzles or retries, to be solved on one board."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, overload

from lucie_widget.analysis.exercises import is_exercise
from lucie_widget.core.errors import ArgumentError, quoted, several
from lucie_widget.core.prose import counted

T_co = TypeVar("T_co", covariant=True)


class Puzzles(Sequence[T_co]):
    """A fixed sequence of `exercises`, which are puzzles or retries. It shows as one board.

    A slice is a Puzzles too, and so is the sum of two.
    """

    def __init__(self, exercises: Iterable[T_co] = ()) -> None:
        self._exercises = tuple(several(exercises, "a list of puzzles"))
        for exercise in self._exercises:
            if not is_exercise(exercise):
                raise ArgumentError(f"expected a puzzle or a retry, not {quoted(exercise)}")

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

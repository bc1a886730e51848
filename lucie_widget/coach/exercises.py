"""What puzzles and retries have in common: a choice of moves, each judged beforehand.

A board needs nothing more than a Choice to set an exercise, so it needs no rule and no solver.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import singledispatch
from typing import Protocol

from lucie_widget.core.cards import Card
from lucie_widget.core.errors import ArgumentError, quoted
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position


@dataclass(frozen=True)
class Outcome:
    """What comes of one move."""

    is_right: bool | None  # None if the budget was too small to tell
    text: str
    cards: tuple[Card, ...] = ()  # those that the text is about
    line: tuple[Move, ...] = ()  # card moves that follow it: on to `then`, to the win or to failure
    then: Choice | None = None  # the next choice, at the end of a right move's line


@dataclass(frozen=True)
class Choice:
    """A position, what is asked of the player there, and the outcome of every legal move."""

    position: Position
    task: str
    answer: Move  # a right move, to show when asked
    outcomes: Mapping[Move, Outcome]


class Exercise(Protocol):
    """A puzzle or a retry. A board also shows its `label` or its `level`, if it has one."""

    @property
    def position(self) -> Position: ...


@singledispatch
def choice_job(exercise: object) -> Job[Choice]:
    """Work out an exercise's first choice. Each kind of exercise registers its own way."""
    raise ArgumentError(f"expected a puzzle, not {quoted(exercise)}")


def is_exercise(thing: object) -> bool:
    """Whether its kind is registered with `choice_job`."""
    return choice_job.dispatch(type(thing)) is not choice_job.dispatch(object)

"""Takes the needless steps out of a line, so that a player can follow it.

Each search has its own form of positions and of steps, so it brings its own `Referee`.
"""

from itertools import accumulate
from typing import Protocol, TypeVar

from lucie_widget.core.jobs import Job

State = TypeVar("State")
Step = TypeVar("Step")


class Referee(Protocol[State, Step]):
    """Plays steps, and judges whether a changed line still puts the same cards up."""

    def after(self, state: State, step: Step) -> State:
        """Where a step of the line leads."""

    def without_first(self, state: State, line: list[Step]) -> list[Step] | None:
        """A line from `state` that does as well without the first step; None if it is needed."""


def sweep(referee: Referee[State, Step], start: State, line: list[Step]) -> Job[list[Step]]:
    """Try once to do without each step. The last is tried first, since it may need the others."""
    before = list(accumulate(line[:-1], referee.after, initial=start))
    for n in reversed(range(len(line))):
        rest = referee.without_first(before[n], line[n:])
        if rest is not None:
            line = line[:n] + rest
        yield
    return line


def trim(referee: Referee[State, Step], start: State, line: list[Step]) -> Job[list[Step]]:
    """Sweep until every step is needed: once one has gone, a later one may be needless too."""
    while True:
        shorter = yield from sweep(referee, start, line)
        if len(shorter) == len(line):
            return shorter
        line = shorter

"""What bounds a search."""

import sys
from math import inf
from numbers import Real
from time import monotonic

from lucie_widget.core.errors import ArgumentError, quoted, whole_number

DEFAULT_POSITIONS = 1_000_000


class Budget:
    """A count of positions and a time. Memory grows with the positions, so it is bounded too."""

    def __init__(self, positions: int = DEFAULT_POSITIONS, seconds: float | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and seconds >= 0):
            raise ArgumentError(f"seconds must be a number from 0 up, not {quoted(seconds)}")
        self.limit = whole_number(positions, "positions")
        self.used = 0
        self._deadline = inf if seconds is None else monotonic() + seconds

    @property
    def spent(self) -> bool:
        """Whether the positions or the time are used up."""
        return self.used >= self.limit or monotonic() >= self._deadline

    @property
    def seconds_left(self) -> float:
        """The time that is left; infinite if there is no limit."""
        return max(self._deadline - monotonic(), 0)

    def afresh(self, most: int = sys.maxsize) -> "Budget":
        """As many positions again, but at `most` so many, in the time that is left."""
        return Budget(min(self.limit, most), self.seconds_left)

    def allowance(self, most: int) -> int:
        """How many positions to visit next: `most`, or as many as are left."""
        return min(most, self.limit - self.used)


def unlimited() -> Budget:
    """A budget that is never spent."""
    return Budget(sys.maxsize)

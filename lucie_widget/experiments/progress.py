"""Showing how far an experiment has got: on tqdm's bar if it is installed, else on a plain line."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from time import monotonic

from lucie_widget.core.extras import MissingExtraError, require

_QUIET_SECONDS = 1  # unless it is asked for, a bar appears only after so long
_SECONDS_BETWEEN_LINES = 0.2


@contextmanager
def counting(total: int, progress: bool | None) -> Iterator[Callable[[], object]]:
    """Gives a function to call after each of `total` deals."""
    if progress is False:
        yield lambda: None
        return
    delay = 0 if progress else _QUIET_SECONDS
    try:
        tqdm = require("tqdm.auto", "the progress bar").tqdm
    except MissingExtraError:
        bar = _Line(total, delay)
    else:
        bar = tqdm(total=total, unit="deal", leave=False, delay=delay, miniters=1)
    with closing(bar):
        yield bar.update


class _Line:
    """A count that is written over itself, and rubbed out at the end."""

    def __init__(self, total: int, delay: float) -> None:
        self._total, self._done = total, 0
        self._due, self._text = monotonic() + delay, ""

    def update(self) -> None:
        self._done += 1
        if monotonic() >= self._due:
            self._due = monotonic() + _SECONDS_BETWEEN_LINES
            self._text = f"{self._done:,} of {self._total:,} deals played"
            print(f"\r{self._text}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._text:
            print(f"\r{' ' * len(self._text)}\r", end="", file=sys.stderr, flush=True)

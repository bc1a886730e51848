"""Telling a user's code from this package's, on the stack and in a traceback."""

from traceback import walk_tb
from types import FrameType


def is_ours(frame: FrameType) -> bool:
    """Whether a frame runs this package's code."""
    return str(frame.f_globals.get("__name__")).startswith("lucie_widget.")


def place_of(error: BaseException | None) -> str:
    """The last line of the user's own module that an error passed, as "in solve, line 7"."""
    passed = walk_tb(error.__traceback__ if error else None)
    theirs = [(frame, line) for frame, line in passed if not is_ours(frame)]
    for frame, line in reversed(theirs):
        if frame.f_globals is theirs[0][0].f_globals:  # not a library that it called
            return f"in {frame.f_code.co_name}, line {line}"
    return ""

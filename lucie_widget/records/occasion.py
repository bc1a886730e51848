"""When a game was played, and with what aid."""

from __future__ import annotations

import datetime
from dataclasses import dataclass
from enum import StrEnum


class Aid(StrEnum):
    """What keeps a game from being unaided. The values are the words of a record's `Aid:` field."""

    ANALYSIS = "analysis"  # the solver was asked something before the end
    CODE = "code"  # a move came from a cell, and not from the board
    UNDO = "undo"  # a move was taken back before the end, or a lost game was tried again


@dataclass(frozen=True, slots=True)
class Occasion:
    """What a record says of the playing of its game. None stands for what it does not say."""

    date: datetime.date | None = None  # of the first move, where the player was
    time: datetime.time | None = None  # of that move, with its offset from UTC
    aids: frozenset[Aid] | None = None


NOT_KNOWN = Occasion()


def now() -> datetime.datetime:
    """The player's own date and time, to the second."""
    return datetime.datetime.now().astimezone().replace(microsecond=0)

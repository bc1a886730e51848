"""A journal's reviews. Each game gets one in the life of the process, whoever asks for it."""

from __future__ import annotations

from threading import Lock
from typing import NamedTuple

from lucie_widget.coach.journal.entries import Entry, judged_line
from lucie_widget.coach.steps import Step, steps_job
from lucie_widget.core.jobs import Job
from lucie_widget.core.position import Position
from lucie_widget.solver.budget import unlimited

_POSITIONS_FOR_A_MOVE = 200_000
_POSITIONS_FOR_A_GAME = 5_000_000


class Appraisal(NamedTuple):
    """What a journal keeps of a review. The sums are None unless every move has a chance."""

    errors: tuple[tuple[Position, Step], ...]  # each with the position before it, costliest first
    cost: float | None
    luck: float | None
    unjudged: int  # moves


_DONE: dict[bytes, Appraisal] = {}
_UNDER_WAY: dict[bytes, Job[Appraisal]] = {}
_TURN = Lock()


def known_appraisal(entry: Entry) -> Appraisal | None:
    """The game's appraisal, if it is due one and that has been made."""
    return _DONE.get(entry.fingerprint) if entry.counts else None


def appraisal_job(entry: Entry) -> Job[Appraisal]:
    """Review a game, or go on with the review that a cell or another journal has begun."""
    key = entry.fingerprint
    while key not in _DONE:
        with _TURN:
            if key not in _DONE:
                _advance(entry)
        yield
    return _DONE[key]


def _advance(entry: Entry) -> None:
    """Run a review to its next pause. One that fails or is interrupted is not put back."""
    job = _UNDER_WAY.pop(entry.fingerprint, None) or _review_job(entry)
    try:
        next(job)
    except StopIteration as end:
        _DONE[entry.fingerprint] = end.value
    else:
        _UNDER_WAY[entry.fingerprint] = job


def _review_job(entry: Entry) -> Job[Appraisal]:
    line = judged_line(entry.place())
    # No limit in seconds: a review may be left, and taken up much later.
    positions = min(_POSITIONS_FOR_A_MOVE, _POSITIONS_FOR_A_GAME // len(line))
    steps = yield from steps_job(line, positions, unlimited())
    errors = sorted((step for step in steps if step.mark), key=_gravity, reverse=True)
    kept = tuple((line[step.ply - 1].position, step) for step in errors)
    unjudged = len(line) - 1 - len(steps)
    if unjudged or any(step.in_cards for step in steps):
        return Appraisal(kept, None, None, unjudged)
    return Appraisal(kept, sum(step.cost for step in errors), sum(step.luck for step in steps), 0)


def _gravity(step: Step) -> tuple[bool, float]:
    """Chances and cards cannot be compared, so the errors in chances come first."""
    return not step.in_cards, step.cost

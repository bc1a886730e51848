"""Slow work, written so that it can be paused.

A job is a generator. It yields nothing, every few milliseconds, and returns its answer. One job
runs another with `answer = yield from other_job`. A cell calls `finish`, and waits. The board hands
the job to a `Task`, which runs it between clicks. A job is cancelled by never resuming it.
"""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Job = Generator[None, None, T]
OnProgress = Callable[[int, int], None]  # is told how much of a job is done, and out of how much


def finish(job: Job[T]) -> T:
    """Run a job to its end, and return its answer."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        answer: T = end.value
        return answer

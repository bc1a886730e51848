"""A search's sheet: what the stepper shows at each of the steps that have been run.

The steps are replayed from the search's history, so the algorithm, which may be a student's, is
not run again. js/page/search.js plays them.
"""

from collections.abc import Callable
from copy import copy
from itertools import pairwise

from lucie_widget.classroom.playback import Playback
from lucie_widget.classroom.problem import Kind
from lucie_widget.core.position import Position
from lucie_widget.svg.document import xml_text
from lucie_widget.widgets.messages import Json
from lucie_widget.widgets.picture import Sheet

MOST_STEPS = 150


class Recording:
    """Draws each step once, however often the sheet is asked for. Hold the search's lock."""

    def __init__(self, playback: Playback, view_of: Callable[[Playback], Json]) -> None:
        self._playback, self._view_of = playback, view_of
        self._frames: list[Json] = []  # each has what differs from the step before
        self._latest: Json = {}  # the whole view at the last of them

    def sheet(self, setup: Json) -> Sheet:
        """The first steps, and the present one if it lies beyond them."""
        playback = self._playback
        last = min(playback.furthest, MOST_STEPS)
        self._record_to(last)
        now, frames, note = self._view_of(playback), self._frames, ""
        if playback.furthest > last:
            note = f"This page holds the first {last} of {playback.furthest:,} steps"
            note += f", and step {now['step']:,}." if now["step"] > last else "."
        if now["step"] > last:
            frames = [*frames, _changes(self._latest, now)]
        data = {
            "setup": setup,
            "frames": frames,
            "start": now["step"],
            "furthest": last,
            "backtracks": _backtracks(playback, last),
            "note": note,
        }
        gist = (
            f"{now['name']}, step {now['step']:,}. {now['sentence']} {now['role']}: {now['path']}"
        )
        start = playback.problem.start
        if not isinstance(start, Position):
            return Sheet("search", data, f"<p>{xml_text(gist)}</p>", "", ())
        name = f"A search of {52 - start.cards_up} cards"
        return Sheet("search", data, f"<p>{xml_text(gist)}</p>", name, (start.rules,))

    def _record_to(self, last: int) -> None:
        if len(self._frames) > last:
            return
        replay = copy(self._playback)
        replay.history = self._playback.history.rebuilt(last + 1, len(self._frames))
        while True:
            view = self._view_of(replay)
            self._frames.append(_changes(self._latest, view))
            self._latest = view
            if replay.history.at == last:
                return
            replay.history.forward()


def _changes(before: Json, after: Json) -> Json:
    return {key: value for key, value in after.items() if key not in before or before[key] != value}


def _backtracks(playback: Playback, last: int) -> list[int]:
    """The steps that expand a node which is no child of the one expanded before."""
    steps = enumerate(playback.history.steps[: last + 1])
    expanded = [(n, step.entry) for n, step in steps if step.event.kind is Kind.EXPAND]
    return [n for (_, before), (n, entry) in pairwise(expanded) if entry.parent is not before]

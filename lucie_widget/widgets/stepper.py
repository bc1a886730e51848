"""The stepper widget: it shows a search, and passes the teacher's intents to it."""

from __future__ import annotations

import sys

from lucie_widget.classroom import folding
from lucie_widget.classroom.listings import listing
from lucie_widget.classroom.problem import SearchNode
from lucie_widget.classroom.progress import Fault
from lucie_widget.classroom.search import Search
from lucie_widget.classroom.tape import Entry
from lucie_widget.core.cards import Card
from lucie_widget.core.errors import ArgumentError, LucieError, whole_number
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position
from lucie_widget.observed import state_of
from lucie_widget.svg import tree
from lucie_widget.svg.board import board_svg, svg_document, xml_text
from lucie_widget.widgets import static_text, view
from lucie_widget.widgets.base import Widget, synced
from lucie_widget.widgets.messages import Json, describe_error, field, malformed
from lucie_widget.widgets.picture import Picture
from lucie_widget.widgets.reruns import release_on_rerun
from lucie_widget.widgets.trips import Trips

_FRONTIER_ROWS, _PATH_MOVES = 5, 14
_FAULT = "The search can go no further: {}. Its steps so far are kept."


class Stepper(Widget):
    _esm = static_text("stepper.js")
    _css = static_text("stepper.css")

    setup = synced()

    def __init__(self, search: Search) -> None:
        self._search, self._progress = search, state_of(search)
        self._algorithm = search.name if self._progress.is_built_in else None
        self._inspected: Entry | None = None
        self._revision = 0
        self._trips = Trips(self._progress, self._on_observer_error)
        start = search.problem.start
        fans = len(start.fans) if isinstance(start, Position) else 0
        setup = {"art": view.art(), "fans": fans, "tree": [tree.WIDTH, tree.HEIGHT]}
        super().__init__(self._progress, setup=setup, view=self._view())

    def note_request(self) -> None:
        release_on_rerun(self)

    def shows(self, thing: object) -> bool:
        return thing is self._search

    def _redraw(self) -> None:
        self._trips.note_change()
        self._inspected = None
        self._revision += 1
        self.view = self._view()

    def _view(self) -> Json:
        search, progress, tape = self._search, self._progress, self._progress.tape
        focus = self._inspected or tape.frame.entry
        waiting = self._next_to_expand()
        fault = progress.fault if tape.at == len(tape.frames) - 1 else None
        return {
            "rev": self._revision,
            "name": search.name,
            "step": search.steps,
            "known": len(tape.frames) - 1,
            "verdict": search.verdict,
            "sentence": str(search),
            "running": self._running(),
            "fault": _FAULT.format(fault.text) if fault else "",
            "listing": listing(progress, search.name)._asdict(),
            "counts": search.counts._asdict(),
            "frontier": [_frontier_row(each) for each in waiting],
            "tree": self.tree(focus),
            "focus": focus.number,
            "inspecting": self._inspected is not None,
            **self._state_shown(fault),
        }

    def _state_shown(self, fault: Fault | None) -> Json:
        if fault and fault.state is not None and not self._inspected:
            return {"role": "It failed here", "path": "", **_state(fault.state, [])}
        node = self._inspected.node if self._inspected else self._search.node
        return {
            "role": "Looking at" if self._inspected else "Path",
            "path": _way_to(node) or "the start",
            **_state(node.state, _moved(node)),
        }

    def _next_to_expand(self) -> list[Entry]:
        tape = self._progress.tape
        return [tape.entries[number] for _, number in tape.frontier[:_FRONTIER_ROWS]]

    def _running(self) -> str:
        if not self._trips.is_under_way:
            return ""
        if (done := self._progress.caught_up) and self._search.steps >= done:
            return f"Running the algorithm again, to go on from here: step {done:,} so far…"
        return "Running… Stop keeps the steps so far."

    def tree(self, focus: Entry | None = None) -> str:
        """The inside of an SVG of the tree around `focus`, which is by default the current node."""
        with self._progress.lock:
            tape, room = self._progress.tape, folding.IN_STEPPER
            focus = focus or tape.frame.entry
            dots = folding.dots(tape, focus, room, self._algorithm, self._next_to_expand())
        return tree.tree_svg(dots)

    def _obey(self, intent: Json) -> None:
        progress = self._progress
        match field(intent, "type", str):
            case "seek":
                self._travel(progress.way_to(whole_number(field(intent, "to", int), "a step")))
            case "step":
                step = self._search.steps + field(intent, "by", int)
                self._travel(progress.way_to(max(step, 0)))
            case "run" if intent.get("until") == "solution":
                self._travel(progress.way_to(sys.maxsize))
            case "run" if intent.get("until") == "backtrack":
                self._travel(progress.way_to_backtrack())
            case "run":
                raise malformed("until")
            case "stop":
                self._stop()
            case "inspect":
                self._inspect(field(intent, "node", int))
            case _:
                raise malformed("type")

    def _travel(self, way: Job[None]) -> None:
        try:
            self._trips.start(way)
        except Exception as error:
            if not self._progress.fault:
                raise
            raise LucieError(_FAULT.format(self._progress.fault.text)) from error

    def _stop(self) -> None:
        if self._trips.is_under_way:
            self._trips.stop()
            self._progress.announce()
            self._lock.catch_up()

    def _on_observer_error(self, error: Exception) -> None:
        with self._lock:
            if self.is_open:
                self._stop()
                text = f"The run has stopped, as an observer failed: {describe_error(error)}"
                self.view = {**self.view, "fault": text}

    def _inspect(self, number: int) -> None:
        self._stop()
        entries = self._progress.tape.entries
        if number not in range(len(entries)) or entries[number].state is None:
            raise ArgumentError("that node is not in the tree at this step")
        self._inspected = entries[number]
        self.view = self._view()

    def tally(self) -> str:
        """The search's name, step and chief counts."""
        search, counts = self._search, self._search.counts
        nodes = f"{counts.expanded:,} expanded, {counts.generated:,} generated"
        return f"{search.name}, step {search.steps:,}: {nodes}"

    def picture(self) -> Picture:
        search, state = self._search, self._search.node.state
        tally, drawn = self.tally(), self.tree()
        body = (
            f'<rect width="1100" height="{tree.HEIGHT + 70}" rx="8" fill="#fff"/>'
            f'<text x="12" y="26" font-size="17">{xml_text(str(search))}</text>'
            f'<text x="12" y="48" font-size="14">{xml_text(tally)}</text>'
            f'<g color="#24292f" transform="translate(530 62)">{drawn}</g>'
        )
        if isinstance(state, Position):
            board = board_svg(state, highlights=_moved(search.node))
            body += f'<g transform="translate(12 62)scale(.57)">{board}</g>'
        svg = svg_document(1100, tree.HEIGHT + 70, tally, body)
        return Picture(svg, f"{tally}. {search}", repr(search), "stepper")

    def _let_go(self) -> None:
        self._trips.stop()
        del self._search, self._progress, self._inspected, self._trips

    def __repr__(self) -> str:
        return f"<Stepper of {self._search!r}>" if self.is_open else "<Stepper, closed>"


def _frontier_row(entry: Entry) -> list[object]:
    """Many nodes come of the same move, so a row also gives its number and the moves before."""
    node = entry.node
    scores = (f"{float(value):.4g}" for value in (node.g, node.h, node.f))
    return [entry.number, _way_to(node.parent), folding.label(node), *scores]


def _way_to(node: SearchNode | None) -> str:
    """The last few moves that lead to a node."""
    moves: list[str] = []
    while node and node.parent:
        if len(moves) == _PATH_MOVES:
            moves.append("…")
            break
        moves.append(folding.label(node))
        node = node.parent
    return (", " if any(" " in move for move in moves) else " ").join(reversed(moves))


def _moved(node: SearchNode) -> list[Card]:
    return [node.action.card] if isinstance(node.action, Move) and node.action.card else []


def _state(state: object, moved: list[Card]) -> Json:
    if isinstance(state, Position):
        return {"board": {**view.layout(state), "highlights": list(map(str, moved))}, "text": ""}
    return {"board": None, "text": str(state)[:2000]}

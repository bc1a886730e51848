"""The stepper widget: it shows a search, and passes the teacher's intents to it."""

from __future__ import annotations

from lucie_widget.classroom import folding, narration
from lucie_widget.classroom.problem import Kind, SearchNode
from lucie_widget.classroom.search import Search
from lucie_widget.classroom.tape import Entry
from lucie_widget.core.cards import Card
from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position
from lucie_widget.drawing import tree
from lucie_widget.drawing.board import board_svg, svg_document, xml_text
from lucie_widget.observed import state_of
from lucie_widget.ui import static_text, view
from lucie_widget.ui.base import Widget, synced
from lucie_widget.ui.messages import Json, field, malformed
from lucie_widget.ui.picture import Picture
from lucie_widget.ui.reruns import release_on_rerun

_FRONTIER_ROWS, _PATH_MOVES = 7, 10


class Stepper(Widget):
    _esm = static_text("stepper.js")
    _css = static_text("stepper.css")

    setup = synced()

    def __init__(self, search: Search) -> None:
        self._search, self._progress = search, state_of(search)
        self._algorithm = search.name if self._progress.is_built_in else None
        self._inspected: Entry | None = None
        self._revision = 0
        outline = list(narration.outline(self._algorithm).items())
        setup = {"art": view.art(), "outline": outline, "tree": [tree.WIDTH, tree.HEIGHT]}
        super().__init__(self._progress, setup=setup, view=self._view())

    def note_request(self) -> None:
        release_on_rerun(self)

    def shows(self, thing: object) -> bool:
        return thing is self._search

    def _redraw(self) -> None:
        self._inspected = None
        self._revision += 1
        self.view = self._view()

    def _view(self) -> Json:
        search, tape = self._search, self._progress.tape
        event, entry, before, _ = tape.frame
        focus = self._inspected or entry
        waiting = (tape.entries[number] for _, number in tape.frontier[:_FRONTIER_ROWS])
        return {
            "rev": self._revision,
            "name": search.name,
            "step": search.steps,
            "known": len(tape.frames) - 1,
            "verdict": search.verdict,
            "sentence": str(search),
            "lit": narration.step_of(event, before is Kind.GENERATE, self._algorithm),
            "counts": search.counts._asdict(),
            "frontier": [_frontier_row(each) for each in waiting],
            "tree": self._tree(focus),
            "inspecting": self._inspected is not None,
            **_state(focus.node),
        }

    def _tree(self, focus: Entry) -> str:
        tape = self._progress.tape
        tape.settle_sizes()
        solved = tape.frame.entry if tape.frame.event.kind is Kind.SOLUTION else None
        return tree.tree_svg(folding.dots(focus, solved))

    def _obey(self, intent: Json) -> None:
        search = self._search
        match field(intent, "type", str):
            case "seek":
                search.goto(field(intent, "to", int))
            case "step":
                search.goto(max(search.steps + field(intent, "by", int), 0))
            case "run":
                search.run(field(intent, "until", str))
            case "inspect":
                self._inspect(field(intent, "node", int))
            case _:
                raise malformed("type")

    def _inspect(self, number: int) -> None:
        entries = self._progress.tape.entries
        if number not in range(len(entries)) or entries[number].state is None:
            raise ArgumentError("that node is not in the tree at this step")
        self._inspected = entries[number]
        self.view = self._view()

    def picture(self) -> Picture:
        search, state = self._search, self._search.node.state
        counts = search.counts
        nodes = f"{counts.expanded:,} expanded, {counts.generated:,} generated"
        tally = f"{search.name}, step {search.steps:,}: {nodes}"
        drawn = self._tree(self._progress.tape.frame.entry)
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
        del self._search, self._progress, self._inspected

    def __repr__(self) -> str:
        return f"<Stepper of {self._search!r}>" if self.is_open else "<Stepper, closed>"


def _frontier_row(entry: Entry) -> list[object]:
    node = entry.node
    name = str(node.action)[:20] if node.parent else "start"
    return [entry.number, name, *(f"{value:.4g}" for value in (node.g, node.h, node.f))]


def _moved(node: SearchNode) -> list[Card]:
    return [node.action.card] if isinstance(node.action, Move) and node.action.card else []


def _state(node: SearchNode) -> Json:
    path = node.path
    moves = " ".join(map(str, path[-_PATH_MOVES:]))
    if len(path) > _PATH_MOVES:
        moves = f"… {moves}"
    shown: Json = {"path": moves or "the start", "board": None, "text": ""}
    if isinstance(node.state, Position):
        shown["board"] = {**view.layout(node.state), "highlights": [str(c) for c in _moved(node)]}
    else:
        shown["text"] = str(node.state)[:2000]
    return shown

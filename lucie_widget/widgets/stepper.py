"""The stepper: a widget that shows a search, and moves through it as the teacher asks."""

from __future__ import annotations

import sys
from time import monotonic

import ipywidgets

from lucie_widget.classroom.figures import label, stepper_tree
from lucie_widget.classroom.history import Entry
from lucie_widget.classroom.listings import listing
from lucie_widget.classroom.narration import node_table, standing, step_sentence
from lucie_widget.classroom.playback import Playback
from lucie_widget.classroom.problem import SearchNode
from lucie_widget.classroom.search import Search
from lucie_widget.core.cards import Card
from lucie_widget.core.errors import LucieError, whole_number
from lucie_widget.core.fans import fans_text
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position
from lucie_widget.observed import state_of
from lucie_widget.svg import tree
from lucie_widget.svg.board import board_svg
from lucie_widget.svg.document import svg_document, xml_text
from lucie_widget.widgets import static_text, view
from lucie_widget.widgets.base import Widget, synced
from lucie_widget.widgets.hosts import close_on_rerun
from lucie_widget.widgets.messages import Json, describe_error, field, malformed
from lucie_widget.widgets.picture import Picture, Sheet
from lucie_widget.widgets.recording import Recording
from lucie_widget.widgets.task import Task

SECONDS_AT_ONCE = 0.1  # a jump that is over by then is answered with its end, and no Stop shows
_TABLE_ROWS, _PATH_MOVES, _MOST_VIEWS = 5, 14, 10
_FAILURE = "The search can go no further: {}. Its steps so far are kept."


class Stepper(Widget):
    """A long jump goes on in the background, until Stop, another jump or a cell ends it."""

    _esm = static_text("stepper.js")
    _css = static_text("stepper.css")

    setup = synced(is_fixed=True)

    def __init__(self, search: Search) -> None:
        self._search, self._playback = search, state_of(search)
        self._inspected: Entry | None = None
        self._recording = Recording(self._playback, step_view)
        self._revision = 0
        self._earlier: list[Json] = []  # views for the page to show before the next
        self._jump: tuple[Job[None], int] | None = None  # under way, and the step it has reached
        self._task = Task(self._playback.lock, self._on_observer_error, self._playback.announce)
        setup = {"art": view.art(), **stepper_setup(self._playback)}
        super().__init__(self._playback, setup=setup, view=self._view())

    def note_request(self) -> None:
        close_on_rerun(self)

    def shows(self, thing: object) -> bool:
        return thing is self._search

    # What the teacher asks.

    def _obey(self, intent: Json) -> None:
        playback = self._playback
        match field(intent, "type", str), intent.get("until"):
            case "seek", _ if intent.get("from", self._search.steps) != self._search.steps:
                self._redraw()  # Play asked for this before something else moved the search
            case "seek", _:
                step = whole_number(field(intent, "to", int), "a step")
                self._pass_through(step, field(intent, "views", int) if "views" in intent else 1)
                self._start_jump(playback.goto_job(step))
            case "run", "solution":
                self._start_jump(playback.goto_job(sys.maxsize))
            case "run", "backtrack":
                is_done = intent.get("again") and intent.get("from") != self._search.steps
                if not is_done:
                    self._start_jump(playback.backtrack_job())
            case "run", _:
                raise malformed("until")
            case "stop", _:
                self._stop()
            case "inspect", _:
                self._stop()
                self._inspected = playback.entry_numbered(field(intent, "node", int))
                self.view = self._view()
            case _:
                raise malformed("type")

    def _pass_through(self, step: int, views: int) -> None:
        """At speed, Play asks for several views on the way, as a message costs more than a view."""
        start, views = self._search.steps, min(views, step - self._search.steps, _MOST_VIEWS)
        deadline = monotonic() + SECONDS_AT_ONCE
        for n in range(1, views):
            self._start_jump(self._playback.goto_job(start + (step - start) * n // views))
            if monotonic() > deadline or self._playback.verdict:
                return
            self._earlier.append(step_view(self._playback))

    def _start_jump(self, job: Job[None]) -> None:
        """Go as far as a moment allows, and leave the rest to the background."""
        self._cancel_jump()
        deadline = monotonic() + SECONDS_AT_ONCE
        try:
            with self._playback.moving():
                self._playback.announce()
                is_long = any(monotonic() > deadline for _ in job)
        except Exception as error:
            if failure := self._playback.failure:
                raise LucieError(_FAILURE.format(failure.text)) from error
            raise
        if is_long:
            self._jump = job, self._search.steps
            self._task.start(self._rest_of_jump(job), lambda _: self._stop())

    def _rest_of_jump(self, job: Job[None]) -> Job[None]:
        """The lock is taken for one step at a time, so that a click or a cell can come between."""
        search, playback = self._search, self._playback
        while True:
            with playback.moving():
                if self._jump != (job, search.steps):
                    return
                try:
                    next(job)
                except (Exception, KeyboardInterrupt):  # its end, or a failure that the view tells
                    self._jump = job, search.steps
                    return
                self._jump = job, search.steps
            yield

    def _cancel_jump(self) -> None:
        self._jump = None
        self._task.cancel()

    def _stop(self) -> None:
        """End the jump, if there is one, and show where it has come to."""
        if self._jump:
            self._cancel_jump()
            self._playback.announce()
            self._lock.announce_now()

    def _on_observer_error(self, error: Exception) -> None:
        if self.is_open:
            self._stop()
            text = f"The run has stopped, as an observer failed: {describe_error(error)}"
            self.view = {**self.view, "failure": text}

    def _let_go(self) -> None:
        self._cancel_jump()
        del self._search, self._playback, self._inspected, self._task, self._recording

    # What the page shows.

    def _redraw(self) -> None:
        if self._jump and self._jump[1] != self._search.steps:  # a cell has moved the search
            self._cancel_jump()
        self._inspected = None
        self._revision += 1
        self.view = self._view()

    def _view(self) -> Json:
        shown = step_view(self._playback, self._inspected)
        earlier, self._earlier = self._earlier, []
        return {**shown, "rev": self._revision, "running": self._running(), "earlier": earlier}

    def _running(self) -> str:
        if not self._jump:
            return ""
        if (done := self._playback.caught_up) and self._search.steps >= done:
            return f"Running the algorithm again, to go on from here: step {done:,} so far…"
        return "Running… Stop keeps the steps so far."

    def sheet(self) -> Sheet:
        return self._recording.sheet(stepper_setup(self._playback))

    def picture(self) -> Picture:
        search, state = self._search, self._search.node.state
        nodes = f"{search.counts.expanded:,} expanded, {search.counts.generated:,} generated"
        heading = f"{search.name}, step {search.steps:,}: {nodes}"
        drawn = step_view(self._playback)["tree"]
        body = (
            f'<rect width="1100" height="{tree.HEIGHT + 70}" rx="8" fill="#fff"/>'
            f'<text x="12" y="26" font-size="17">{xml_text(str(search))}</text>'
            f'<text x="12" y="48" font-size="14">{xml_text(heading)}</text>'
            f'<g color="#24292f" transform="translate(530 62)">{drawn}</g>'
        )
        if isinstance(state, Position):
            board = board_svg(state, highlights=_moved(search.node))
            body += f'<g transform="translate(12 62)scale(.57)">{board}</g>'
        svg = svg_document(1100, tree.HEIGHT + 70, heading, body)
        return Picture(svg, f"{heading}. {search}", repr(search), "stepper")

    def __repr__(self) -> str:
        return f"<Stepper of {self._search!r}>" if self.is_open else "<Stepper, closed>"


def stepper_setup(playback: Playback) -> Json:
    """What the page needs to know once, but for the cards' art."""
    start = playback.problem.start
    fans = len(start.fans) if isinstance(start, Position) else 0
    return {"fans": fans, "tree": [tree.WIDTH, tree.HEIGHT]}


def step_view(playback: Playback, inspected: Entry | None = None) -> Json:
    """What the page shows at the current step, around its node or else the `inspected` one."""
    focus, failure = inspected or playback.entry, playback.failure
    table = node_table(playback, focus, _TABLE_ROWS)
    state = _state(focus.node.state, _moved(focus.node))
    role, path = "Looking at" if inspected else "Path", _path_to(focus.node) or "the start"
    if failure and failure.state is not None and not inspected:
        role, path, state = "It failed here", "", _state(failure.state, [])
    return {
        "name": playback.name,
        "step": playback.history.at,
        "furthest": playback.furthest,
        "verdict": playback.verdict,
        "standing": standing(playback),
        "sentence": step_sentence(playback),
        "failure": _FAILURE.format(failure.text) if failure else "",
        "listing": listing(playback)._asdict(),
        "counts": playback.counts._asdict(),
        "frontier": [[e.number, *_row_name(e.node), *numbers] for e, numbers in table.rows.items()],
        "tableTitle": table.title,
        "columns": table.columns,
        "inOrder": table.is_in_order,
        "tree": stepper_tree(playback, focus, also=list(table.rows)),
        "focus": focus.number,
        "inspecting": inspected is not None,
        "role": role,
        "path": path,
        **state,
    }


def _row_name(node: SearchNode) -> tuple[str, str]:
    """Many nodes come of the same move, so the moves before it go first. An outcome has no move."""
    if getattr(node, "is_outcome", False):
        state = node.state
        return "", fans_text(state.fans) if isinstance(state, Position) else str(state)[:80]
    return _path_to(node.parent), label(node)


def _path_to(node: SearchNode | None) -> str:
    """The last few moves that lead to a node."""
    moves: list[str] = []
    while node and node.parent:
        if len(moves) == _PATH_MOVES:
            moves.append("…")
            break
        moves.append(label(node))
        node = node.parent
    return (", " if any(" " in move for move in moves) else " ").join(reversed(moves))


def _moved(node: SearchNode) -> list[Card]:
    return [node.action.card] if isinstance(node.action, Move) and node.action.card else []


def _state(state: object, moved: list[Card]) -> Json:
    if isinstance(state, Position):
        return {"board": {**view.layout(state), "highlights": list(map(str, moved))}, "text": ""}
    return {"board": None, "text": str(state)[:2000]}


class SideBySide(ipywidgets.HBox):  # type: ignore[misc]
    """Steppers in a row, which step together."""

    is_linked = True  # so that they do in a published page too

    def __repr__(self) -> str:
        return f"<Side by side: {', '.join(map(repr, self.children))}>"

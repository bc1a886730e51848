"""The review on a game's board.

The page is sent the whole review as a sheet, and goes through it by itself. Each error is an
exercise, as on a puzzle board. So the game, its autosave and its observers hear nothing of a
review, until the player chooses to play on.
"""

from collections.abc import Callable, Sequence

from lucie_widget.coach.exercises import retry_of
from lucie_widget.coach.judging import Step
from lucie_widget.coach.reviews import Review, moves_numbered, review_job
from lucie_widget.core.errors import LucieError
from lucie_widget.core.formatting import counted, percent, signed
from lucie_widget.core.jobs import finish
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Status, checked_move
from lucie_widget.game import Game
from lucie_widget.observed import state_of
from lucie_widget.records.node import Node, is_own
from lucie_widget.records.tree import players_line
from lucie_widget.solver.budget import Budget
from lucie_widget.svg.chart import Segment, small_course_svg
from lucie_widget.widgets import view
from lucie_widget.widgets.messages import Json, describe_error, field, malformed
from lucie_widget.widgets.picture import Sheet, figure
from lucie_widget.widgets.puzzle_board import Practice
from lucie_widget.widgets.sheets import exercise_sheet_job
from lucie_widget.widgets.task import Task

_SECONDS = 120


class BoardReview:
    """Opens and closes a game's review. Hold the game's lock to call it.

    `show` is given the board's traits `review` and `review_sheet`, which are empty while it is
    closed. The first is small, and changes often.
    """

    def __init__(self, game: Game, show: Callable[[Json, Json], None]) -> None:
        self._game, self._state, self._show = game, state_of(game), show
        self._task = Task(self._state.lock, self._fail, self._redraw)
        self._left_at = self._state.cursor.place  # where the game stood when the review opened
        self._line: Sequence[Node] = ()  # the one under review; empty while closed
        self._sheet: Json = {}
        self._practice: Practice | None = None  # once the review is ready

    def obey(self, intent: Json) -> None:
        """Carry out an intent. One that comes twice, or after the close, does no harm."""
        action = field(intent, "action", str)
        if action not in ("open", "close", "place", "playOn"):
            raise malformed("action")
        if action == "open" and not self._line:
            self._open()
        elif action == "close":
            self.close()
        elif action == "place" and self._practice:
            self._practice.move_to(field(intent, "place", dict))
        elif action == "playOn" and self._practice:
            self._play_on(field(intent, "at", int), Move.parse(field(intent, "move", str)))
        self._redraw()

    def follow(self) -> None:
        """Call after a change to the game. A move ends the review, but a note does not."""
        cursor = self._state.cursor
        if self._line and (cursor.place != self._left_at or self._line[-1] not in cursor.tree):
            self.close()
            self._redraw()

    def close(self) -> None:
        """End the review, and any work on it."""
        self._task.cancel()
        if self._practice:
            self._practice.close()
        self._line, self._sheet, self._practice = (), {}, None

    def _open(self) -> None:
        place = self._state.cursor.place
        line = players_line(place)
        if len(line) == 1:
            raise LucieError("there is no move of yours to review yet")
        self._state.note_aid()
        self._left_at, self._line = place, line
        self._sheet = _notice_sheet(place.node, "Judging each of your moves…")
        job = review_job(self._game, Budget(seconds=_SECONDS), self._task.report)
        self._task.start(job, self._take)

    def _take(self, review: Review) -> None:
        errors, line = review.errors, self._line
        retries = [retry_of(line[step.ply - 1].position, step) for step in errors]
        self._sheet = review_sheet(review, line)
        self._practice = Practice(retries, self._state.lock, self._redraw)
        self._practice.move_to(_opening_place(review, line))
        self._redraw()

    def _fail(self, error: Exception) -> None:
        if self._line:
            text = f"The analysis failed: {describe_error(error)}"
            self._sheet = _notice_sheet(self._left_at.node, text)
            self._redraw()

    def _play_on(self, ply: int, move: Move) -> None:
        """The move joins the game as a variation, so the line as played stays the main one."""
        if ply not in range(len(self._line)):
            raise malformed("at")
        node = self._line[ply]
        move = checked_move(node.position, move)
        self.close()
        with self._state.by_hand():
            self._game.goto(node)
            self._game.play(move)

    def _redraw(self) -> None:
        if self._practice:
            sheet = {**self._sheet, "exercises": self._practice.sheets()}
            self._show({"place": self._practice.place}, sheet)
        elif self._line:
            done, total = self._task.progress
            self._show({"progress": done / max(total, 1)}, self._sheet)
        else:
            self._show({}, {})


def _opening_place(review: Review, line: Sequence[Node]) -> Json:
    """Before the costliest error or, if there is none, at the end."""
    if not (errors := review.errors):
        return {"at": line[-1].ply, "index": 0}
    worst = max(errors, key=lambda step: (not step.in_cards, step.mark == "??", step.cost))
    return {"at": worst.ply - 1, "index": errors.index(worst)}


def review_figure(review: Review, still: str) -> str:
    """A review's HTML, `still`, with the sheet by which a published page goes through it."""
    place = state_of(review.game).cursor.place
    line = players_line(place)
    moves = {(node.ply, node.move) for node in line}
    if not review.steps or not moves.issuperset((step.ply, step.move) for step in review.steps):
        return still  # there is nothing to go through, or its game has since left that line
    data = {
        **review_sheet(review, line),
        "exercises": [finish(exercise_sheet_job(retry)) for retry in review.retries],
        "start": _opening_place(review, line) if review.errors else {"at": 0, "index": 0},
        "note": "Click the chart, or use the arrow keys, to go through the moves.",
    }
    name = f"A review of {place.tree.name}"
    return figure(still, Sheet("review", data, "", name, (line[0].position.rules,)))


def review_sheet(review: Review, line: Sequence[Node]) -> Json:
    """What to show and say along the line that was judged. js/review/main.js gives its shape."""
    steps = {step.ply: step for step in review.steps}
    pages = [_before_move(node, steps.get(node.ply)) for node in line[1:]]
    pages.append({"heading": "After your last move", "text": _conclusion(review, line)})
    errors = [
        {
            "at": step.ply - 1,
            "name": _name(step),
            "cost": _cost(step),
            "why": step.why,
            "cards": [str(card) for card in step.cards],
        }
        for step in review.errors
    ]
    has_points = any(s.mark or s.move.is_redeal for s in review.steps if not s.in_cards)
    return {
        "positions": [
            {"fans": view.fans(node.position), **page}
            for node, page in zip(line, pages, strict=True)
        ],
        "spreads": view.spreads(node.position for node in line),
        "errors": errors,
        "chart": _chart(review, line[-1].ply),
        "summary": _summary(review),
        "judged": review.judged + ("\nA point is a 1% chance to win." if has_points else ""),
    }


def _notice_sheet(node: Node, text: str) -> Json:
    """What shows in place of a review that is not ready."""
    position = {"fans": view.fans(node.position), "heading": "", "text": text}
    return {"positions": [position], "spreads": view.spreads([node.position]), "errors": []}


def _before_move(node: Node, step: Step | None) -> Json:
    """What to say of the move that led to a node. An error's reason is kept back."""
    heading, name = f"Before move {node.ply}", f"{node.ply}. {node.move}"
    if not is_own(node):
        text = f"{name} was the solver's move, and is not judged."
    elif step is None:
        text = f"{name} was too hard to judge in the time."
    elif step.mark:
        heading, text = f"{_name(step)} {_fall(step)}", step.clue
    elif step.comment:  # which says how the shuffle fell
        text = f"{name} was no error. {step.comment}"
    elif step.in_cards:
        text = f"{name} was no error: {step.before:.0f} cards could be up in this pass."
    else:
        text = f"{name} was no error. Chance to win: {percent(step.before - step.cost)}."
    return {"heading": heading, "text": text, "move": str(node.move)}


def _conclusion(review: Review, line: Sequence[Node]) -> str:
    """What to say at the end of the line."""
    status, errors = line[-1].position.status, len(review.errors)
    ending = {Status.WON: "The game was won", Status.LOST: "The game was lost"}
    if errors:
        return f"{ending.get(status, 'The game goes on')}, after {counted(errors, 'error')}."
    if review.unjudged:
        return "No error was found, but some moves were too hard to judge, and may hide one."
    if status not in ending:
        return "No errors so far."
    if not all(map(is_own, line)):
        return f"{ending[status]}, with no error among your own moves."
    if status is Status.WON:
        return "You won, with no errors."
    if not any(node.move and node.move.is_redeal for node in line):
        return "No errors: this game was lost to the cards. No play could have won it."
    return "No errors: this game was lost to the cards, and to the luck of the shuffles."


def _summary(review: Review) -> str:
    sentences = [f"{counted(len(review.errors), 'error')} in {counted(len(review.steps), 'move')}."]
    by_chance = [step for step in review.steps if not step.in_cards]
    if cost := sum(step.cost for step in by_chance if step.mark):
        sentences.append(f"Lost to errors: {cost * 100:.1f} points.")
    if any(step.move.is_redeal for step in by_chance):
        luck = sum(step.luck for step in by_chance)
        sentences.append(f"Luck of the shuffles: {signed(luck * 100)} points.")
    if review.unjudged:
        sentences.append(f"Too hard to judge: {moves_numbered(review.unjudged)}.")
    return "\n".join(sentences)


def _chart(review: Review, length: int) -> str:
    """Chances and counts of cards cannot share a chart, so it has the chances if there are any."""
    steps = [step for step in review.steps if not step.in_cards] or list(review.steps)
    if not steps:
        return ""
    segments = [Segment(s.ply, s.before, s.cost, s.luck, s.mark) for s in steps]
    if steps[0].in_cards:
        return small_course_svg(segments, "Cards in reach", 52, "{:.0f}", length)
    return small_course_svg(segments, "Chance to win", 1, "{:.0%}", length)


def _name(step: Step) -> str:
    return f"{step.ply}. {step.move}{step.mark}"


def _cost(step: Step) -> str:
    if step.in_cards:
        return f"\N{MINUS SIGN}{counted(round(step.cost), 'card')}"
    return f"{signed(-step.cost * 100)} points"


def _fall(step: Step) -> str:
    """What an error cost. A step's own comment might name the better move."""
    after = step.before - step.cost
    if step.in_cards:
        return f"The cards that can be up in this pass fall from {step.before:.0f} to {after:.0f}."
    return f"The chance to win falls from {percent(step.before)} to {percent(after)}."

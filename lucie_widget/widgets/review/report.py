"""A finished review in the board's words: its chart, its errors, and what to say at each move."""

from collections.abc import Sequence

from lucie_widget.coach.reviews import Review, Step
from lucie_widget.core.position import Status
from lucie_widget.core.prose import counted, percent, ranges, signed
from lucie_widget.records.node import Node
from lucie_widget.svg.chart import Segment, small_course_svg
from lucie_widget.widgets.messages import Json
from lucie_widget.widgets.review.scene import Scene


class Report:
    """`at` is always the ply of the position on show. The move in question is the next one."""

    def __init__(self, review: Review, line: Sequence[Node]) -> None:
        self._review, self._line = review, line
        self.steps = {step.ply: step for step in review.steps}
        # Chances and counts of cards cannot share a chart, or be weighed against each other.
        self._charted = [step for step in review.steps if not step.in_cards] or list(review.steps)

    @property
    def opening_ply(self) -> int:
        """Before the costliest error or, if there is none, at the end."""
        if not self._review.errors:
            return self._line[-1].ply
        return max(self._review.errors, key=_gravity).ply - 1

    def error_beyond(self, at: int, direction: int) -> Step | None:
        """The nearest error after this one (direction 1), or before it (-1)."""
        in_order = self._review.errors[::direction]
        return next((step for step in in_order if (step.ply - 1 - at) * direction > 0), None)

    @staticmethod
    def blank_panel() -> Json:
        return {"at": 0, "length": 0, "chart": "", "summary": "", "judged": "", "errors": []}

    def panel(self, at: int) -> Json:
        errors = [
            {"at": step.ply - 1, "name": _name(step), "cost": _cost(step)}
            for step in self._review.errors
        ]
        return {
            "at": at,
            "length": self._line[-1].ply,
            "chart": self._chart(at),
            "summary": self._summary(),
            "judged": self._small_print(),
            "errors": errors,
        }

    @staticmethod
    def scene_while_working() -> Scene:
        return Scene("Review", "Judging each of your moves…")

    def scene(self, at: int) -> Scene:
        step, actions = self.steps.get(at + 1), self._actions(at)
        if at == self._line[-1].ply:
            return Scene("Review: after your last move", self._conclusion(), actions=actions)
        move = self._line[at + 1].move
        heading = f"Review: before move {at + 1}"
        if step is None:
            text = f"{at + 1}. {move} was too hard to judge in the time."
            return Scene(heading, text, arrow=move, actions=actions)
        if step.mark:
            return Scene(
                f"{_name(step)} {_fall(step)}",
                f"{step.why} {step.clue}",
                arrow=move,
                lit=step.cards,
                actions=actions,
                urged="retry",
                verdict="error",
            )
        return Scene(heading, _no_error(step), arrow=move, actions=actions)

    def _actions(self, at: int) -> dict[str, str]:
        if not self._review.errors:
            return {}
        step = self.steps.get(at + 1)
        return {
            "retry": "" if step and step.mark else "go to an error to try it again",
            "previous": "" if self.error_beyond(at, -1) else "there is no earlier error",
            "next": "" if self.error_beyond(at, 1) else "there is no later error",
        }

    def _chart(self, at: int) -> str:
        if not self._charted:
            return ""
        segments = [Segment(s.ply, s.before, s.cost, s.luck, s.mark) for s in self._charted]
        length = self._line[-1].ply
        if self._charted[0].in_cards:
            return small_course_svg(segments, "Cards in reach", 52, "{:.0f}", length, at)
        return small_course_svg(segments, "Chance to win", 1, "{:.0%}", length, at)

    def _summary(self) -> str:
        review = self._review
        sentences = [
            f"{counted(len(review.errors), 'error')} in {counted(len(review.steps), 'move')}."
        ]
        by_chance = [step for step in review.steps if not step.in_cards]
        if cost := sum(step.cost for step in by_chance if step.mark):
            sentences.append(f"Lost to errors: {cost * 100:.1f} points.")
        if any(step.move.is_redeal for step in by_chance):
            luck = sum(step.luck for step in by_chance)
            sentences.append(f"Luck of the shuffles: {signed(luck * 100)} points.")
        if review.unjudged:
            noun = "move" if len(review.unjudged) == 1 else "moves"
            sentences.append(f"Too hard to judge: {noun} {ranges(review.unjudged)}.")
        return "\n".join(sentences)

    def _small_print(self) -> str:
        has_points = any(s.mark or s.move.is_redeal for s in self._review.steps if not s.in_cards)
        return self._review.judged + ("\nA point is a 1% chance to win." if has_points else "")

    def _conclusion(self) -> str:
        """What to say at the end of the line."""
        status, errors = self._line[-1].position.status, len(self._review.errors)
        if errors:
            ending = {Status.WON: "You won", Status.LOST: "The game was lost"}
            return f"{ending.get(status, 'The game goes on')}, after {counted(errors, 'error')}."
        if self._review.unjudged:
            return "No error was found, but some moves were too hard to judge, and may hide one."
        if status is Status.WON:
            return "You won, with no errors."
        if status is not Status.LOST:
            return "No errors so far."
        if not any(node.move and node.move.is_redeal for node in self._line):
            return "No errors: this game was lost to the cards. No play could have won it."
        return "No errors: this game was lost to the cards, and to the luck of the shuffles."


def _name(step: Step) -> str:
    return f"{step.ply}. {step.move}{step.mark}"


def _gravity(step: Step) -> tuple[bool, bool, float]:
    return not step.in_cards, step.mark == "??", step.cost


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


def _no_error(step: Step) -> str:
    """A redeal that is no error may still be lucky or unlucky, as its comment says."""
    if step.comment:
        return f"{_name(step)} was no error. {step.comment}"
    if step.in_cards:
        return f"{_name(step)} was no error: {step.before:.0f} cards could be up in this pass."
    return f"{_name(step)} was no error. Chance to win: {percent(step.before - step.cost)}."

"""One more try at the position in which an error was made."""

from dataclasses import dataclass

from lucie_widget.coach.exercises import Feedback, Retry, choice_job
from lucie_widget.coach.judging import Step
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.records.node import Node, successor
from lucie_widget.widgets.review.scene import Scene

_VERDICTS = {
    True: ("right", "Right!"),
    False: ("wrong", "That is an error too."),
    None: ("unsure", "Unsure."),
}


@dataclass
class SecondTry:
    """The move that is tried is shown on the cards, but is no part of the game's tree."""

    retry: Retry
    before: Node
    error: Step
    is_last: bool  # whether no error comes after this one
    shows_answer: bool = False
    after: Node | None = None
    outcome: Feedback | None = None

    @property
    def node(self) -> Node:
        return self.after or self.before

    @property
    def awaits_move(self) -> bool:
        return self.after is None

    def play(self, move: Move) -> Job[Feedback]:
        """Make a move, or raise if it is illegal. Return the job that judges it."""
        self.after = successor(self.before, move)
        return self._judge(self.after.move or move)

    def _judge(self, move: Move) -> Job[Feedback]:
        return (yield from choice_job(self.retry)).feedback[move]

    def scene(self) -> Scene:
        actions, move = self._actions(), self.node.move
        if self.awaits_move and self.shows_answer:
            answer = self.retry.answer
            heading = f"One good move is {'to redeal' if answer.is_redeal else answer}. Play it."
            text = f"{self._recalled()} {self.error.comment}"
            return Scene(heading, text, arrow=answer, actions=actions)
        if self.awaits_move:
            return Scene("Your move", self.retry.task, actions=actions)
        if self.outcome is None:
            return Scene(f"You tried {move}", "Judging it…", actions=actions)
        is_right = self.outcome.is_right
        verdict, heading = _VERDICTS[is_right]
        if is_right:
            text = f"{self.outcome.text} {self._recalled()} {self.error.why}"
            urged = "playOn" if self.is_last else "next"
            return Scene(heading, text, actions=actions, urged=urged, verdict=verdict)
        if move == self.retry.played:
            heading = "That is the same move."
        text, cards = self.outcome.text, self.outcome.cards
        return Scene(heading, text, lit=cards, actions=actions, urged="retry", verdict=verdict)

    def _recalled(self) -> str:
        played = self.retry.played
        return f"In the game you {'redealt' if played.is_redeal else f'played {played}'}."

    def _actions(self) -> dict[str, str]:
        may_play_on = self.outcome is not None and self.outcome.is_right is not False
        return {
            "retry": "make a move first" if self.awaits_move else "",
            "answer": "",
            "playOn": "" if may_play_on else "find a good move first",
            "next": "there is no later error" if self.is_last else "",
            "back": "",
        }

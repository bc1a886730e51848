"""The end of a search, as the Solution that `lucie.solve` would give."""

from dataclasses import dataclass

from lucie_widget.classroom import narration
from lucie_widget.classroom.tape import Counts, Tape
from lucie_widget.coach.solution import Scope, Solution, Verdict
from lucie_widget.core.position import Position


@dataclass(frozen=True, repr=False)
class Conclusion(Solution):
    """A Solution that tells, in the search's own words, how it ended."""

    text: str

    def __str__(self) -> str:
        return self.text


def conclude(tape: Tape, verdict: Verdict, counts: Counts) -> Solution:
    """Short of a win, the line is the one seen to put most cards up; with no cards, it is empty."""
    event = tape.frame.event
    node, won = event.node, verdict is Verdict.WINNABLE
    moves = node.path if won else ()
    cards_up, scope = 0, Scope.GAME
    if isinstance(node.state, Position):
        if not won:
            node = max((entry.node for entry in tape.entries), key=lambda n: n.state.cards_up)
        moves, cards_up = node.path, node.state.cards_up
        scope = Scope.PASS if node.state.redeals_left else Scope.GAME
    return Conclusion(
        verdict=verdict,
        scope=scope,
        moves=moves,
        cards_up=cards_up,
        is_best=won,
        peeked=False,
        positions=counts.generated,
        text=narration.sentence(event),
    )

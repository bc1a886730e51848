"""Whether a position can be won, and how."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from lucie_widget.core.deals import deal
from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import Move
from lucie_widget.core.position import HasPosition, Position, cards_up_after, position_of
from lucie_widget.core.prose import counted
from lucie_widget.core.rules import Gaps, Rules, builds_once
from lucie_widget.drawing import html
from lucie_widget.records.node import Node, details_of
from lucie_widget.solver import engines, kernel, passes
from lucie_widget.solver import peek as peeking
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget, Outcome
from lucie_widget.solver.tables import after_pass
from lucie_widget.solver.translation import BIT


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"  # the budget was spent first


class Scope(StrEnum):
    """What a verdict is about. With no redeal left, the pass is the game."""

    PASS = "pass"
    GAME = "game"


@dataclass(frozen=True, repr=False)
class Solution:
    """A verdict, and a winning line or else the one that puts the most cards up."""

    verdict: Verdict
    scope: Scope
    moves: tuple[Move, ...]
    cards_up: int  # on the foundations after `moves`
    is_best: bool  # whether it is proved that no line puts more cards up
    peeked: bool  # whether the search knew the shuffles
    positions: int  # how much of the budget it used

    def __str__(self) -> str:
        without = " without a redeal" * (self.scope is Scope.PASS)
        knowing = "Knowing the shuffles, this" if self.peeked else "This"
        most = f"At most {self.cards_up} cards can be up."
        if not self.is_best:
            most = f"The best line found ends with {self.cards_up} cards up."
        if self.verdict is Verdict.UNKNOWN:
            spent = f"the budget was spent after {counted(self.positions, 'position')}"
            return f"Unknown{', even knowing the shuffles' * self.peeked}: {spent}. {most}"
        if self.verdict is Verdict.UNWINNABLE:
            return f"{knowing} cannot be won{without}. {most}"
        if not self.moves:
            return "The game is won."
        return f"{knowing} can be won{without}, in {counted(len(self.moves), 'move')}."

    def __repr__(self) -> str:
        return f"<Solution: {self}>"

    def _repr_html_(self) -> str:
        return html.paragraph(str(self)) + html.code(" ".join(map(str, self.moves)))


def solve(
    source: Position | HasPosition,
    *,
    peek: bool = False,
    positions: int = DEFAULT_POSITIONS,
    seconds: float | None = None,
) -> Solution:
    """Solve this pass exactly; or, with `peek`, seek a win through a Game's real redeals.

    Once `positions` or `seconds` are spent, the verdict is "unknown".
    """
    position, budget = position_of(source), Budget(positions, seconds)
    if not peek:
        return finish(solve_job(position, budget))
    node = getattr(source, "node", source)
    if not isinstance(node, Node):
        raise ArgumentError("peek needs a Game: a Position does not know the shuffles to come")
    outcome = finish(peeking.search(node.position, details_of(node).shuffler, budget))
    return _solution(node.position, outcome, budget, peeked=True)


def solve_job(position: Position, budget: Budget) -> Job[Solution]:
    """`solve` for this pass, as a job."""
    outcome = yield from passes.search(position, budget)
    return _solution(position, outcome, budget, peeked=False)


def _solution(position: Position, outcome: Outcome, budget: Budget, peeked: bool) -> Solution:
    cards_up = cards_up_after(position, outcome.moves)
    if cards_up == 52:
        verdict = Verdict.WINNABLE
    else:
        verdict = Verdict.UNWINNABLE if outcome.proved or outcome.lost else Verdict.UNKNOWN
    scope = Scope.PASS if position.redeals_left and not peeked else Scope.GAME
    return Solution(verdict, scope, outcome.moves, cards_up, outcome.proved, peeked, budget.used)


def verdicts(deals: Iterable[int], *, rules: Rules | str = "classic") -> list[Verdict]:
    """Whether each numbered deal can be won without a redeal. The `fast` extra speeds this up."""
    rules = Rules.parse(rules)
    starts = (deal(number, rules)[0] for number in deals)
    if not builds_once(rules):
        return [solve(start).verdict for start in starts]
    engine, cards, sizes = engines.fastest(), list[int](), list[int]()
    for start in starts:
        cards += [BIT[card] for fan in start.fans for card in fan]
        sizes = list(map(len, start.fans))
    if not cards:
        return []
    won, board = engine.ints([0] * (len(cards) // sum(sizes))), engine.ints([0] * kernel.SETUP_SIZE)
    refill, wins = rules.gaps is Gaps.KINGS, after_pass(0, engine).values
    engine.verdicts(engine.ints(cards), engine.ints(sizes), refill, wins, board, won)
    return [Verdict.WINNABLE if flag else Verdict.UNWINNABLE for flag in won]

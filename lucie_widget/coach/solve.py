"""Whether a position can be won, and how."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from lucie_widget.core.deals import deal
from lucie_widget.core.errors import ArgumentError, several
from lucie_widget.core.formatting import counted
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import Move, Moves
from lucie_widget.core.position import HasPosition, Position, cards_up_after
from lucie_widget.core.rules import Rules
from lucie_widget.game import position_to_analyse
from lucie_widget.records.node import Node, details_of
from lucie_widget.solver import acyclic
from lucie_widget.solver import peek as peeking
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget
from lucie_widget.solver.interface import Outcome
from lucie_widget.solver.passes import solver_for
from lucie_widget.solver.verdicts import winnable
from lucie_widget.svg import html


class Verdict(StrEnum):
    """Whether a position can be won. Each verdict equals its own word, such as "winnable".

    Attributes:
        WINNABLE: A winning line was found.
        UNWINNABLE: It is proved that no line wins.
        UNKNOWN: The budget was spent before either was known.

    >>> import lucie_widget as lucie
    >>> lucie.Verdict.WINNABLE == "winnable"
    True
    """

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


class Scope(StrEnum):
    """What a verdict is about. With no redeal left, the pass is the game."""

    PASS = "pass"
    GAME = "game"


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` returns.

    Attributes:
        verdict: "winnable", "unwinnable" or "unknown".
        scope: What the verdict is about: "pass" while a redeal could follow it, else "game".
        moves: A winning line, or else the one found to put the most cards up.
        cards_up: How many cards are on the foundations after `moves`.
        is_best: Whether it is proved that no line puts more cards up.
        peeked: Whether the search knew the shuffles.
        positions: How many positions of the budget it used.
    """

    verdict: Verdict
    scope: Scope
    moves: tuple[Move, ...]
    cards_up: int
    is_best: bool
    peeked: bool
    positions: int

    def __str__(self) -> str:
        without = " without a redeal" if self.scope is Scope.PASS else ""
        subject = "Knowing the shuffles, this" if self.peeked else "This"
        cards = counted(self.cards_up, "card")
        most = f"At most {cards} can be up."
        if not self.is_best:
            most = f"The best line found ends with {cards} up."
        if self.verdict is Verdict.UNKNOWN:
            unknown = "Unknown, even knowing the shuffles" if self.peeked else "Unknown"
            spent = f"the budget was spent after {counted(self.positions, 'position')}"
            return f"{unknown}: {spent}. {most}"
        if self.verdict is Verdict.UNWINNABLE:
            return f"{subject} cannot be won{without}. {most}"
        if not self.moves:
            return "The game is won."
        return f"{subject} can be won{without}, in {counted(len(self.moves), 'move')}."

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
    """Whether this pass can be won, and by which moves.

    Once `positions` or `seconds` are spent, the verdict is "unknown", unless a win is ruled out.

    Args:
        source: A Position, or a Game for its present position.
        peek: Whether to seek a win through the real redeals to come. Only a Game knows them.
        positions: The most positions to search.
        seconds: The most time to search for; None sets no limit.

    >>> import lucie_widget as lucie
    >>> lucie.solve(lucie.Position([["JS", "QS"], ["KS"]])).moves
    (QS-KS, JS, QS, KS)
    >>> lucie.solve(lucie.Game(4))
    <Solution: This cannot be won without a redeal. At most 5 cards can be up.>
    >>> print(lucie.solve(lucie.Game(4), peek=True).verdict)
    winnable
    """
    budget = Budget(positions, seconds)
    position = position_to_analyse(source)
    if not peek:
        return finish(solve_job(position, budget))
    node = getattr(source, "node", source)
    if not isinstance(node, Node):
        raise ArgumentError("peek needs a Game: a Position does not know the shuffles to come")
    outcome = finish(peeking.search(node.position, details_of(node).shuffler, budget))
    return _solution(node.position, outcome, budget, peeked=True)


def solve_job(position: Position, budget: Budget) -> Job[Solution]:
    """`solve` for this pass, as a job."""
    outcome = yield from solver_for(position, budget).most_cards()
    return _solution(position, outcome, budget, peeked=False)


def _solution(position: Position, outcome: Outcome, budget: Budget, peeked: bool) -> Solution:
    cards_up = cards_up_after(position, outcome.moves)
    if cards_up == 52:
        verdict = Verdict.WINNABLE
    elif outcome.proved or outcome.lost:
        verdict = Verdict.UNWINNABLE
    else:
        verdict = Verdict.UNKNOWN
    scope = Scope.PASS if position.redeals_left and not peeked else Scope.GAME
    moves = Moves(outcome.moves)
    return Solution(verdict, scope, moves, cards_up, outcome.proved, peeked, budget.used)


def verdicts(deals: Iterable[int], *, rules: Rules | str = "classic") -> list[Verdict]:
    """Whether each numbered deal can be won without a redeal. The `fast` extra speeds this up.

    Args:
        deals: The deal numbers.
        rules: A rule set, or its name.

    >>> import lucie_widget as lucie
    >>> [str(verdict) for verdict in lucie.verdicts([4, 13])]
    ['unwinnable', 'winnable']
    """
    rules = Rules.parse(rules)
    deals = several(deals, "deal numbers, such as [13] or range(1, 101)")
    merci_in_first_pass = rules.merci and not rules.redeals
    if merci_in_first_pass or not acyclic.serves(rules):
        return [solve(deal(number, rules)[0]).verdict for number in deals]
    return [Verdict.WINNABLE if won else Verdict.UNWINNABLE for won in winnable(deals, rules)]

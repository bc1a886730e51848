"""The chance to win the whole game after each move, and why the best move is best."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from lucie_widget.core.errors import ArgumentError, LucieError
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import (
    HasPosition,
    Position,
    after_move,
    cards_up_after,
    position_of,
)
from lucie_widget.core.prose import counted, listed, percent
from lucie_widget.core.rules import RULES, Rules
from lucie_widget.core.spelt import ByMove
from lucie_widget.drawing import html
from lucie_widget.solver import acyclic
from lucie_widget.solver.budget import Budget, unlimited
from lucie_widget.solver.chances import Goal, goal_job, has_odds, if_pass_ends, line_to_goal
from lucie_widget.solver.translation import BIT, cards_in, cards_up_at

_MOST_CARDS_NAMED = 4


class BudgetSpentError(LucieError):
    """The budget was spent before the odds were known."""

    def __str__(self) -> str:
        return "The budget was spent before the chance to win was known."


@dataclass(frozen=True, repr=False)
class Odds:
    """What `odds` returns. Chances run from 0 to 1; those that hang on a shuffle are sampled.

    Attributes:
        win: The chance to win the whole game, under best play.
        moves: The chance after each legal move.
        best: A move that keeps the chance at `win`; None only where there is no legal move.
        reason: Why `best` is best, in a sentence or two.
        error: The standard error of `win`; 0 where no shuffle is needed.
    """

    win: float
    moves: Mapping[Move, float]
    best: Move | None
    reason: str
    error: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "moves", MappingProxyType(ByMove(self.moves)))

    def __reduce__(self) -> tuple[object, ...]:
        return Odds, (self.win, dict(self.moves), self.best, self.reason, self.error)

    def __str__(self) -> str:
        advice = f" Best: {self.best}." if self.best else ""
        return f"Chance to win: {percent(self.win)}.{advice} {self.reason}"

    def __repr__(self) -> str:
        return f"<Odds {percent(self.win)}, best {self.best}>"

    def _repr_html_(self) -> str:
        ranked = sorted(self.moves, key=lambda move: (-self.moves[move], move != self.best))
        rows = [(move, percent(self.moves[move])) for move in ranked]
        return html.paragraph(str(self)) + html.table(["move", "chance to win"], rows)


def odds(source: Position | HasPosition) -> Odds:
    """The chance to win after each legal move, under best play that does not know the shuffles.

    Args:
        source: A Position, or a Game for its present position. Its rules must be classic or
            trefoil.

    >>> import lucie_widget as lucie
    >>> found = lucie.odds(lucie.Position([["JS", "QS"], ["KS"]], redeals_left=0))
    >>> found.win, found.best, found.reason
    (1.0, QS-KS, 'It leads to a win in this pass.')
    """
    return finish(odds_job(position_of(source)))


def odds_job(position: Position, budget: Budget | None = None) -> Job[Odds]:
    """`odds` as a job. If a budget is given and is spent first, it raises `BudgetSpentError`."""
    require_odds(position.rules)
    budget = budget or unlimited()
    aim = yield from _proved_goal(position, budget)
    if aim.chance > 0:
        line = line_to_goal(position, aim)
    else:  # with no chance left, best play puts up the most cards
        line = yield from _most_cards_line(position, budget)
    best = None
    if line:
        best = line[0]
    elif position.legal_moves:
        best = position.legal_moves[-1]  # the redeal, if one is left
    chances = {}
    for move in position.legal_moves:
        if move == best or aim.chance == 0:
            chances[move] = aim.chance
        elif move == REDEAL:
            chances[move] = if_pass_ends(position, cards_up_at(position)).chance
        else:
            then = yield from _proved_goal(after_move(position, move), budget, enough=aim.chance)
            chances[move] = then.chance
    reason = yield from _reason(position, aim, line, budget)
    error = if_pass_ends(position, aim.up).error
    return Odds(aim.chance, chances, best, reason, error)


def require_odds(rules: Rules) -> None:
    """Refuse rules that have no odds, and say which have."""
    if not has_odds(rules):
        served = listed(name for name, named in RULES.items() if has_odds(named))
        raise ArgumentError(f"odds are known for {served} only; for {rules} rules use lucie.solve")


def _proved_goal(position: Position, budget: Budget, enough: float = 1.0) -> Job[Goal]:
    aim = yield from goal_job(position, budget, enough)
    if not aim.proved:
        raise BudgetSpentError
    return aim


def _most_cards_line(position: Position, budget: Budget) -> Job[tuple[Move, ...]]:
    outcome = yield from acyclic.search(position, budget)
    if not outcome.proved:
        raise BudgetSpentError
    return outcome.moves


def _reason(position: Position, aim: Goal, line: tuple[Move, ...], budget: Budget) -> Job[str]:
    count = cards_up_after(position, line)
    cards = counted(count, "card")
    if count == 52:
        return "It leads to a win in this pass." if line else "The game is won."
    if aim.chance == 0:
        outlook = f"this line ends with {cards} up" if line else "no more cards can go up"
        return f"The game cannot be won, and {outlook}."
    plan = f"Stop at {cards} up"
    if line:
        plan = f"It leads to {cards} up, and then a redeal"
    greedy_up = cards_up_at(position)  # the cards up after the line that puts up the most
    for move in (yield from _most_cards_line(position, budget)):
        if move.card and move.goes_up:
            greedy_up |= BIT[move.card]
    greedy_count, greedy_chance = greedy_up.bit_count(), if_pass_ends(position, greedy_up).chance
    if greedy_count == count or greedy_chance == aim.chance:
        return f"{plan}: this pass can do no better."
    held = cards_in(greedy_up & ~aim.up)
    names = listed(held) if len(held) <= _MOST_CARDS_NAMED else f"{len(held)} cards"
    return (
        f"{plan}, holding back {names}: {_why_hold_back(52 - count, 52 - greedy_count)}."
        f" That wins {percent(aim.chance)} of the time,"
        f" against {percent(greedy_chance)} with {greedy_count} up."
    )


def _why_hold_back(more: int, fewer: int) -> str:
    """Why it is better to redeal `more` cards than `fewer`."""
    if more % 3 == 1:
        return f"{more} cards are redealt with a free single card"
    if more % 3 == 2 and fewer % 3 == 0:
        return f"{more} cards are redealt with a short last fan"
    return "these heights tend to redeal better"

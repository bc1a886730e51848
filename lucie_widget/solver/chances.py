"""The chance to win the whole game, under best play that does not know the coming shuffles."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import HasPosition, Position, position_of
from lucie_widget.core.rules import Rules
from lucie_widget.drawing import html
from lucie_widget.drawing.html import percent
from lucie_widget.solver import acyclic, kernel
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.lines import BIT, board_of, cards_in, line_to
from lucie_widget.solver.tables import after_pass, cards_at


@dataclass(frozen=True, repr=False)
class Odds:
    """Chances from 0 to 1. Those that hang on a shuffle come from sampled tables."""

    win: float
    moves: Mapping[Move, float]  # after each legal move
    best: Move | None  # None only where there is no legal move
    reason: str  # why `best` is best
    error: float  # the standard error of `win`

    def __str__(self) -> str:
        advice = f" Best: {self.best}." if self.best else ""
        return f"Chance to win: {percent(self.win)}.{advice} {self.reason}"

    def __repr__(self) -> str:
        return f"<Odds {percent(self.win)}, best {self.best}>"

    def _repr_html_(self) -> str:
        ranked = sorted(self.moves.items(), key=lambda item: (-item[1], item[0] != self.best))
        rows = ((move, percent(chance)) for move, chance in ranked)
        return html.paragraph(str(self)) + html.table(["move", "chance to win"], rows)


class Goal(NamedTuple):
    """The best foundations to end this pass with, what they are worth, and the way to them."""

    chance: float
    up: int
    trail: list[int]
    node: int


def has_odds(rules: Rules) -> bool:
    """Trefoil is the classic game with four cards up, so the two share their tables."""
    return rules.name in ("classic", "trefoil")


def require_odds(rules: Rules) -> None:
    if not has_odds(rules):
        raise ArgumentError(
            f"odds are known for classic and trefoil only; for {rules} rules use lucie.solve"
        )


def goal(position: Position, enough: float = 1.0, engine: Engine = PLAIN) -> Goal:
    board = board_of(position, engine)

    def best_by(redeals_left: int) -> Goal:
        values, _, ceilings = after_pass(redeals_left, engine)
        return Goal(*engine.best_heights(board, values, ceilings, enough))

    found = best_by(position.redeals_left)
    if found.chance == 1 and found.up != kernel.ALL:  # a redeal that cannot fail; but why wait?
        return max(best_by(0), found, key=lambda aim: aim.chance)
    return found


def worth(position: Position, up: int) -> tuple[float, float]:
    """The chance, and its standard error, if this pass ends with these cards up."""
    table, case = after_pass(position.redeals_left), kernel.case_of(up)
    return table.values[case], table.errors[case]


def best_line(position: Position, aim: Goal) -> tuple[Move, ...]:
    """The card moves of best play in this pass. With no chance left, they put most cards up."""
    if not aim.chance:
        return acyclic.search(position, Budget()).moves
    return line_to(position, aim.up, aim.trail, aim.node)


def odds(source: Position | HasPosition) -> Odds:
    """The chance to win after each legal move, for the classic and trefoil rules."""
    position = position_of(source)
    require_odds(position.rules)
    aim = goal(position)
    line = best_line(position, aim)
    best = line[0] if line else next(reversed(position.legal_moves), None)

    def after(move: Move) -> float:
        if move == best or not aim.chance:
            return aim.chance
        if move == REDEAL:
            return worth(position, cards_at(position._heights))[0]
        return goal(position._after(move), enough=aim.chance).chance

    chances = MappingProxyType({move: after(move) for move in position.legal_moves})
    return Odds(aim.chance, chances, best, _reason(position, aim, line), worth(position, aim.up)[1])


def _reason(position: Position, aim: Goal, line: tuple[Move, ...]) -> str:
    up = position.cards_up + sum(move.goes_up for move in line)
    if up == 52:
        return "It leads to a win in this pass." if line else "The game is won."
    if not aim.chance:
        outlook = f"this line ends with {up} cards up" if line else "no more cards can go up"
        return f"The game cannot be won, and {outlook}."
    plan = f"It leads to {up} cards up, and then a redeal" if line else f"Stop at {up} cards up"
    greedy = acyclic.search(position, Budget()).moves
    most = cards_at(position._heights) | sum(BIT[m.card] for m in greedy if m.card and m.goes_up)
    if most.bit_count() == up or worth(position, most)[0] == aim.chance:
        return f"{plan}: this pass can do no better."
    held = cards_in(most & ~aim.up)
    names = html.listed(held) if len(held) <= 4 else f"{len(held)} cards"
    if (52 - up) % 3 == 1:
        why = f"{52 - up} cards are redealt with a free single card"
    elif (52 - up) % 3 == 2 and (52 - most.bit_count()) % 3 == 0:
        why = f"{52 - up} cards are redealt with a short last fan"
    else:
        why = "these heights tend to redeal better"
    return (
        f"{plan}, holding back {names}: {why}. That wins {percent(aim.chance)} of the time,"
        f" against {percent(worth(position, most)[0])} with {most.bit_count()} up."
    )

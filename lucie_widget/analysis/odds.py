"""The chance to win the whole game, under best play that does not know the coming shuffles."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import HasPosition, Position, after_move, position_of
from lucie_widget.core.prose import listed, percent
from lucie_widget.drawing import html
from lucie_widget.solver import acyclic
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.chances import Goal, best_line, goal, require_odds, worth
from lucie_widget.solver.tables import cards_at
from lucie_widget.solver.translation import BIT, cards_in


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
            return worth(position, cards_at(position.foundations.values()))[0]
        return goal(after_move(position, move), enough=aim.chance).chance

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
    most = cards_at(position.foundations.values()) | sum(
        BIT[m.card] for m in greedy if m.card and m.goes_up
    )
    if most.bit_count() == up or worth(position, most)[0] == aim.chance:
        return f"{plan}: this pass can do no better."
    held = cards_in(most & ~aim.up)
    names = listed(held) if len(held) <= 4 else f"{len(held)} cards"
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

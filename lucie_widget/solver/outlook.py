"""What holds on every line from a position: the cards that never move, and the like."""

from typing import NamedTuple

from lucie_widget.core.cards import Card
from lucie_widget.core.jobs import Job
from lucie_widget.core.position import Position, upward_moves
from lucie_widget.solver import passes, plain
from lucie_widget.solver.blockers import Blockers
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.translation import cards_in, cards_up_at

_COST_OF_A_POSITION = 4  # a walk's position takes about as long as this many of the kernel's


class Outlook(NamedTuple):
    """All of this is proved for the rest of the pass. More may be true than the budget showed."""

    never_move: frozenset[Card]
    never_up: frozenset[Card]
    must_go_up: frozenset[Card]  # they are down now, and up wherever no card can move
    no_gap: bool  # whether no fan is or will ever be empty


def outlook_job(position: Position, budget: Budget) -> Job[Outlook]:
    """Prove what a deadlock and the kernel can, or else walk every line."""
    blockers = Blockers(position)
    still = frozenset(blockers.largest())
    buried = blockers.buried_by(still)
    cards = [card for fan in position.fans for card in fan]
    never_up = {c for c in cards if any(b.suit == c.suit and b.rank <= c.rank for b in buried)}
    kernel_serves = passes.kernel_serves(position)
    if kernel_serves and (ever_up := (yield from passes.ever_up(position, budget))) is not None:
        never_up.update(cards_in(ALL & ~ever_up))
    must_play_on = position.rules.redeal_only_when_stuck and position.redeals_left
    if (must_play_on or not kernel_serves) and (walked := (yield from _walk(position, budget))):
        return walked
    rising: list[Card] = []
    if not position.rules.build_any_suit:  # then nothing can cover a card that could go up
        rising = [move.card for move in upward_moves(position)[0] if move.card]
    no_gap = all(still.intersection(fan) for fan in position.fans)
    return Outlook(still.union(buried), frozenset(never_up), frozenset(rising), no_gap)


def _walk(start: Position, budget: Budget) -> Job[Outlook | None]:
    """The whole truth; None if the budget is spent first."""
    never_move = {card for fan in start.fans for card in fan}
    ever_up, always_up, no_gap = 0, ALL, True
    for position, _ in plain.walk(start):
        if budget.spent:
            return None
        budget.used += _COST_OF_A_POSITION
        never_move.difference_update(move.card for move in position.card_moves)
        ever_up |= cards_up_at(position)
        no_gap = no_gap and all(position.fans)
        if not position.card_moves:
            always_up &= cards_up_at(position)
        yield
    if always_up & ~ever_up:  # some card can always move
        always_up = 0
    must_go_up = frozenset(cards_in(always_up & ~cards_up_at(start)))
    return Outlook(frozenset(never_move), frozenset(cards_in(ALL & ~ever_up)), must_go_up, no_gap)

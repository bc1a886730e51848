"""Why a pass cannot be won, in words that a player can check."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from lucie_widget.coach.solve import Verdict, solve_job
from lucie_widget.core.cards import SUITS, Card, Cards
from lucie_widget.core.formatting import counted, listed
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.legality import may_fill_gap
from lucie_widget.core.position import HasPosition, Position
from lucie_widget.game import position_to_analyse
from lucie_widget.solver.blockers import Blockers
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget
from lucie_widget.solver.card_sets import cards_in
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.passes import solver_for
from lucie_widget.svg import html
from lucie_widget.svg.board import diagram

_MOST_CARDS_TOLD_APART = 3  # a longer cycle is summed up, and not told card by card


class Cause(StrEnum):
    """The kind of reason for which a pass is lost."""

    BLOCKER = "blocker"  # one card can never move, and a lower one of its suit is under it
    CYCLE = "cycle"  # several cards each wait for another
    SEARCH = "search"  # every line was tried


@dataclass(frozen=True, repr=False)
class Explanation:
    """What `explain` returns. It is false, with no `cause`, if the pass is not known to be lost.

    Attributes:
        position: The position that was explained.
        text: The explanation, in sentences.
        cause: "blocker" (one card can never move), "cycle" (several each wait for another),
            "search" (only trying every line shows it), or None.
        cards: The cards that the reason names.
        never_up: The cards that are proved unable to go up in this pass.
    """

    position: Position
    text: str
    cause: Cause | None = None
    cards: tuple[Card, ...] = ()
    never_up: tuple[Card, ...] = ()

    def __bool__(self) -> bool:
        return self.cause is not None

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Explanation: {self.text}>"

    def _repr_html_(self) -> str:
        picture = diagram(self.position, highlights=self.cards, dimmed=self.never_up)
        return html.paragraph(self.text) + picture._repr_html_()


def explain(
    source: Position | HasPosition,
    *,
    positions: int = DEFAULT_POSITIONS,
    seconds: float | None = None,
) -> Explanation:
    """Say why this pass cannot be won, and which cards can never go up in it.

    Args:
        source: A Position, or a Game for its present position.
        positions: The most positions to search.
        seconds: The most time to search for; None sets no limit.

    >>> import lucie_widget as lucie
    >>> why = lucie.explain(lucie.Position([["JS", "QS", "KS"], ["KH"]]))
    >>> print(why.cause, why.cards, why.never_up)
    blocker (KS, JS) (JS, QS, KS)
    """
    budget = Budget(positions, seconds)
    return finish(explain_job(position_to_analyse(source), budget))


def explain_job(position: Position, budget: Budget) -> Job[Explanation]:
    """`explain` as a job."""
    blockers = Blockers(position)
    deadlock = yield from blockers.smallest()
    if deadlock:
        cause = Cause.CYCLE if len(deadlock) > 1 else Cause.BLOCKER
        reason, cards = _of_a_deadlock(blockers, deadlock)
    else:
        solution = yield from solve_job(position, budget)
        if solution.verdict is not Verdict.UNWINNABLE:
            return Explanation(position, str(solution))
        cause, cards = Cause.SEARCH, []
        reason = "No card can move."
        if position.card_moves:
            reason = (
                "No short reason shows it: only a search does, and the best line that it found"
                f" ends with {counted(solution.cards_up, 'card')} up."
            )
    ever_up = yield from solver_for(position, budget).ever_up()
    never_up = blockers.never_up() if ever_up is None else cards_in(ALL & ~ever_up)
    opening = "This cannot be won."
    if position.redeals_left:
        opening = "This cannot be won without a redeal."
    text = " ".join(filter(None, [opening, reason, _of_never_up(never_up)]))
    return Explanation(position, text, cause, Cards(dict.fromkeys(cards)), Cards(never_up))


def _of_a_deadlock(blockers: Blockers, deadlock: list[Card]) -> tuple[str, list[Card]]:
    """Why none of a deadlock's cards can move, and the cards which that names."""
    buried = blockers.buried_by(deadlock)
    needs = {card: blockers.needs(card, buried) for card in deadlock}
    if len(deadlock) == 1:
        sentences = [_of_a_blocker(deadlock[0], *needs[deadlock[0]])]
    else:
        sentences = [f"None of {listed(deadlock)} can be the first to move."]
        if len(deadlock) > _MOST_CARDS_TOLD_APART:
            sentences.append(_of_a_long_cycle(needs.values()))
        else:
            sentences += [_of_a_link(card, *needs[card], buried) for card in deadlock]
    if any(may_fill_gap(blockers.position.rules, card) for card in deadlock):
        sentences.append("No gap can open before that, as every fan holds such a card.")
    return " ".join(sentences), deadlock + [
        card for pair in needs.values() for card in pair if card
    ]


def _of_a_blocker(card: Card, lower: Card | None, receiver: Card | None) -> str:
    if receiver:
        both = f"{receiver}, its only receiver, and {lower}, which must go up first"
        return f"{card} can never move: {both}, are both under it."
    return f"{card} can never move, and {lower} is under it."


def _of_a_link(
    card: Card, lower: Card | None, receiver: Card | None, buried: dict[Card, Card]
) -> str:
    assert lower is not None
    build = f" or build on {receiver} (under {buried[receiver]})" if receiver else ""
    return f"{card} cannot go up before {lower} (under {buried[lower]}){build}."


def _of_a_long_cycle(needs: Collection[tuple[Card | None, Card | None]]) -> str:
    """All the cards that a cycle waits for, with no word on which card waits for which."""
    lowers = sorted({lower for lower, _ in needs if lower})
    receivers = sorted(receiver for _, receiver in needs if receiver)
    text = f"Between them they bury {listed(lowers)}, which must go up before them"
    if receivers:
        text += f", and all that they could build on: {listed(receivers)}"
    return f"{text}."


def _of_never_up(never_up: list[Card]) -> str:
    runs = []
    for suit in SUITS:
        cards = [card for card in never_up if card.suit == suit]
        if len(cards) > 1:
            runs.append(f"{cards[0]} to {cards[-1]}")
        elif cards:
            runs.append(str(cards[0]))
    return f"These can never go up in this pass: {listed(runs)}." if runs else ""

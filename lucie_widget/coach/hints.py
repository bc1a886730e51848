"""What to play under any rules, and why, in a player's words."""

from typing import NamedTuple

from lucie_widget.core.formatting import counted, listed, percent
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import Move
from lucie_widget.core.position import HasPosition, Position, cards_up_after
from lucie_widget.game import position_to_analyse
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget
from lucie_widget.solver.card_sets import cards_in
from lucie_widget.solver.chances import has_odds, is_clearly_lower, most_cards_job
from lucie_widget.solver.lines import Line
from lucie_widget.solver.plans import Plan, next_move, plan_job
from lucie_widget.svg import html

_MOST_CARDS_NAMED = 4
_SPENT = "The budget was spent before the best line was known."
_MUST_PLAY_ON = "these rules redeal only once no card moves"


class Hint(NamedTuple):
    """What `hint` returns.

    Attributes:
        move: The move to make; None if there is nothing to gain, or if the budget was spent.
        reason: Why, in a sentence or two.
    """

    move: Move | None
    reason: str

    def __str__(self) -> str:
        return f"Hint: {self.move}. {self.reason}" if self.move else self.reason

    def _repr_html_(self) -> str:
        return html.paragraph(str(self))


def hint(
    source: Position | HasPosition,
    *,
    positions: int = DEFAULT_POSITIONS,
    seconds: float | None = None,
) -> Hint:
    """The move that the board's Hint gives, and why. To follow hints never leads in a circle.

    It plays for the best chance to win. Where no table fits the rules, or no chance is left, it
    plays for the most cards up in this pass.

    Args:
        source: A Position, or a Game for its present position.
        positions: The most positions to search.
        seconds: The most time to search for; None sets no limit.

    >>> import lucie_widget as lucie
    >>> lucie.hint(lucie.Position([["JS", "QS"], ["KS"]]))
    Hint(move=QS-KS, reason='It leads to a win in this pass.')
    """
    budget = Budget(positions, seconds)
    return finish(hint_job(position_to_analyse(source), budget))


def hint_job(position: Position, budget: Budget) -> Job[Hint]:
    """`hint` as a job."""
    plan = yield from plan_job(position, budget)
    move = yield from next_move(position, plan, budget)
    if plan.line and not move:
        if plan.proved:
            count = cards_up_after(position, plan.line)
            outcome = "wins" if count == 52 else f"ends with {counted(count, 'card')} up"
            return Hint(None, f"A line {outcome}, but only as a whole: ask for the solution.")
        plan = plan._replace(line=())
    if plan.proved and position.redeals_left and position.card_moves and not move:
        return Hint(None, _why_no_way_to_redeal(budget))
    return Hint(move, (yield from why_plan_job(position, plan, budget)))


def solution_job(position: Position, budget: Budget) -> Job[tuple[Line, str]]:
    """The whole line that hints aim to play in this pass, and what to say of it."""
    plan = yield from plan_job(position, budget)
    if plan.line and cards_up_after(position, plan.line) == 52:
        without = " without a redeal" if position.redeals_left else ""
        return plan.line, f"This can be won{without}, in {counted(len(plan.line), 'move')}."
    reason = yield from why_plan_job(position, plan, budget)
    # Heights that are sure to win after a redeal end the search, so they rule out no win before it.
    may_win = plan.goal.chance == 1 and budget.spent
    if plan.proved and position.redeals_left and any(position.fans) and not may_win:
        best = reason.replace("It leads", "The best line leads")
        return plan.line, f"This cannot be won without a redeal. {best}"
    return plan.line, reason


def why_plan_job(position: Position, plan: Plan, budget: Budget) -> Job[str]:
    """A sentence or two on where a plan leads, and why it is best."""
    count = cards_up_after(position, plan.line)
    if count == 52:
        return _of_a_win(position, plan)
    cards = counted(count, "card")
    if plan.goal.proved and not position.redeals_left:
        if not plan.proved:
            best = f" The best line found ends with {cards} up." if plan.line else ""
            return f"The game cannot be won.{best}"
        best = f"this line ends with {cards} up" if plan.line else "no more cards can go up"
        return f"The game cannot be won, and {best}."
    if not plan.proved:
        return f"{_SPENT} This one ends with {cards} up." if plan.line else _SPENT
    if position.redeals_left and has_odds(position):
        return (yield from _of_a_redeal(position, plan, budget))
    if plan.line:
        return f"It leads to {cards} up, the most that this pass allows."
    if position.rules.redeal_only_when_stuck and position.card_moves:
        return f"No more cards can go up in this pass, but {_MUST_PLAY_ON}."
    return "No more cards can go up in this pass."


def _why_no_way_to_redeal(budget: Budget) -> str:
    """What to say where no more cards can go up, and the search for a dead end found none."""
    if budget.spent:
        return f"No more cards can go up, and {_MUST_PLAY_ON}. The budget was spent seeking a way."
    return (
        "The game cannot be won: no more cards can go up, some card can always move,"
        f" and {_MUST_PLAY_ON}."
    )


def _of_a_win(position: Position, plan: Plan) -> str:
    if not plan.line:
        return "The game is won."
    draw = next((move for move in plan.line if move.draw), None)
    if draw and draw != plan.line[0]:
        return f"It leads to a win in this pass, keeping the draw for {draw.card}."
    if position.can_draw and not draw:
        return "It leads to a win in this pass, with no need of the draw."
    return "It leads to a win in this pass."


def _of_a_redeal(position: Position, plan: Plan, budget: Budget) -> Job[str]:
    """The reason for a plan that ends in a redeal: above all, why it holds any card back."""
    goal = plan.goal
    count = goal.up.bit_count()
    cards = counted(count, "card")
    must_play_on = bool(plan.line) and count == position.cards_up
    course = f"It leads to {cards} up, and then a redeal"
    if must_play_on or not plan.line:
        course = f"Stop at {cards} up"
    greedy = yield from most_cards_job(position, budget)
    greedy_count = greedy.up.bit_count()
    if greedy_count <= count or not greedy.proved:
        if count > position.cards_up or not greedy.proved:
            return f"{course}: this pass can do no better."
        if must_play_on:
            return f"No more cards can go up in this pass, but {_MUST_PLAY_ON}."
        return "No more cards can go up in this pass."
    held = cards_in(greedy.up & ~goal.up)
    names = listed(held) if len(held) <= _MOST_CARDS_NAMED else f"{len(held)} cards"
    if must_play_on:
        course = f"It leads to a dead end at {cards} up"
    if not is_clearly_lower(greedy, goal):
        return f"{course}, holding back {names}. Going on to {greedy_count} is about as good."
    why = why_hold_back(52 - count, 52 - greedy_count)
    return (
        f"{course}, holding back {names}{f': {why}' if why else ''}."
        f" That wins {percent(goal.chance)} of the time,"
        f" against {percent(greedy.chance)} with {greedy_count} up."
    )


def why_hold_back(more: int, fewer: int) -> str | None:
    """Why it is better to redeal `more` cards than `fewer`, if their numbers explain it."""
    if more % 3 == 1 and fewer % 3 != 1:
        return f"{more} cards are redealt with a free single card"
    if more % 3 == 2 and fewer % 3 == 0:
        return f"{more} cards are redealt with a short last fan"
    return None

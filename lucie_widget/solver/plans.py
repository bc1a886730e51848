"""The line to play under any rules: for the best chance where that is known, else for cards up."""

from dataclasses import replace
from typing import NamedTuple

from lucie_widget.core.jobs import Job
from lucie_widget.core.position import Position, cards_up_after
from lucie_widget.solver import chances, passes
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.chances import Goal
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.translation import cards_up_at
from lucie_widget.solver.wins import Line


class Plan(NamedTuple):
    """A line of card moves for the rest of this pass, with no move to spare."""

    line: Line
    goal: Goal | None  # None where no table fits, unless the line wins
    proved: bool  # that no line does better
    by_table: bool = False  # if not, the line puts up the most cards


def plan_job(position: Position, budget: Budget) -> Job[Plan]:
    """The best line that is found within the budget."""
    if not (position.redeals_left and chances.has_odds(position)):
        return (yield from _for_most_cards(position, budget))
    aim = yield from chances.goal_job(position, budget)
    if aim.up != ALL:
        if aim.chance == 1 and not position.rules.redeal_only_when_stuck:
            aim = yield from _highest_that_is_as_sure(position, aim, budget)
        return Plan(aim.line(), aim, aim.proved, by_table=True)
    if not passes.kernel_serves(position):  # only the kernel's lines come trimmed
        trimmed = yield from _for_most_cards(position, budget)
        if trimmed.goal:
            return trimmed
    return Plan(aim.line(), aim, proved=True)


def _highest_that_is_as_sure(position: Position, aim: Goal, budget: Budget) -> Job[Goal]:
    """Many heights may be sure to win. Preferring the most cards keeps the plan steady."""
    line, _, _ = yield from passes.search(position, budget)
    up = cards_up_at(position.play(*line))
    if up == ALL or chances.if_pass_ends(position, up).chance < 1:
        return aim
    return replace(aim, up=up, line=lambda: line)


def _for_most_cards(position: Position, budget: Budget) -> Job[Plan]:
    line, proved, lost = yield from passes.search(position, budget)
    if cards_up_after(position, line) == 52:
        return Plan(line, chances.win_by(lambda: line), proved=True)
    if position.redeals_left:
        return Plan(line, None, proved)
    proved = proved or not position.card_moves
    return Plan(line, chances.no_chance(position, proved or lost), proved)

"""The chance to win the whole game, under best play that does not know the coming shuffles."""

from __future__ import annotations

from typing import NamedTuple

from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.solver import acyclic, kernel, tables
from lucie_widget.solver.budget import Budget, unlimited
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.translation import line_to, setup_of


class Estimate(NamedTuple):
    """A chance from the table, and its standard error."""

    chance: float
    error: float


class Goal(NamedTuple):
    """The best foundations to end this pass with, and the way to them."""

    chance: float  # to win the game from there
    up: int  # their cards, as one of the kernel's sets
    node: int
    trail: list[int]
    proved: bool  # that none are better; if the budget was spent, `chance` is only a lower bound


def has_odds(rules: Rules) -> bool:
    """Whether the table fits these rules. Which cards start up makes no difference to it.

    It was sampled by the kernel, with no refilled gap and no merci, for a player who may redeal at
    any time, and it has a column for each of two redeals.
    """
    return (
        acyclic.serves(rules)
        and rules.gaps is Gaps.NONE
        and not rules.merci
        and not rules.redeal_only_when_stuck
        and rules.redeals <= len(tables.COLUMNS)
    )


def if_pass_ends(position: Position, up: int) -> Estimate:
    """The chance to win if this pass ends with the cards of this set up."""
    table, case = tables.after_pass(position.redeals_left), kernel.case_of(up)
    return Estimate(table.values[case], table.errors[case])


def goal_job(
    position: Position, budget: Budget, enough: float = 1.0, engine: Engine = PLAIN
) -> Job[Goal]:
    """The goal of best play, or the first one found whose chance is `enough`.

    A compiled `engine` is for batches: it neither pauses nor heeds the budget.
    """
    found = yield from _best_by_table(position, position.redeals_left, budget, enough, engine)
    if found.chance == 1 and found.up != kernel.ALL:  # a redeal that cannot fail; but why wait?
        at_once = yield from _best_by_table(position, 0, budget, enough, engine)
        if at_once.chance == 1:
            return at_once
    return found


def goal(position: Position, engine: Engine = PLAIN) -> Goal:
    """The goal of best play, however long it takes to find."""
    return finish(goal_job(position, unlimited(), engine=engine))


def line_to_goal(position: Position, aim: Goal) -> tuple[Move, ...]:
    """The card moves that reach a goal."""
    return line_to(position, (aim.chance, aim.up, aim.node), aim.trail)


def _best_by_table(
    position: Position, redeals_left: int, budget: Budget, enough: float, engine: Engine
) -> Job[Goal]:
    table = tables.after_pass(redeals_left, engine)
    if engine is PLAIN:
        best, trail, proved = yield from acyclic.best_heights(position, table, budget, enough)
        return Goal(*best, trail, proved)
    setup = setup_of(position, engine)
    best, trail = engine.best_heights(setup, table.values, table.ceilings, enough)
    return Goal(*best, trail, proved=True)

"""The chance to win the whole game, under best play that does not know the coming shuffles.

This is the one evaluator behind odds, hints, review and best play. A pass that can be won is worth
1. Any other is worth the best foundations that it can end with, by the table that fits its rules;
with no redeal left, nothing.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from math import hypot

from lucie_widget.core.formatting import percent
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import Move, into_any_gap
from lucie_widget.core.position import Position, after_move
from lucie_widget.core.rules import builds_once
from lucie_widget.solver import passes, tables
from lucie_widget.solver.budget import Budget, unlimited
from lucie_widget.solver.card_sets import cards_up_at
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.lines import Line, still_wins


@dataclass(frozen=True)
class Goal:
    """The best foundations to end this pass with, and the way to them."""

    chance: float  # to win the game from there
    error: float  # the standard error of that chance
    up: int  # their cards, as one of the kernel's sets
    proved: bool  # that none are better; if the budget was spent, `chance` is only a lower bound
    line: Callable[[], Line] = field(default=tuple, compare=False)  # works out the card moves


def win_by(line: Callable[[], Line]) -> Goal:
    """The goal in a pass that this line wins."""
    return Goal(1.0, 0.0, ALL, proved=True, line=line)


def no_chance(position: Position, proved: bool) -> Goal:
    """The goal where no line was found to give any chance."""
    return Goal(0.0, 0.0, cards_up_at(position), proved)


def has_odds(position: Position) -> bool:
    """Whether the chance to win can be known here: each redeal left needs a column that fits."""
    return position.redeals_left <= len(tables.columns_for(position.rules))


def if_pass_ends(position: Position, up: int | None = None) -> Goal:
    """The goal of ending this pass with the cards of this set up; by default, as they are now."""
    up = cards_up_at(position) if up is None else up
    chance, error = tables.after_pass(position.redeals_left, PLAIN, position.rules).at(up)
    return Goal(chance, error, up, proved=True)


def is_clearly_lower(goal: Goal, other: Goal) -> bool:
    """Whether its chance is lower by enough to be seen, and by more than the tables' noise."""
    noise = tables.STANDARD_ERRORS * hypot(goal.error, other.error)
    return percent(goal.chance) != percent(other.chance) and other.chance - goal.chance > noise


def goal_job(
    position: Position, budget: Budget, enough: float = 1.0, engine: Engine = PLAIN
) -> Job[Goal]:
    """The goal of best play, or the first one found whose chance is `enough`.

    A compiled `engine` is for batches: it neither pauses nor heeds the budget.
    """
    if not position.card_moves:  # this costs no search, so it is known whatever the budget
        return if_pass_ends(position)
    solver = passes.solver_for(position, budget, engine)
    if not position.redeals_left or enough == 1:
        line, proved = yield from solver.find_win()
        if line:
            return win_by(line)
        if not position.redeals_left:
            return no_chance(position, proved)
    table = tables.after_pass(position.redeals_left, engine, position.rules)
    ending = yield from solver.best_ending(table, enough)
    if ending is None:
        return no_chance(position, proved=False)
    return replace(if_pass_ends(position, ending.up), proved=ending.proved, line=ending.line)


def goal(position: Position, engine: Engine = PLAIN) -> Goal:
    """The goal of best play, however long it takes to find."""
    return finish(goal_job(position, unlimited(), engine=engine))


def goal_after(position: Position, aim: Goal, line: Line, move: Move, budget: Budget) -> Job[Goal]:
    """The goal after a card move, given the goal before it and the line to that.

    No card move raises the chance, so the search is spared or cut short wherever it can be.
    """
    then = after_move(position, move)
    if line[:1] == (move,):
        return replace(aim, line=lambda: line[1:])
    if aim.proved and aim.chance == 0:
        return no_chance(then, proved=True)
    if aim.up == ALL:
        for attempt in line, *((back, *line) for back in _ways_back(position, move, then)):
            if (mended := still_wins(then, attempt)) is not None:
                return win_by(partial(tuple, mended))
    return (yield from goal_job(then, budget, enough=aim.chance if aim.proved else 1.0))


def goals_after(position: Position, aim: Goal, line: Line, budget: Budget) -> Job[dict[Move, Goal]]:
    """The goal after each card move. The searches take turns, so that none starves the others."""
    moves = position.card_moves
    twins: dict[Move, Move] = {}  # one gap is as good as another, so one move stands for them all
    for move in moves:
        twins.setdefault(into_any_gap(move), move)
    jobs = {move: goal_after(position, aim, line, move, budget) for move in twins.values()}
    goals: dict[Move, Goal] = {}
    while jobs:
        for move, job in list(jobs.items()):
            try:
                next(job)
            except StopIteration as end:
                goals[move] = end.value
                del jobs[move]
            yield
    return {move: goals[twins[into_any_gap(move)]] for move in moves}


def _ways_back(position: Position, move: Move, then: Position) -> list[Move]:
    """The moves that undo `move`, which led from `position` to `then`."""
    if builds_once(position.rules):
        return []
    again = (back for back in then.card_moves if back.card == move.card)
    return [back for back in again if after_move(then, back) == position]

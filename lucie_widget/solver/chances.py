"""The chance to win the whole game, under best play that does not know the coming shuffles.

This is the one evaluator behind odds, hints, review and best play. A pass that can be won is worth
1. Any other is worth the best foundations that it can end with, by the table that fits its rules;
with no redeal left, nothing. Where no table fits, best play is to put the most cards up.
"""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from math import hypot

from lucie_widget.core.formatting import percent
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import Move, into_any_gap
from lucie_widget.core.position import Position, after_move
from lucie_widget.core.rules import builds_once
from lucie_widget.solver import tables
from lucie_widget.solver.budget import Budget, unlimited
from lucie_widget.solver.card_sets import cards_up_at
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.interface import Goal, goal_at, no_chance, win_by
from lucie_widget.solver.lines import Line, still_wins
from lucie_widget.solver.passes import solver_for


def has_odds(position: Position) -> bool:
    """Whether the chance to win can be known here: each redeal left needs a column that fits."""
    return position.redeals_left <= len(tables.columns_for(position.rules))


def if_pass_ends(position: Position) -> Goal:
    """The goal of ending this pass with no more cards up."""
    redeals = position.redeals_left if has_odds(position) else 0
    return goal_at(cards_up_at(position), tables.after_pass(redeals, PLAIN, position.rules))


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
    if not has_odds(position):
        return (yield from most_cards_job(position, budget))
    solver = solver_for(position, budget, engine)
    if not position.redeals_left or enough == 1:
        found = yield from solver.find_win()
        if found.wins or not position.redeals_left:
            return found
    table = tables.after_pass(position.redeals_left, engine, position.rules)
    return (yield from solver.best_ending(table, enough))


def most_cards_job(position: Position, budget: Budget) -> Job[Goal]:
    """The goal of putting the most cards up in this pass."""
    line, proved, _ = yield from solver_for(position, budget).most_cards()
    return replace(if_pass_ends(position.play(*line)), proved=proved, line=lambda: line)


def goal(position: Position, engine: Engine = PLAIN) -> Goal:
    """The goal of best play, however long it takes to find."""
    return finish(goal_job(position, unlimited(), engine=engine))


def goal_after(position: Position, aim: Goal, line: Line, move: Move, budget: Budget) -> Job[Goal]:
    """The goal after a legal move, given the goal before it and the line to that.

    No card move raises the chance, so the search is spared or cut short wherever it can be.
    """
    if move.is_redeal:
        return if_pass_ends(position)
    then = after_move(position, move)
    if line[:1] == (move,):
        return replace(aim, line=lambda: line[1:])
    if aim.proved and aim.chance == 0 and has_odds(position):
        return no_chance(then, proved=True)
    if aim.wins:
        for attempt in line, *((back, *line) for back in _ways_back(position, move, then)):
            if (mended := still_wins(then, attempt)) is not None:
                return win_by(partial(tuple, mended))
    return (yield from goal_job(then, budget, enough=aim.chance if aim.proved else 1.0))


def goals_after(position: Position, aim: Goal, line: Line, budget: Budget) -> Job[dict[Move, Goal]]:
    """The goal after each legal move. The searches take turns, so that none starves the others."""
    moves = position.legal_moves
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

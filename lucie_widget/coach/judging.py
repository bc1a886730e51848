"""Judges moves against best play. Reviews, reasons, retries and the journal all judge by this.

A position's *value* is the chance to win under best play. Where no table of chances fits the rules,
it is the most cards that can be up in the pass. A move is an *error* if it lowers the value.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from lucie_widget.core.cards import Card, Cards
from lucie_widget.core.errors import IllegalMoveError
from lucie_widget.core.formatting import percent
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import REDEAL, Move, Moves, into_any_gap
from lucie_widget.core.position import Position, Status, after_move, checked_move
from lucie_widget.records.node import Node, is_own
from lucie_widget.solver import chances
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.chances import has_odds
from lucie_widget.solver.interface import Goal, win_by
from lucie_widget.solver.lines import Line
from lucie_widget.solver.plans import plan_job

_BLUNDER, _MISTAKE = 0.2, 0.05  # the least chance lost for a mark of ?? and of ?


# The moves of one position.


@dataclass(frozen=True)
class BestPlay:
    """What the moves from a position are measured against: its goal, and a line to that."""

    position: Position
    goal: Goal
    line: Line

    @property
    def in_cards(self) -> bool:
        """Whether values are counts of cards, because no table fits."""
        return not has_odds(self.position)

    def goals_after(self, budget: Budget) -> Job[dict[Move, Goal]]:
        """The goal that each legal move leaves."""
        return chances.goals_after(self.position, self.goal, self.line, budget)

    def is_kept_by(self, then: Goal) -> bool | None:
        """Whether a move that leaves this goal is no error. None if the budget left that open."""
        if _is_error(self.position, self.goal, then):
            return False if then.proved else None
        return True if self.goal.proved or then.wins else None

    def loss(self, then: Goal) -> str:
        """What an error that leaves this goal costs, as the opening of a sentence."""
        best, left = _value(self.position, self.goal), _value(self.position, then)
        if not self.in_cards:
            return f"The chance to win falls from {percent(best)} to {percent(left)}"
        if self.goal.wins:
            return "This gives up a win in this pass"
        most = "1 card goes" if left == 1 else f"{left} cards go"
        return f"At most {most} up in this pass, not {best}"


def best_play_job(position: Position, budget: Budget) -> Job[BestPlay]:
    """Find the best that a position offers."""
    goal = yield from chances.goal_job(position, budget)
    return BestPlay(position, goal, goal.line())


def _value(position: Position, goal: Goal) -> float:
    """What a goal is worth, by the measure that suits this position."""
    return goal.chance if has_odds(position) else goal.up.bit_count()


def _is_error(position: Position, best: Goal, then: Goal) -> bool:
    """Whether a move from this position lowers its value from `best` to `then`."""
    if has_odds(position):
        return chances.is_clearly_lower(then, best)
    return then.up.bit_count() < best.up.bit_count()


# The moves of a game.


@dataclass(frozen=True)
class Step:
    """One move's effect: on the chance to win or, where no table fits, on the cards in reach.

    The value goes from `before` to `before - cost + luck`. Only a redeal has luck.

    Attributes:
        ply: The move's number in the line, counted from 1.
        move: The move that was played.
        before: The value before it, under best play.
        cost: How much of that value the move gave up.
        luck: How much the shuffle added or took away.
        mark: "??", "?" or "?!" if the move was an error, else empty.
        better: After an error, the line of best play in its place.
        comment: All that the review wrote on the move, if anything; `why` is part of it.
        why: After an error, what the move did to the cards, in a sentence or two.
        cards: The cards that `why` is about.
        clue: After an error, what the good moves share, in a sentence that names none of them.
        in_cards: Whether the values are cards in reach, and not chances.
    """

    ply: int
    move: Move
    before: float
    cost: float
    luck: float
    mark: str = ""
    better: tuple[Move, ...] = ()
    comment: str = ""
    why: str = ""
    cards: tuple[Card, ...] = Cards()
    clue: str = ""
    in_cards: bool = False


class JudgedMove(NamedTuple):
    """A step and, if it is an error, the best play that it missed and the goal that it left."""

    step: Step
    error: tuple[BestPlay, Goal] | None = None


def steps_job(line: Sequence[Node], budget: Budget) -> Job[list[Step]]:
    """The steps of `judge_line_job`. They have no reasons, which take longer to find."""
    return [each.step for each in (yield from judge_line_job(line, budget))]


def judge_line_job(
    line: Sequence[Node], budget: Budget, on_node: Callable[[], None] = lambda: None
) -> Job[list[JudgedMove]]:
    """Judge the player's moves on a line from the deal, and pass over the solver's.

    Each gets the budget afresh, while its time lasts; one that this does not settle is left out.
    `on_node` is called after the search of each position.
    """
    # Once a table fits, it fits for the rest of the game.
    without_odds = sum(not has_odds(node.position) for node in line)
    by_cards = line[: without_odds + 1] if without_odds else []
    judged = []
    for nodes, search in (by_cards, _most_cards_along), (line[without_odds:], _goals_along):
        found = yield from search(nodes, budget, on_node)
        for node, (before, after) in zip(nodes[1:], pairwise(found), strict=False):
            if is_own(node) and before and after:
                judged.append((yield from _judge(node, before, after, budget.afresh())))
    return judged


def shuffle_comment(step: Step) -> str:
    """What a redeal's shuffle did to the chance; nothing for any other step."""
    if step.in_cards or not step.move.is_redeal:
        return ""
    # Rounding undoes the last digit's error in the sums, which would hide a 0% or a 100%.
    chosen = step.before - step.cost
    old, now = percent(round(chosen, 12)), percent(round(chosen + step.luck, 12))
    if old == now:
        return f"The shuffle leaves the chance at {now}."
    return f"The shuffle takes the chance from {old} to {now}."


def _goals_along(
    line: Sequence[Node], budget: Budget, on_node: Callable[[], None]
) -> Job[list[Goal | None]]:
    """The best chance at each node, for as long as the time lasts."""
    goals: list[Goal] = []
    for n, node in enumerate(line):
        if not budget.seconds_left:
            break
        end = line[-1].position
        if end.status is Status.WON and end.redeals_left == node.position.redeals_left:
            rest = [later.move for later in line[n + 1 :] if later.move]
            goals.append(win_by(partial(tuple, rest)))
        elif goals and node.move and node.move.card:
            before, goal = line[n - 1].position, goals[-1]
            known = goal.line() if goal.wins else ()
            job = chances.goal_after(before, goal, known, node.move, budget.afresh())
            goals.append((yield from job))
        else:
            goals.append((yield from chances.goal_job(node.position, budget.afresh())))
        on_node()
        yield
    for n in reversed(range(1, len(goals))):  # before a card move that keeps a win, there was one
        move = line[n].move
        if move and move.card and goals[n].wins and not goals[n - 1].proved:
            goals[n - 1] = win_by(partial(tuple, (move, *goals[n].line())))
    return [goal if goal.proved else None for goal in goals]


def _most_cards_along(
    line: Sequence[Node], budget: Budget, on_node: Callable[[], None]
) -> Job[list[Goal | None]]:
    """Work backwards: before a card move that keeps the win, there is no need to search."""
    found: list[Goal | None] = [None] * len(line)
    for n in reversed(range(len(line))):
        after, move = (found[n + 1], line[n + 1].move) if n + 1 < len(line) else (None, None)
        if after and after.wins and move and move.card:
            found[n] = win_by(partial(tuple, (move, *after.line())))
        elif budget.seconds_left:
            most = yield from chances.most_cards_job(line[n].position, budget.afresh())
            found[n] = most if most.proved else None
        if move:  # the last node is counted by `_goals_along`, or ends the line
            on_node()
        yield
    return found


def _judge(node: Node, before: Goal, after: Goal, budget: Budget) -> Job[JudgedMove]:
    """Judge the move that led to `node`."""
    assert node.parent is not None
    assert node.move is not None
    position, move = node.parent.position, node.move
    in_cards = not has_odds(position)
    chosen = chances.if_pass_ends(position) if move.is_redeal else after  # before any shuffle
    value, kept = _value(position, before), _value(position, chosen)
    cost, luck = value - kept, _value(position, after) - kept
    step = Step(node.ply, move, value, cost, luck, in_cards=in_cards)
    if not _is_error(position, before, chosen):
        return JudgedMove(replace(step, comment=shuffle_comment(step)))
    best = BestPlay(position, before, before.line())
    if in_cards:
        mark, line = "??" if best.goal.wins else "?!", best.line
    else:
        plan = yield from plan_job(position, budget)
        mark = "??" if cost >= _BLUNDER else "?" if cost >= _MISTAKE else "?!"
        line = plan.line if plan.proved else best.line
    better = _better_line(move, position, line) or Moves([REDEAL])
    return JudgedMove(replace(step, mark=mark, better=better), (best, chosen))


def _better_line(error: Move, position: Position, line: Line) -> Moves:
    """The best line, opening if it can with the move of the card that the error built on.

    That is the move which the error's reason names, and a line's first move is a retry's answer.
    """
    n = next((n for n, move in enumerate(line) if move.card == error.onto), 0)
    if n == 0:
        return Moves(line)
    reordered, then = [], position
    for move in (line[n], *line[:n], *line[n + 1 :]):
        try:
            reordered.append(checked_move(then, into_any_gap(move)))
        except IllegalMoveError:
            return Moves(line)
        then = after_move(then, reordered[-1])
    ends_alike = sorted(then.fans) == sorted(position.play(*line).fans)
    return Moves(reordered if ends_alike else line)

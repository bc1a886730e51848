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
from lucie_widget.solver import chances, passes
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.card_sets import cards_up_at
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.lines import Line, still_wins
from lucie_widget.solver.plans import plan_job

_BLUNDER, _MISTAKE = 0.2, 0.05  # the least chance lost for a mark of ?? and of ?


# The moves of one position.


class Prospect(NamedTuple):
    """The best way to end a pass, and its value."""

    value: float
    error: float  # the standard error of that value
    up: int  # the cards that are then up, as one of the kernel's sets
    proved: bool  # if not, `value` is only a lower bound

    @staticmethod
    def of(goal: chances.Goal) -> Prospect:
        return Prospect(goal.chance, goal.error, goal.up, goal.proved)

    @staticmethod
    def in_cards(up: int, proved: bool = True) -> Prospect:
        return Prospect(up.bit_count(), 0, up, proved)

    @property
    def goal(self) -> chances.Goal:
        """The solver's form of a prospect whose value is a chance."""
        return chances.Goal(*self)

    @property
    def wins(self) -> bool:
        """Whether every card goes up in this pass."""
        return self.up == ALL


@dataclass(frozen=True)
class BestPlay:
    """What the moves from a position are measured against: its prospect, and a line to it."""

    position: Position
    prospect: Prospect
    line: Line

    @property
    def in_cards(self) -> bool:
        """Whether values are counts of cards, because no table fits."""
        return not chances.has_odds(self.position)

    def is_kept_by(self, then: Prospect) -> bool | None:
        """Whether a move with this prospect is no error. None if the budget left that open."""
        if _is_error(self.position, self.prospect, then):
            return False if then.proved else None
        return True if self.prospect.proved or then.wins else None

    def loss(self, then: Prospect) -> str:
        """What an error with this prospect costs, as the opening of a sentence."""
        best = self.prospect.value
        if not self.in_cards:
            return f"The chance to win falls from {percent(best)} to {percent(then.value)}"
        if self.prospect.wins:
            return "This gives up a win in this pass"
        most = "1 card goes" if then.value == 1 else f"{then.value} cards go"
        return f"At most {most} up in this pass, not {best}"


def best_play_job(position: Position, budget: Budget) -> Job[BestPlay]:
    """Find the best that a position offers."""
    if not chances.has_odds(position):
        return (yield from _most_cards_job(position, budget))
    goal = yield from chances.goal_job(position, budget)
    return BestPlay(position, Prospect.of(goal), goal.line())


def prospect_job(best: BestPlay, move: Move, budget: Budget) -> Job[Prospect]:
    """The prospect after one legal move."""
    position, line = best.position, best.line
    if move.is_redeal:
        return if_pass_ends(position)
    if not best.in_cards:
        after = yield from chances.goal_after(position, best.prospect.goal, line, move, budget)
        return Prospect.of(after)
    then = after_move(position, move)
    if line[:1] == (move,) or (best.prospect.wins and still_wins(then, line) is not None):
        return best.prospect
    return (yield from _most_cards_job(then, budget)).prospect


def prospects_job(best: BestPlay, budget: Budget) -> Job[dict[Move, Prospect]]:
    """The prospect after each legal move. No hard move can use up the budget of the others."""
    position, prospects = best.position, {}
    if not best.in_cards:
        goals = yield from chances.goals_after(position, best.prospect.goal, best.line, budget)
        prospects = {move: Prospect.of(goal) for move, goal in goals.items()}
    left = [move for move in position.legal_moves if move not in prospects]
    for done, move in enumerate(left):
        positions = max(budget.limit - budget.used, 0) // (len(left) - done)
        share = Budget(positions, budget.seconds_left)
        prospects[move] = yield from prospect_job(best, move, share)
        budget.used += share.used
        yield
    return prospects


def if_pass_ends(position: Position) -> Prospect:
    """The prospect of a player who moves no more cards in this pass."""
    if chances.has_odds(position):
        return Prospect.of(chances.if_pass_ends(position))
    return Prospect.in_cards(cards_up_at(position))


def _most_cards_job(position: Position, budget: Budget) -> Job[BestPlay]:
    line, proved, _ = yield from passes.search(position, budget)
    return BestPlay(position, Prospect.in_cards(cards_up_at(position.play(*line)), proved), line)


def _is_error(position: Position, best: Prospect, then: Prospect) -> bool:
    """Whether a move from this position lowers its value from `best` to `then`."""
    if chances.has_odds(position):
        return chances.is_clearly_lower(then.goal, best.goal)
    return then.value < best.value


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
    """A step and, if it is an error, the best play that it missed and the prospect that it left."""

    step: Step
    error: tuple[BestPlay, Prospect] | None = None


def steps_job(line: Sequence[Node], positions: int, clock: Budget) -> Job[list[Step]]:
    """The steps of `judge_line_job`. They have no reasons, which take longer to find."""
    return [each.step for each in (yield from judge_line_job(line, positions, clock))]


def judge_line_job(
    line: Sequence[Node], positions: int, clock: Budget, on_node: Callable[[], None] = lambda: None
) -> Job[list[JudgedMove]]:
    """Judge the player's moves on a line from the deal, and pass over the solver's.

    Each gets at most `positions`, while `clock` lasts; one that they do not settle is left out.
    `on_node` is called after the search of each position.
    """

    def budget() -> Budget:
        return Budget(positions, clock.seconds_left)

    # Once a table fits, it fits for the rest of the game.
    without_odds = sum(not chances.has_odds(node.position) for node in line)
    by_cards = line[: without_odds + 1] if without_odds else []
    judged = []
    for nodes, search in (by_cards, _most_cards_along), (line[without_odds:], _goals_along):
        found = yield from search(nodes, budget, on_node)
        for node, (before, after) in zip(nodes[1:], pairwise(found), strict=False):
            if is_own(node) and before and after:
                judged.append((yield from _judge(node, before, after.prospect, budget())))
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


class _Proved(NamedTuple):
    """A node's prospect. The line to it is worked out only where an error needs it."""

    prospect: Prospect
    line: Callable[[], Line]


def _goals_along(
    line: Sequence[Node], budget: Callable[[], Budget], on_node: Callable[[], None]
) -> Job[list[_Proved | None]]:
    """The best chance at each node, for as long as the time lasts."""
    goals: list[chances.Goal] = []
    for n, node in enumerate(line):
        if not budget().seconds_left:
            break
        end = line[-1].position
        if end.status is Status.WON and end.redeals_left == node.position.redeals_left:
            rest = [later.move for later in line[n + 1 :] if later.move]
            goals.append(chances.win_by(partial(tuple, rest)))
        elif goals and node.move and node.move.card:
            before, goal = line[n - 1].position, goals[-1]
            known = goal.line() if goal.up == ALL else ()
            goals.append((yield from chances.goal_after(before, goal, known, node.move, budget())))
        else:
            goals.append((yield from chances.goal_job(node.position, budget())))
        on_node()
        yield
    for n in reversed(range(1, len(goals))):  # before a card move that keeps a win, there was one
        move = line[n].move
        if move and move.card and goals[n].up == ALL and not goals[n - 1].proved:
            goals[n - 1] = chances.win_by(partial(tuple, (move, *goals[n].line())))
    return [_Proved(Prospect.of(goal), goal.line) if goal.proved else None for goal in goals]


def _most_cards_along(
    line: Sequence[Node], budget: Callable[[], Budget], on_node: Callable[[], None]
) -> Job[list[_Proved | None]]:
    """Work backwards: before a card move that keeps the win, there is no need to search."""
    found: list[_Proved | None] = [None] * len(line)
    for n in reversed(range(len(line))):
        after, move = (found[n + 1], line[n + 1].move) if n + 1 < len(line) else (None, None)
        if after and after.prospect.wins and move and move.card:
            found[n] = _Proved(after.prospect, partial(tuple, (move, *after.line())))
        elif budget().seconds_left:
            best = yield from _most_cards_job(line[n].position, budget())
            if best.prospect.proved:
                found[n] = _Proved(best.prospect, partial(tuple, best.line))
        if move:  # the last node is counted by `_goals_along`, or ends the line
            on_node()
        yield
    return found


def _judge(node: Node, before: _Proved, after: Prospect, budget: Budget) -> Job[JudgedMove]:
    """Judge the move that led to `node`."""
    assert node.parent is not None
    assert node.move is not None
    position, move, value = node.parent.position, node.move, before.prospect.value
    in_cards = not chances.has_odds(position)
    chosen = if_pass_ends(position) if move.is_redeal else after  # before any shuffle
    cost, luck = value - chosen.value, after.value - chosen.value
    step = Step(node.ply, move, value, cost, luck, in_cards=in_cards)
    if not _is_error(position, before.prospect, chosen):
        return JudgedMove(replace(step, comment=shuffle_comment(step)))
    best = BestPlay(position, before.prospect, before.line())
    if in_cards:
        mark, line = "??" if best.prospect.wins else "?!", best.line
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

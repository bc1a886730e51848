"""What each move of a line cost, and how much was luck."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, Self

from lucie_widget.coach.judging import Prospect, Standard, is_fall, most_cards_job, on_redeal
from lucie_widget.core.cards import Card
from lucie_widget.core.errors import IllegalMoveError
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import REDEAL, Move, into_any_gap
from lucie_widget.core.position import Position, Status, after_move, checked_move
from lucie_widget.core.prose import percent
from lucie_widget.core.spelt import Cards, Moves
from lucie_widget.records.node import Node
from lucie_widget.solver import chances
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.plans import plan_job
from lucie_widget.solver.wins import Line

_BLUNDER, _MISTAKE = 0.2, 0.05  # the least chance lost for a mark of ?? and of ?


class _Values(NamedTuple):
    ply: int
    move: Move
    before: float
    cost: float
    luck: float
    mark: str
    better: tuple[Move, ...]
    comment: str


class Step(_Values):
    """One move's effect: on the chance to win or, where no table fits, on the cards in reach.

    The value goes from `before` to `before - cost + luck`. Only a redeal has luck. A step unpacks
    into its first eight attributes, and is compared by them.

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

    why: str = ""
    cards: tuple[Card, ...] = Cards()
    clue: str = ""
    in_cards: bool = False

    def _replace(self, /, **changes: Any) -> Self:
        """As for any named tuple, but the attributes beyond the eight are kept, and may change."""
        values = {name: changes.pop(name) for name in self._fields if name in changes}
        if unknown := changes.keys() - Step.__annotations__.keys():
            raise ValueError(f"a Step has no {min(unknown)}")
        step = super()._replace(**values)
        vars(step).update(vars(self), **changes)
        return step

    __replace__ = _replace


class Judgement(NamedTuple):
    """A step and, if it is an error, what it was measured against and the prospect that it left."""

    step: Step
    error: tuple[Standard, Prospect] | None = None


def steps_job(line: Sequence[Node], positions: int, clock: Budget) -> Job[list[Step]]:
    """A step for each move of a line that can be judged, with no reasons. It starts at the deal."""
    return [each.step for each in (yield from judgements_job(line, positions, clock))]


def judgements_job(
    line: Sequence[Node], positions: int, clock: Budget, on_node: Callable[[], None] = lambda: None
) -> Job[list[Judgement]]:
    """Judge each move by at most `positions`, while `clock` lasts. Call `on_node` after each."""

    def budget() -> Budget:
        return Budget(positions, clock.seconds_left)

    # Once a table fits, it fits for the rest of the game.
    without_odds = sum(not chances.has_odds(node.position) for node in line)
    judged = []
    if without_odds:
        judged += yield from _by_cards(line[: without_odds + 1], budget, on_node)
    line = line[without_odds:]
    goals = yield from _goals_along(line, budget, on_node)
    for (old, aim), (new, then) in pairwise(zip(line, goals, strict=False)):
        if aim.proved and then.proved:
            judged.append((yield from _by_odds(old.position, aim, new, then, budget())))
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
    line: Sequence[Node], budget: Callable[[], Budget], on_node: Callable[[], None]
) -> Job[list[chances.Goal]]:
    """The goal at each node, for as long as the time lasts."""
    goals: list[chances.Goal] = []
    for n, node in enumerate(line):
        if not budget().seconds_left:
            break
        end = line[-1].position
        if end.status is Status.WON and end.redeals_left == node.position.redeals_left:
            rest = [later.move for later in line[n + 1 :] if later.move]
            goals.append(chances.win_by(partial(tuple, rest)))
        elif goals and node.move and node.move.card:
            before, aim = line[n - 1].position, goals[-1]
            known = aim.line() if aim.up == ALL else ()
            goals.append((yield from chances.goal_after(before, aim, known, node.move, budget())))
        else:
            goals.append((yield from chances.goal_job(node.position, budget())))
        on_node()
        yield
    for n in reversed(range(1, len(goals))):  # before a card move that keeps a win, there was one
        move = line[n].move
        if move and move.card and goals[n].up == ALL and not goals[n - 1].proved:
            goals[n - 1] = chances.win_by(partial(tuple, (move, *goals[n].line())))
    return goals


def _by_odds(
    position: Position, aim: chances.Goal, new: Node, then: chances.Goal, budget: Budget
) -> Job[Judgement]:
    """Judge the move from `position` to `new`. `aim` is the goal before it, and `then` after."""
    assert new.move is not None
    best = Prospect.of(aim)
    chosen = on_redeal(position) if new.move.is_redeal else Prospect.of(then)
    cost, luck = best.value - chosen.value, then.chance - chosen.value
    step = Step(new.ply, new.move, best.value, cost, luck, "", (), "")
    if not is_fall(best, chosen):
        return Judgement(step._replace(comment=shuffle_comment(step)))
    standard = Standard(position, best, aim.line())
    plan = yield from plan_job(position, budget)
    better = _in_place_of(new.move, position, plan.line if plan.proved else standard.line)
    comment = f"{standard.loss(chosen)}. {shuffle_comment(step)}".strip()
    step = step._replace(mark=_mark_for(cost), better=better or Moves([REDEAL]), comment=comment)
    return Judgement(step, (standard, chosen))


def _in_place_of(error: Move, position: Position, line: Line) -> Moves:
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


def _mark_for(cost: float) -> str:
    if cost >= _BLUNDER:
        return "??"
    return "?" if cost >= _MISTAKE else "?!"


def _by_cards(
    line: Sequence[Node], budget: Callable[[], Budget], on_node: Callable[[], None]
) -> Job[list[Judgement]]:
    """Work backwards: before a card move that keeps the win, there is no need to search."""
    judged = []
    then = yield from _reach(line[-1], budget())
    for new, old in pairwise(reversed(line)):
        assert new.move is not None
        before: Standard | None
        if then and then.best.up == ALL and not new.move.is_redeal:
            before = Standard(old.position, then.best, (new.move, *then.line))
        else:
            before = yield from _reach(old, budget())
        if before and then:
            judged.append(_step_by_cards(before, new, then.best))
        then = before
        on_node()
        yield
    return judged[::-1]


def _step_by_cards(before: Standard, new: Node, then: Prospect) -> Judgement:
    """Judge the move that led to `new` by the cards in reach before it and after."""
    assert new.move is not None
    chosen = on_redeal(before.position) if new.move.is_redeal else then
    cost, luck = before.best.value - chosen.value, then.value - chosen.value
    step = Step(new.ply, new.move, before.best.value, cost, luck, "", (), "")
    step = step._replace(in_cards=True)
    if cost == 0:
        return Judgement(step)
    mark = "??" if before.best.up == ALL else "?!"
    better = _in_place_of(new.move, before.position, before.line)
    step = step._replace(mark=mark, better=better, comment=f"{before.loss(chosen)}.")
    return Judgement(step, (before, chosen))


def _reach(node: Node, budget: Budget) -> Job[Standard | None]:
    """None if the budget is too small to prove it."""
    if not budget.seconds_left:
        return None
    standard = yield from most_cards_job(node.position, budget)
    return standard if standard.best.proved else None

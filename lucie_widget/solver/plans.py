"""What to play under any rules: the line for the rest of a pass, and the next move along it.

Where cards move again, the first moves of two good lines may undo each other, so a player who asks
afresh at each move could circle. But some moves are *final*: no line leads back to the position
before them. A plan that starts with one is followed. Otherwise the next move is the first of the
shortest way to a final move that does as well as the plan. That way is one move shorter each time,
whatever line the solver happens to find.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from lucie_widget.core.cards import KING, builds_in_suit
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import Position, after_move, cards_up_after
from lucie_widget.core.rules import Gaps, builds_once
from lucie_widget.solver import chances
from lucie_widget.solver.acyclic import Acyclic
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.engines import Engine
from lucie_widget.solver.interface import Goal, no_chance, win_by
from lucie_widget.solver.layouts import key_of
from lucie_widget.solver.lines import Line
from lucie_widget.solver.merci import Merci
from lucie_widget.solver.passes import solver_for

# The positions in which a final move must prove itself. Each is tried only if the one before fails,
# so that one move that is hard to judge cannot use up the budget.
_EFFORTS = (2_000, 20_000, 200_000)
_TRIES = 10  # each effort may be spent so many times over, on the walk and its final moves


class Plan(NamedTuple):
    """A line of card moves for the rest of this pass, with no move to spare."""

    line: Line
    goal: Goal  # the best chance; if that is not known or is none, the line puts up the most cards
    proved: bool  # that no line does better


def plan_job(position: Position, budget: Budget) -> Job[Plan]:
    """The best line that is found within the budget."""
    if not (position.redeals_left and chances.has_odds(position)):
        return (yield from _for_most_cards(position, budget))
    goal = yield from chances.goal_job(position, budget)
    if not goal.wins:
        if goal.chance == 1 and not position.rules.redeal_only_when_stuck:
            goal = yield from _highest_that_is_as_sure(position, goal, budget)
        return Plan(goal.line(), goal, goal.proved)
    if not Acyclic.serves(position):  # only the kernel's lines come trimmed
        trimmed = yield from _for_most_cards(position, budget)
        if trimmed.goal.wins:
            return trimmed
    return Plan(goal.line(), goal, proved=True)


def _highest_that_is_as_sure(position: Position, goal: Goal, budget: Budget) -> Job[Goal]:
    """Many heights may be sure to win. Preferring the most cards keeps the plan steady."""
    most = yield from chances.most_cards_job(position, budget)
    if most.wins or most.chance < 1:
        return goal
    return replace(goal, up=most.up, line=most.line)


def _for_most_cards(position: Position, budget: Budget) -> Job[Plan]:
    line, proved, lost = yield from solver_for(position, budget).most_cards()
    if cards_up_after(position, line) == 52:
        return Plan(line, win_by(lambda: line), proved=True)
    proved = proved or not (position.redeals_left or position.card_moves)
    return Plan(line, no_chance(position, proved or lost), proved)


def most_cards_line(position: Position, budget: Budget, engine: Engine) -> Line:
    """For batches: the line that puts the most cards up. The kernel's searches need no `budget`."""
    if Acyclic.serves(position):
        return Acyclic(position, budget, engine).most_cards_at_once()
    return finish(solver_for(position, budget).most_cards()).moves


def best_line(position: Position, budget: Budget, engine: Engine) -> Line:
    """For batches: the line for the best chance, or with none for the most cards and no draw."""
    if not (Acyclic.serves(position) or Merci.serves(position)):
        return finish(plan_job(position, budget)).line
    goal = chances.goal(position, engine)
    return goal.line() if goal.chance else Acyclic(position, budget, engine).most_cards_at_once()


def next_move(position: Position, plan: Plan, budget: Budget) -> Job[Move | None]:
    """The move to make. None if there is nothing to gain, or if the budget is spent first."""
    if not plan.line:
        return (yield from towards_redeal(position, budget)) if plan.proved else None
    if _is_final(position, plan.line[0]):
        return plan.line[0]
    if not plan.proved:
        return None
    for effort in _EFFORTS:
        move = yield from _towards_final(position, plan, effort, budget)
        if move:
            return move
    return None


def _is_final(position: Position, move: Move) -> bool:
    """Whether a card move leaves a place of a kind to which no card can come."""
    rules, card = position.rules, move.card
    if card is None or move.goes_up or move.draw or builds_once(rules):
        return True
    fan = next(fan for fan in position.fans if card in fan)
    if len(fan) == 1:
        return rules.gaps is Gaps.NONE or (rules.gaps is Gaps.KINGS and card.rank != KING)
    if rules.build_any_suit:
        return abs(card.rank - fan[-2].rank) != 1
    return not builds_in_suit(card, fan[-2])


def _towards_final(start: Position, plan: Plan, effort: int, budget: Budget) -> Job[Move | None]:
    """The first move of the shortest way to a final move that is shown to keep the plan."""
    limit, cards = budget.used + (_TRIES * effort), cards_up_after(start, plan.line)
    for first, then, final in _nearest_first(start, _is_final):
        if budget.spent or budget.used >= limit:
            break
        budget.used += 1
        if final:
            trial = Budget(budget.allowance(effort), budget.seconds_left)
            passed = yield from _does_as_well(then, plan.goal, cards, trial)
            budget.used += trial.used
            if passed:
                return first
        yield
    return None


def _does_as_well(position: Position, goal: Goal, cards: int, budget: Budget) -> Job[bool]:
    """Whether a later position of the pass keeps a plan's chance or, if it has none, its cards."""
    if goal.chance > 0 and chances.has_odds(position):
        found = yield from chances.goal_job(position, budget, enough=goal.chance)
        return found.chance >= goal.chance
    outcome = yield from solver_for(position, budget).most_cards()
    return cards_up_after(position, outcome.moves) >= cards


def towards_redeal(position: Position, budget: Budget) -> Job[Move | None]:
    """The redeal, or a move towards a dead end if it must wait for one.

    None if no redeal is left, if no dead end can be reached, or if the budget is spent first.
    """
    if REDEAL in position.legal_moves:
        return REDEAL
    if not (position.redeals_left and position.card_moves):
        return None
    if builds_once(position.rules):  # every line comes to an end
        return position.card_moves[0]
    for first, then, _ in _nearest_first(position, lambda *_: False):
        if not then.card_moves:
            return first
        if budget.spent:
            break
        budget.used += 1
        yield
    return None


def _nearest_first(
    start: Position, ends_way: Callable[[Position, Move], bool]
) -> Iterator[tuple[Move, Position, bool]]:
    """Each position in reach, the nearest first: the first move to it, it, and if it ends a way."""
    queue: deque[tuple[Move | None, Position]] = deque([(None, start)])
    seen = {key_of(start)}
    while queue:
        first, position = queue.popleft()
        for move in sorted(position.card_moves, key=lambda move: not move.goes_up):
            then = after_move(position, move)
            if (key := key_of(then)) not in seen:
                seen.add(key)
                is_end = ends_way(position, move)
                yield first or move, then, is_end
                if not is_end:
                    queue.append((first or move, then))

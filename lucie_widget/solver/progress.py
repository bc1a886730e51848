"""The next move of a plan, chosen so that a player who asks afresh at each move never circles.

Where cards move again, the first moves of two good lines may undo each other. But some moves are
*final*: no line leads back to the position before them. A plan that starts with one is followed.
Otherwise the move is the first of the shortest way to a final move that does as well as the plan.
That way is one move shorter each time, whatever line the solver happens to find.
"""

from collections import deque
from collections.abc import Callable, Iterator

from lucie_widget.core.cards import KING, builds_in_suit
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import Position, after_move, cards_up_after
from lucie_widget.core.rules import Gaps, builds_once
from lucie_widget.solver import chances, passes
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.plans import Plan

# The positions in which a final move must prove itself. Each is tried only if the one before fails,
# so that one move that is hard to judge cannot use up the budget.
_EFFORTS = (2_000, 20_000, 200_000)
_TRIES = 10  # each effort may be spent so many times over, on the walk and its final moves

Test = Callable[[Position, Budget], Job[bool]]


def next_move(position: Position, plan: Plan, budget: Budget) -> Job[Move | None]:
    """The move to make. None if there is nothing to gain, or if the budget is spent first."""
    if not plan.line:
        return (yield from towards_redeal(position, budget)) if plan.proved else None
    if is_final(position, plan.line[0]):
        return plan.line[0]
    if not plan.proved:
        return None
    for effort in _EFFORTS:
        move = yield from _towards_final(position, _as_good_as(plan, position), effort, budget)
        if move:
            return move
    return None


def is_final(position: Position, move: Move) -> bool:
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


def _as_good_as(plan: Plan, start: Position) -> Test:
    """The test of whether a later position of the pass can still do as well as a plan."""
    aim, cards = plan.goal, cards_up_after(start, plan.line)

    def test(position: Position, budget: Budget) -> Job[bool]:
        if aim and aim.chance > 0 and chances.has_odds(position):
            found = yield from chances.goal_job(position, budget, enough=aim.chance)
            return found.chance >= aim.chance
        outcome = yield from passes.search(position, budget)
        return cards_up_after(position, outcome.moves) >= cards

    return test


def _towards_final(start: Position, test: Test, effort: int, budget: Budget) -> Job[Move | None]:
    """The first move of the shortest way to a final move that passes the test with this effort."""
    limit = budget.used + (_TRIES * effort)
    for first, then, final in _walk(start, is_final):
        if budget.spent or budget.used >= limit:
            break
        budget.used += 1
        if final:
            trial = Budget(budget.allowance(effort), budget.seconds_left)
            passed = yield from test(then, trial)
            budget.used += trial.used
            if passed:
                return first
        yield
    return None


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
    for first, then, _ in _walk(position, lambda *_: False):
        if not then.card_moves:
            return first
        if budget.spent:
            break
        budget.used += 1
        yield
    return None


def _walk(
    start: Position, ends_way: Callable[[Position, Move], bool]
) -> Iterator[tuple[Move, Position, bool]]:
    """Each position in reach, the nearest first: the first move to it, it, and if it ends a way."""
    queue: deque[tuple[Move | None, Position]] = deque([(None, start)])
    seen = {(frozenset(start.fans), start.merci_spent)}
    while queue:
        first, position = queue.popleft()
        for move in sorted(position.card_moves, key=lambda move: not move.goes_up):
            then = after_move(position, move)
            key = frozenset(then.fans), then.merci_spent  # the order of the fans is no matter
            if key not in seen:
                seen.add(key)
                is_end = ends_way(position, move)
                yield first or move, then, is_end
                if not is_end:
                    queue.append((first or move, then))

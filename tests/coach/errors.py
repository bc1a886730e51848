"""The errors that a review would mark in games played with no thought."""

from collections.abc import Iterator
from itertools import count, pairwise
from random import Random
from typing import NamedTuple

import lucie_widget as lucie
from lucie_widget.coach.judging import BestPlay, best_play_job
from lucie_widget.coach.reasons import Reason, reason_job
from lucie_widget.core.jobs import finish
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.chances import goal_after
from lucie_widget.solver.lines import still_wins
from tests.solver.brute import small_positions

HOUSE_RULES = (
    "classic with 3 redeals",
    "classic with at most 4 to a fan",
    "fan with the merci",
    "shamrocks with 1 redeal",
)
MOST_MOVES = 120  # where cards move again, a game need not end
POSITIONS = 10_000


class Error(NamedTuple):
    position: lucie.Position
    move: lucie.Move
    reason: Reason


def played(game: lucie.Game, random: Random, foundations_first: bool) -> lucie.Game:
    """Play random legal moves or, foundations first, redeal only when no new position is near."""
    seen = {game.position}
    while game.legal_moves and len(game.history) < MOST_MOVES:
        moves = list(game.legal_moves)
        if foundations_first:
            fresh = [m for m in game.position.card_moves if game.position.play(m) not in seen]
            upward = [move for move in fresh if move.goes_up and not move.draw]
            moves = upward or [move for move in fresh if not move.draw] or fresh
            moves = moves or [move for move in game.legal_moves if move.is_redeal]
        if not moves:
            break
        game.play(random.choice(moves))
        seen.add(game.position)
    return game


def errors_in(game: lucie.Game) -> Iterator[Error]:
    """The errors before the first move that is too hard to judge, as more such tend to follow."""
    best = None
    for before, node in pairwise(game.line):
        position, move = before.position, node.move
        best = best or finish(best_play_job(position, Budget(POSITIONS)))
        then = finish(goal_after(position, best.goal, best.line, move, Budget(POSITIONS)))
        if best.is_kept_by(then) is None or not (best.goal.chance or position.redeals_left):
            return
        if not best.is_kept_by(then):
            yield Error(position, move, finish(reason_job(best, move, then, Budget())))
        line = None if move.is_redeal else still_wins(node.position, best.line)
        best = BestPlay(node.position, best.goal, line) if line else None


def random_errors(rules: str, cards: int = 52) -> Iterator[Error]:
    """Errors without end, from deals 1, 2 and so on, or from endings of up to `cards` cards.

    Odd games are played at random, and even ones foundations first.
    """
    for number in count(1):
        if cards == 52:
            game = lucie.Game(number, rules=rules)
        else:
            left = number // 2 % (lucie.Rules.parse(rules).redeals + 1)
            [position] = small_positions(rules, 1, cards, seed=number, redeals_left=left)
            game = lucie.Game(position, seed=number)
        yield from errors_in(played(game, Random(number), foundations_first=number % 2 == 0))

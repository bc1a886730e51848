"""The whole game as a problem of chance: the redeal is an action with many outcomes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from random import Random

from lucie_widget.classroom.problem import Problem
from lucie_widget.core.cards import Card
from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.fans import Fans, with_kings_at_bottom
from lucie_widget.core.formatting import counted
from lucie_widget.core.jobs import finish
from lucie_widget.core.moves import REDEAL, Move, Moves
from lucie_widget.core.position import (
    HasPosition,
    Position,
    after_move,
    after_redeal,
    checked_move,
)
from lucie_widget.core.rules import builds_once
from lucie_widget.game import position_to_analyse
from lucie_widget.solver import acyclic, passes, tables
from lucie_widget.solver.budget import unlimited
from lucie_widget.solver.card_sets import setup_of

MOST_CARDS, MOST_WITH_MORE_REDEALS = 8, 6  # for an exact answer
_MOST_UNGROUPED = 5  # cards, which fall in 120 ways


class _Redeal(Move):
    """The redeal as an action. It also equals "redeal", which is how a student will test for it."""

    def __eq__(self, other: object) -> bool:
        return other.is_redeal if isinstance(other, Move) else other == "redeal"

    def __hash__(self) -> int:
        return hash(REDEAL)


class Outcomes(tuple[tuple[float, Position], ...]):
    """The ways in which a redeal can fall. `note` says how they are merged."""

    note = "layouts that differ only in the order of their fans are one"

    def __hash__(self) -> int:
        return hash(self[0])  # a search looks these up often, and there may be thousands


class WithRedeals(Problem):
    """Win the game from `position`. The redeal is an action, and no state knows how it will fall.

    >>> import lucie_widget as lucie
    >>> problem = lucie.classroom.WithRedeals(lucie.Position.parse("QC KC", redeals_left=1))
    >>> problem.actions(problem.start)
    (redeal,)
    >>> [(chance, state.fans) for chance, state in problem.outcomes(problem.start, "redeal")]
    [(0.5, ((QC, KC),)), (0.5, ((KC, QC),))]
    """

    def __init__(self, position: Position | HasPosition) -> None:
        self.start = self.position = position_to_analyse(position)
        self._listed: dict[object, Outcomes] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.start,)

    def actions(self, state: Position) -> Sequence[Move]:
        moves = state.legal_moves
        return Moves((*state.card_moves, _Redeal())) if moves and moves[-1].is_redeal else moves

    def result(self, state: Position, action: Move | str) -> Position:
        if self.is_chance(state, action):
            raise ArgumentError("a redeal has no one result: use problem.outcomes(state, action)")
        move = Move.parse(action)
        return after_move(state, move) if move in state.card_moves else state.play(move)

    def is_goal(self, state: Position) -> bool:
        return state.cards_up == 52

    def bound(self, state: Position) -> float:
        return 1

    def is_chance(self, state: Position, action: Move | str) -> bool:
        return Move.parse(action).is_redeal

    def outcomes(self, state: Position, action: Move | str) -> Sequence[tuple[float, Position]]:
        if not self.is_chance(state, action):
            return ((1.0, self.result(state, action)),)
        checked_move(state, action)
        if (cards := 52 - state.cards_up) > MOST_CARDS:
            raise ArgumentError(
                f"a redeal of {cards} cards has too many outcomes to list; the limit is"
                f" {MOST_CARDS} cards. Use problem.sample, as mcts does"
            )
        key = *state.foundations.values(), state.redeals_left, state.rules  # all that it keeps
        if key not in self._listed:
            self._listed[key] = self._redeals(state)
        return self._listed[key]

    def sample(self, state: Position, action: Move | str, rng: Random) -> Position:
        if not self.is_chance(state, action):
            return self.result(state, action)
        fans = sorted(state.redealt(rng).fans, key=lambda fan: (-len(fan), min(fan)))
        return after_redeal(state, tuple(fans))

    def playout_action(self, state: Position, actions: Sequence[Move], rng: Random) -> Move:
        """Send a card up; else build at random; else redeal."""
        for move in state.card_moves:
            if move.goes_up and not move.draw:
                return move
        # Where cards can go to and fro, the builds may never run out.
        return rng.choice((builds_once(state.rules) and state.card_moves) or actions)

    def _redeals(self, state: Position) -> Outcomes:
        layouts = _layouts(state)
        ways = layouts.total()
        return Outcomes((n / ways, after_redeal(state, fans)) for fans, n in layouts.items())


class GroupedRedeals(WithRedeals):
    """The same problem for `expectimax`, which could not step through thousands of layouts.

    After the last redeal a layout is worth 1 or 0. Where there are many, the solver sorts them all
    into those two groups, and one layout stands for each.
    """

    def _redeals(self, state: Position) -> Outcomes:
        if state.redeals_left > 1 or 52 - state.cards_up <= _MOST_UNGROUPED:
            return super()._redeals(state)
        layouts, ways, examples = _layouts(state), Counter[bool](), {}
        for fans, n in layouts.items():
            after = after_redeal(state, fans)
            is_won = _can_be_won(after)
            ways[is_won] += n
            examples[is_won] = after
        groups = Outcomes((n / layouts.total(), examples[won]) for won, n in ways.items())
        groups.note = f"its {len(layouts):,} layouts are grouped by whether they can be won"
        return groups


def for_expectimax(problem: Problem) -> Problem:
    """The problem as `expectimax` takes it. An ending that is too large is refused."""
    if isinstance(problem, WithRedeals) and (reason := why_not_exact(problem.start)):
        raise ArgumentError(reason)
    return GroupedRedeals(problem.start) if type(problem) is WithRedeals else problem


def why_not_exact(position: Position) -> str:
    """Why expectimax cannot take this position; nothing, if it can."""
    cards, redeals = 52 - position.cards_up, position.redeals_left
    if not builds_once(position.rules):
        return f"expectimax would circle for ever under {position.rules} rules; use mcts"
    if redeals and cards > (MOST_CARDS if redeals == 1 else MOST_WITH_MORE_REDEALS):
        return (
            f"{cards} cards with {counted(redeals, 'redeal')} left are too many for exact"
            f" expectimax; the limit is {MOST_CARDS} cards with one redeal, and"
            f" {MOST_WITH_MORE_REDEALS} with more. Use mcts for an estimate"
        )
    return ""


def _layouts(state: Position) -> Counter[Fans]:
    """Each layout that a redeal can give, with a weight in proportion to its probability."""
    layouts = _in_threes(sorted(card for fan in state.fans for card in fan))
    if state.rules.kings_to_bottom:
        layouts = (tuple(tuple(with_kings_at_bottom(fan)) for fan in each) for each in layouts)
    return Counter(layouts)


def _in_threes(cards: Sequence[Card]) -> Iterator[Fans]:
    """Each way to deal these cards: full fans in order of their least cards, then any short one."""
    if len(cards) <= 3:
        yield from ((fan,) for fan in permutations(cards))
        return
    short = len(cards) % 3
    for chosen in combinations(cards, short or 3):
        if short or cards[0] in chosen:
            rest = [card for card in cards if card not in chosen]
            for fan, others in product(permutations(chosen), _in_threes(rest)):
                yield (*others, fan) if short else (fan, *others)


def _can_be_won(position: Position) -> bool:
    if acyclic.Acyclic.serves(position):
        return acyclic.can_win(setup_of(position), tables.WINS)
    return finish(passes.solver_for(position, unlimited()).find_win()).wins

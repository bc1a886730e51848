"""Which moves of a game cost chances, and how much was luck."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from lucie_widget.analysis.solution import solve
from lucie_widget.core.errors import ArgumentError, quoted, whole_number
from lucie_widget.core.jobs import finish
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import Position
from lucie_widget.core.prose import counted, percent, ranges
from lucie_widget.core.spelt import Moves
from lucie_widget.drawing import html
from lucie_widget.drawing.board import as_img
from lucie_widget.drawing.chart import Segment, course_svg
from lucie_widget.game import Game, copy_of
from lucie_widget.game_view import GameView
from lucie_widget.observed import state_of
from lucie_widget.records.node import Node
from lucie_widget.solver import chances
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget
from lucie_widget.solver.translation import cards_up_at

_STANDARD_ERRORS = 2  # a smaller loss may be the tables' noise
_BLUNDER, _MISTAKE = 0.2, 0.05  # the least chance lost for a mark of ?? and of ?


class Step(NamedTuple):
    """One move's effect: on the chance to win or, where rules have no odds, on the cards in reach.

    The value goes from `before` to `before - cost + luck`. Only a redeal has luck.

    Attributes:
        ply: The move's number in the line, counted from 1.
        move: The move that was played.
        before: The value before it, under best play.
        cost: How much of that value the move gave up.
        luck: How much the shuffle added or took away.
        mark: "??", "?" or "?!" if the move was an error, else empty.
        better: After an error, the line of best play in its place.
        comment: What the review wrote on the move, if anything.
    """

    ply: int
    move: Move
    before: float
    cost: float
    luck: float
    mark: str
    better: tuple[Move, ...]
    comment: str


@dataclass(frozen=True, repr=False)
class Review:
    """What `review` returns.

    Attributes:
        game: An annotated copy of the game, with the better lines as variations.
        steps: A `Step` for each move of its line that could be judged.
        unjudged: The plies of the moves that the budget was too small to judge.
    """

    game: Game
    steps: tuple[Step, ...]
    unjudged: tuple[int, ...] = ()

    @property
    def errors(self) -> tuple[Step, ...]:
        """The steps that were marked as errors, in the order played."""
        return tuple(step for step in self.steps if step.mark)

    def __str__(self) -> str:
        text = f"{counted(len(self.errors), 'error')} in {counted(len(self.steps), 'move')}."
        if chances.has_odds(self.game.rules):
            cost = sum(step.cost for step in self.errors)
            luck = sum(step.luck for step in self.steps)
            text += (
                f" In points of the chance to win, errors cost {cost * 100:.1f}"
                f" and the shuffles' luck was {luck * 100:+.1f}."
            )
        if self.unjudged:
            noun = "move" if len(self.unjudged) == 1 else "moves"
            which = f"{noun} {ranges(self.unjudged)}"
            text += f" The budget was too small to judge {len(self.unjudged)} more: {which}."
        return text

    def __repr__(self) -> str:
        return f"<Review: {self}>"

    def _repr_svg_(self) -> str:
        segments = [Segment(s.ply, s.before, s.cost, s.luck, s.mark) for s in self.steps]
        if chances.has_odds(self.game.rules):
            return course_svg(segments, "chance to win", 1, "{:.0%}")
        return course_svg(segments, "most cards that can be up in the pass", 52, "{:.0f}")

    def _repr_html_(self) -> str:
        rows = [(f"{s.ply}. {s.move}{s.mark}", s.comment) for s in self.errors]
        table = html.table(["move", "what it cost"], rows) if rows else ""
        return html.paragraph(str(self)) + as_img(self._repr_svg_(), str(self)) + table


def review(
    game: GameView, *, positions: int = DEFAULT_POSITIONS, seconds: float | None = None
) -> Review:
    """Judge the moves of the game's current line, and annotate a copy.

    Args:
        game: The Game. It is left as it is.
        positions: Where the rules have no odds, the most positions to search for each move.
        seconds: The most time for the whole review; None sets no limit.

    >>> import lucie_widget as lucie
    >>> game = lucie.Game(lucie.Position([["KH"], ["QH", "KS"], ["QS"]], rules="shamrocks"))
    >>> _ = game.play("KS-QS", "QH")
    >>> [(step.move, step.mark) for step in lucie.review(game).errors]
    [(QH, '??')]
    """
    if not isinstance(game, GameView):
        raise ArgumentError(f"expected a Game, not {quoted(game)}")
    positions, clock = whole_number(positions, "positions"), Budget(sys.maxsize, seconds)
    copy = copy_of(game)
    line, state = copy.line, state_of(copy)
    if chances.has_odds(copy.rules):
        steps = _by_odds(line, clock)
    else:
        steps = _by_verdicts(line, positions, clock)
    for step in steps:
        node = line[step.ply]
        if step.comment and step.comment not in node.comment:
            comment = f"{node.comment}\n{step.comment}" if node.comment else step.comment
            copy.annotate(comment, mark=node.mark or step.mark, at=node)
        with state.lock:
            state.cursor.tree.grow(line[step.ply - 1], step.better)
    judged = {step.ply for step in steps}
    unjudged = tuple(node.ply for node in line[1:] if node.ply not in judged)
    return Review(copy, tuple(steps), unjudged)


def _by_odds(line: Sequence[Node], clock: Budget) -> list[Step]:
    goals = []
    for node in line:
        aim = finish(chances.goal_job(node.position, clock))
        if clock.spent:
            break
        goals.append((node, aim))
    return [
        _step_by_odds(old.position, aim, new, then) for (old, aim), (new, then) in pairwise(goals)
    ]


def _step_by_odds(position: Position, aim: chances.Goal, new: Node, then: chances.Goal) -> Step:
    """Judge the move from `position` to `new`. `aim` is the goal before it, and `then` after."""
    assert new.move is not None
    best = chances.if_pass_ends(position, aim.up)
    chosen = chances.if_pass_ends(
        position, cards_up_at(position) if new.move.is_redeal else then.up
    )
    cost, luck = best.chance - chosen.chance, then.chance - chosen.chance
    mark, comments = "", []
    better: tuple[Move, ...] = ()
    if cost > _STANDARD_ERRORS * hypot(best.error, chosen.error):
        mark = _mark_for(cost)
        better = Moves(chances.line_to_goal(position, aim) or [REDEAL])
        fall = f"from {percent(best.chance)} to {percent(chosen.chance)}"
        comments.append(f"The chance to win falls {fall}; better was {better[0]}.")
    if new.move.is_redeal:
        change = f"from {percent(chosen.chance)} to {percent(then.chance)}"
        comments.append(f"The shuffle takes the chance {change}.")
    return Step(new.ply, new.move, best.chance, cost, luck, mark, better, " ".join(comments))


def _mark_for(cost: float) -> str:
    if cost >= _BLUNDER:
        return "??"
    return "?" if cost >= _MISTAKE else "?!"


class _Reach(NamedTuple):
    """The most cards that can be up in a pass, and a line that puts them up."""

    cards: int
    line: tuple[Move, ...]


def _by_verdicts(line: Sequence[Node], positions: int, clock: Budget) -> list[Step]:
    """Work backwards: before a card move that keeps the win, there is no need to search."""
    steps = []
    then = _reach(line[-1], positions, clock)
    for new, old in pairwise(reversed(line)):
        assert new.move is not None
        keeps_win = then is not None and then.cards == 52 and not new.move.is_redeal
        before = _Reach(52, ()) if keeps_win else _reach(old, positions, clock)
        if before is not None and then is not None:
            steps.append(_step_by_cards(old.position, before, new, then))
        then = before
    return steps[::-1]


def _step_by_cards(position: Position, before: _Reach, new: Node, then: _Reach) -> Step:
    """Judge the move from `position` to `new` by the cards in reach before it and after."""
    assert new.move is not None
    chosen = position.cards_up if new.move.is_redeal else then.cards
    cost, luck = before.cards - chosen, then.cards - chosen
    if cost == 0:
        return Step(new.ply, new.move, before.cards, cost, luck, mark="", better=(), comment="")
    if before.cards < 52:
        most = "1 card goes" if chosen == 1 else f"{chosen} cards go"
        mark, loss = "?!", f"At most {most} up in this pass, not {before.cards}"
    elif position.redeals_left:
        mark, loss = "??", "This gives up a win in this pass"
    else:
        mark, loss = "??", "This gives up a win"
    comment = f"{loss}; better was {before.line[0]}."
    return Step(new.ply, new.move, before.cards, cost, luck, mark, before.line, comment)


def _reach(node: Node, positions: int, clock: Budget) -> _Reach | None:
    """None if the budget is too small to prove it."""
    if clock.spent:
        return None
    solution = solve(node.position, positions=positions, seconds=clock.seconds_left)
    return _Reach(solution.cards_up, solution.moves) if solution.is_best else None

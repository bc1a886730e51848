"""Which moves of a game cost chances, and how much was luck."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from lucie_widget.analysis.odds import best_line
from lucie_widget.analysis.solution import solve
from lucie_widget.core.errors import ArgumentError, quoted
from lucie_widget.core.jobs import finish
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.prose import counted, percent
from lucie_widget.drawing import html
from lucie_widget.drawing.board import as_img
from lucie_widget.drawing.chart import Segment, course_svg
from lucie_widget.game import Game, copy_of
from lucie_widget.game_view import GameView
from lucie_widget.observed import state_of
from lucie_widget.records.node import Node
from lucie_widget.solver import chances
from lucie_widget.solver.budget import DEFAULT_POSITIONS, unlimited
from lucie_widget.solver.translation import cards_up_at

_STANDARD_ERRORS = 2  # a smaller loss may be the tables' noise


class Step(NamedTuple):
    """One move's effect: on the chance to win or, where rules have no odds, on the cards in reach.

    The value goes from `before` to `before - cost + luck`. Only a redeal has luck.
    """

    ply: int
    move: Move
    before: float
    cost: float
    luck: float
    mark: str  # empty unless the move was an error
    better: tuple[Move, ...]
    comment: str


@dataclass(frozen=True, repr=False)
class Review:
    """An annotated copy of a game, and a step for each move of its line that could be judged."""

    game: Game
    steps: tuple[Step, ...]

    @property
    def errors(self) -> tuple[Step, ...]:
        return tuple(step for step in self.steps if step.mark)

    def __str__(self) -> str:
        cost, luck = sum(s.cost for s in self.errors), sum(s.luck for s in self.steps)
        text = f"{counted(len(self.errors), 'error')} in {counted(len(self.steps), 'move')}"
        if not chances.has_odds(self.game.rules):
            unjudged = len(self.game.line) - 1 - len(self.steps)
            return (
                f"{text}.{f' The budget was too small to judge {unjudged} more.' * bool(unjudged)}"
            )
        return (
            f"{text}. In points of the chance to win, errors cost {cost * 100:.1f}"
            f" and the shuffles' luck was {luck * 100:+.1f}."
        )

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


def review(game: GameView, *, positions: int = DEFAULT_POSITIONS) -> Review:
    """Judge the moves of the game's current line, and annotate a copy.

    Where the rules have no odds, each move is solved within a budget of `positions`.
    """
    if not isinstance(game, GameView):
        raise ArgumentError(f"expected a Game, not {quoted(game)}")
    copy = copy_of(game)
    line, state = copy.line, state_of(copy)
    steps = _by_odds(line) if chances.has_odds(copy.rules) else _by_verdicts(line, positions)
    for step in steps:
        node = line[step.ply]
        if step.comment and step.comment not in node.comment:
            comment = f"{node.comment}\n{step.comment}" if node.comment else step.comment
            copy.annotate(comment, mark=node.mark or step.mark, at=node)
        with state.lock:
            state.cursor.tree.grow(line[step.ply - 1], step.better)
    return Review(copy, tuple(steps))


def _by_odds(line: Sequence[Node]) -> list[Step]:
    steps = []
    for (old, aim), (new, then) in pairwise((node, chances.goal(node.position)) for node in line):
        assert new.move is not None
        up = cards_up_at(old.position) if new.move.is_redeal else then.up
        chosen, error = chances.if_pass_ends(old.position, up)
        cost, mark, comments = aim.chance - chosen, "", []
        better: tuple[Move, ...] = ()
        if cost > _STANDARD_ERRORS * hypot(error, chances.if_pass_ends(old.position, aim.up)[1]):
            mark = "??" if cost >= 0.2 else "?" if cost >= 0.05 else "?!"
            better = finish(best_line(old.position, aim, unlimited())) or (REDEAL,)
            fall = f"from {percent(aim.chance)} to {percent(chosen)}"
            comments.append(f"The chance to win falls {fall}; better was {better[0]}.")
        if new.move.is_redeal:
            change = f"from {percent(chosen)} to {percent(then.chance)}"
            comments.append(f"The shuffle takes the chance {change}.")
        luck = then.chance - chosen
        steps.append(
            Step(new.ply, new.move, aim.chance, cost, luck, mark, better, " ".join(comments))
        )
    return steps


def _by_verdicts(line: Sequence[Node], positions: int) -> list[Step]:
    """Work backwards: before a card move that keeps the win, there is no need to search."""
    steps = []
    then, _ = _in_reach(line[-1], positions)
    for new, old in pairwise(reversed(line)):
        assert new.move is not None
        redeal = new.move.is_redeal
        most, better = (52, ()) if then == 52 and not redeal else _in_reach(old, positions)
        if most is not None and then is not None:
            chosen = old.position.cards_up if redeal else then
            mark = "" if chosen == most else "??" if most == 52 else "?!"
            if most == 52:
                loss = f"This gives up a win{' in this pass' * bool(old.position.redeals_left)}"
            else:
                loss = f"At most {chosen} cards go up in this pass, not {most}"
            comment = f"{loss}; better was {better[0]}." if mark else ""
            better = better if mark else ()
            steps.append(
                Step(new.ply, new.move, most, most - chosen, then - chosen, mark, better, comment)
            )
        then = most
    return steps[::-1]


def _in_reach(node: Node, positions: int) -> tuple[int | None, tuple[Move, ...]]:
    solution = solve(node.position, positions=positions)
    return solution.cards_up if solution.is_best else None, solution.moves

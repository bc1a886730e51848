"""Which moves of a game cost chances, and how much was luck."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from lucie_widget.analysis.advice import STANDARD_ERRORS
from lucie_widget.analysis.solution import solve
from lucie_widget.core.errors import ArgumentError, quoted, whole_number
from lucie_widget.core.jobs import finish
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import Position, Status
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
from lucie_widget.solver.kernel import ALL
from lucie_widget.solver.plans import plan_job
from lucie_widget.solver.translation import cards_up_at

_BLUNDER, _MISTAKE = 0.2, 0.05  # the least chance lost for a mark of ?? and of ?


class Step(NamedTuple):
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

    @property
    def in_cards(self) -> bool:
        """Whether the values are cards in reach, and not chances."""
        return isinstance(self, _StepInCards)


class _StepInCards(Step):
    """A kind of its own, and not a field, so that a Step still unpacks into eight values."""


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
        if by_cards := [step.ply for step in self.steps if step.in_cards]:
            text += f" Up to move {by_cards[-1]} no table fits, so cards up are counted instead."
        if steps := _in_chances(self.steps):
            cost = sum(step.cost for step in steps if step.mark)
            luck = sum(step.luck for step in steps)
            errors = "later errors" if by_cards else "errors"
            text += f" In points of the chance to win, {errors} cost {cost * 100:.1f}"
            if any(step.move.is_redeal for step in steps):
                text += f" and the shuffles' luck was {luck * 100:+.1f}"
            text += "."
        if self.unjudged:
            noun = "move" if len(self.unjudged) == 1 else "moves"
            which = f"{noun} {ranges(self.unjudged)}"
            text += f" The budget was too small to judge {len(self.unjudged)} more: {which}."
            text += " To judge them, raise positions or seconds."
        return text

    def __repr__(self) -> str:
        return f"<Review: {self}>"

    def _repr_svg_(self) -> str:
        steps = _in_chances(self.steps) or self.steps
        segments = [Segment(s.ply, s.before, s.cost, s.luck, s.mark) for s in steps]
        if not any(step.in_cards for step in steps):
            return course_svg(segments, "chance to win", 1, "{:.0%}")
        return course_svg(segments, "most cards that can be up in the pass", 52, "{:.0f}")

    def _repr_html_(self) -> str:
        rows = [(f"{s.ply}. {s.move}{s.mark}", s.comment) for s in self.errors]
        table = html.table(["move", "what it cost"], rows) if rows else ""
        return html.paragraph(str(self)) + as_img(self._repr_svg_(), str(self)) + table


def _in_chances(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if not step.in_cards]


def review(
    game: GameView, *, positions: int = DEFAULT_POSITIONS, seconds: float | None = None
) -> Review:
    """Judge the moves of the game's current line, and annotate a copy.

    Args:
        game: The Game. It is left as it is.
        positions: The most positions to search for each move.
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
    # Once a table fits, it fits for the rest of the game.
    without_odds = sum(not chances.has_odds(node.position) for node in line)
    steps = _by_verdicts(line[: without_odds + 1], positions, clock) if without_odds else []
    steps += _by_odds(line[without_odds:], positions, clock)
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


def _by_odds(line: Sequence[Node], positions: int, clock: Budget) -> list[Step]:
    goals = _goals_along(line, positions, clock)
    return [
        _step_by_odds(old.position, aim, new, then, Budget(positions, clock.seconds_left))
        for (old, aim), (new, then) in pairwise(zip(line, goals, strict=False))
        if aim.proved and then.proved
    ]


def _goals_along(line: Sequence[Node], positions: int, clock: Budget) -> list[chances.Goal]:
    """The goal at each node, for as long as the time lasts."""
    goals: list[chances.Goal] = []
    for n, node in enumerate(line):
        if clock.spent:
            break
        budget, end = Budget(positions, clock.seconds_left), line[-1].position
        if end.status is Status.WON and end.redeals_left == node.position.redeals_left:
            rest = [later.move for later in line[n + 1 :] if later.move]
            goals.append(chances.win_by(partial(tuple, rest)))
        elif goals and node.move and node.move.card:
            before, aim = line[n - 1].position, goals[-1]
            known = aim.line() if aim.up == ALL else ()
            goals.append(finish(chances.goal_after(before, aim, known, node.move, budget)))
        else:
            goals.append(finish(chances.goal_job(node.position, budget)))
    for n in reversed(range(1, len(goals))):  # before a card move that keeps a win, there was one
        move = line[n].move
        if move and move.card and goals[n].up == ALL and not goals[n - 1].proved:
            goals[n - 1] = chances.win_by(partial(tuple, (move, *goals[n].line())))
    return goals


def _step_by_odds(
    position: Position, aim: chances.Goal, new: Node, then: chances.Goal, budget: Budget
) -> Step:
    """Judge the move from `position` to `new`. `aim` is the goal before it, and `then` after."""
    assert new.move is not None
    chosen = chances.if_pass_ends(
        position, cards_up_at(position) if new.move.is_redeal else then.up
    )
    cost, luck = aim.chance - chosen.chance, then.chance - chosen.chance
    mark, comments = "", []
    better: tuple[Move, ...] = ()
    is_visible = percent(aim.chance) != percent(chosen.chance)
    if is_visible and cost > STANDARD_ERRORS * hypot(aim.error, chosen.error):
        mark = _mark_for(cost)
        plan = finish(plan_job(position, budget))
        better = Moves((plan.line if plan.proved else aim.line()) or [REDEAL])
        fall = f"from {percent(aim.chance)} to {percent(chosen.chance)}"
        comments.append(f"The chance to win falls {fall}; better was {better[0]}.")
    if new.move.is_redeal:
        old, now = percent(chosen.chance), percent(then.chance)
        change = f"leaves the chance at {now}"
        if old != now:
            change = f"takes the chance from {old} to {now}"
        comments.append(f"The shuffle {change}.")
    return Step(new.ply, new.move, aim.chance, cost, luck, mark, better, " ".join(comments))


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
        return _StepInCards(new.ply, new.move, before.cards, cost, luck, "", (), "")
    if before.cards < 52:
        most = "1 card goes" if chosen == 1 else f"{chosen} cards go"
        mark, loss = "?!", f"At most {most} up in this pass, not {before.cards}"
    elif position.redeals_left:
        mark, loss = "??", "This gives up a win in this pass"
    else:
        mark, loss = "??", "This gives up a win"
    comment = f"{loss}; better was {before.line[0]}."
    return _StepInCards(new.ply, new.move, before.cards, cost, luck, mark, before.line, comment)


def _reach(node: Node, positions: int, clock: Budget) -> _Reach | None:
    """None if the budget is too small to prove it."""
    if clock.spent:
        return None
    solution = solve(node.position, positions=positions, seconds=clock.seconds_left)
    return _Reach(solution.cards_up, solution.moves) if solution.is_best else None

"""A game's review: its errors, why each is one, and how much was luck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from lucie_widget.coach.exercises import Puzzles, Retry, retry_of
from lucie_widget.coach.judging import BestPlay, Step, judge_line_job, shuffle_comment
from lucie_widget.coach.reasons import reason_job
from lucie_widget.core.display import lazy_import
from lucie_widget.core.errors import ArgumentError, quoted
from lucie_widget.core.formatting import counted, listed, ranges
from lucie_widget.core.jobs import Job, OnProgress, finish
from lucie_widget.core.moves import REDEAL, Move, into_any_gap
from lucie_widget.game import Game, GameView, copy_of
from lucie_widget.observed import state_of
from lucie_widget.records.node import Node, is_own, own_children
from lucie_widget.records.tree import Tree, players_line
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget
from lucie_widget.solver.interface import Goal
from lucie_widget.svg import html
from lucie_widget.svg.chart import Segment, course_svg
from lucie_widget.svg.document import as_img

_POSITIONS_FOR_GOOD_MOVES = 5_000  # for all the other moves that an error's position offered
_MOST_MOVES_NAMED = 3


@dataclass(frozen=True, repr=False)
class Review:
    """What `review` returns.

    Attributes:
        game: An annotated copy of the game, on the line that was judged. The better lines are
            variations, marked as the solver's.
        steps: A `Step` for each move of that line that could be judged.
        unjudged: The plies of the moves that the budget was too small to judge.
        judged: A sentence that says which line was judged.
        retries: The positions before the errors, to try again. They show as one board.
    """

    game: Game
    steps: tuple[Step, ...]
    unjudged: tuple[int, ...] = ()
    judged: str = ""
    retries: Puzzles[Retry] = Puzzles()  # noqa: RUF009 (it cannot be changed)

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
            which = moves_numbered(self.unjudged)
            text += f" The budget was too small to judge {len(self.unjudged)} more: {which}."
            text += " To judge them, raise positions or seconds."
        return f"{text} {self.judged}".strip()

    def __repr__(self) -> str:
        return f"<Review: {self}>"

    def _repr_svg_(self) -> str:
        steps = _in_chances(self.steps) or self.steps
        segments = [Segment(s.ply, s.before, s.cost, s.luck, s.mark) for s in steps]
        if not any(step.in_cards for step in steps):
            return course_svg(segments, "chance to win", 1, "{:.0%}")
        return course_svg(segments, "most cards that can be up in the pass", 52, "{:.0f}")

    def _repr_html_(self) -> str:
        errors = [html.paragraph(f"{s.ply}. {s.move}{s.mark} {s.comment}") for s in self.errors]
        still = html.paragraph(str(self)) + as_img(self._repr_svg_(), str(self)) + "".join(errors)
        return str(lazy_import("widgets.review_board.review_figure")(self, still))


def moves_numbered(plies: Sequence[int]) -> str:
    """Such as "move 3", or "moves 1 to 4 and 7"."""
    return f"{'move' if len(plies) == 1 else 'moves'} {ranges(plies)}"


def _in_chances(steps: Sequence[Step]) -> list[Step]:
    return [step for step in steps if not step.in_cards]


def review(
    game: GameView, *, positions: int = DEFAULT_POSITIONS, seconds: float | None = None
) -> Review:
    """Judge the player's moves on the game's current line, and annotate a copy.

    The solver's moves are never judged. If the line ends with them, as after Show solution, the
    review follows the line that the player left for it.

    Args:
        game: The Game. Its moves and notes are left as they are.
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
    budget = Budget(positions, seconds)
    state_of(game).note_aid()
    return finish(review_job(game, budget))


def review_job(
    game: GameView, budget: Budget, on_progress: OnProgress = lambda done, total: None
) -> Job[Review]:
    """`review` as a job, of the game as it is at this call. Each move gets the budget afresh."""
    return _review(copy_of(game), budget, on_progress)


def _review(copy: Game, budget: Budget, on_progress: OnProgress) -> Job[Review]:
    cursor = state_of(copy).cursor
    line = players_line(cursor.place)
    if list(line) != cursor.line:
        with cursor.lock:
            cursor.move_to(line[-1])
    done, total = 0, len(line) + 1  # one for each node, and one for the reasons

    def on_node() -> None:
        nonlocal done
        done += 1
        on_progress(done, total)

    steps, retries = [], []
    for step, error in (yield from judge_line_job(line, budget, on_node)):
        if error:
            step = yield from _explained(step, *error, budget)
            retries.append(retry_of(line[step.ply - 1].position, step, _label(copy, step)))
        steps.append(step)
        _annotate(copy, line, step)
        yield
    on_progress(total, total)
    plies = {step.ply for step in steps}
    unjudged = tuple(node.ply for node in line[1:] if is_own(node) and node.ply not in plies)
    judged = _what_was_judged(cursor.tree, line, steps)
    return Review(copy, tuple(steps), unjudged, judged, Puzzles(retries))


def _label(game: Game, step: Step) -> str:
    return f"Move {step.ply}" if game.deal is None else f"Deal {game.deal}, move {step.ply}"


def _what_was_judged(tree: Tree, line: Sequence[Node], steps: Sequence[Step]) -> str:
    if len(line) == 1:
        return "You have made no move, so there is none to review."
    if not steps:
        return "No move could be judged."
    is_known = tree.labels_solver
    text = f"This review follows {'your' if is_known else 'the'} main line."
    for parent, node in pairwise(line):
        if is_own(node) and own_children(parent)[0] is not node:
            text = f"This review follows the variation that begins with {node.ply}. {node.move}."
            break
    if not is_known:
        return f"{text} Its record does not say if the solver made any of it."
    if by_solver := [node.ply for node in line if not is_own(node)]:
        return f"{text} It leaves out the solver's {moves_numbered(by_solver)}."
    return text


def _explained(step: Step, best: BestPlay, then: Goal, budget: Budget) -> Job[Step]:
    """An error's step, with its reason and with what the good moves share."""
    reason = yield from reason_job(best, step.move, then, budget)
    good_moves, clue = yield from _good_moves_job(best, step.move, budget)
    comment = f"{best.loss(then)}; {good_moves}. {reason.text} {shuffle_comment(step)}".strip()
    return replace(step, comment=comment, why=reason.text, cards=reason.cards, clue=clue)


def _good_moves_job(best: BestPlay, error: Move, budget: Budget) -> Job[tuple[str, str]]:
    """A clause on the moves that were no error, and a sentence for a player who will try again.

    The clause names them if they are few: "the only good move was QS-KS". The sentence names none.
    """
    goals = yield from best.goals_after(budget.afresh(_POSITIONS_FOR_GOOD_MOVES))
    # One gap is as good as another, so the moves of a card into each count as one.
    verdicts = {into_any_gap(move): best.is_kept_by(then) for move, then in goals.items()}
    verdicts[into_any_gap(best.line[0] if best.line else REDEAL)] = True
    verdicts[into_any_gap(error)] = False
    good = [move for move, keeps in verdicts.items() if keeps]
    is_all = None not in verdicts.values()
    names = listed("the redeal" if move.is_redeal else move for move in good)
    if len(good) == 1 and is_all:
        return f"the only good move was {names}", "There was only one good move."
    if len(good) == 1:
        return f"one good move was {names}", "One good move was found."
    which = f"the {len(good)} good moves" if is_all else f"the {len(good)} good moves found"
    shared = next(_shared_by(good, error), None)
    each = "both" if len(good) == 2 else "all"
    clause = f"{which} {each} {shared}" if shared else f"no common feature was found in {which}"
    clue = f"{clause[0].upper()}{clause[1:]}."
    if len(good) <= _MOST_MOVES_NAMED:
        clause = f"{which} were {names}, which {shared}" if shared else f"{which} were {names}"
    return clause, clue


def _shared_by(good: Sequence[Move], error: Move) -> Iterator[str]:
    """What is true of every good move and not of the error, the most telling first."""
    if all(move.goes_up for move in good) and not error.goes_up:
        yield "send a card up"
    if error.is_redeal:
        yield "play on in this pass"
    drawn = sorted({move.card for move in good if move.draw and move.card})
    if error.draw and not drawn:
        yield "save the draw"
    if error.draw and drawn and error.card not in drawn:
        yield f"save the draw or use it on {drawn[0] if len(drawn) == 1 else 'another card'}"
    if error.onto and all(move.onto != error.onto for move in good):
        yield f"leave {error.onto} uncovered"
    if error.gap and all(move.gap is None for move in good):
        yield "leave the gap open"
    if error.goes_up and not any(move.goes_up and move.card == error.card for move in good):
        yield f"keep {error.card} down"
    if error.card and all(move.card != error.card for move in good):
        yield f"leave {error.card} where it is"


def _annotate(copy: Game, line: Sequence[Node], step: Step) -> None:
    node, state = line[step.ply], state_of(copy)
    if step.comment and step.comment not in node.comment:
        comment = f"{node.comment}\n{step.comment}" if node.comment else step.comment
        copy.annotate(comment, mark=node.mark or step.mark, at=node)
    with state.lock:
        state.cursor.tree.grow(line[step.ply - 1], step.better)

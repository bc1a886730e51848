"""One puzzle, and the check that a position makes a sound one."""

from __future__ import annotations

from dataclasses import dataclass

from lucie_widget.coach.exercises import Choice, choice_job
from lucie_widget.coach.puzzle_set import ShownAlone
from lucie_widget.coach.puzzles.choices import choice_at
from lucie_widget.coach.puzzles.forks import FEWEST_MOVES, Fork, winning_line
from lucie_widget.coach.puzzles.harmless import harmless_moves
from lucie_widget.coach.puzzles.levels import Level, level_of
from lucie_widget.core.cards import DECK
from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import Move
from lucie_widget.core.position import HasPosition, Position, after_move
from lucie_widget.core.prose import counted, listed
from lucie_widget.game_view import position_to_analyse
from lucie_widget.solver import wins
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget, unlimited

_MOST_MOVES_NAMED = 6


@dataclass(frozen=True, init=False, repr=False)
class Puzzle(ShownAlone):
    """A last pass in which three or more moves are legal, and exactly one wins.

    It shows itself as a board on which to solve it. A position that makes no sound puzzle raises a
    LucieError that says why.

    Args:
        source: A Position, or a Game or a Node for its position. Its harmless moves are made
            first: cards go up, and build on cards that never need to move.
        positions: The most positions to search.
        seconds: The most time to search for; None sets no limit.

    Attributes:
        position: Where the puzzle begins, with no harmless move left.
        answer: The one move that wins.
        level: "easy", "medium" or "hard", by how long play can go on after a wrong move.

    >>> import lucie_widget as lucie
    >>> board = "8C TD 7D | KD QD | KC | QC 5D | 4D 6D | 9C KH | KS TC | 8D QH JC | JD 9D"
    >>> puzzle = lucie.Puzzle(lucie.Position.parse(board, redeals_left=0))
    >>> puzzle.position.legal_moves, puzzle.answer
    ((5D-6D, 6D-7D, TC-JC), 6D-7D)
    """

    position: Position
    answer: Move
    level: Level

    def __init__(
        self,
        source: Position | HasPosition,
        *,
        positions: int = DEFAULT_POSITIONS,
        seconds: float | None = None,
    ) -> None:
        fork = _sound_fork(position_to_analyse(source), Budget(positions, seconds))
        vars(self).update(position=fork.position, answer=fork.answer, level=level_of(fork))

    def __getstate__(self) -> dict[str, object]:  # a copy gets a board of its own
        return {"position": self.position, "answer": self.answer, "level": self.level}

    def __repr__(self) -> str:
        cards = counted(len(DECK) - self.position.cards_up, "card")
        return f"<Puzzle {self.position.rules}, {self.level}, {cards} left>"


@choice_job.register
def _first_choice(puzzle: Puzzle) -> Job[Choice]:
    # The search that made the puzzle found this win, so this one ends too.
    line = yield from winning_line(after_move(puzzle.position, puzzle.answer), unlimited())
    assert line is not None
    return (yield from choice_at(Fork(puzzle.position, (puzzle.answer, *line))))


def _sound_fork(start: Position, budget: Budget) -> Fork:
    """The fork at which the harmless moves end, or an error that says why there is none."""
    if start.redeals_left:
        raise ArgumentError(
            f"a puzzle is a last pass, but this has {counted(start.redeals_left, 'redeal')} left;"
            " redeal until none is, or take these cards as the last pass with"
            " lucie.Position(position.fans, rules=position.rules, redeals_left=0)"
        )
    harmless, position = harmless_moves(start)
    if not any(position.fans):
        raise _unsound([], "harmless moves alone win it" if harmless else "the game is won")
    lines, undecided = {}, []
    for move in position.card_moves:
        finding = finish(wins.search(after_move(position, move), budget))
        if finding.line:
            lines[move] = finding.line
        elif not finding.proved:
            undecided.append(move)
    if len(lines) > 1:
        at_least = "at least " if undecided else ""
        raise _unsound(harmless, f"{at_least}{len(lines)} moves win, not one: {listed(lines)}")
    if not (lines or undecided):
        raise _unsound([], "it cannot be won; lucie.explain says why")
    if len(position.card_moves) < FEWEST_MOVES:
        moves = position.card_moves
        legal = f"only {listed(moves)} {'is' if len(moves) == 1 else 'are'} legal"
        raise _unsound(harmless, f"{legal}, and a puzzle needs {FEWEST_MOVES} legal moves or more")
    if undecided:
        raise ArgumentError(
            "the budget was too small to know whether this is a puzzle: it left"
            f" {listed(undecided)} undecided; allow more positions= or seconds="
        )
    [(answer, line)] = lines.items()
    return Fork(position, (answer, *line()))


def _unsound(harmless: list[Move], fault: str) -> ArgumentError:
    """The error for a fault that shows once these harmless moves are made."""
    if len(harmless) > _MOST_MOVES_NAMED:
        fault = f"after {len(harmless)} harmless moves, {fault}"
    elif harmless:
        fault = f"after the harmless {listed(harmless)}, {fault}"
    return ArgumentError(f"this is no puzzle: {fault}")

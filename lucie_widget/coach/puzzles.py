"""Puzzles: last passes in which three or more moves are legal, and exactly one wins.

A *harmless* move is one that can be seen, with no search, never to lose. A *critical position* has
no harmless move left, and is a puzzle. To find one, `puzzles` plays a deal to its last pass and
looks along a winning line. Its limits count deals or positions, never time, so a seed gives the
same puzzles anywhere.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from random import Random
from typing import NamedTuple

from lucie_widget.coach.exercises import Choice, Exercise, Feedback, Puzzles, choice_job
from lucie_widget.coach.judging import BestPlay
from lucie_widget.coach.reasons import Reason, spoiler_free_reason_job
from lucie_widget.core import deals
from lucie_widget.core.cards import DECK, KING, Card, builds_in_suit
from lucie_widget.core.errors import ArgumentError, unknown, whole_number
from lucie_widget.core.formatting import counted, listed
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import HasPosition, Position, after_move, position_of, under_rules
from lucie_widget.core.rules import Gaps, Rules, builds_once
from lucie_widget.game import position_to_analyse
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget, unlimited
from lucie_widget.solver.chances import if_pass_ends
from lucie_widget.solver.lines import Line, still_wins
from lucie_widget.solver.passes import solver_for

_FEWEST_MOVES = 3
_FEWEST_CARDS = 12  # a smaller ending is solved at a glance
_MEDIUM_DEPTH, _HARD_DEPTH = 4, 6  # the least of each
_SHUFFLES_A_DEAL = 20  # of its last redeal: to shuffle costs far less than to play up to it
_POSITIONS_A_LAYOUT = 2_000
# The search for one puzzle gives up after either of these: 30 times what the named rules need.
_MOST_LAYOUTS, _MOST_POSITIONS = 30_000, 60_000
_MOST_MOVES_NAMED = 6
_LONGEST_FAILURE = 16  # moves; nobody learns from watching more


class Level(StrEnum):
    """How hard a puzzle is. Each level equals its own word, such as "easy"."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, init=False, repr=False)
class Puzzle(Exercise):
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
        budget = Budget(positions, seconds)
        if left := position_of(source).redeals_left:
            raise ArgumentError(
                f"a puzzle is a last pass, but this has {counted(left, 'redeal')} left;"
                " redeal until none is, or take these cards as the last pass with"
                " lucie.Position(position.fans, rules=position.rules, redeals_left=0)"
            )
        critical = _checked_puzzle(position_to_analyse(source), budget)
        level = _level_of(critical)
        vars(self).update(position=critical.position, answer=critical.answer, level=level)

    def __getstate__(self) -> dict[str, object]:  # a copy gets a board of its own
        return {"position": self.position, "answer": self.answer, "level": self.level}

    def __repr__(self) -> str:
        cards = counted(len(DECK) - self.position.cards_up, "card")
        return f"<Puzzle {self.position.rules}, {self.level}, {cards} left>"


def puzzles(
    count: int, rules: Rules | str = "classic", level: str | None = None, seed: int | None = None
) -> Puzzles[Puzzle]:
    """Find puzzles, each from a game of its own. The sequence shows as one board.

    Args:
        count: How many to find.
        rules: A rule set, or its name. A card must be able to build only once, so "open" and
            "shamrocks" have no puzzles.
        level: "easy", "medium" or "hard"; None takes them as they come.
        seed: The same seed gives the same puzzles, and a longer set begins with a shorter one.
            None gives new ones each time.

    >>> import lucie_widget as lucie
    >>> found = lucie.puzzles(2, level="easy", seed=1)
    >>> found[0]
    <Puzzle classic, easy, 35 cards left>
    >>> found[0].answer in found[0].position.legal_moves
    True
    """
    count, rules = whole_number(count, "count"), Rules.parse(rules)
    if level is not None and level not in tuple(Level):
        raise unknown("level", level, Level)
    if not builds_once(rules):
        raise ArgumentError(
            f"under {rules} rules cards can move to and fro, so most moves can be taken back, and"
            " a position with just one winning move is too rare to find"
        )
    random = Random(None if seed is None else deals.checked_seed(seed, "seed"))
    found: dict[Position, Puzzle] = {}
    while len(found) < count:
        position = _find(rules, level, random).position
        found[position] = Puzzle(position)
    return Puzzles(found.values())


# Critical positions.


class CriticalPosition(NamedTuple):
    """A position, and a line that wins from it. No other first move wins."""

    position: Position
    line: Line

    @property
    def answer(self) -> Move:
        return self.line[0]

    @property
    def wrong_moves(self) -> list[Move]:
        return [move for move in self.position.card_moves if move != self.answer]


def _winning_line(position: Position, budget: Budget) -> Job[Line | None]:
    """A line that wins this pass. None if there is none, or if the budget is spent first."""
    found = yield from solver_for(position, budget).find_win()
    return found.line() if found.wins else None


def _next_critical(
    position: Position, line: Line, budget: Budget
) -> Job[tuple[Line, CriticalPosition | None]]:
    """Follow a winning line, harmless moves first. Return the moves made, and where they stop.

    They stop at the next critical position. If the budget finds none, they go on to the win.
    """
    played: list[Move] = []
    while line:
        harmless, settled = harmless_moves(position)
        rest = still_wins(settled, line)
        if rest is None:
            rest = yield from _winning_line(settled, budget)
        if rest is None:
            break
        played += harmless
        position, line = settled, rest
        if line:
            if (yield from _is_critical(position, line, budget)):
                return tuple(played), CriticalPosition(position, line)
            line = _with_draw_put_off(position, line)
            played.append(line[0])
            position, line = after_move(position, line[0]), line[1:]
        yield
    return (*played, *line), None


def _critical_after(
    critical: CriticalPosition, budget: Budget
) -> Job[tuple[Line, CriticalPosition | None]]:
    """`_next_critical`, once this position's answer has been played."""
    return _next_critical(after_move(critical.position, critical.answer), critical.line[1:], budget)


def _with_draw_put_off(position: Position, line: Line) -> Line:
    """Make any other move first that keeps the line's win, until the draw is the only move."""
    if line[0].draw and builds_once(position.rules):  # or other moves might never run out
        for move in position.card_moves:
            if not move.draw and (rest := still_wins(after_move(position, move), line)):
                return (move, *rest)
    return line


def _is_critical(position: Position, line: Line, budget: Budget) -> Job[bool]:
    """Whether there are enough moves here, and all but the line's first are proved to lose."""
    if len(position.card_moves) < _FEWEST_MOVES:
        return False
    others = [after_move(position, move) for move in position.card_moves if move != line[0]]
    for other in others:  # often the same line wins after another move, which needs no search
        if still_wins(other, line) is not None:
            return False
        yield
    for other in others:
        found = yield from solver_for(other, budget).find_win()
        if found.wins or not found.proved:
            return False
    return True


def _checked_puzzle(start: Position, budget: Budget) -> CriticalPosition:
    """Where the harmless moves end, or an error that says why that is no puzzle."""
    harmless, position = harmless_moves(start)
    if not any(position.fans):
        raise _unsound([], "harmless moves alone win it" if harmless else "the game is won")
    lines, undecided = {}, []
    for move in position.card_moves:
        found = finish(solver_for(after_move(position, move), budget).find_win())
        if found.wins:
            lines[move] = found.line
        elif not found.proved:
            undecided.append(move)
    if len(lines) > 1:
        at_least = "at least " if undecided else ""
        raise _unsound(harmless, f"{at_least}{len(lines)} moves win, not one: {listed(lines)}")
    if not (lines or undecided):
        raise _unsound([], "it cannot be won; lucie.explain says why")
    if len(position.card_moves) < _FEWEST_MOVES:
        moves = position.card_moves
        legal = f"only {listed(moves)} {'is' if len(moves) == 1 else 'are'} legal"
        raise _unsound(harmless, f"{legal}, and a puzzle needs {_FEWEST_MOVES} legal moves or more")
    if undecided:
        raise ArgumentError(
            "the budget was too small to know whether this is a puzzle: it left"
            f" {listed(undecided)} undecided; allow more positions= or seconds="
        )
    [(answer, line)] = lines.items()
    return CriticalPosition(position, (answer, *line()))


def _unsound(harmless: list[Move], fault: str) -> ArgumentError:
    """The error for a fault that shows once these harmless moves are made."""
    if len(harmless) > _MOST_MOVES_NAMED:
        fault = f"after {len(harmless)} harmless moves, {fault}"
    elif harmless:
        fault = f"after the harmless {listed(harmless)}, {fault}"
    return ArgumentError(f"this is no puzzle: {fault}")


# Harmless moves.


def harmless_moves(position: Position) -> tuple[list[Move], Position]:
    """Make harmless moves until none is left. Return them, and where they lead."""
    moves = []
    while move := _harmless_move(position):
        moves.append(move)
        position = after_move(position, move)
    return moves, position


def _harmless_move(position: Position) -> Move | None:
    """A top card that can go up, or else a build onto a card that never needs to move aside."""
    rules = position.rules
    if rules.build_any_suit:  # any card may yet be wanted to build on
        return None
    moves = [move for move in position.card_moves if not move.draw]
    for move in moves:
        if move.goes_up:
            return move
    if builds_once(rules) and not rules.fan_limit:
        fan_under = {fan[-1]: fan for fan in position.fans if fan}
        for move in moves:
            if move.onto and _is_safe_to_cover(position, fan_under[move.onto]):
                return move
    return None


def _is_safe_to_cover(position: Position, fan: tuple[Card, ...]) -> bool:
    """Whether the top card of this fan gains nothing by any move but the one to its foundation."""
    top = fan[-1]
    if not position.can_draw and any(builds_in_suit(top, card) for card in fan):
        return True  # the card that it builds on is under it, and cannot be drawn out
    head = len(fan) - 1  # of the run that ends in the top card
    while head and builds_in_suit(fan[head], fan[head - 1]):
        head -= 1
    is_king, is_bottom = fan[head].rank == KING, head == 0
    if position.rules.gaps is Gaps.KINGS:  # a King may want a gap, and a bottom card may make one
        return is_king and is_bottom
    return is_king or is_bottom


# Levels.


def _level_of(critical: CriticalPosition) -> Level:
    found = depth(critical, most=_HARD_DEPTH)
    if found < _MEDIUM_DEPTH:
        return Level.EASY
    return Level.MEDIUM if found < _HARD_DEPTH else Level.HARD


def depth(critical: CriticalPosition, most: int) -> int:
    """The length of the longest line that begins with a wrong move, counted as far as `most`.

    That is how long an error can pass for progress. Harmless moves are made along the way, and not
    counted. Nor does the line go on by a draw, which some card nearly always allows.
    """

    def longest_by(moves: Iterable[Move], position: Position, most: int) -> int:
        longest = 0
        for move in moves:
            if longest == most:
                break
            _, settled = harmless_moves(after_move(position, move))
            longest = max(longest, 1 + longest_from(settled, most - 1))
        return longest

    @cache  # many orders of the same moves lead to one position
    def longest_from(position: Position, most: int) -> int:
        return longest_by((move for move in position.card_moves if not move.draw), position, most)

    return longest_by(critical.wrong_moves, critical.position, most)


# Finding puzzles.


def _find(rules: Rules, level: str | None, random: Random) -> CriticalPosition:
    """The first critical position of this level in the deals that `random` picks."""
    layouts = positions = 0
    while layouts < _MOST_LAYOUTS and positions < _MOST_POSITIONS:
        seed = int(random.random() * 2**53)  # `random()` alone is the same in every Python
        for layout in last_layouts(deals.random_number(seed), rules):
            budget = Budget(_POSITIONS_A_LAYOUT)
            for critical in _criticals_from(layout, budget):
                if level is None or level == _level_of(critical):
                    return critical
            layouts, positions = layouts + 1, positions + budget.used

    wanted = f"{level} puzzle" if level else "puzzle"
    raise ArgumentError(
        f"no {wanted} turned up in {counted(layouts, 'layout')} under these rules: {rules}."
        " They may make wins too rare, or too slow to prove; lucie.Puzzle takes a position of yours"
    )


def last_layouts(number: int, rules: Rules) -> Iterator[Position]:
    """Some of the ways in which the last pass of a numbered deal may begin.

    The two passes before it are played out. Any before those move no card, or few would be left.
    """
    position, shuffler = deals.deal(number, rules)
    if not rules.redeals:
        yield position
        return
    position = _played_out(under_rules(position, rules, left=min(rules.redeals, 2)))
    if position.redeals_left == 2 and any(position.fans):
        position, _ = shuffler.play(position, REDEAL)
        position = _played_out(position)
    if any(position.fans):
        for n in range(_SHUFFLES_A_DEAL):
            layout, _ = deals.Shuffler(number + n).play(position, REDEAL)
            yield layout


def _played_out(position: Position) -> Position:
    """Where it ends if one makes the harmless moves, and else the first move that there is."""
    _, position = harmless_moves(position)
    while position.card_moves:
        _, position = harmless_moves(after_move(position, position.card_moves[0]))
    return position


def _criticals_from(layout: Position, budget: Budget) -> Iterator[CriticalPosition]:
    """Those along one winning line, as far as the budget goes and while enough cards remain."""
    line = finish(_winning_line(layout, budget))
    _, critical = finish(_next_critical(layout, line or (), budget))
    while critical and len(DECK) - critical.position.cards_up >= _FEWEST_CARDS:
        yield critical
        _, critical = finish(_critical_after(critical, budget))


# What a board shows after each move.


@choice_job.register
def _puzzle_choice_job(puzzle: Puzzle) -> Job[Choice]:
    # The search that made the puzzle found this win, so this one ends too.
    line = yield from _winning_line(after_move(puzzle.position, puzzle.answer), unlimited())
    assert line is not None
    return (yield from _choice_at(CriticalPosition(puzzle.position, (puzzle.answer, *line))))


def _choice_at(critical: CriticalPosition) -> Job[Choice]:
    """The feedback on every legal move here, and at the critical positions that follow."""
    position, answer = critical.position, critical.answer
    line, following = yield from _critical_after(critical, Budget())
    then = (yield from _choice_at(following)) if following else None
    text = f"{str(answer).replace('draw', 'Drawing')} is the one move that wins."
    feedback = {answer: Feedback(True, text, line=line, then=then)}
    answers = [answer]
    while then:
        answers.append(then.answer)
        then = then.feedback[then.answer].then
    for move in critical.wrong_moves:
        reason = yield from reason_against(move, critical, answers)
        failure = _failing_line(after_move(position, move), answers)
        feedback[move] = Feedback(False, reason.text, reason.cards, failure)
    return Choice(position, "Find the one move that wins.", answer, feedback)


def reason_against(
    move: Move, critical: CriticalPosition, answers: Collection[Move]
) -> Job[Reason]:
    """Why a move loses, in words that do not say which of these `answers` to play instead."""
    position, line = critical
    best = BestPlay(position, if_pass_ends(position.play(*line)), line)
    lost = if_pass_ends(after_move(position, move))  # however a last pass ends, it is lost
    reason = yield from spoiler_free_reason_job(best, move, lost, answers)
    cards = tuple(filter(None, [move.card, move.onto]))
    return reason or Reason(f"No line wins after {move}; only a search shows it.", cards)


def _failing_line(position: Position, answers: Collection[Move]) -> Line:
    """Natural moves until none is left; no moves at all if that would take too long.

    Cards go up when they can, and a draw is the last resort. None of the `answers` is played, by
    a draw or into any gap, so the line may stop where only one of them is left.
    """
    secrets = set(map(_card_and_place, answers))
    line: list[Move] = []
    while moves := [move for move in position.card_moves if _card_and_place(move) not in secrets]:
        if len(line) == _LONGEST_FAILURE:
            return ()
        line.append(min(moves, key=lambda move: (move.draw, not move.goes_up)))
        position = after_move(position, line[-1])
    return tuple(line)


def _card_and_place(move: Move) -> tuple[object, ...]:
    """What a watcher would remember of a move: its card, and the kind of place that it went to."""
    return move.card, move.onto, move.goes_up

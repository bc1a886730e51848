"""What counts as a fault in a heuristic or a pruning rule, at one position.

Each judge returns a Fault or None, or raises UndecidedError.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from lucie_widget.classroom.checks.truth import Truth, UndecidedError
from lucie_widget.classroom.guards import Heuristic, PruningRule
from lucie_widget.classroom.heuristics import must_build
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move
from lucie_widget.core.prose import counted
from lucie_widget.core.rules import builds_once
from lucie_widget.solver.wins import Line

_ROUNDING = 1e-9


class Fault(NamedTuple):
    """Where, what, the moves to point at, and the winning line that shows it."""

    position: Position
    text: str
    moves: tuple[Move, ...] = ()
    win: Line = ()


Judge = Callable[[Position, Truth], Fault | None]


def overestimate(h: Heuristic, position: Position, truth: Truth) -> Fault | None:
    """Is there a win in fewer moves than `h` says?"""
    here = float(h(position))
    if fault := _out_of_range(here, position):
        return fault
    known, limit = truth.known_win(position), here - _ROUNDING
    if known is None or len(known) >= limit:
        if must_build(position) >= limit:  # no win is shorter than this
            return None
        known = truth.win(position)
        if known is None:  # no estimate is too high for a lost position
            return None
    try:
        line, needs = truth.shortest_win(position, under=limit), "takes"
    except UndecidedError:
        if len(known) >= limit:
            raise
        line, needs = known, "takes at most"
    if line is None:
        return None
    text = f"h is {here:.12g} here, but a win {needs} {counted(len(line), 'move')}"
    return Fault(position, text, win=line)


def steep_fall(h: Heuristic, position: Position, truth: Truth) -> Fault | None:
    """Does some move lower `h` by more than 1? This needs no search."""
    here = float(h(position))
    if fault := _out_of_range(here, position):
        return fault
    for move in position.card_moves:
        there = float(h(after_move(position, move)))
        if here > there + 1 + _ROUNDING:
            text = f"the one move {move} takes h from {here:.12g} to {there:.12g}"
            return Fault(position, text, (move,))
    return None


def _out_of_range(h: float, position: Position) -> Fault | None:
    if position.cards_up == 52 and abs(h) > _ROUNDING:  # A* would not stop at the best win
        return Fault(position, f"h is {h:.12g} at a win, not 0")
    if h < -_ROUNDING:
        return Fault(position, f"h is {h:.12g} here, but an estimate is never negative")
    return None


def lost_win(drops: PruningRule, position: Position, truth: Truth) -> Fault | None:
    """Can this position be won, but not by the moves that the rule keeps?"""
    kept = _kept(drops, position)
    if len(kept) == len(position.card_moves):  # if a win is lost, it is lost further on
        return None
    line = truth.win(position)
    if line is None or _progress(drops, position, kept, truth):
        return None
    for n, move in enumerate(line):  # the moves before the first dropped one leave no win either
        if drops(position, move):
            text = f"{move} wins here, but the rule drops it and leaves no win"
            return Fault(position, text, (move,), line[n:])
        position = after_move(position, move)
    return None


def kept_path(drops: PruningRule, board: Position, truth: Truth) -> Iterator[Position]:
    """Where the kept moves lead from a board: to the win, or to the place where it is lost."""
    position: Position | None = board
    with suppress(UndecidedError):
        while position and truth.win(position):
            yield position
            position = _progress(drops, position, _kept(drops, position), truth)


def _kept(drops: PruningRule, position: Position) -> list[Move]:
    return [move for move in position.card_moves if not drops(position, move)]


def _progress(
    drops: PruningRule, start: Position, kept: list[Move], truth: Truth
) -> Position | None:
    """A position further on that kept moves lead to, and that can still be won.

    If there always is one, they lead to a win. Where no position comes round again, any move is
    progress. Elsewhere a rule could keep a win in sight for ever, so a card must go up.
    """
    waiting, seen = [(start, kept)], {start}
    while waiting:
        position, moves = waiting.pop()
        line = truth.known_win(position) or ()
        for move in sorted(moves, key=lambda move: (move not in line[:1], not move.goes_up)):
            after = after_move(position, move)
            if after in seen or truth.win(after, like=line) is None:
                continue
            if move.goes_up or builds_once(start.rules):
                return after
            truth.spend()
            seen.add(after)
            waiting.append((after, _kept(drops, after)))
    return None

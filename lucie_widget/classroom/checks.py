"""Checks of a student's heuristic, bound or pruning rule.

A *judge* looks for a fault at one position. A check puts each position of `check_boards` before its
judge, and shrinks the first counterexample that it finds.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any, NamedTuple, TypeVar, cast

from lucie_widget.classroom.check_boards import (
    KeptLine,
    Sample,
    first_samples,
    more_samples,
    own_sample,
    shuffled_samples,
)
from lucie_widget.classroom.check_results import Check
from lucie_widget.classroom.guards import Heuristic, Limited, PruningRule, number_from, reason_from
from lucie_widget.classroom.heuristics import must_build
from lucie_widget.classroom.most_cards import solver_bound
from lucie_widget.classroom.oracle import Oracle, UndecidedError
from lucie_widget.core.cards import ACE, KING, RANKS, SUITS, Card
from lucie_widget.core.errors import FunctionError, several, whole_number
from lucie_widget.core.fans import Fans, with_kings_at_bottom
from lucie_widget.core.formatting import counted, listed, ranges
from lucie_widget.core.moves import Move, Moves
from lucie_widget.core.position import (
    HasPosition,
    Position,
    after_move,
    cards_up_after,
    position_of,
    unchecked,
)
from lucie_widget.core.rules import Rules, builds_once
from lucie_widget.solver.lines import Line

T = TypeVar("T")
_Source = Position | HasPosition
Boards = _Source | Iterable[_Source] | Mapping[str, _Source]

_POSITIONS = 20_000
_ROUNDING = 1e-9
_EFFORT_A_STEP, _EFFORT_TO_CONFIRM = 150, 5000  # in shrinking


def check_admissible(
    heuristic: Heuristic,
    *,
    rules: Rules | str = "classic",
    positions: int = _POSITIONS,
    boards: Boards = (),
) -> Check:
    """Is `heuristic` never negative, and never above the true number of moves to a win?

    It is tried on at least so many `positions` under these `rules`, of every size up to a full
    deal; and before those, on any `boards` of your own and the positions that they lead to.

    >>> import lucie_widget as lucie
    >>> classroom = lucie.classroom
    >>> classroom.check_admissible(lambda position: 2 * classroom.cards_left(position))
    <Check: Not admissible: h is 2 here, but a win takes 1 move.>
    """
    with _limited(heuristic) as limited:
        judge = partial(_overestimate, number_from(limited))
        return _check("admissible", judge, rules, positions, boards)


def check_consistent(
    heuristic: Heuristic,
    *,
    rules: Rules | str = "classic",
    positions: int = _POSITIONS,
    boards: Boards = (),
) -> Check:
    """Does `heuristic` fall by at most 1 with any move? Is it 0 at a win, and never negative?

    It is tried on at least so many `positions` under these `rules`, of every size up to a full
    deal; and before those, on any `boards` of your own and the positions that they lead to.

    >>> import lucie_widget as lucie
    >>> bool(lucie.classroom.check_consistent(lucie.classroom.must_build, positions=500))
    True
    """
    with _limited(heuristic) as limited:
        judge = partial(_steep_fall, number_from(limited))
        return _check("consistent", judge, rules, positions, boards)


def check_pruning(
    rule: PruningRule,
    *,
    rules: Rules | str = "classic",
    positions: int = _POSITIONS,
    boards: Boards = (),
) -> Check:
    """Does a win survive wherever there was one? `rule(position, move)` is true to drop a move.

    It is tried on at least so many `positions` under these `rules`, of every size up to a full
    deal; and before those, on any `boards` of your own and the positions that they lead to.

    >>> import lucie_widget as lucie
    >>> bool(lucie.classroom.check_pruning(lambda position, move: not move.goes_up))
    False
    """
    with _limited(rule) as limited:
        drops = reason_from(limited)
        judge, kept_line = partial(_lost_win, drops), partial(_kept_line, drops)
        return _check("safe", judge, rules, positions, boards, kept_line)


def check_bound(
    bound: Heuristic,
    *,
    rules: Rules | str = "classic",
    positions: int = _POSITIONS,
    boards: Boards = (),
) -> Check:
    """Is `bound(position)` never below the most cards that this pass can put up from there?

    It is tried on at least so many `positions` under these `rules`, of every size up to a full
    deal; and before those, on any `boards` of your own and the positions that they lead to.

    >>> import lucie_widget as lucie
    >>> lucie.classroom.check_bound(lambda position: position.cards_up)
    <Check: Not sound: the bound is 51 here, but K... leaves 52 cards up.>
    """
    with _limited(bound) as limited:
        judge = partial(_underestimate, number_from(limited, "bound"))
        return _check("sound", judge, rules, positions, boards, with_lost_boards=True)


@contextmanager
def _limited(function: Callable[..., Any]) -> Iterator[Callable[..., Any]]:
    """The function under a limit, unless it has one already or is no function."""
    if isinstance(function, Limited) or not callable(function):
        yield function
    else:
        limited = Limited(function)
        with limited.limit.counting_only_slow_runs():
            yield limited


@dataclass
class _Coverage:
    """What a check has seen so far."""

    seen: set[Position] = field(default_factory=set)
    sizes: set[int] = field(default_factory=set)
    lowest: int = KING + 1  # rank; a board with a card holds all the higher ones of its suit
    undecided: int = 0

    def note_judged(self, position: Position) -> None:
        self.sizes.add(52 - position.cards_up)
        self.lowest = min(self.lowest, min(position.foundations.values()) + 1)

    def as_check(self, text: str, fault: Counterexample | None = None) -> Check:
        position, _, moves, win = fault or (None, "", (), ())
        sizes, ranks = tuple(sorted(self.sizes)), tuple(range(self.lowest, KING + 1))
        tried = len(self.seen)
        return Check(text, tried, position, Moves(moves), Moves(win), sizes, ranks, self.undecided)

    def __str__(self) -> str:
        ranks = "every rank" if self.lowest == ACE else f"ranks {RANKS[self.lowest - 1]} to K"
        sizes = ranges(sorted(self.sizes))
        return f"{counted(len(self.seen), 'position')} of {sizes} cards, with {ranks}"


def _check(
    quality: str,
    judge: Judge,
    rules: Rules | str,
    positions: int,
    boards: Boards,
    kept_line: KeptLine | None = None,
    with_lost_boards: bool = False,
) -> Check:
    rules, own = Rules.parse(rules), _listed(boards)
    wanted = whole_number(positions, "positions", 1)
    coverage, own_samples = _Coverage(), (own_sample(board, kept_line) for board in own)
    for sample in chain(own_samples, _samples(rules, wanted, coverage, with_lost_boards)):
        for position in sample.positions:
            if position in coverage.seen:
                continue
            coverage.seen.add(position)
            try:
                fault = judge(position, sample.oracle)
            except UndecidedError:
                coverage.undecided += 1
                continue
            except FunctionError as error:
                smallest = _smallest_error(judge, position, error)
                raise smallest from smallest.__cause__
            coverage.note_judged(position)
            if fault:
                fault = _smallest_counterexample(judge, fault)
                return coverage.as_check(f"Not {quality}: {fault.text}.", fault)
    names = listed(dict.fromkeys(str(each) for each in (rules, *(board.rules for board in own))))
    text = f"It looks {quality}: no fault in {coverage}, under {names} rules."
    if own:
        text += f" They include {counted(len(own), 'board')} of your own."
    if coverage.undecided:
        text += f" Of those positions, {coverage.undecided:,} could not be decided."
    return coverage.as_check(f"{text} That is evidence, not proof.")


def _listed(boards: Boards) -> list[Position]:
    if isinstance(boards, Position) or hasattr(boards, "position"):
        return [position_of(cast("_Source", boards))]
    each = boards.values() if isinstance(boards, Mapping) else boards
    return [position_of(board) for board in several(each, "boards: Positions or Games")]


def _samples(rules: Rules, wanted: int, so_far: _Coverage, with_lost: bool) -> Iterator[Sample]:
    """Our own boards, until they have given as many more positions as `wanted`."""
    enough, more = len(so_far.seen) + wanted, more_samples(rules)
    yield from first_samples(rules)
    yield from shuffled_samples(rules, wanted // 4) if with_lost else ()
    while len(so_far.seen) < enough:
        yield next(more)


# The judges. Each returns a Counterexample or None, or raises UndecidedError.


class Counterexample(NamedTuple):
    """A position, what is wrong there, the moves to point at, and a win that shows it."""

    position: Position
    text: str
    moves: tuple[Move, ...] = ()
    win: Line = ()


Judge = Callable[[Position, Oracle], Counterexample | None]


def _overestimate(h: Heuristic, position: Position, oracle: Oracle) -> Counterexample | None:
    """Is there a win in fewer moves than `h` says?"""
    here = float(h(position))
    if fault := _out_of_range(here, position):
        return fault
    known, limit = oracle.known_win(position), here - _ROUNDING
    if known is None or len(known) >= limit:
        if must_build(position) >= limit:  # no win is shorter than this
            return None
        known = oracle.win(position)
        if known is None:  # no estimate is too high for a lost position
            return None
    try:
        line, needs = oracle.shortest_win(position, under=limit), "takes"
    except UndecidedError:
        if len(known) >= limit:
            raise
        line, needs = known, "takes at most"
    if line is None:
        return None
    text = f"h is {here:.12g} here, but a win {needs} {counted(len(line), 'move')}"
    return Counterexample(position, text, win=line)


def _steep_fall(h: Heuristic, position: Position, oracle: Oracle) -> Counterexample | None:
    """Does some move lower `h` by more than 1? This needs no search."""
    here = float(h(position))
    if fault := _out_of_range(here, position):
        return fault
    for move in position.card_moves:
        there = float(h(after_move(position, move)))
        if here > there + 1 + _ROUNDING:
            text = f"the one move {move} takes h from {here:.12g} to {there:.12g}"
            return Counterexample(position, text, (move,))
    return None


def _out_of_range(h: float, position: Position) -> Counterexample | None:
    if position.cards_up == 52 and abs(h) > _ROUNDING:  # A* would not stop at the best win
        return Counterexample(position, f"h is {h:.12g} at a win, not 0")
    if h < -_ROUNDING:
        return Counterexample(position, f"h is {h:.12g} here, but an estimate is never negative")
    return None


def _underestimate(bound: Heuristic, position: Position, oracle: Oracle) -> Counterexample | None:
    """Does some line put more cards up than the bound allows?"""
    here = float(bound(position))
    if here >= 52 or (not oracle.known_win(position) and here >= solver_bound(position)):
        return None
    line = oracle.more_up(position, than=here)
    if line is None:
        return None
    how = f"{' '.join(map(str, line))} leaves" if line else "there are already"
    text = f"the bound is {here:.12g} here, but {how} {cards_up_after(position, line)} cards up"
    return Counterexample(position, text, line[:1])


def _lost_win(drops: PruningRule, position: Position, oracle: Oracle) -> Counterexample | None:
    """Can this position be won, but not by the moves that the rule keeps?"""
    kept = _kept(drops, position)
    if len(kept) == len(position.card_moves):  # if a win is lost, it is lost further on
        return None
    line = oracle.win(position)
    if line is None or _progress(drops, position, kept, oracle):
        return None
    for n, move in enumerate(line):  # the moves before the first dropped one leave no win either
        if drops(position, move):
            text = f"{move} wins here, but the rule drops it and leaves no win"
            return Counterexample(position, text, (move,), line[n:])
        position = after_move(position, move)
    return None


def _kept_line(drops: PruningRule, board: Position, oracle: Oracle) -> Iterator[Position]:
    """Where the kept moves lead from a board: to the win, or to the place where it is lost."""
    position: Position | None = board
    with suppress(UndecidedError):
        while position and oracle.win(position):
            yield position
            position = _progress(drops, position, _kept(drops, position), oracle)


def _kept(drops: PruningRule, position: Position) -> list[Move]:
    return [move for move in position.card_moves if not drops(position, move)]


def _progress(
    drops: PruningRule, start: Position, kept: list[Move], oracle: Oracle
) -> Position | None:
    """A position further on that kept moves lead to, and that can still be won.

    If there always is one, they lead to a win. Where no position comes round again, any move is
    progress. Elsewhere a rule could keep a win in sight for ever, so a card must go up.
    """
    waiting, seen = [(start, kept)], {start}
    while waiting:
        position, moves = waiting.pop()
        line = oracle.known_win(position) or ()
        for move in sorted(moves, key=lambda move: (move not in line[:1], not move.goes_up)):
            after = after_move(position, move)
            if after in seen or oracle.win(after, like=line) is None:
                continue
            if move.goes_up or builds_once(start.rules):
                return after
            oracle.spend()
            seen.add(after)
            waiting.append((after, _kept(drops, after)))
    return None


# Shrinking


def _smallest_counterexample(judge: Judge, found: Counterexample) -> Counterexample:
    """Take cards away, or play on, for as long as the fault stays; then judge it afresh."""
    best = _shrunk(found.position, found, lambda each: judge(each, Oracle(_EFFORT_A_STEP)))
    oracle = Oracle(_EFFORT_TO_CONFIRM)
    if best.win:
        best.position.play(*best.win)  # which checks every move against the rules
        oracle.follow(best.position, best.win)
    try:
        confirmed = judge(best.position, oracle)
    except UndecidedError:  # it was decided before, with the help of its neighbours
        return best
    if confirmed is None:
        raise FunctionError("the function does not always give the same answer", best.position)
    return confirmed


def _smallest_error(judge: Judge, position: Position, error: FunctionError) -> FunctionError:
    """The same kind of error, from as small a board as gives it."""

    def error_at(position: Position) -> FunctionError | None:
        try:
            judge(position, Oracle(_EFFORT_A_STEP))
        except FunctionError as other:
            return other if type(other.__cause__) is type(error.__cause__) else None
        return None

    return _shrunk(position, error, error_at)


def _shrunk(position: Position, fault: T, fault_at: Callable[[Position], T | None]) -> T:
    """Step from a position with this `fault` to ever simpler ones with a fault. Return the last."""
    for simpler in _simpler(position):
        with suppress(UndecidedError):
            if found := fault_at(simpler):
                return _shrunk(simpler, found, fault_at)
    return fault


def _simpler(position: Position) -> Iterator[Position]:
    """Positions with fewer cards, or else fewer gaps; the boldest steps first."""
    cards = sorted(card for fan in position.fans for card in fan)
    suits = [[card for card in cards if card.suit == suit] for suit in SUITS]
    halves = [suit[: len(suit) // 2] for suit in suits]
    for gone in filter(None, [*suits, *halves, *position.fans, *([card] for card in cards)]):
        smaller = _without(position, gone)
        if _has_kings_in_place(smaller) or not _has_kings_in_place(position):
            yield smaller
    for move in position.card_moves:
        after = after_move(position, move)
        if move.goes_up:
            yield after
        else:
            yield from (after_move(after, up) for up in after.card_moves if up.goes_up)
    if () in position.fans and len(position.fans) > 1:
        gap = position.fans.index(())
        yield _with_fans(position, position.fans[:gap] + position.fans[gap + 1 :])


def _without(position: Position, gone: Collection[Card]) -> Position:
    """The board without these cards. Lower cards of their suits rise, to close up the ranks."""

    def risen(card: Card) -> Card:
        above = sum(other.suit == card.suit and other.rank > card.rank for other in gone)
        return Card(card.rank + above, card.suit) if above else card

    fans = tuple(tuple(risen(card) for card in fan if card not in gone) for fan in position.fans)
    return _with_fans(position, fans)


def _with_fans(position: Position, fans: Fans) -> Position:
    heights = tuple(KING - sum(card.suit == suit for fan in fans for card in fan) for suit in SUITS)
    return unchecked(fans, heights, position.rules, position.redeals_left, position.merci_spent)


def _has_kings_in_place(position: Position) -> bool:
    """Whether its Kings lie where its rules would have dealt them."""
    if not position.rules.kings_to_bottom:
        return True
    return all(list(fan) == with_kings_at_bottom(fan) for fan in position.fans)

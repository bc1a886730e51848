"""Homework checks for heuristics and pruning rules.

`samples` chooses the positions, `faults` judges each, and `shrinking` makes a counterexample small.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import cast

from lucie_widget.classroom.checks.faults import (
    Fault,
    Judge,
    kept_path,
    lost_win,
    overestimate,
    steep_fall,
)
from lucie_widget.classroom.checks.samples import (
    Path,
    Sample,
    first_samples,
    more_samples,
    own_sample,
)
from lucie_widget.classroom.checks.shrinking import smallest_error, smallest_fault
from lucie_widget.classroom.checks.truth import UndecidedError
from lucie_widget.classroom.guards import Heuristic, PruningRule, number_from, reason_from
from lucie_widget.core.cards import ACE, KING, RANKS
from lucie_widget.core.errors import FunctionError, several, whole_number
from lucie_widget.core.moves import Move
from lucie_widget.core.position import HasPosition, Position, position_of
from lucie_widget.core.prose import counted, listed, ranges
from lucie_widget.core.rules import Rules
from lucie_widget.core.spelt import Moves
from lucie_widget.svg import html
from lucie_widget.svg.diagram import diagram

Board = Position | HasPosition
Boards = Board | Iterable[Board] | Mapping[str, Board]

DEFAULT_POSITIONS = 20_000


@dataclass(frozen=True, repr=False)
class Check:
    """True if no fault was found. That is evidence, not proof; a counterexample is proof.

    `text` says what was found, after `tried` positions. Those that were judged had these `sizes`
    (in cards) and `ranks`; `undecided` others were too hard to judge. `moves` are those at fault in
    the `counterexample`, and `win` is the winning line that shows the fault, if one does.
    """

    text: str
    tried: int  # positions
    counterexample: Position | None = None
    moves: tuple[Move, ...] = ()
    win: tuple[Move, ...] = ()
    sizes: tuple[int, ...] = ()
    ranks: tuple[int, ...] = ()
    undecided: int = 0

    def __bool__(self) -> bool:
        return self.counterexample is None

    def __str__(self) -> str:
        if self.counterexample is None:
            return self.text
        return f"{self.text}\n{self.counterexample}\n{self._the_win()}".rstrip()

    def __repr__(self) -> str:
        return f"<Check: {self.text}>"

    def _repr_html_(self) -> str:
        text = html.paragraph(self.text)
        if self.counterexample is None:
            return text
        picture = diagram(self.counterexample, arrows=self.moves or self.win[:1])
        return text + picture._repr_html_() + html.code(self._the_win())

    def _the_win(self) -> str:
        return f"The win: {' '.join(map(str, self.win))}" if self.win else ""


def check_admissible(
    heuristic: Heuristic,
    *,
    rules: Rules | str = "classic",
    positions: int = DEFAULT_POSITIONS,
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
    judge = partial(overestimate, number_from(heuristic))
    return _check("admissible", judge, rules, positions, boards)


def check_consistent(
    heuristic: Heuristic,
    *,
    rules: Rules | str = "classic",
    positions: int = DEFAULT_POSITIONS,
    boards: Boards = (),
) -> Check:
    """Does `heuristic` fall by at most 1 with any move? Is it 0 at a win, and never negative?

    It is tried on at least so many `positions` under these `rules`, of every size up to a full
    deal; and before those, on any `boards` of your own and the positions that they lead to.

    >>> import lucie_widget as lucie
    >>> bool(lucie.classroom.check_consistent(lucie.classroom.must_build, positions=500))
    True
    """
    judge = partial(steep_fall, number_from(heuristic))
    return _check("consistent", judge, rules, positions, boards)


def check_pruning(
    rule: PruningRule,
    *,
    rules: Rules | str = "classic",
    positions: int = DEFAULT_POSITIONS,
    boards: Boards = (),
) -> Check:
    """Does a win survive wherever there was one? `rule(position, move)` is true to drop a move.

    It is tried on at least so many `positions` under these `rules`, of every size up to a full
    deal; and before those, on any `boards` of your own and the positions that they lead to.

    >>> import lucie_widget as lucie
    >>> bool(lucie.classroom.check_pruning(lambda position, move: not move.goes_up))
    False
    """
    drops = reason_from(rule)
    judge, path = partial(lost_win, drops), partial(kept_path, drops)
    return _check("safe", judge, rules, positions, boards, path)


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

    def as_check(self, text: str, fault: Fault | None = None) -> Check:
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
    path: Path | None = None,
) -> Check:
    rules, own = Rules.parse(rules), _listed(boards)
    wanted = whole_number(positions, "positions", 1)
    coverage, own_samples = _Coverage(), (own_sample(board, path) for board in own)
    for sample in chain(own_samples, _samples(rules, wanted, coverage)):
        for position in sample.positions:
            if position in coverage.seen:
                continue
            coverage.seen.add(position)
            try:
                fault = judge(position, sample.truth)
            except UndecidedError:
                coverage.undecided += 1
                continue
            except FunctionError as error:
                smallest = smallest_error(judge, position, error)
                raise smallest from smallest.__cause__
            coverage.note_judged(position)
            if fault:
                fault = smallest_fault(judge, fault)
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
        return [position_of(cast("Board", boards))]
    each = boards.values() if isinstance(boards, Mapping) else boards
    return [position_of(board) for board in several(each, "boards: Positions or Games")]


def _samples(rules: Rules, wanted: int, so_far: _Coverage) -> Iterator[Sample]:
    """Our own boards, until they have given as many more positions as `wanted`."""
    enough, more = len(so_far.seen) + wanted, more_samples(rules)
    yield from first_samples(rules)
    while len(so_far.seen) < enough:
        yield next(more)

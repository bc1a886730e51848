"""The exact search of a last pass whose one draw is still unspent.

It walks the positions before the draw. After the draw, what is left is a classic pass.
"""

from collections.abc import Iterator
from dataclasses import replace

from lucie_widget.core.cards import KING, Card, builds_in_suit
from lucie_widget.core.fans import Fans
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move, cards_up_after, upward_moves
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.solver import acyclic, trimming
from lucie_widget.solver.budget import Budget, Outcome

Line = tuple[Move, ...]
_Attempt = tuple[Move, int | None]  # a move, and the fan in which its receiver lay


def serves(rules: Rules) -> bool:
    """This search needs all that the kernel does, and gaps that stay empty."""
    return acyclic.serves(rules) and rules.gaps is Gaps.NONE


def search(position: Position, budget: Budget) -> Job[Outcome]:
    """A line that wins this pass, else the one found to put the most cards up."""
    best: Line = ()
    most, proved = position.cards_up, True
    for draws in _ways_to_draw(position, budget):
        for line, after in draws:
            rest = yield from acyclic.search(after, budget, to_beat=most)
            proved = proved and rest.proved
            reached = cards_up_after(after, rest.moves)
            if reached > most:
                best, most = line + rest.moves, reached
            if most == 52:
                return Outcome((yield from _trimmed(position, best)), proved=True)
        yield
    proved = proved and not budget.spent
    return Outcome((yield from _trimmed(position, best)), proved)


def ever_up(position: Position, budget: Budget) -> Job[int | None]:
    """The set of the cards that some line puts up. None if the budget is spent first."""
    known = 0
    for draws in _ways_to_draw(position, budget):
        for _, after in draws:
            more = yield from acyclic.ever_up(after, budget, known)
            if more is None:
                return None
            known = more
        yield
    return None if budget.spent else known


def _ways_to_draw(start: Position, budget: Budget) -> Iterator[list[tuple[Line, Position]]]:
    """For each position before the draw, the draws worth trying: their lines, and where they lead.

    The start itself comes first, for lines with no draw. A move is made as soon as it can be or,
    until its receiver has moved, not at all: made later, it would lead to nothing better.
    """
    yield [((), start)]
    seen: set[Fans] = set()
    stack: list[tuple[Line, Position, frozenset[_Attempt]]] = [((), start, frozenset())]
    while stack and not budget.spent:
        line, position, barred = stack.pop()
        while move := harmless_move(position):
            line, position = (*line, move), after_move(position, move)
        if position.fans in seen:
            yield []
            continue
        seen.add(position.fans)
        budget.used += 1
        fan_of = {fan[-1]: n for n, fan in enumerate(position.fans) if fan}
        draws, builds = [], []
        for move in sorted(position.card_moves, key=lambda move: not move.draw):  # draws first
            attempt = move, (fan_of[move.onto] if move.onto else None)
            if attempt in barred:
                continue
            if move.draw:
                draws.append(((*line, move), after_move(position, move)))
            else:
                builds.append(((*line, move), after_move(position, move), barred))
            barred |= {attempt}
        stack += reversed(builds)
        yield draws


def harmless_move(position: Position) -> Move | None:
    """A foundation move, or a build onto a run whose head no draw could usefully pull away."""
    anchored = {fan[-1] for fan in position.fans if fan and _is_anchored(fan)}
    for move in position.card_moves:
        if not move.draw and (move.goes_up or move.onto in anchored):
            return move
    return None


def _is_anchored(fan: tuple[Card, ...]) -> bool:
    """Whether the fan ends in a run in suit that a King heads, or that is the whole fan."""
    head = len(fan) - 1
    while head and builds_in_suit(fan[head], fan[head - 1]):
        head -= 1
    return head == 0 or fan[head].rank == KING


def _trimmed(position: Position, line: Line) -> Job[Line]:
    """The line without the builds, or the draw, that it can do without."""
    referee = _Referee(cards_up_after(position, line))
    steps = [move for move in line if move.draw or not move.goes_up]
    opening, start = upward_moves(position)
    steps = yield from trimming.trim(referee, start, steps)
    moves, _ = _play(start, steps)
    return (*opening, *moves)


class _Referee:
    """Judges lines that list only their builds and draw, and must end with `goal` cards up."""

    def __init__(self, goal: int) -> None:
        self._goal = goal

    def after(self, position: Position, step: Move) -> Position:
        _, end = _play(position, [step])
        return end

    def without_first(self, position: Position, line: list[Move]) -> list[Move] | None:
        _, end = _play(position, line[1:])
        return line[1:] if end.cards_up >= self._goal else None


def _play(position: Position, steps: list[Move]) -> tuple[list[Move], Position]:
    """Try each step in turn, with no draw if it needs none, and then send up all that can go."""
    line = []
    for step in steps:
        for move in replace(step, draw=False), step:
            if move in position.card_moves:
                upward, position = upward_moves(after_move(position, move))
                line += [move, *upward]
                break
    return line, position

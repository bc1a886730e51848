"""The exact search of a last pass whose one draw is still unspent.

It walks the positions before the draw. After the draw, what is left is a classic pass.
"""

from collections.abc import Iterator
from dataclasses import replace

from lucie_widget.core.cards import KING, Card, builds_in_suit
from lucie_widget.core.fans import Fans
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move
from lucie_widget.solver import acyclic
from lucie_widget.solver.budget import Budget, Outcome

Line = tuple[Move, ...]


def search(position: Position, budget: Budget) -> Outcome:
    best: Line = ()
    most, proved = position.cards_up, True
    for line, after in ways_to_draw(position, budget):
        rest, finished, _ = acyclic.search(after, budget, to_beat=most)
        proved &= finished
        reached = after.cards_up + sum(move.goes_up for move in rest)
        if reached > most:
            best, most = line + rest, reached
        if most == 52:
            break
    return Outcome(_trimmed(position, best), proved=most == 52 or (proved and not budget.spent))


def ways_to_draw(start: Position, budget: Budget) -> Iterator[tuple[Line, Position]]:
    """The start, for lines with no draw, then each position worth trying just after a draw.

    A move is made at the first chance or, until its receiver has moved, not at all: made later,
    it would lead to nothing better.
    """
    yield (), start
    seen: set[Fans] = set()
    stack: list[tuple[Line, Position, frozenset[tuple[Move, int]]]] = [((), start, frozenset())]
    while stack and not budget.spent:
        line, position, barred = stack.pop()
        while move := _harmless_move(position):
            line, position = (*line, move), after_move(position, move)
        if position.fans in seen:
            continue
        seen.add(position.fans)
        budget.used += 1
        tops = {fan[-1]: n for n, fan in enumerate(position.fans) if fan}
        children = []
        for move in sorted(position.card_moves, key=lambda move: not move.draw):
            attempt = move, tops[move.onto] if move.onto else -1
            if attempt in barred:
                continue
            if move.draw:
                yield (*line, move), after_move(position, move)
            else:
                children.append(((*line, move), after_move(position, move), barred))
            barred |= {attempt}
        stack += reversed(children)


def _harmless_move(position: Position) -> Move | None:
    """A foundation move, or a build onto a run whose head no draw could usefully pull away."""
    anchored = {fan[-1] for fan in position.fans if fan and _is_anchored(fan)}
    moves = (move for move in position.card_moves if not move.draw)
    return next((move for move in moves if move.goes_up or move.onto in anchored), None)


def _is_anchored(fan: tuple[Card, ...]) -> bool:
    """Whether the fan ends in a run in suit that a King heads, or that is the whole fan."""
    head = len(fan) - 1
    while head and builds_in_suit(fan[head], fan[head - 1]):
        head -= 1
    return head == 0 or fan[head].rank == KING


def _trimmed(position: Position, line: Line) -> Line:
    """The line without the builds, or the draw, that it can do without."""
    steps = [move for move in line if move.draw or not move.goes_up]
    goal, size = position.play(*line).cards_up, len(steps) + 1
    while len(steps) < size:
        size = len(steps)
        for n in reversed(range(size)):
            fewer = steps[:n] + steps[n + 1 :]
            if _play_out(position, fewer)[1].cards_up >= goal:
                steps = fewer
    played = _play_out(position, steps)[0]
    while played and not played[-1].goes_up:
        played.pop()
    return tuple(played)


def _play_out(position: Position, steps: list[Move]) -> tuple[list[Move], Position]:
    """Try each step in turn, as a plain move if it can be one; cards go up when they can."""
    line = []
    for step in (*steps, None):
        while up := next((m for m in position.card_moves if m.goes_up and not m.draw), None):
            line.append(up)
            position = after_move(position, up)
        for move in (replace(step, draw=False), step) if step else ():
            if move in position.card_moves:
                line.append(move)
                position = after_move(position, move)
                break
    return line, position

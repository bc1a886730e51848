"""Homework checks. Each tries a function on every state of many small endings, smallest first."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lucie_widget.classroom.endings import ending
from lucie_widget.classroom.guards import Heuristic, PruningRule, number_from, reason_from
from lucie_widget.core.errors import whole_number
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move
from lucie_widget.core.prose import counted
from lucie_widget.core.rules import Rules
from lucie_widget.core.spelt import Moves
from lucie_widget.drawing import html
from lucie_widget.drawing.diagram import diagram

Graph = dict[Position, dict[Move, Position]]
Fault = tuple[Position, str, tuple[Move, ...]]  # where, what, and the moves to point at

DEFAULT_POSITIONS = 20_000
_LARGEST_GRAPH, _ENDINGS_OF_A_SIZE, _MOST_CARDS = 2000, 40, 18
_ROUNDING = 1e-9


@dataclass(frozen=True, repr=False)
class Check:
    """True if no fault was found. That is evidence, not proof; a counterexample is proof.

    `text` says what was found, after `tried` positions. `moves` are those at fault in the
    `counterexample`.
    """

    text: str
    tried: int  # positions
    counterexample: Position | None = None
    moves: tuple[Move, ...] = ()

    def __bool__(self) -> bool:
        return self.counterexample is None

    def __str__(self) -> str:
        return f"{self.text}\n{self.counterexample}" if self.counterexample else self.text

    def __repr__(self) -> str:
        return f"<Check: {self.text}>"

    def _repr_html_(self) -> str:
        text = html.paragraph(self.text)
        if self.counterexample is None:
            return text
        return text + diagram(self.counterexample, arrows=self.moves)._repr_html_()


def check_admissible(
    heuristic: Heuristic, *, rules: Rules | str = "classic", positions: int = DEFAULT_POSITIONS
) -> Check:
    """Does `heuristic` never exceed the true number of moves to a win, and is it 0 at one?

    It is tried on at least so many `positions`, from small endings under these `rules`.

    >>> import lucie_widget as lucie
    >>> classroom = lucie.classroom
    >>> classroom.check_admissible(lambda position: 2 * classroom.cards_left(position))
    <Check: Not admissible: h is 2 here, but a win takes 1 move.>
    """
    h = number_from(heuristic)

    def faults(graph: Graph) -> Iterator[Fault]:
        estimates = {position: h(position) for position in graph}
        for position, distance in _distances(graph).items():
            if estimates[position] > distance + _ROUNDING:
                needed = counted(distance, "move")
                yield position, f"h is {estimates[position]:g} here, but a win takes {needed}", ()
            elif estimates[position] < 0 and not distance:  # A* would stop at the first win it sees
                yield position, f"h is {estimates[position]:g} at a win, not 0", ()

    return _check("admissible", faults, rules, positions)


def check_consistent(
    heuristic: Heuristic, *, rules: Rules | str = "classic", positions: int = DEFAULT_POSITIONS
) -> Check:
    """Does `heuristic` fall by at most 1 with any move, and is it 0 at a win?

    It is tried on at least so many `positions`, from small endings under these `rules`.

    >>> import lucie_widget as lucie
    >>> bool(lucie.classroom.check_consistent(lucie.classroom.must_build, positions=500))
    True
    """
    h = number_from(heuristic)

    def faults(graph: Graph) -> Iterator[Fault]:
        estimates = {position: h(position) for position in graph}
        for position, here in estimates.items():
            if position.cards_up == 52 and here:
                yield position, f"h is {here:g} at a win, not 0", ()
            for move, after in graph[position].items():
                if here > estimates[after] + 1 + _ROUNDING:
                    fall = f"from {here:g} to {estimates[after]:g}"
                    yield position, f"the one move {move} takes h {fall}", (move,)

    return _check("consistent", faults, rules, positions)


def check_pruning(
    rule: PruningRule, *, rules: Rules | str = "classic", positions: int = DEFAULT_POSITIONS
) -> Check:
    """Does a win survive wherever there was one? `rule(position, move)` is true to drop a move.

    It is tried on at least so many `positions`, from small endings under these `rules`.

    >>> import lucie_widget as lucie
    >>> bool(lucie.classroom.check_pruning(lambda position, move: not move.goes_up))
    False
    """
    drops = reason_from(rule)

    def faults(graph: Graph) -> Iterator[Fault]:
        pruned: Graph = {}
        for position, moves in graph.items():
            pruned[position] = {move: to for move, to in moves.items() if not drops(position, move)}
        still_winnable = _distances(pruned)
        for position in _distances(graph):
            if position in still_winnable:
                continue
            # Blame only a position where the win is lost by this very move, and not further on.
            for move, after in graph[position].items():
                if after in still_winnable:
                    fault = f"{move} wins here, but the rule drops it and leaves no win"
                    yield position, fault, (move,)
                    break

    return _check("safe", faults, rules, positions)


def _check(
    quality: str, faults: Callable[[Graph], Iterator[Fault]], rules: Rules | str, positions: int
) -> Check:
    """Look for faults in ending after ending. Of an ending's faults, report the simplest."""
    wanted = whole_number(positions, "positions", 1)
    tried = seed = largest = 0
    sizes = range(2, _MOST_CARDS + 1)
    while tried < wanted:
        batch = seed // _ENDINGS_OF_A_SIZE
        cards = sizes[batch % len(sizes)]  # after the largest size, begin again with new seeds
        graph = _graph(ending(cards, seed, rules=rules))
        seed += 1
        tried += len(graph)
        if graph:
            largest = max(largest, cards)
        if found := max(faults(graph), key=lambda fault: fault[0].cards_up, default=None):
            position, fault, moves = found
            return Check(f"Not {quality}: {fault}.", tried, position, Moves(moves))
    return Check(
        f"It looks {quality}: no fault in {counted(tried, 'position')},"
        f" from {counted(seed, 'ending')} of up to {counted(largest, 'card')}"
        f" under {Rules.parse(rules)} rules. That is evidence, not proof.",
        tried,
    )


def _graph(start: Position) -> Graph:
    """Every position in reach and its moves; nothing, if there are too many."""
    graph: Graph = {}
    waiting = [start]
    while waiting and len(graph) <= _LARGEST_GRAPH:
        position = waiting.pop()
        if position not in graph:
            graph[position] = {move: after_move(position, move) for move in position.card_moves}
            waiting += graph[position].values()
    return {} if waiting else graph


def _distances(graph: Graph) -> dict[Position, int]:
    """The fewest moves to a win, for each position that has one."""
    leads_to: dict[Position, list[Position]] = {position: [] for position in graph}
    for position, moves in graph.items():
        for after in moves.values():
            leads_to[after].append(position)
    distances = {position: 0 for position in graph if position.cards_up == 52}
    queue = deque(distances)
    while queue:
        after = queue.popleft()
        for position in leads_to[after]:
            if position not in distances:
                distances[position] = distances[after] + 1
                queue.append(position)
    return distances

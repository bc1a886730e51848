"""What is true of a position, for the checks: whether it can be won, and in how few moves.

A win is always shown by a line of moves, and "there is none" by a search that ran to its end.
Where the effort allowed is too little for either, the answer is `UndecidedError`.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from typing import TypeVar

from lucie_widget.classroom.heuristics import must_build
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move, cards_up_after
from lucie_widget.solver import acyclic, passes
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.interface import Solver
from lucie_widget.solver.lines import Line, still_wins

T = TypeVar("T")
_SLOW_STEP = 10  # where the kernel does not serve, a step of the solver counts as so many


class UndecidedError(Exception):
    """The effort was spent before the answer was known."""


class Oracle:
    """Answers questions about one board and the positions near it, and remembers its answers.

    `effort` counts the steps of all its searches, so the answers do not depend on the machine.
    """

    def __init__(self, effort: int) -> None:
        self.effort = effort
        self._wins: dict[Position, Line | None] = {}

    def spend(self, steps: int = 1) -> None:
        if self.effort <= 0:
            raise UndecidedError
        self.effort -= steps

    def follow(self, position: Position, line: Line) -> list[Position]:
        """The positions along a winning line, from `position` to the win. Each is remembered."""
        passed = [position]
        for move in line:
            passed.append(after_move(passed[-1], move))
        for n, each in enumerate(passed):
            self._wins.setdefault(each, line[n:])
        return passed

    def known_win(self, position: Position) -> Line | None:
        """A winning line, if one is known with no search."""
        return self._wins.get(position)

    def win(self, position: Position, like: Line = ()) -> Line | None:
        """A line that wins this pass, or None if there is none. It may be `like` another line."""
        if position not in self._wins:
            self._wins[position] = self._seek_win(position, like)
        return self._wins[position]

    def shortest_win(self, position: Position, under: float) -> Line | None:
        """A shortest win, if it takes fewer moves than `under`; else None. This is A*."""
        order = count()
        frontier: list[tuple[int, int, int, Position, Line]] = []
        fewest: dict[Position, int] = {}

        def reach(state: Position, line: Line) -> None:
            if len(line) < fewest.get(state, under):
                fewest[state] = len(line)
                if (f := len(line) + must_build(state)) < under:
                    heappush(frontier, (f, -len(line), next(order), state, line))

        reach(position, ())
        while frontier:
            *_, state, line = heappop(frontier)
            if state.cards_up == 52:
                return line
            up = _harmless_move(state)
            for move in (up,) if up else state.card_moves:
                self.spend()
                reach(after_move(state, move), (*line, move))
        return None

    def more_up(self, position: Position, than: float) -> Line | None:
        """A line after which more cards are up `than` this; None if there is none."""
        if win := self.known_win(position):
            return win
        self.spend()
        outcome = self._ask_solver(position, lambda solver: solver.most_cards())
        if cards_up_after(position, outcome.moves) > than:
            return tuple(outcome.moves)
        if not outcome.proved:
            raise UndecidedError
        return None

    def _seek_win(self, position: Position, like: Line) -> Line | None:
        if position.cards_up == 52:
            return ()
        if up := _harmless_move(position):
            rest = self.win(after_move(position, up), like)
            return None if rest is None else (up, *rest)
        if not position.card_moves:
            return None
        self.spend()
        return still_wins(position, like) or self._solve(position)

    def _solve(self, position: Position) -> Line | None:
        finding = self._ask_solver(position, lambda solver: solver.find_win())
        if not finding.wins and not finding.proved:
            raise UndecidedError
        return finding.line() if finding.wins else None

    def _ask_solver(self, position: Position, question: Callable[[Solver], Job[T]]) -> T:
        """The solver's answer, within the effort that is left and at the cost of some of it."""
        cost = 1 if acyclic.serves(position.rules) else _SLOW_STEP
        budget = Budget(self.effort // cost + 1)
        answer = finish(question(passes.solver_for(position, budget)))
        self.effort -= cost * budget.used
        return answer


def _harmless_move(position: Position) -> Move | None:
    """A move to a foundation that neither loses a win nor makes the shortest one longer."""
    if position.rules.build_any_suit:
        return None
    return next((move for move in position.card_moves if move.goes_up and not move.draw), None)

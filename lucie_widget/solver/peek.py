"""The search for a whole game's win, knowing its shuffles.

A shuffle depends on where each card lies, so before the last pass no move may be forced or
skipped. The search tries a redeal from one position after another, those with most cards up first.
"""

from heapq import heappop, heappush

from lucie_widget.core.deals import Shuffler
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, cards_up_after
from lucie_widget.solver import passes
from lucie_widget.solver.budget import Budget, Outcome

_State = tuple[Position, Shuffler]


class _Search:
    def __init__(self, start: _State, budget: Budget) -> None:
        self.budget = budget
        self.came_from: dict[_State, tuple[_State, Move] | None] = {start: None}
        self.queue = [(0, 0, start)]
        self.best: tuple[int, _State, tuple[Move, ...]] = start[0].cards_up, start, ()
        self.proved = True

    def run(self, start: _State) -> Outcome:
        self._open_pass(start)
        while self.queue and self.best[0] < 52 and not self.budget.spent:
            state = heappop(self.queue)[2]
            for move in state[0].legal_moves if state[0].redeals_left else ():
                self._step(state, move)
        most, state, line = self.best
        while step := self.came_from[state]:
            state, line = step[0], (step[1], *line)
        return Outcome(line, proved=most == 52 or (self.proved and not self.queue))

    def _step(self, state: _State, move: Move) -> _State:
        position, shuffler = state
        child = shuffler.play(position, move)
        if child not in self.came_from:
            self.came_from[child] = state, move
            self.budget.used += 1
            if child[0].redeals_left:
                heappush(self.queue, (-child[0].cards_up, len(self.came_from), child))
            if move.is_redeal:
                self._open_pass(child)
        return child

    def _open_pass(self, state: _State) -> None:
        """Solve a fresh pass. Its best line leads to the most promising places to redeal from."""
        outcome = passes.search(state[0], self.budget)
        self.proved &= outcome.proved
        reached = cards_up_after(state[0], outcome.moves)
        if reached > self.best[0]:
            self.best = reached, state, outcome.moves
        if state[0].redeals_left and reached < 52:
            for move in outcome.moves:
                state = self._step(state, move)


def search(position: Position, shuffler: Shuffler, budget: Budget) -> Outcome:
    if not position.redeals_left:
        return passes.search(position, budget)
    start = position, shuffler
    return _Search(start, budget).run(start)

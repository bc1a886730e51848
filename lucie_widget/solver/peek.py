"""The search for a whole game's win, knowing its shuffles.

A shuffle depends on where each card lies, so before the last pass no move may be forced or
skipped. The search tries a redeal from one position after another, those with most cards up first.
"""

from heapq import heappop, heappush

from lucie_widget.core.deals import Shuffler
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, cards_up_after
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.interface import Outcome
from lucie_widget.solver.passes import solver_for

_State = tuple[Position, Shuffler]


def search(position: Position, shuffler: Shuffler, budget: Budget) -> Job[Outcome]:
    """A line that wins the game, redeals and all; else the one found to put the most cards up."""
    if not position.redeals_left:
        return solver_for(position, budget).most_cards()
    return _Search((position, shuffler), budget).run()


class _Search:
    def __init__(self, start: _State, budget: Budget) -> None:
        self._start, self._budget = start, budget
        self._came_from: dict[_State, tuple[_State, Move] | None] = {start: None}
        self._queue = [(0, 0, start)]  # of states with a redeal left: most cards up, then oldest
        self._proved = True  # whether every pass so far was solved within the budget
        # The most cards up so far, the start of the pass that does it, and that pass's line.
        self._most = start[0].cards_up
        self._best_pass = start
        self._best_line: tuple[Move, ...] = ()

    def run(self) -> Job[Outcome]:
        yield from self._solve_pass(self._start)
        while self._queue and self._most < 52 and not self._budget.spent:
            _, _, state = heappop(self._queue)
            position, _ = state
            for move in position.legal_moves:
                child, is_new = self._step(state, move)
                if is_new and move.is_redeal:
                    yield from self._solve_pass(child)
            yield
        state, line = self._best_pass, self._best_line
        while step := self._came_from[state]:
            state, move = step
            line = (move, *line)
        tried_everything = self._proved and not self._queue
        return Outcome(line, proved=self._most == 52 or tried_everything)

    def _step(self, state: _State, move: Move) -> tuple[_State, bool]:
        """Where a move leads, and whether that is new."""
        position, shuffler = state
        child = shuffler.play(position, move)
        if child in self._came_from:
            return child, False
        self._came_from[child] = state, move
        self._budget.used += 1
        after, _ = child
        if after.redeals_left:
            heappush(self._queue, (-after.cards_up, len(self._came_from), child))
        return child, True

    def _solve_pass(self, state: _State) -> Job[None]:
        """Solve a fresh pass. Its best line leads to the most promising places to redeal from."""
        position, _ = state
        outcome = yield from solver_for(position, self._budget).most_cards()
        self._proved = self._proved and outcome.proved
        reached = cards_up_after(position, outcome.moves)
        if reached > self._most:
            self._most, self._best_pass, self._best_line = reached, state, outcome.moves
        if position.redeals_left and reached < 52:
            for move in outcome.moves:
                state, _ = self._step(state, move)

"""Analysis for the board: only when asked, on a worker thread, never for a stale position."""

from __future__ import annotations

from collections.abc import Callable
from threading import Thread

from lucie_widget.analysis.explanation import explain_job
from lucie_widget.analysis.hints import Hinter
from lucie_widget.analysis.odds import odds
from lucie_widget.analysis.solution import Solution, Verdict, solve_job
from lucie_widget.core import jobs
from lucie_widget.core.deals import deal, random_number
from lucie_widget.core.errors import unknown
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import Position
from lucie_widget.core.prose import percent
from lucie_widget.game import Game
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.chances import has_odds
from lucie_widget.ui.base import Json

_SECONDS = 20
_POSITIONS_FOR_A_CANDIDATE_DEAL = 20_000

# A task works outside the game's lock. It returns its last step, which runs under the lock if the
# position is still the same, and gives what to show.
Task = Callable[[Position, Budget], Callable[[], Json]]


def solve_pass(position: Position, budget: Budget) -> Solution:
    return jobs.finish(solve_job(position, budget))


class Coach:
    def __init__(self, game: Game, show: Callable[[Json], None]) -> None:
        self._game, self._show = game, show
        self._hinter = Hinter()
        self._budget = Budget()  # of the one job whose answer is still wanted
        self._live = False
        self._state: Json = {}
        self.worker: Thread | None = None

    def ask(self, question: str) -> None:
        tasks = {"hint": self._hint, "why": _why, "solution": self._solution, "deal": self._deal}
        if question not in tasks:
            raise unknown("question", question, tasks)
        self._start(tasks[question])

    def show_chances(self, live: bool) -> None:
        self._live = live
        self.moved()

    def moved(self) -> None:
        """Withdraw all that was said or being worked out about the last position."""
        self._state = {}
        self._start(None)

    def stop(self) -> None:
        self._budget.limit = 0

    def _start(self, task: Task | None) -> None:
        self.stop()
        self._budget = Budget(seconds=_SECONDS)
        position, chance = self._game.position, self._state.get("chance")
        tasks: list[Task] = [_chances] * (self._live and not chance and has_odds(position.rules))
        tasks += [task] if task else []
        self._state = {}
        self._update({"chance": chance, "text": "Thinking…" if task else ""})
        if tasks:
            self.worker = Thread(
                target=self._work, args=(tasks, position, self._budget), daemon=True
            )
            self.worker.start()

    def _work(self, tasks: list[Task], position: Position, budget: Budget) -> None:
        try:
            for task in tasks:
                finish = task(position, budget)
                with self._game._lock:
                    if not budget.limit:
                        return
                    self._update(finish())
        except Exception as error:  # raised on this thread, it would be invisible
            with self._game._lock:
                if budget.limit:
                    self._update({"text": f"The analysis failed: {type(error).__name__}: {error}"})

    def _update(self, news: Json) -> None:
        self._state = {**self._state, **news, "live": self._live}
        self._show(self._state)

    def _hint(self, position: Position, budget: Budget) -> Callable[[], Json]:
        move, reason = jobs.finish(self._hinter.hint_job(position, budget))
        if move and move.card and not move.goes_up and Move(move.card) in position.card_moves:
            reason += f" Drag {move.card} there: a click would send it up."
        arrows = [str(move)] if move and move.card else []
        return lambda: {"text": f"Hint: {move}. {reason}" if move else reason, "arrows": arrows}

    def _solution(self, position: Position, budget: Budget) -> Callable[[], Json]:
        solution = solve_pass(position, budget)

        def finish() -> Json:
            self._game._lay_ahead(solution.moves)
            how = " The line is in the move list: press Play, or Redo." * bool(solution.moves)
            return {"text": f"{solution}{how}", "arrows": [str(m) for m in solution.moves[:1]]}

        return finish

    def _deal(self, position: Position, budget: Budget) -> Callable[[], Json]:
        number = 0
        while not number and not budget.spent:
            candidate = random_number()
            start = deal(candidate, position.rules)[0]
            verdict = solve_pass(start, Budget(_POSITIONS_FOR_A_CANDIDATE_DEAL)).verdict
            number = candidate if verdict is Verdict.WINNABLE else 0

        def finish() -> Json:
            if not number:
                return {"text": "No winnable deal was found in time. Try again."}
            self._game.new_deal(number)
            return {"text": f"Deal {number} can be won without a redeal."}

        return finish


def _why(position: Position, budget: Budget) -> Callable[[], Json]:
    found = jobs.finish(explain_job(position, budget))
    marks = {"highlights": list(map(str, found.cards)), "dimmed": list(map(str, found.never_up))}
    return lambda: {"text": found.text, **marks}


def _chances(position: Position, budget: Budget) -> Callable[[], Json]:
    found = odds(position)
    figures: dict[str, list[str]] = {}
    for move, chance in found.moves.items():
        if move.card:
            figures.setdefault(str(move.card), []).append(f"{'↑' * move.goes_up}{percent(chance)}")
    text = f"Chance to win: {percent(found.win)}"
    if REDEAL in found.moves:
        text += f" · if you redeal now: {percent(found.moves[REDEAL])}"
    best = [str(move.card) for move, chance in found.moves.items() if chance == found.win]
    return lambda: {"chance": {"win": found.win, "text": text, "figures": figures, "best": best}}

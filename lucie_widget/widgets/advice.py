"""The board's hints, solutions and chances: worked out when asked, for the position on show."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from lucie_widget.coach.explanations import explain_job
from lucie_widget.coach.hints import hint_job, solution_job
from lucie_widget.coach.odds import Odds, headline, odds_job
from lucie_widget.coach.solve import Verdict, solve_job
from lucie_widget.core.cards import Card
from lucie_widget.core.deals import deal, random_number
from lucie_widget.core.errors import unknown
from lucie_widget.core.formatting import percent
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import Position
from lucie_widget.game import Game
from lucie_widget.observed import state_of
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.chances import has_odds
from lucie_widget.widgets.messages import Json, describe_error
from lucie_widget.widgets.task import Task

_THINKING = "Thinking…"
_SECONDS = 20
_POSITIONS_AT_A_GLANCE = 30_000  # enough for most chances; the others are filled in afterwards
_POSITIONS_FOR_A_CANDIDATE_DEAL = 20_000

# A question is worked out with no lock held. Its answer is a last step, which runs under the lock
# if it is still wanted, may change the game, and returns what to show.
Answer = Callable[[], Json]
Question = Callable[[Position, Budget], Job[Answer]]


class Adviser:
    """Answers the player's questions. `show` is given all that there is to say. Hold the lock."""

    def __init__(self, game: Game, show: Callable[[Json], None]) -> None:
        self._game, self._state, self._show = game, state_of(game), show
        self._task = Task(self._state.lock, on_error=self._fail)
        self._shows_chances = False
        self._advice: Json = {}

    def ask(self, name: str) -> None:
        questions = {
            "hint": _hint,
            "why": _why_stuck,
            "solution": self._solution,
            "deal": self._winnable_deal,
        }
        if name not in questions:
            raise unknown("question", name, questions)
        if name != "deal":  # which helps with the next game, and not with this one
            self._state.note_aid()
        self._advice = {"chance": self._advice.get("chance"), "text": _THINKING}
        self._start([questions[name]])

    def show_chances(self, live: bool) -> None:
        self._shows_chances = live
        self.start_afresh()

    def start_afresh(self) -> None:
        """Withdraw all that was said, or was being worked out."""
        self._advice = {}
        self._start([])

    def stop(self) -> None:
        self._task.cancel()

    def _start(self, questions: list[Question]) -> None:
        self.stop()
        if self._shows_chances and has_odds(self._game.position):
            self._state.note_aid()
            glance = [] if self._advice.get("chance") else [_chances_at_a_glance]
            questions = [*glance, *questions, self._undecided_chances]
        self._add_advice({})
        self._answer_in_turn(questions)

    def _answer_in_turn(self, questions: list[Question]) -> None:
        node = self._game.node

        def give(answer: Answer) -> None:
            advice = answer()
            self._state.lock.announce_now()  # so that the advice is for the board as it is now
            self._add_advice(advice)
            if self._game.node is node:
                self._answer_in_turn(questions[1:])

        if questions:
            self._task.start(questions[0](node.position, Budget(seconds=_SECONDS)), give)

    def _fail(self, error: Exception) -> None:
        said = self._advice.get("text", _THINKING)
        opening = "The analysis failed" if said == _THINKING else f"{said} Then this failed"
        self._add_advice({"text": f"{opening}: {describe_error(error)}"})

    def _add_advice(self, advice: Json) -> None:
        self._advice = {**self._advice, **advice, "live": self._shows_chances}
        self._show(self._advice)

    def _undecided_chances(self, position: Position, budget: Budget) -> Job[Answer]:
        """Spend the whole budget on the chances, if those that are shown leave a move undecided."""
        shown = self._advice.get("chance")
        if shown and shown["undecided"]:
            return (yield from _chances(position, budget))
        return dict  # an answer that adds nothing

    def _solution(self, position: Position, budget: Budget) -> Job[Answer]:
        line, text = yield from solution_job(position, budget)

        def answer() -> Json:
            if not line:
                return {"text": text}
            self._state.lay_ahead(line)
            where = "The line is in the move list: press Play, or Redo."
            return {"text": f"{text} {where}", "arrows": [str(line[0])]}

        return answer

    def _winnable_deal(self, position: Position, budget: Budget) -> Job[Answer]:
        while not budget.spent:
            number = random_number()
            start, _ = deal(number, position.rules)
            solution = yield from solve_job(start, Budget(_POSITIONS_FOR_A_CANDIDATE_DEAL))
            if solution.verdict is Verdict.WINNABLE:
                return partial(self._take_deal, number)
            yield
        return lambda: {"text": "No winnable deal was found in time. Try again."}

    def _take_deal(self, number: int) -> Json:
        self._game.new_deal(number)
        self._state.note_aid()
        return {"text": f"Deal {number} can be won without a redeal."}


def _hint(position: Position, budget: Budget) -> Job[Answer]:
    found = yield from hint_job(position, budget)
    move, text = found.move, str(found)
    if move and move.card and not move.goes_up and Move(move.card) in position.card_moves:
        text += f" A click would send {move.card} up: drag it, or press Choose a place first."
    arrows = [str(move)] if move and move.card else []
    return lambda: {"text": text, "arrows": arrows}


def _why_stuck(position: Position, budget: Budget) -> Job[Answer]:
    found = yield from explain_job(position, budget)
    lit, dimmed = list(map(str, found.cards)), list(map(str, found.never_up))
    return lambda: {"text": found.text, "highlights": lit, "dimmed": dimmed}


def _chances_at_a_glance(position: Position, budget: Budget) -> Job[Answer]:
    return _chances(position, Budget(_POSITIONS_AT_A_GLANCE, budget.seconds_left))


def _chances(position: Position, budget: Budget) -> Job[Answer]:
    found = yield from odds_job(position, budget)
    text = headline(found)
    if REDEAL in found.moves:
        text += f" · if you redeal now: {percent(found.moves[REDEAL])}"
    if position.can_draw and found.win > 0:  # a buried card has no room for a figure
        text += f" · {_of_the_draws(found)}"
    if found.undecided:
        text += " · moves marked ? are undecided"
    best = []
    if found.is_decided and found.win > 0:
        best = [str(move.card) for move, chance in found.moves.items() if chance == found.win]
    cards = dict.fromkeys(move.card for move in position.card_moves if not move.draw)
    shown = {
        "win": found.win,
        "text": text,
        "figures": {str(card): _figures(found, card) for card in cards},
        "best": best,
        "undecided": bool(found.undecided),
    }
    return lambda: {"chance": shown}


def _of_the_draws(found: Odds) -> str:
    draws = [move for move in found.moves if move.draw]
    winning = dict.fromkeys(str(move.card) for move in draws if found.moves[move] == 1)
    undecided = dict.fromkeys(f"{move.card}?" for move in draws if move in found.undecided)
    if names := ", ".join([*winning, *undecided]):
        return f"draw now to win: {names}"
    return "no draw wins just now"


def _figures(found: Odds, card: Card | None) -> list[str]:
    """What to write on a card: one figure for going up, and one for its other moves if they agree.

    If they do not, each says where it leads.
    """
    ups, others = [], {}
    for move, chance in found.moves.items():
        if move.card == card:
            figure = "?" if move in found.undecided else percent(chance)
            if move.goes_up:
                ups.append(f"↑{figure}")
            else:
                others[move.onto or "gap"] = figure
    if len(set(others.values())) > 1:
        return ups + [f"{place} {figure}" for place, figure in others.items()]
    return ups + list(others.values())[:1]

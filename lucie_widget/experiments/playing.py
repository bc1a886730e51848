"""One game: where it starts, and how a strategy plays it, be that built in or a user's."""

from __future__ import annotations

import random
import threading
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from time import perf_counter
from typing import Any, NamedTuple

from lucie_widget.core import deals
from lucie_widget.core.deals import Shuffler
from lucie_widget.core.errors import FunctionError, LucieError, quoted
from lucie_widget.core.fans import fans_text
from lucie_widget.core.limits import Limit, LimitError, failure_of
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, checked_move
from lucie_widget.core.rules import Rules
from lucie_widget.game import Game
from lucie_widget.solver import engines
from lucie_widget.svg import html
from lucie_widget.svg.board import diagram

Strategy = Callable[[Position], Move | str | None]
Deal = int | Position


class NamedDeal(NamedTuple):
    """A `deal`, what messages call it, and the seed of its redeals if it has none of its own."""

    deal: Deal
    name: str  # "deal 13"; or "board 2", for the second Position given
    seed: int | None

    def begin(self, rules: Rules) -> tuple[Position, Shuffler]:
        """The first position, and the generator for the redeals."""
        if isinstance(self.deal, Position):
            return self.deal, Shuffler(self.seed or 0)
        position, shuffler = deals.deal(self.deal, rules)
        return position, shuffler if self.seed is None else Shuffler(self.seed)

    def game(self, rules: Rules) -> Game:
        """A Game with the same first position and the same redeals."""
        if self.seed is None:
            return Game(self.deal, rules=rules)
        return Game(self.begin(rules)[0], seed=self.seed)


def seed_text(deal: Deal) -> str:
    """The text from which a deal's random numbers follow, wherever it stands among the others."""
    return fans_text(deal.fans) if isinstance(deal, Position) else str(deal)


class Ending(StrEnum):
    """Why a game stopped."""

    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave up"
    MOVE_LIMIT = "move limit"
    TIME_LIMIT = "time limit"
    ERROR = "error"


class Played(NamedTuple):
    """How one game went: its `deal`, its `ending`, the `cards_up` then, and the `passes` begun."""

    deal: Deal
    ending: Ending
    cards_up: int
    passes: int
    choices: bytes  # each move's place among the legal ones, in two bytes

    @property
    def won(self) -> bool:
        """Whether all 52 cards went up."""
        return self.ending is Ending.WON

    @property
    def moves(self) -> int:
        """How many moves were made, redeals included."""
        return len(self.choices) // 2


class Forfeit(NamedTuple):
    """A stopped game: its `deal`, its `ending`, `text` that says why, and the last `position`."""

    deal: Deal
    ending: Ending
    text: str
    position: Position

    def __repr__(self) -> str:
        return f"<Forfeit: {self.text}>"

    def _repr_html_(self) -> str:
        return html.paragraph(self.text) + diagram(self.position)._repr_html_()


class TimedGame(NamedTuple):
    """A game, and what may differ when it is played again: its time, and the words of an error."""

    played: Played
    seconds: float
    forfeit: Forfeit | None


class Settings(NamedTuple):
    """What is the same for every game of an experiment."""

    rules: Rules
    move_limit: int
    seed: int
    compiled: bool  # whether there are enough games to be worth the compiler's time
    seconds: float  # for each game
    forfeits: bool  # whether an error ends only its game


class _CurrentGame(threading.local):
    """What a strategy may use in the game being played. Each thread has its own."""

    def __init__(self) -> None:
        self.rng = random.Random()
        self.engine = engines.PLAIN
        self.plans: dict[object, Any] = {}  # for each planner, the line that it is following


current_game = _CurrentGame()


def strategy_rng() -> random.Random:
    """The random generator for a strategy, which users know as `experiments.chance()`.

    In `simulate` its numbers follow from the seed and the deal alone.

    >>> import lucie_widget as lucie
    >>> def any_move(position):
    ...     return lucie.experiments.chance().choice(position.legal_moves)
    >>> lucie.simulate(any_move, [13]) == lucie.simulate(any_move, [13])
    True
    """
    return current_game.rng


@contextmanager
def prepared_for_games(settings: Settings) -> Iterator[None]:
    """Choose the solver's engine, and afterwards put back the random state that games disturb."""
    rng, engine = current_game.rng, current_game.engine
    module_state = random.getstate()
    current_game.engine = engines.fastest() if settings.compiled else engines.PLAIN
    try:
        yield
    finally:
        current_game.rng, current_game.engine = rng, engine
        random.setstate(module_state)


def play(name: str, strategy: Strategy, start: NamedDeal, settings: Settings) -> TimedGame:
    """Let a strategy play one deal to its end. `name` is for error messages."""
    current_game.rng = random.Random(f"strategy {settings.seed} {seed_text(start.deal)}")
    current_game.plans = {}
    random.seed(current_game.rng.getrandbits(64))  # for strategies that use the module's functions
    who, began = f"on {start.name}, strategy {name!r}", perf_counter()
    state = *start.begin(settings.rules), b""  # one tuple, so that no stop finds it half changed

    def play_out() -> Ending:
        nonlocal state
        position, shuffler, choices = state
        while moves := position.legal_moves:
            if len(choices) == 2 * settings.move_limit:
                return Ending.MOVE_LIMIT
            if (choice := _ask(who, strategy, position)) is None:
                return Ending.GAVE_UP
            position, shuffler = shuffler.play(position, moves[choice])
            choices += array("H", [choice]).tobytes()
            state = position, shuffler, choices
        return Ending.WON if position.cards_up == 52 else Ending.LOST

    failure = ""
    try:
        ending = Limit(seconds=settings.seconds).run(play_out)
    except LimitError as error:
        ending, failure = Ending.TIME_LIMIT, f"{who} {failure_of(error)}"
    except FunctionError as error:
        if not settings.forfeits:
            raise
        ending, failure = Ending.ERROR, error.args[0]
    except KeyboardInterrupt as interrupt:
        interrupt.add_note(f"Strategy {name!r} was playing {start.name}, here:\n{state[0]}")
        raise
    position, _, choices = state
    passes = 1 + settings.rules.redeals - position.redeals_left
    played = Played(start.deal, ending, position.cards_up, passes, choices)
    forfeit = Forfeit(start.deal, ending, failure, position) if failure else None
    return TimedGame(played, perf_counter() - began, forfeit)


def _ask(who: str, strategy: Strategy, position: Position) -> int | None:
    """The place among the legal moves of the strategy's choice."""
    try:
        move = strategy(position)
    except (Exception, SystemExit) as error:
        raise FunctionError(f"{who} {failure_of(error)}", position) from error
    if move is None:
        return None
    try:
        return position.legal_moves.index(checked_move(position, move))
    except LucieError as error:
        reason = getattr(error, "reason", error)
    except Exception:  # a Move made by hand can hold anything
        reason = "that is none of the legal moves"
    raise FunctionError(f"{who} chose {quoted(move)}, but {reason}", position)

"""One game, played by a strategy. Built-in strategies and a user's go through the same loop."""

from __future__ import annotations

import random
import threading
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, NamedTuple

from lucie_widget.core.errors import FunctionError, LucieError, quoted
from lucie_widget.core.frames import place_of
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, checked_move
from lucie_widget.core.rules import Rules
from lucie_widget.core.stopping import Stop
from lucie_widget.experiments.starts import Deal, Start, key_of
from lucie_widget.experiments.time_limit import Clock
from lucie_widget.solver import engines
from lucie_widget.svg import html
from lucie_widget.svg.diagram import diagram

Strategy = Callable[[Position], Move | str | None]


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


class Report(NamedTuple):
    """A game, and what may differ when it is played again: its time, and the words of an error."""

    played: Played
    seconds: float
    forfeit: Forfeit | None


class Terms(NamedTuple):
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
def prepared_for_games(terms: Terms) -> Iterator[None]:
    """Choose the solver's engine, and afterwards put back the random state that games disturb."""
    rng, engine = current_game.rng, current_game.engine
    module_state = random.getstate()
    current_game.engine = engines.fastest() if terms.compiled else engines.PLAIN
    try:
        yield
    finally:
        current_game.rng, current_game.engine = rng, engine
        random.setstate(module_state)


def play(name: str, strategy: Strategy, start: Start, terms: Terms) -> Report:
    """Let a strategy play one deal to its end. `name` is for error messages."""
    current_game.rng = random.Random(f"strategy {terms.seed} {key_of(start.deal)}")
    current_game.plans = {}
    random.seed(current_game.rng.getrandbits(64))  # for strategies that use the module's functions
    position, shuffler = start.begin(terms.rules)
    choices, ending, fault = array("H"), None, ""
    who, clock = f"on {start.name}, strategy {name!r}", Clock(terms.seconds)
    try:
        with clock.running():
            while ending is None and (moves := position.legal_moves):
                if len(choices) == terms.move_limit:
                    ending = Ending.MOVE_LIMIT
                elif (choice := _ask(who, strategy, position, clock)) is None:
                    ending = Ending.GAVE_UP
                else:
                    choices.append(choice)
                    position, shuffler = shuffler.play(position, moves[choice])
    except Stop as stop:
        if stop.brake is not clock:  # this experiment runs inside another's strategy
            raise
        ending, fault = Ending.TIME_LIMIT, f"{who} went over the limit of {terms.seconds:g} s"
    except FunctionError as error:
        if not terms.forfeits:
            raise
        place = place_of(error.__cause__)  # a forfeit keeps no traceback
        ending, fault = Ending.ERROR, f"{error.args[0]} ({place})" if place else error.args[0]
    if ending is None:
        ending = Ending.WON if position.cards_up == 52 else Ending.LOST
    passes = 1 + terms.rules.redeals - position.redeals_left
    played = Played(start.deal, ending, position.cards_up, passes, choices.tobytes())
    forfeit = Forfeit(start.deal, ending, fault, position) if fault else None
    return Report(played, clock.elapsed, forfeit)


def _ask(who: str, strategy: Strategy, position: Position, clock: Clock) -> int | None:
    """The place among the legal moves of the strategy's choice."""
    try:
        move = clock.ask(strategy, position)
    except (Exception, SystemExit) as error:
        raise FunctionError(f"{who} raised {type(error).__name__}: {error}", position) from error
    if move is None:
        return None
    try:
        return position.legal_moves.index(checked_move(position, move))
    except LucieError as error:
        reason = getattr(error, "reason", error)
    except Exception:  # a Move made by hand can hold anything
        reason = "that is none of the legal moves"
    raise FunctionError(f"{who} chose {quoted(move)}, but {reason}", position)

"""One game, played by a strategy. Built-in strategies and a user's go through the same loop."""

from __future__ import annotations

import random
import threading
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, NamedTuple

from lucie_widget.core.deals import deal
from lucie_widget.core.errors import FunctionError, LucieError, quoted
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, checked_move
from lucie_widget.core.rules import Rules
from lucie_widget.solver import engines

Strategy = Callable[[Position], Move | str | None]


class Ending(StrEnum):
    """Why a game stopped."""

    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave up"
    MOVE_LIMIT = "move limit"


class Played(NamedTuple):
    """How one game went: its `deal`, its `ending`, the `cards_up` then, and the `passes` begun."""

    deal: int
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


class Terms(NamedTuple):
    """What is the same for every game of an experiment."""

    rules: Rules
    move_limit: int
    seed: int
    compiled: bool  # whether there are enough games to be worth the compiler's time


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


def play(name: str, strategy: Strategy, number: int, terms: Terms) -> Played:
    """Let a strategy play the deal of this number to its end. `name` is for error messages."""
    current_game.rng = random.Random(f"strategy {terms.seed} {number}")
    current_game.plans = {}
    random.seed(current_game.rng.getrandbits(64))  # for strategies that use the module's functions
    position, shuffler = deal(number, terms.rules)
    choices, ending = array("H"), None
    while ending is None and (moves := position.legal_moves):
        if len(choices) == terms.move_limit:
            ending = Ending.MOVE_LIMIT
        elif (choice := _ask(name, strategy, position, number)) is None:
            ending = Ending.GAVE_UP
        else:
            choices.append(choice)
            position, shuffler = shuffler.play(position, moves[choice])
    if ending is None:
        ending = Ending.WON if position.cards_up == 52 else Ending.LOST
    passes = 1 + terms.rules.redeals - position.redeals_left
    return Played(number, ending, position.cards_up, passes, choices.tobytes())


def _ask(name: str, strategy: Strategy, position: Position, number: int) -> int | None:
    """The place among the legal moves of the strategy's choice."""
    try:
        move = strategy(position)
    except Exception as error:
        fault = f"raised {type(error).__name__}: {error}"
        raise FunctionError(f"on deal {number}, strategy {name!r} {fault}", position) from error
    if move is None:
        return None
    try:
        return position.legal_moves.index(checked_move(position, move))
    except LucieError as error:
        fault = f"chose {quoted(move)}, but {getattr(error, 'reason', error)}"
        raise FunctionError(f"on deal {number}, strategy {name!r} {fault}", position) from None

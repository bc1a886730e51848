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
    WON = "won"
    LOST = "lost"
    GAVE_UP = "gave up"
    MOVE_LIMIT = "move limit"


class Played(NamedTuple):
    """How one game went."""

    deal: int
    ending: Ending
    cards_up: int
    passes: int
    choices: bytes  # each move's place among the legal ones, in two bytes

    @property
    def won(self) -> bool:
        return self.ending is Ending.WON

    @property
    def moves(self) -> int:
        return len(self.choices) // 2


class Terms(NamedTuple):
    """What is the same for every game of an experiment."""

    rules: Rules
    move_limit: int
    seed: int
    compiled: bool  # whether there are enough games to be worth the compiler's time


class _Table(threading.local):
    """What a strategy may draw on in the game being played on this thread."""

    def __init__(self) -> None:
        self.random = random.Random()
        self.engine = engines.PLAIN
        self.plans: dict[object, Any] = {}


table = _Table()


def chance() -> random.Random:
    """Random numbers for a strategy. In `simulate` they follow from the seed and the deal alone."""
    return table.random


@contextmanager
def seated(terms: Terms) -> Iterator[None]:
    """Get ready for games, and afterwards put back the random state that they disturb."""
    before, state = (table.random, table.engine), random.getstate()
    table.engine = engines.fastest() if terms.compiled else engines.PLAIN
    try:
        yield
    finally:
        table.random, table.engine = before
        random.setstate(state)


def play(name: str, strategy: Strategy, number: int, terms: Terms) -> Played:
    table.random, table.plans = random.Random(f"strategy {terms.seed} {number}"), {}
    random.seed(table.random.getrandbits(64))  # for strategies that use the module's own functions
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
    ending = ending or (Ending.WON if position.cards_up == 52 else Ending.LOST)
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

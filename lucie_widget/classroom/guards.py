"""Calling a student's functions, so that a fault is never silent, and names its position."""

from collections.abc import Callable
from math import isnan
from numbers import Real
from typing import Any

from lucie_widget.classroom.interface import takes
from lucie_widget.core.errors import ArgumentError, FunctionError, quoted
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position

Heuristic = Callable[[Position], float]
MoveOrder = Callable[[Position, Move], object]
PruningRule = Callable[[Position, Move], bool | str | None]


def number_from(heuristic: Heuristic) -> Heuristic:
    """The same heuristic, but one that raises FunctionError unless it gives a number."""

    def sound(value: object) -> bool:
        return isinstance(value, Real) and not isinstance(value, bool) and not isnan(value)

    return _guarded(heuristic, "heuristic", sound, "a number")


def key_from(order: MoveOrder) -> Callable[[Position, Move], Any]:
    """The same move order, but one that raises FunctionError unless it gives a sort key."""

    def sound(value: object) -> bool:
        return isinstance(value, tuple | str) or (isinstance(value, Real) and not isnan(value))

    return _guarded(order, "move order", sound, "a key to sort by")


def reason_from(rule: PruningRule) -> Callable[[Position, Move], bool | str | None]:
    """The same rule, but one that raises FunctionError unless it gives a truth or a reason."""

    def sound(value: object) -> bool:
        is_numpy_bool = type(value).__name__ == "bool"
        return value is None or isinstance(value, bool | str) or is_numpy_bool

    return _guarded(rule, "pruning rule", sound, "True, False or a reason")


def _guarded(
    function: Callable[..., object], role: str, sound: Callable[[object], bool], wanted: str
) -> Callable[..., Any]:
    """Wrap a function so that an error, or a value that is not `sound`, names the position."""
    if not callable(function):
        raise ArgumentError(f"a {role} is a function, not {quoted(function)}")
    arguments = ("position",) if role == "heuristic" else ("position", "move")
    if not takes(function, arguments):
        raise ArgumentError(f"a {role} is a function of ({', '.join(arguments)}), but this is not")

    def call(position: Position, *move: Move) -> Any:
        cause = None
        try:
            value = function(position, *move)
        except Exception as error:
            fault, cause = f"raised {type(error).__name__}: {error}", error
        else:
            if sound(value):
                return value
            fault = f"returned {quoted(value)}, not {wanted}"
        about = "".join(f", for the move {each}" for each in move)
        raise FunctionError(f"the {role} {fault}{about}", position) from cause

    return call

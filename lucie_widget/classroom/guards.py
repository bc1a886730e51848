"""Calling a student's heuristic, move order or rule, so that a failure names its position."""

from collections.abc import Callable
from math import isnan
from numbers import Real
from typing import Any

from lucie_widget.classroom.problem import takes
from lucie_widget.core.errors import ArgumentError, FunctionError, quoted
from lucie_widget.core.limits import Limit, failure_of
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position

Heuristic = Callable[[Position], float]
MoveOrder = Callable[[Position, Move], object]
PruningRule = Callable[[Position, Move], object]

LINES_A_CALL = 1_000_000  # of a student's own code


class Limited:
    """A student's `function`, which raises LimitError from any call that runs too many lines."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.__wrapped__ = function  # where `inspect.signature` looks
        self.limit = Limit(lines=LINES_A_CALL)

    def __call__(self, *arguments: Any) -> Any:
        self.limit.reset()
        return self.limit.run(self.__wrapped__, *arguments)


def number_from(heuristic: Heuristic, role: str = "heuristic") -> Heuristic:
    """The same heuristic or bound, but one that raises FunctionError unless it gives a number."""

    def number(value: object) -> object:
        is_number = isinstance(value, Real) and not isinstance(value, bool) and not isnan(value)
        return value if is_number else None

    return _guarded(heuristic, role, number, "a number")


def key_from(order: MoveOrder) -> Callable[[Position, Move], Any]:
    """The same move order, but one that raises FunctionError unless it gives a sort key."""

    def key(value: object) -> object:
        is_key = isinstance(value, tuple | str) or (isinstance(value, Real) and not isnan(value))
        return value if is_key else None

    return _guarded(order, "move order", key, "a key to sort by")


def reason_from(rule: PruningRule) -> Callable[[Position, Move], bool | str]:
    """The same rule, but one that gives its reason, or else Python's truth of its answer."""

    def reason(value: object) -> object:
        try:
            return value if isinstance(value, str) else bool(value)
        except (TypeError, ValueError):  # an array is neither true nor false
            return None

    return _guarded(rule, "pruning rule", reason, "something true or false")


def _guarded(
    function: Callable[..., object], role: str, read: Callable[[object], object], wanted: str
) -> Callable[..., Any]:
    """Wrap a function. `read` gives the meaning of its answer, or None if that is not `wanted`."""
    if not callable(function):
        raise ArgumentError(f"a {role} is a function, not {quoted(function)}")
    arguments = ("position",) if role in ("heuristic", "bound") else ("position", "move")
    if not takes(function, arguments):
        raise ArgumentError(f"a {role} is a function of ({', '.join(arguments)}), but this is not")

    def error_for(failure: str, position: Position, *move: Move) -> FunctionError:
        about = "".join(f", for the move {each}" for each in move)
        return FunctionError(f"the {role} {failure}{about}", position)

    def call(position: Position, *move: Move) -> Any:
        try:
            answer = function(position, *move)
        except (Exception, SystemExit) as error:
            raise error_for(failure_of(error), position, *move) from error
        if (meaning := read(answer)) is None:
            raise error_for(f"returned {quoted(answer)}, not {wanted}", position, *move)
        return meaning

    return call

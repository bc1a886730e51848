"""The errors that the package raises, and the argument checks that raise them."""

import inspect
import warnings
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from numbers import Integral
from typing import Any, TypeVar

from lucie_widget.core.limits import is_ours

T = TypeVar("T")


class LucieError(Exception):
    """The base of this package's own errors. A file that fails raises a plain OSError."""


class IllegalMoveError(LucieError, ValueError):
    """The rules forbid `move`. `reason` says why, in a player's words."""

    def __init__(self, reason: str, move: str = "") -> None:
        super().__init__(f"cannot play {move}: {reason}" if move else reason)
        self.reason = reason


class ParseError(LucieError, ValueError):
    """Text could not be read, for this `reason`.

    `line` counts from 1, and is None where no one line is at fault.
    """

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {reason}" if line else reason)
        self.reason = reason
        self.line = line


class ArgumentError(LucieError, ValueError, TypeError):
    """An argument has the wrong type or value."""


class FunctionError(LucieError):
    """A user's own heuristic, rule or strategy failed. `position` is where."""

    def __init__(self, fault: str, position: object) -> None:
        super().__init__(fault, position)
        self.position = position

    def __str__(self) -> str:
        return f"{self.args[0]}, at this position:\n{self.position}"


class MissingExtraError(LucieError, ImportError):
    """An optional library is needed. The message gives the command that installs it."""


def require(module: str, purpose: str) -> Any:
    """Import a module, or say what needs it and how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        message = f"{purpose} needs {package}; install it with: pip install {package}"
        raise MissingExtraError(message) from error


def require_extra(extra: str, *modules: str) -> None:
    """Check that the command named after an extra has its modules, without importing them."""
    if missing := [module.replace("_", "-") for module in modules if not find_spec(module)]:
        raise MissingExtraError(
            f"lucie {extra} needs {', '.join(missing)}; install the extra '{extra}',"
            f' as in a clone with: pip install ".[{extra}]"'
        )


def warn(message: str) -> None:
    """Give a warning that points at the user's own line, however deep in the package it arises."""
    frame, level = inspect.currentframe(), 1
    while frame and is_ours(frame):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)


def quoted(value: object) -> str:
    """`repr(value)`, cut to a length that suits a message."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:37]}..."


def whole_number(value: object, name: str, least: int = 0) -> int:
    """Return `value` as an int, provided that it is a whole number of at least `least`."""
    if type(value) is int and value >= least:
        return value
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ArgumentError(f"{name} must be a whole number from {least} up, not {quoted(value)}")
    return int(value)


def several(value: Iterable[T], wanted: str) -> Iterable[T]:
    """Return `value`, provided that it is a collection, and no text. `wanted` says of what."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise ArgumentError(f"expected {wanted}, not {quoted(value)}")
    return value


def unknown(kind: str, value: object, choices: Iterable[str]) -> ArgumentError:
    """The error for a name that is not among `choices`."""
    return ArgumentError(f"unknown {kind} {quoted(value)}; choose from {', '.join(choices)}")

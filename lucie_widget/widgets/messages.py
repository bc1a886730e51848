"""The JSON that passes between Python and the page."""

from collections.abc import Mapping
from typing import Any, TypeVar

from lucie_widget.core.errors import ArgumentError

Json = dict[str, Any]
T = TypeVar("T")


def field(message: Mapping[str, object], name: str, kind: type[T]) -> T:
    """One value of a message from the page, checked for its exact type."""
    value = message.get(name)
    if type(value) is not kind:
        raise malformed(name)
    return value


def malformed(name: str) -> ArgumentError:
    return ArgumentError(f"the page sent a malformed message (its {name!r})")


def describe_error(error: BaseException) -> str:
    """An error that we did not foresee, as the page shows it."""
    return f"{type(error).__name__}: {error}"

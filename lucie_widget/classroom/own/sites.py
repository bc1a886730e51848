"""Where in a student's source something happened, so that the stepper can light that line."""

import inspect
from functools import partial
from types import CodeType, GeneratorType
from typing import NamedTuple

from lucie_widget.core.frames import is_ours

_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


class Site(NamedTuple):
    """A `line` of the file that holds the function whose `code` this is."""

    code: CodeType
    line: int


def site_of_call() -> Site | None:
    """The line outside this package that is calling into it now."""
    frame = inspect.currentframe()
    while frame:
        if not is_ours(frame) and frame.f_code.co_name not in _COMPREHENSIONS:
            return Site(frame.f_code, frame.f_lineno)
        frame = frame.f_back
    return None


def site_of_yield(generator: object) -> Site | None:
    """The line at which a generator has paused, inside any others that it yields from."""
    site = None
    while isinstance(generator, GeneratorType) and generator.gi_frame:
        site = Site(generator.gi_code, generator.gi_frame.f_lineno)
        generator = generator.gi_yieldfrom
    return site


def site_of_definition(function: object) -> Site | None:
    """The first line of a function, if it is written in Python."""
    while isinstance(function, partial):
        function = function.func
    code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None
    return Site(code, code.co_firstlineno) if isinstance(code, CodeType) else None

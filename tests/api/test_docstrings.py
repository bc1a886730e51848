"""Every public name has a docstring that names its arguments, and the main ones have an example.

test_examples.py runs the examples.
"""

import ast
import inspect
import re
import textwrap
from enum import Enum
from functools import cached_property

import pytest

import lucie_widget as lucie
from tests.api import surface

MAIN_NAMES = """
    lucie.Card lucie.Move lucie.Position lucie.Rules lucie.Game lucie.Search
    lucie.diagram lucie.explain lucie.load lucie.odds lucie.review lucie.simulate lucie.solve
    Position.parse Position.play
    classroom.Problem classroom.check_admissible classroom.check_consistent
    classroom.check_pruning classroom.compare classroom.ending classroom.must_build
    experiments.chance
"""


def is_ours(thing):
    """Whether this is a function or a class that the package defines."""
    is_code = inspect.isfunction(thing) or inspect.isclass(thing)
    return is_code and thing.__module__.startswith("lucie_widget")


def function_behind(attribute):
    """The function that was written for a method or a property."""
    if isinstance(attribute, property):
        return attribute.fget
    if isinstance(attribute, cached_property):
        return attribute.func
    return getattr(attribute, "__func__", attribute)  # static and class methods have one


def public_code():
    """The functions, classes, methods and properties that a user can reach, by name."""
    found = surface.exported()
    for thing in surface.held().values():
        kind = type(thing)
        found[kind.__name__] = kind
        for name in surface.members(thing):
            attribute = inspect.getattr_static(kind, name, None)
            found[f"{kind.__name__}.{name}"] = function_behind(attribute)
    return {name: thing for name, thing in found.items() if is_ours(thing)}


def docstring_of(thing):
    """What was written, and not what `dataclass` makes up. An override may use its base's."""
    if inspect.isclass(thing):
        definition = ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]
        return ast.get_docstring(definition) or ""
    return inspect.getdoc(thing) or ""


def arguments_of(name, thing):
    """The names of the arguments that a user may pass. Users make only the exported classes."""
    if inspect.isclass(thing):
        is_made_for_users = name not in surface.exported() or thing is lucie.Node
        takes_none_of_ours = issubclass(thing, Enum) or thing is lucie.LucieError
        if is_made_for_users or takes_none_of_ours:
            return []
    return [each for each in inspect.signature(thing).parameters if each not in ("self", "cls")]


def names(docstring, argument):
    """Whether the prose has it as code, like `seed=` or `*moves`, or lists it as "seed: ..."."""
    prose = docstring.partition(">>>")[0]
    as_code = re.search(rf"`\**{argument}\b", prose)
    in_a_list = re.search(rf"^ *{argument}: ", prose, re.MULTILINE)
    return bool(as_code or in_a_list)


@pytest.fixture(scope="module")
def public():
    return public_code()


def test_every_public_name_has_a_docstring(public):
    assert {"lucie.solve", "Score", "Card.parse", "Position.card_moves", "Game.undo"} <= set(public)
    assert [name for name, thing in public.items() if not docstring_of(thing)] == []


def test_every_argument_is_named(public):
    unnamed = []
    for name, thing in public.items():
        arguments = arguments_of(name, thing)
        unnamed += [f"{name}: {each}" for each in arguments if not names(docstring_of(thing), each)]
    assert unnamed == []


def test_the_main_names_have_an_example(public):
    assert [name for name in MAIN_NAMES.split() if ">>>" not in docstring_of(public[name])] == []

"""A program written against a release keeps working, and the API grows only on purpose."""

import json
import re
from pathlib import Path

import pytest

from tests.api.surface import RECORD, surface

RELEASED = json.loads(RECORD.read_text())


@pytest.fixture(scope="module")
def present():
    return surface()


def split(parameters):
    """Those that may be given by place, and those that must be named."""
    star = parameters.index("*") if "*" in parameters else len(parameters)
    return parameters[:star], set(parameters[star + 1 :])


def takes_every_call_of(new, old):
    (placed, named), (old_placed, old_named) = split(new), split(old)
    added = [*placed[len(old_placed) :], *(named - old_named)]
    # A parameter may gain a default, but not lose or change one.
    same = [
        old in (new, new.partition("=")[0]) for new, old in zip(placed, old_placed, strict=False)
    ]
    kept = len(placed) >= len(old_placed) and all(same) and old_named <= named
    return kept and all("=" in parameter or parameter.startswith("**") for parameter in added)


def test_every_released_name_is_still_there(present):
    assert [name for name in RELEASED if name not in present] == []


def test_every_released_call_still_works(present):
    broken = {
        name: present[name]
        for name, old in RELEASED.items()
        if old is not None and not takes_every_call_of(present[name], old)
    }
    assert broken == {}


def test_a_new_name_is_one_that_the_reference_lists(present):
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    new = [name for name in present if name not in RELEASED and "." in name]
    assert [name for name in new if not re.search(rf"[`.]{name.split('.')[1]}\b", page)] == []


@pytest.mark.parametrize(
    ("new", "works"),
    [
        (["a", "b=1", "c=2", "*", "k=0", "m=0"], True),
        (["a=0", "b=1", "*", "k=0"], True),
        (["a", "b", "*", "k=0"], False),
        (["a", "b=2", "*", "k=0"], False),
        (["a", "*", "b=1", "k=0"], False),
        (["a", "b=1", "*", "k=0", "needed"], False),
        (["a", "b=1"], False),
    ],
)
def test_what_counts_as_a_break(new, works):
    assert takes_every_call_of(new, ["a", "b=1", "*", "k=0"]) == works

"""The front end's unit tests, run by Node's own test runner with no browser."""

import re
from pathlib import Path

import pytest

from tests.node import run_node

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_file_of_unit_tests_passes(file):
    report = run_node("--test-reporter=tap", file)
    assert re.search(r"^# pass [1-9]", report, re.MULTILINE), report

"""Every `>>>` example in the package's docstrings runs, and prints what it shows."""

import doctest
import importlib
from pathlib import Path

import pytest

import lucie_widget

PACKAGE = Path(lucie_widget.__file__).parent


def docstrings_with_examples():
    for path in sorted(PACKAGE.rglob("*.py")):
        if ">>>" in path.read_text("utf-8"):
            name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
            module = importlib.import_module(name.removesuffix(".__init__"))
            yield from (each for each in doctest.DocTestFinder().find(module) if each.examples)


DOCSTRINGS = list(docstrings_with_examples())


@pytest.mark.slow
@pytest.mark.parametrize("docstring", DOCSTRINGS, ids=lambda docstring: docstring.name)
def test_an_example_prints_what_it_shows(docstring, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # some examples save files
    report = []
    outcome = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(
        docstring, out=report.append
    )
    assert not outcome.failed, "".join(report)


def test_no_example_is_overlooked():
    written = sum(path.read_text("utf-8").count(">>> ") for path in PACKAGE.rglob("*.py"))
    assert sum(len(docstring.examples) for docstring in DOCSTRINGS) == written > 0

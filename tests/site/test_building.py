"""The parts of `lucie site` that need no network and no browser."""

import json
import shutil
import sys

import nbformat
import pytest

import lucie_widget as lucie
from lucie_widget.cli import main, pyodide, site_contents
from lucie_widget.cli.lab import examples
from lucie_widget.cli.site import replace
from tests.browser.jupyter import write_notebook
from tests.browser.static import host
from tests.node import ROOT

STANDARD = pyodide.standard_modules(ROOT / "node_modules" / "pyodide" / pyodide.STANDARD_LIBRARY)
MODULES = {*STANDARD, "lucie_widget", "ipywidgets", "traitlets", "IPython"}


def fill(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    return root


def held(root):
    files = [path for path in root.rglob("*") if path.is_file() and path.suffix != ".json"]
    return {path.relative_to(root).as_posix(): path.read_text() for path in files}


@pytest.fixture
def site(tmp_path):
    replace(tmp_path / "out", fill(tmp_path / "a", {"index.html": "1", "old/x.js": "x"}))
    return tmp_path / "out"


def test_building_again_replaces_our_files_and_keeps_the_users(site, tmp_path):
    fill(site, {"CNAME": "cards.example", ".git/HEAD": "main"})
    replace(site, fill(tmp_path / "b", {"index.html": "2"}))
    assert held(site) == {"index.html": "2", "CNAME": "cards.example", ".git/HEAD": "main"}
    assert not (site / "old").exists()


@pytest.mark.parametrize("name", ["index.html", "old/x.js", "new.js"])
def test_a_file_that_the_user_edited_or_added_is_never_overwritten(site, tmp_path, name):
    before = held(fill(site, {name: "mine"}))
    with pytest.raises(lucie.LucieError, match=name):
        replace(site, fill(tmp_path / "b", {"index.html": "2", "new.js": "n"}))
    assert held(site) == before


def test_a_build_that_is_cut_short_is_mended_by_the_next(site, tmp_path, monkeypatch):
    new = {"a.js": "a", "index.html": "2", "z.js": "z"}
    built, copy = fill(tmp_path / "b", new), shutil.copyfile

    def copy_until_z(source, target):
        if source.name == "z.js":
            raise KeyboardInterrupt
        return copy(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", copy_until_z)
        with pytest.raises(KeyboardInterrupt):
            replace(site, built)
    replace(site, built)
    assert held(site) == new


def test_a_list_of_files_cannot_reach_outside_the_site(site, tmp_path):
    listing = site / ".lucie-site.json"
    own = json.loads(listing.read_text())
    listing.write_text(json.dumps({**own, "../a/index.html": own["index.html"]}))
    replace(site, fill(tmp_path / "b", {"index.html": "2"}))
    assert (tmp_path / "a" / "index.html").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["mine"], "mine was not made by `lucie site`"),
        (["good.ipynb"], "good.ipynb is a file"),
        (["out", "gone.ipynb"], "gone.ipynb does not exist"),
        (["out", "mine"], "mine is a folder"),
        (["out", "mine/notes.txt"], "name at least one .ipynb"),
        (["out", "yours/good.ipynb", "mine/GOOD.ipynb"], "would have one name"),
        (["out", "good.ipynb", ".notes/a.txt"], "a.txt is hidden"),
        (["out", "100%.ipynb"], "rename it without the '%'"),
        (["out", "good.ipynb", "#1/a.txt"], "rename it without the '#'"),
        (["out", "cut.ipynb"], "cut.ipynb is not a sound notebook"),
        (["out", "list.ipynb"], "list.ipynb is not a sound notebook"),
        (["out", "bare.ipynb"], "bare.ipynb is not a sound notebook"),
    ],
)
def test_bad_input_is_named_and_nothing_changes(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    fill(
        tmp_path, {"mine/notes.txt": "n", "cut.ipynb": "{", "list.ipynb": "[]", "bare.ipynb": "{}"}
    )
    fill(tmp_path, dict.fromkeys(["yours/a.txt", ".notes/a.txt", "#1/a.txt"], "a"))
    for name in "good.ipynb", "yours/good.ipynb", "100%.ipynb":
        write_notebook(tmp_path / name, "1")
    write_notebook(tmp_path / "mine" / "GOOD.ipynb", "2")
    before = held(tmp_path)
    assert main(["site", *words]) == 2
    assert cause in capsys.readouterr().err
    assert held(tmp_path) == before
    assert not (tmp_path / "out").exists()


def test_a_missing_tool_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "jupyterlite_core", None)
    assert main(["site", str(tmp_path / "out")]) == 2
    assert "jupyterlite-core" in capsys.readouterr().err


def first_cells(paths, target):
    site_contents.write(site_contents.read(paths), target, MODULES)
    return {
        path.stem: nbformat.read(path, as_version=4).cells[0].source
        for path in sorted(target.glob("*.ipynb"))
    }


def test_only_the_two_studies_are_for_reading_alone(tmp_path):
    cells = first_cells(examples(), tmp_path / "files")
    noted = [name for name, text in cells.items() if text.startswith(">")]
    assert noted == ["04_how_often", "05_folklore"]
    assert "06_assignment" in cells


@pytest.mark.parametrize(
    ("code", "lacking"),
    [
        ("%time 1\nimport numpy.linalg as la", "numpy"),
        ("def f():\n    from scipy import stats", "scipy"),
        ("results.to_frame()", "pandas"),
        ("import turtle", "turtle"),
        ("import imp", "imp"),  # which the builder's Python may have
        ("import annotationlib, math, itertools, sys, time, gc", None),  # or may lack
        ("import json, helper, lucie_widget\n# import pandas", None),
        ("def unfinished(:", None),
    ],
)
def test_a_notebook_says_what_the_site_lacks(tmp_path, capsys, code, lacking):
    write_notebook(tmp_path / "a.ipynb", code)
    fill(tmp_path, {"helper.py": ""})
    first = first_cells([tmp_path / "helper.py", tmp_path / "a.ipynb"], tmp_path / "files")["a"]
    if lacking:
        assert first != code
        assert lacking in first
        assert lacking in capsys.readouterr().out
    else:
        assert first == code
    assert (tmp_path / "files" / "helper.py").exists()


def test_files_keep_their_places_beside_the_notebooks_that_read_them(tmp_path, capsys):
    beside = {"data/x.lucie": "x", "week 2/tools/sums.py": "import numpy"}
    course = fill(tmp_path / "course", beside)
    fill(tmp_path, {"far/y.txt": "y"})
    write_notebook(course / "week 2" / "b.ipynb", "from tools import sums")
    write_notebook(course / "a.ipynb", "1")
    names = ["week 2/b.ipynb", "a.ipynb", *beside]
    files = site_contents.read([*(course / name for name in names), course / "../far/y.txt"])
    site_contents.write(files, tmp_path / "files", MODULES)
    assert set(held(tmp_path / "files")) == {*names, "y.txt"}
    [line] = [line for line in capsys.readouterr().out.splitlines() if "lacks" in line]
    assert "week 2/tools/sums.py" in line
    assert "numpy" in line


def test_stored_outputs_are_whole_texts_since_jupyterlite_would_join_lines_with_commas(tmp_path):
    first_cells(examples(), tmp_path)
    cells = [c for path in tmp_path.iterdir() for c in json.loads(path.read_bytes())["cells"]]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    texts = [text for o in outputs for text in (o.get("text"), *o.get("data", {}).values())]
    assert any("\n" in text for text in texts if text)
    assert not any(isinstance(text, list) for text in texts)


def test_publishing_solutions_draws_a_warning(tmp_path, capsys):
    write_notebook(tmp_path / "a.ipynb", "### BEGIN SOLUTION\n1\n### END SOLUTION")
    first_cells([tmp_path / "a.ipynb"], tmp_path / "files")
    assert "solutions" in capsys.readouterr().out


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """A stand-in for npm, whose version 1 is sound and whose version 2 is not."""
    digest = "sha512-H0D8ktokFpR1CXnubPWC8tXX0o4YM13gWrxU0FYOD1MChgxlK/CNVgJSql50IQVG82n7u86MEs/HlXsmUv6adQ=="  # noqa: E501
    with host(fill(tmp_path / "npm", {"a.tgz": "a", "b.tgz": "b"})) as server:
        versions = {
            version: {"dist": {"tarball": server.url(name), "integrity": digest}}
            for version, name in [("1", "a.tgz"), ("2", "b.tgz"), ("3", "gone.tgz")]
        }
        fill(server.root, {"pyodide": json.dumps({"versions": versions})})
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", server.url(""))
        monkeypatch.setenv("LUCIE_CACHE", str(tmp_path / "cache"))
        yield server


def test_a_download_is_reused_unless_it_is_damaged(registry):
    archive = pyodide.runtime("1")
    assert pyodide.runtime("1").read_text() == "a"
    assert registry.asked == ["/pyodide", "/a.tgz"]
    archive.write_text("")
    assert pyodide.runtime("1").read_text() == "a"


@pytest.mark.parametrize(
    ("version", "answer", "cause"),
    [
        ("2", None, "checksum"),
        ("3", None, "not found.*NPM_CONFIG_REGISTRY"),
        ("4", None, "no version 4"),
        ("1", "<html>Sign in", "not an npm registry"),
        ("1", "[]", "not an npm registry"),
    ],
)
def test_a_failed_download_is_named_and_not_kept(registry, version, answer, cause):
    if answer:
        fill(registry.root, {"pyodide": answer})
    with pytest.raises(lucie.LucieError, match=cause):
        pyodide.runtime(version)
    assert list(pyodide.cache().iterdir()) == []

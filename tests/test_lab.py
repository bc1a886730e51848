"""`lucie lab`, up to the moment at which JupyterLab starts."""

import subprocess
from contextlib import closing
from pathlib import Path

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from lucie_widget.cli import main
from lucie_widget.cli.lab import copy_examples, examples, folder_and_options, trust_examples


def test_examples_are_copied_but_never_over_edits(tmp_path):
    notebook = tmp_path / "new" / "01_play.ipynb"
    assert notebook in copy_examples(tmp_path / "new")
    notebook.write_text("mine")
    assert copy_examples(tmp_path / "new") == []
    assert notebook.read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "folder", "options"),
    [
        ("", "lucie-examples", ""),
        ("--port 8899", "lucie-examples", "--port=8899"),
        ("mine --port 8899", "mine", "--port=8899"),
        ("--port 8899 mine", "mine", "--port=8899"),
        ("--port=8899 mine", "mine", "--port=8899"),
        ("--no-browser mine --ip ::1", "mine", "--no-browser --ip=::1"),
        ("-y mine", "mine", "-y"),
        ("--ServerApp.base_url /a --debug", "lucie-examples", "--ServerApp.base_url=/a --debug"),
        ("--debug -- -odd", "-odd", "--debug"),
    ],
)
def test_a_folder_is_told_from_the_value_of_an_option(words, folder, options):
    assert folder_and_options(words.split()) == (Path(folder), options.split())


def test_two_folders_are_refused_and_neither_is_made(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["lab", "one", "--port", "8899", "two"]) == 2
    assert "one and two" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_only_examples_that_are_as_shipped_are_trusted(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    edited, *untouched = copy_examples(tmp_path)
    edited.write_bytes(edited.read_bytes().replace(b"Game(13", b"Game(14"))
    stranger = tmp_path / "stranger.ipynb"
    nbformat.write(nbformat.v4.new_notebook(), stranger)
    trust_examples(tmp_path)
    notary = NotebookNotary(data_dir=str(tmp_path / "data"))
    with closing(notary.store):
        files = edited, stranger, *untouched
        trusted = [file for file in files if notary.check_signature(nbformat.read(file, 4))]
    assert trusted == untouched != []


def test_git_ignores_the_folder_in_which_make_lab_plays(tmp_path):
    root = Path(__file__).parents[1]
    assert "\t$(BIN)/lucie lab $(ARGS)\n" in (root / "Makefile").read_text("utf-8")
    folder, _ = folder_and_options([])
    copy_examples(tmp_path / folder)
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    untracked = ["git", "ls-files", "--others", f"--exclude-from={root / '.gitignore'}"]
    assert subprocess.check_output(untracked, cwd=tmp_path) == b""


def test_every_shipped_picture_of_a_widget_says_that_it_is_one(tmp_path):
    notebooks = [nbformat.read(file, 4) for file in copy_examples(tmp_path)]
    cells = [cell for notebook in notebooks for cell in notebook.cells]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    pages = [output.get("data", {}).get("text/html", "") for output in outputs]
    pictures = [page for page in pages if '<img class="lucie-picture"' in page]
    assert pictures
    assert all("only a picture" in picture for picture in pictures)


@pytest.mark.slow
def test_each_cell_of_the_first_notebook_runs_by_itself(tmp_path, monkeypatch):
    cells = [cell for cell in nbformat.read(examples()[0], 4).cells if cell.cell_type == "code"]
    assert len(cells) > 5
    for cell in cells:
        (tmp_path / cell.id).mkdir()
        monkeypatch.chdir(tmp_path / cell.id)
        exec(cell.source, {})

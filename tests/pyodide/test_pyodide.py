"""The widgets in real Pyodide, as in JupyterLite, where no thread can start. See checks.py."""

import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from tests.node import ROOT, run_node

HERE = Path(__file__).parent


@pytest.fixture
def wheels():
    """A folder of the wheels that Pyodide needs. They are fetched once, and kept in build/."""
    requirements = HERE / "requirements.txt"
    folder = ROOT / "build" / f"pyodide-{sha256(requirements.read_bytes()).hexdigest()[:8]}"
    if not folder.exists():
        partial = folder.with_suffix(".partial")
        pure = "--no-deps", "--only-binary=:all:", "--platform=any", "--python-version=3.14"
        pip = sys.executable, "-m", "pip", "download", "--quiet"
        subprocess.run([*pip, *pure, "--requirement", requirements, "--dest", partial], check=True)
        partial.rename(folder)
    return folder


def test_the_widgets_work_with_no_threads(wheels):
    assert run_node(HERE / "run.js", wheels).splitlines() == [
        "passed: no_thread_can_start",
        "passed: a_shown_game_is_played_by_cell_and_by_click",
        "passed: the_picture_follows_after_a_pause",
        "passed: a_hint_is_given",
        "passed: a_click_is_answered_during_an_analysis_and_cancels_it",
        "passed: a_search_is_stepped",
        "passed: puzzles_are_worked_out_between_clicks",
        "passed: a_journal_is_reviewed_between_clicks",
        "passed: an_endless_move_is_stopped_and_homework_is_checked",
        "passed: a_plain_search_is_stopped_and_checked",
    ]

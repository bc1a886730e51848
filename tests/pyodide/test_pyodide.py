"""The widgets in real Pyodide, as in JupyterLite, where no thread can start. See checks.py."""

import json
from pathlib import Path

import pytest

from lucie_widget.cli import pyodide
from tests.node import ROOT, run_node

pytestmark = pytest.mark.slow


def test_the_widgets_work_with_no_threads():
    lock = json.loads((ROOT / "node_modules" / "pyodide" / pyodide.LOCK).read_bytes())
    wheels = pyodide.wheels(pyodide.dependencies(lock["packages"])).values()
    assert run_node(Path(__file__).with_name("run.js"), *wheels).splitlines() == [
        "passed: no_thread_can_start",
        "passed: a_shown_game_is_played_by_cell_and_by_click",
        "passed: the_picture_follows_after_a_pause",
        "passed: a_hint_is_given",
        "passed: a_click_is_answered_during_an_analysis_and_cancels_it",
        "passed: a_search_is_stepped",
        "passed: puzzles_are_worked_out_between_clicks",
        "passed: a_journal_is_reviewed_between_clicks",
        "passed: an_endless_move_is_stopped_and_homework_is_checked",
        "passed: a_file_that_is_not_unicode_is_read",
        "passed: a_plain_search_is_stopped_and_checked",
    ]

"""Autosave where Python runs in a web page. tests/browser/test_site.py tries the real thing."""

from pathlib import Path

import pytest

import lucie_widget as lucie
from lucie_widget.records import browser
from tests.ui.page import send


@pytest.fixture(autouse=True)
def in_browser(monkeypatch):
    monkeypatch.setattr(browser, "IN_BROWSER", True)


def test_a_click_is_answered_first_and_saved_straight_after(tmp_path):
    path = tmp_path / "game.lucie"
    game = lucie.Game(13, autosave=path)
    saved_when_sent = []
    game.widget.send_state = lambda key=None: saved_when_sent.append(path.exists())
    send(game, "play", move="TD-JD", autoUp=False)
    assert saved_when_sent == [False]
    assert lucie.load(path).history == game.history != ()


def test_a_late_failure_still_reaches_the_board(tmp_path):
    game = lucie.Game(13, autosave=tmp_path / "games" / "game.lucie")
    board = game.widget
    (tmp_path / "games").write_text("a file in the folder's place")
    with pytest.warns(UserWarning, match="Could not save") as warned:
        game.play("TD-JD")
    assert len(warned) == 1
    assert "Could not save" in board.view["notice"]


def test_only_files_in_the_browsers_storage_are_said_to_be_kept():
    assert "kept in this browser only" in browser.where_kept(Path("/drive/games/a.lucie"))
    assert "not keeping" in browser.where_kept(Path("/home/pyodide/games/a.lucie"))

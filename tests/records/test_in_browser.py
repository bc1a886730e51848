"""Autosave where Python runs in a web page. tests/browser/test_site.py tries the real thing."""

import pytest

import lucie_widget as lucie
from lucie_widget.core import files
from lucie_widget.records import browser
from tests.widgets.page import deliver, intent_for


@pytest.fixture(autouse=True)
def in_browser(monkeypatch):
    monkeypatch.setattr(files, "IN_BROWSER", True)


def test_a_click_is_answered_first_and_saved_straight_after(tmp_path):
    path = tmp_path / "game.lucie"
    game = lucie.Game(13, autosave=path)
    saved_when_sent = []
    board = game.widget
    board.comm.send = lambda **_: saved_when_sent.append(path.exists())
    deliver(board, intent_for(board, "play", move="TD-JD", autoUp=False))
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


@pytest.mark.parametrize(
    ("folder", "words"), [("drive", "kept in this browser only"), ("memory", "not keeping")]
)
def test_the_board_and_the_journal_say_where_games_are_kept(tmp_path, monkeypatch, folder, words):
    monkeypatch.setattr(browser, "STORAGE", tmp_path / "drive")
    path = tmp_path / folder / "game.lucie"
    assert words in lucie.Game(13, autosave=path).widget.setup["footnote"]
    assert words in str(lucie.Journal(path.parent))
    assert lucie.Game(13).widget.setup["footnote"] == ""
    monkeypatch.setattr(files, "IN_BROWSER", False)
    assert lucie.Game(13, autosave=path).widget.setup["footnote"] == ""
    assert "browser" not in str(lucie.Journal(path.parent)).replace(str(tmp_path), "")

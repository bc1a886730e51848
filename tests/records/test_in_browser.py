"""Autosave where Python runs in a web page. tests/browser/test_site.py tries the real thing."""

import json
import sys
from types import SimpleNamespace

import pytest

import lucie_widget as lucie
from lucie_widget.core import files
from lucie_widget.records import autosave


@pytest.fixture(autouse=True)
def posted(monkeypatch, tmp_path):
    """The messages that the page is sent."""
    messages = []
    page = SimpleNamespace(postMessage=lambda text: messages.append(json.loads(text)))
    monkeypatch.setitem(sys.modules, "js", page)
    monkeypatch.setattr(files, "IN_BROWSER", True)
    monkeypatch.setattr(autosave, "BROWSER_STORAGE", tmp_path / "drive")
    return messages


def test_a_move_that_shows_is_in_its_file_or_with_the_page(tmp_path, posted):
    path = tmp_path / "drive" / "game.lucie"
    game, when_drawn = lucie.Game(13, autosave=path), []

    def draw(_change):
        with_page = posted[-1]["text"] if posted else None
        when_drawn.append((lucie.load(path).ply, with_page and lucie.Game.parse(with_page).ply))

    game.widget.observe(draw, "view")
    game.play("TD-JD")
    before = path.read_text()
    game.play("AD")
    assert (when_drawn[0], when_drawn[-1], lucie.load(path).ply) == ((1, None), (1, 2), 2)
    assert posted[0] == {"lucieWrite": str(path), "text": path.read_text(), "was": before}
    assert posted[-1]["text"] is None
    game.new_deal(7)
    posted.clear()
    game.redeal()  # the main file holds another game, which the page must not write over
    assert (posted, lucie.load(path).deal) == ([], 7)


def test_a_late_failure_still_reaches_the_board(tmp_path):
    folder = tmp_path / "drive" / "games"
    game = lucie.Game(13, autosave=folder / "game.lucie")
    game.play("TD-JD")
    board = game.widget
    folder.rename(tmp_path / "elsewhere")
    folder.write_text("a file in the folder's place")
    with pytest.warns(UserWarning, match="game.lucie") as warned:
        game.play("AD")
    assert len(warned) == 1
    assert str(warned[0].message) in json.dumps(board.view)


@pytest.mark.parametrize(
    ("folder", "words"), [("drive", "kept in this browser only"), ("memory", "not keeping")]
)
def test_the_board_and_the_journal_say_where_games_are_kept(tmp_path, monkeypatch, folder, words):
    path = tmp_path / folder / "game.lucie"
    assert words in lucie.Game(13, autosave=path).widget.setup["footnote"]
    assert words in str(lucie.Journal(path.parent))
    assert lucie.Game(13).widget.setup["footnote"] == ""
    monkeypatch.setattr(files, "IN_BROWSER", False)
    assert lucie.Game(13, autosave=path).widget.setup["footnote"] == ""
    assert "browser" not in str(lucie.Journal(path.parent)).replace(str(tmp_path), "")

import os

import pytest

import lucie_widget as lucie
from lucie_widget import Game


@pytest.fixture
def path(tmp_path):
    """A file that holds deal 13 after one move and a comment."""
    game = Game(13, autosave=tmp_path / "my.lucie")
    game.play("TD-JD")
    game.annotate("Kept")
    return tmp_path / "my.lucie"


def files(path):
    return {file.name: lucie.load(file).deal for file in path.parent.iterdir()}


@pytest.mark.parametrize("start", [13, None])
def test_autosave_resumes(path, start):
    game = Game(start, autosave=path)
    assert (game.deal, game.node.comment) == (13, "Kept")
    game.undo()
    assert (files(path), lucie.load(path).ply) == ({"my.lucie": 13}, 0)


def test_a_game_from_a_position_resumes_with_its_seed(tmp_path):
    start = Game(13).position
    first = Game(start, autosave=tmp_path / "a")
    first.redeal()
    assert Game(start, autosave=tmp_path / "a").position == first.position


def test_the_old_record_moves_aside_and_the_user_is_told(path):
    with pytest.warns(UserWarning, match=r"now in my-1\.lucie"):
        game = Game(7, autosave=path)
    with pytest.warns(UserWarning, match=r"now in my-2\.lucie"):
        game.new_deal(8)
    assert "my-2.lucie" in game.widget.view["notice"]
    assert files(path) == {"my.lucie": 8, "my-1.lucie": 13, "my-2.lucie": 7}


def test_two_games_on_one_file_lose_nothing(path):
    one, two = Game(autosave=path), Game(autosave=path)
    with pytest.warns(UserWarning, match=r"this one now saves to my-1\.lucie"):
        one.play("AD")
    two.play("2S-3S")
    assert lucie.load(path.with_stem("my-1")).history == one.history
    assert lucie.load(path).history == two.history


def test_what_another_program_wrote_is_moved_aside(path):
    game = Game(autosave=path)
    path.write_text("a shopping list")
    with pytest.warns(UserWarning, match="now in"):
        game.undo()
    assert path.with_stem("my-1").read_text() == "a shopping list"


def test_an_unreadable_file_is_never_overwritten(path):
    path.write_text("Lucie record 9\n")
    with pytest.raises(lucie.ParseError, match=r"newer version \(in my\.lucie\)"):
        Game(13, autosave=path)
    assert path.read_text() == "Lucie record 9\n"


def test_a_failed_save_is_shown_and_the_game_goes_on(path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    game, before = Game(autosave=path), path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.warns(UserWarning, match="No space left"):
            game.play("AD")
        with pytest.raises(OSError, match=r"my\.lucie"):
            game.save(path)
    assert "Could not save" in game.widget.view["notice"]
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)
    game.play("2S-3S")
    assert (game.widget.view["notice"], lucie.load(path).ply) == ("", 3)


def test_saving_keeps_links_and_permissions(path):
    link = path.with_name("link")
    link.symlink_to(path)
    path.chmod(0o600)
    Game(5).save(link)
    assert (link.is_symlink(), lucie.load(path).deal, path.stat().st_mode & 0o777) == (
        True,
        5,
        0o600,
    )


@pytest.mark.filterwarnings("ignore:The game that")
def test_another_seed_or_other_rules_make_another_game(path):
    assert Game(13, rules="open", autosave=path).ply == 0
    start = Game(13).position
    Game(start, seed=1, autosave=path).play("TD-JD")
    assert Game(start, seed=2, autosave=path).ply == 0


@pytest.mark.filterwarnings("error")
def test_a_warning_that_is_an_error_leaves_no_view_behind(path):
    game = Game(autosave=path)
    widget = game.widget
    path.write_text("a shopping list")
    with pytest.raises(UserWarning, match="now in"):
        game.play("AD")
    assert widget.view["ply"] == 2

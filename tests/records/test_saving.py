import errno
import gc
import os
from contextlib import contextmanager
from unittest.mock import Mock

import pytest

import lucie_widget as lucie
from lucie_widget import Game
from tests.widgets.page import send

pytestmark = pytest.mark.filterwarnings("error")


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


def restarted(*arguments, **keywords):
    """The game that a new kernel would get."""
    gc.collect()
    return Game(*arguments, **keywords)


def play_one(game):
    game.play(game.legal_moves[0])


def go_back(game, name):
    [earlier] = [each for each in game.widget.view["earlier"] if each["name"] == name]
    assert "refused" not in send(game, "return", game=earlier["game"])


def test_a_cell_edited_to_name_another_deal_starts_it_and_says_where_the_old_one_is(path):
    with pytest.warns(UserWarning, match=r"now in my-1\.lucie"):
        game = Game(7, autosave=path)
    assert "my-1.lucie" in game.widget.view["notice"]
    assert (game.deal, game.previous.deal, files(path)) == (7, 13, {"my-1.lucie": 13})
    play_one(game)
    game.new_deal(8)
    play_one(game)
    assert files(path) == {"my.lucie": 8, "my-1.lucie": 13, "my-2.lucie": 7}
    with pytest.warns(UserWarning, match=r"now in my-3\.lucie"):
        assert Game(13, autosave=path).history == ()


@pytest.mark.parametrize(
    ("start", "keywords"),
    [
        (13, {}),
        (None, {}),
        (None, {"rules": "open"}),
        (None, {"seed": 5}),
        (Game(13).position, {}),
        (Game.parse("Lucie record 1\nDeal: 4\nredeal {Mine} end"), {}),
    ],
)
def test_an_unchanged_cell_resumes_the_game_in_progress_whatever_its_deal(
    tmp_path, start, keywords
):
    path = tmp_path / "new folder" / "my.lucie"
    game = Game(start, **keywords, autosave=path)
    play_one(game)
    first = str(game)
    game.new_deal(7, rules="fan")
    play_one(game)
    second = str(game)
    del game
    for _ in range(2):
        again = restarted(start, **keywords, autosave=path)
        assert (str(again), str(again.previous), len(files(path))) == (second, first, 2)


def test_an_earlier_game_is_a_click_away_and_never_on_disk_twice(path):
    game = Game(13, autosave=path)
    game.new_deal(7)
    play_one(game)
    del game
    game = restarted(13, autosave=path)
    go_back(game, "deal 13")
    assert (game.node.comment, files(path)) == ("Kept", {"my.lucie": 13, "my-2.lucie": 7})
    game.previous.annotate("Late")
    assert lucie.load(path.with_stem("my-2")).node.comment == "Late"
    assert Game(13, autosave=path).deal == 13


def test_an_unplayed_game_gets_no_file_yet_survives_a_rerun(tmp_path):
    path = tmp_path / "my.lucie"
    game = Game(13, autosave=path)
    for number in range(1, 5):
        game.new_deal(number)
    assert files(path) == {}
    play_one(game)
    game.new_deal(9)
    assert files(path) == {"my.lucie": 4}
    game = Game(13, autosave=path)
    assert (game.deal, game.previous.deal) == (9, 4)
    del game
    assert restarted(13, autosave=path).deal == 4


def test_a_blank_record_is_not_worth_moving_aside(tmp_path):
    Game(5).save(tmp_path / "my.lucie")
    play_one(Game(13, autosave=tmp_path / "my.lucie"))
    assert files(tmp_path / "my.lucie") == {"my.lucie": 13}


def test_a_board_file_and_a_strangers_sibling_are_kept(tmp_path):
    path = tmp_path / "my.txt"
    path.write_text("KS QS")
    path.with_stem("my-1").write_text("a shopping list")
    game = Game(autosave=path)
    with pytest.warns(UserWarning, match=r"now in my-2\.txt"):
        game.play("QS")
    kept = [path.with_stem(stem).read_text() for stem in ("my-1", "my-2")]
    assert (kept, game.previous) == (["a shopping list", "KS QS"], None)


@pytest.mark.parametrize("name", ["my.lucie", "other.lucie"])
def test_a_loaded_game_goes_on_with_its_history_and_notes(path, name):
    target = path.with_name(name)
    game = Game(lucie.load(path), autosave=target)
    assert (game.deal, game.node.comment, str(lucie.load(target))) == (13, "Kept", str(game))
    game.play("AD")
    assert Game(lucie.load(path), autosave=target).history == game.history
    assert set(files(path)) == {"my.lucie", name}


def test_a_loaded_game_under_other_rules_says_what_it_leaves_behind(path):
    with pytest.warns(UserWarning, match="not carried over"):
        game = Game(lucie.load(path), rules="open", autosave=path.with_name("other"))
    assert (game.ply, game.position.fans) == (0, lucie.load(path).position.fans)


@pytest.fixture
def full_disk(monkeypatch):
    @contextmanager
    def while_full():
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
            with pytest.warns(UserWarning, match="No space left"):
                yield

    return while_full


@pytest.mark.parametrize("still_full", [False, True])
def test_a_game_whose_save_failed_is_kept_whole_after_a_new_deal(path, full_disk, still_full):
    game = Game(13, autosave=path)
    with full_disk():
        game.play("AD")
        if still_full:
            game.new_deal(7)
            play_one(game)
            assert files(path) == {"my.lucie": 13}  # so the next start is no random deal
    if not still_full:
        game.new_deal(7)
        assert lucie.load(path).ply == 2
    play_one(game)
    assert files(path) == {"my.lucie": 7, "my-1.lucie": 13}
    assert lucie.load(path.with_stem("my-1")).ply == 2


def test_a_rerun_keeps_the_moves_that_could_not_be_saved(path, full_disk):
    game = Game(13, autosave=path)
    with full_disk():
        game.play("AD")
    assert Game(13, autosave=path).ply == lucie.load(path).ply == 2
    assert files(path) == {"my.lucie": 13}


@pytest.mark.parametrize("still_full", [False, True])
def test_a_rerun_keeps_earlier_games_that_could_not_be_saved(path, full_disk, still_full):
    game = Game(13, autosave=path)
    with full_disk():
        game.play("AD")
        for deal in 5, 7:
            game.new_deal(deal)
            play_one(game)
        if still_full:
            game = Game(13, autosave=path)
    if not still_full:
        game = Game(13, autosave=path)
    play_one(game)
    kept = [lucie.load(file) for file in path.parent.iterdir()]
    assert sorted((each.deal, each.ply) for each in kept) == [(5, 1), (7, 2), (13, 2)]
    assert (game.deal, game.previous.deal, game.previous.previous.ply) == (7, 5, 2)


def test_an_edited_call_keeps_the_moves_that_could_not_be_saved(path, full_disk):
    game = Game(13, autosave=path)
    with full_disk():
        game.play("AD")
    with pytest.warns(UserWarning, match="now in my-1"):
        assert Game(7, autosave=path).previous.ply == 2
    assert (files(path), lucie.load(path.with_stem("my-1")).ply) == ({"my-1.lucie": 13}, 2)


def test_a_failure_at_the_last_step_leaves_the_main_file_in_place(path, monkeypatch):
    game = Game(13, autosave=path)
    game.new_deal(7)
    monkeypatch.setattr(os, "replace", Mock(side_effect=OSError(errno.EIO, "Bad disk")))
    with pytest.warns(UserWarning, match="Bad disk"):
        play_one(game)
    assert files(path) == {"my.lucie": 13}


@pytest.mark.parametrize("call", ["fsync", "chmod"])
@pytest.mark.parametrize("code", [errno.EPERM, errno.EINVAL, errno.ENOTSUP])
def test_saving_survives_a_file_system_that_refuses_a_call(path, monkeypatch, call, code):
    path.chmod(0o600)
    monkeypatch.setattr(os, call, Mock(side_effect=OSError(code, "Not here")))
    Game(13, autosave=path).play("AD")
    assert (lucie.load(path).ply, path.stat().st_mode & 0o777) == (2, 0o600)


def test_the_mode_carries_over_to_the_next_game(path):
    path.chmod(0o666)
    game = Game(13, autosave=path)
    game.new_deal(7)
    play_one(game)
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o666}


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


def test_another_seed_or_other_rules_make_another_game(path):
    with pytest.warns(UserWarning, match="now in"):
        assert Game(13, rules="open", autosave=path).ply == 0
    start = Game(13).position
    Game(start, seed=1, autosave=path).play("TD-JD")
    with pytest.warns(UserWarning, match="now in"):
        assert Game(start, seed=2, autosave=path).ply == 0


def test_a_warning_that_is_an_error_leaves_no_view_behind(path):
    game = Game(autosave=path)
    widget = game.widget
    path.write_text("a shopping list")
    with pytest.raises(UserWarning, match="now in"):
        game.play("AD")
    assert widget.view["ply"] == 2


def test_saving_by_hand_to_the_autosaves_own_file_changes_nothing(path):
    game = Game(13, autosave=path)
    game.new_deal(7)
    game.save(path)
    play_one(game)
    game.save(path)
    del game
    assert (restarted(13, autosave=path).deal, files(path)) == (
        7,
        {"my.lucie": 7, "my-1.lucie": 13},
    )


def test_a_game_whose_file_has_gone_is_saved_again_when_it_is_left(path):
    game = Game(13, autosave=path)
    path.unlink()
    game.new_deal(7)
    play_one(game)
    assert files(path) == {"my.lucie": 7, "my-1.lucie": 13}

import errno
import gc
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import Mock, patch

import pytest

import lucie_widget as lucie
from lucie_widget import Game
from lucie_widget.observed import state_of
from lucie_widget.records import autosave
from tests.helpers import LOSS, SMALL, by_hand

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
    state = state_of(game)
    [earlier] = [each for each in state.earlier if each.cursor.tree.name == name]
    with state.lock:
        state.return_to(earlier)


def notice(game):
    return state_of(game).autosave.notice


def in_another_process(*arguments, **keywords):
    """A game that shares only files with those of this process."""
    with patch.object(autosave, "_AUTOSAVES", {}), patch.object(autosave, "_DELETIONS", {}):
        return Game(*arguments, **keywords)


def test_a_cell_edited_to_name_another_deal_starts_it_and_says_where_the_old_one_is(path):
    with pytest.warns(UserWarning, match=r"my-1\.lucie"):
        game = Game(7, autosave=path)
    assert "my-1.lucie" in notice(game)
    assert (game.deal, game.previous.deal, files(path)) == (7, 13, {"my-1.lucie": 13})
    play_one(game)
    game.new_deal(8)
    play_one(game)
    assert files(path) == {"my.lucie": 8, "my-1.lucie": 13, "my-2.lucie": 7}
    with pytest.warns(UserWarning, match=r"my-3\.lucie"):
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
    with pytest.warns(UserWarning, match=r"my-2\.txt"):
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


@pytest.mark.parametrize("start", ["deal", "board", "game"])
def test_a_call_resumes_once_its_house_rules_have_got_a_name(tmp_path, start):
    def call():
        dealt = Game(13, rules="classic with 1 redeal")
        given = {"deal": 13, "board": dealt.position, "game": dealt}[start]
        return Game(given, rules="classic with 1 redeal", autosave=tmp_path / "my.lucie")

    game = call()
    game.new_deal(14)
    game.play("redeal")
    with patch.dict("lucie_widget.core.rules._NAMED", {"one-redeal": {"redeals": 1}}):
        resumed = call()
        assert "Rules: one-redeal" in str(resumed)
    assert (resumed.deal, resumed.ply) == (14, 1)


def test_a_title_alone_is_saved_and_is_taken_in_from_another_writer(tmp_path):
    path = tmp_path / "my.lucie"
    Game(13, autosave=path).title = "Mine"
    game = Game(13, autosave=path)
    assert (game.title, lucie.load(path).title) == ("Mine", "Mine")
    game.title = ""
    path.write_text(path.read_text().replace("Rules:", "Title: Theirs\nRules:"))
    game.play("TD-JD")
    assert (game.title, lucie.load(path).title) == ("Theirs", "Theirs")


def test_a_loaded_game_under_other_rules_says_what_it_leaves_behind(path):
    with pytest.warns(UserWarning, match="other rules.*moves"):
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
    with pytest.warns(UserWarning, match="my-1"):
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


def test_two_boards_in_one_kernel_show_one_game(path):
    one, two = Game(autosave=path), Game(autosave=path)
    one.play("AD")
    two.play("2S-3S")
    kept = lucie.load(path)
    assert (files(path), kept.history, len(kept.line[1].children)) == (
        {"my.lucie": 13},
        two.history,
        2,
    )


def test_the_board_of_an_older_call_goes_on_in_its_numbered_file(path):
    old = Game(13, autosave=path)
    with pytest.warns(UserWarning, match="my-1"):
        new = Game(7, autosave=path)
    play_one(new)
    old.play("AD")
    assert files(path) == {"my.lucie": 7, "my-1.lucie": 13}
    assert lucie.load(path.with_stem("my-1")).ply == 2


def test_two_processes_that_take_turns_keep_one_file_each(tmp_path):
    path = tmp_path / "my.lucie"
    games = [in_another_process(deal, autosave=path) for deal in (13, 7)]
    with pytest.warns(UserWarning, match="my-1"):
        list(map(play_one, games * 5))
    assert files(path) == {"my.lucie": 7, "my-1.lucie": 13}
    assert [game.history for game in lucie.Journal(tmp_path)] == [game.history for game in games]


def test_what_another_process_adds_to_a_game_is_kept(tmp_path):
    path = tmp_path / "my.lucie"
    game = Game(13, autosave=path)
    by_hand(game, "TD-JD")
    other = in_another_process(13, autosave=path)
    other.annotate("Theirs")
    lucie.hint(other)
    by_hand(game, "AD")
    kept = lucie.load(path)
    assert (kept.ply, kept.line[1].comment, kept.unaided) == (2, "Theirs", False)
    other.new_deal(7)  # it is a move behind, which must not take that move back
    assert (files(path), lucie.load(path).ply) == ({"my.lucie": 13}, 2)


def test_a_game_that_two_processes_play_differently_becomes_two(path):
    one, two = Game(13, autosave=path), in_another_process(13, autosave=path)
    one.play("AD")
    with pytest.warns(UserWarning, match="my-1"):
        two.play("2S-3S")
    with pytest.warns(UserWarning, match="my-1"):
        play_one(one)
    assert {game.history for game in lucie.Journal(path.parent)} == {one.history, two.history}


def results(path):
    frame = lucie.Journal(path.parent).to_frame()
    return dict(zip(frame.file, frame.result, strict=True))


@pytest.mark.parametrize("start", [7, None], ids=["by its call", "by its first move"])
def test_a_game_that_another_process_pushes_aside_is_in_progress_while_it_can_be_played(
    tmp_path, start
):
    path = tmp_path / "my.lucie"
    other = None if start else in_another_process(13, autosave=path)
    game = in_another_process(SMALL, autosave=path)
    by_hand(game, "JS-QS")  # after which it cannot be won
    with pytest.warns(UserWarning, match="my-1"):
        play_one(other or in_another_process(start, autosave=path))
    assert results(path) == {"my-1.lucie": "in progress", "my.lucie": "in progress"}
    with pytest.warns(UserWarning, match="my-1"):
        game.annotate("Saved again")
    assert results(path)["my-1.lucie"] == "in progress"
    del game
    gc.collect()
    assert results(path)["my-1.lucie"] == "lost"


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_game_is_left_when_its_cell_is_edited(tmp_path, is_restarted):
    path = tmp_path / "my.lucie"
    game = Game(13, autosave=path)
    play_one(game)
    if is_restarted:
        del game
    with pytest.warns(UserWarning, match="my-1"):
        restarted(7, autosave=path)
    assert results(path) == {"my-1.lucie": "unfinished"}


def test_a_game_whose_moves_are_all_deleted_keeps_its_result_and_bring_back(tmp_path):
    path = tmp_path / "my.lucie"
    game = Game(SMALL, autosave=path)
    by_hand(game, *LOSS)
    game.delete(at=1)
    for deal in 7, 8:
        game.new_deal(deal)
        play_one(game)
    assert results(path)["my-1.lucie"] == "lost"
    go_back(game, "a given board")
    assert state_of(game).cursor.tree.restore().children


RACE = """
import sys, warnings
import lucie_widget as lucie
warnings.simplefilter("ignore")
game = lucie.Game(autosave=sys.argv[1])
print(flush=True)
input()
for deal in range(int(sys.argv[2]), 151, 3):
    game.new_deal(deal)
    game.redeal()
    game.redeal()
"""


@pytest.mark.slow
def test_processes_that_race_lose_no_game_and_no_move(tmp_path):
    command = [sys.executable, "-c", RACE, tmp_path / "my.lucie"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    players = [subprocess.Popen([*command, first], **pipes) for first in "123"]
    for player in players:
        player.stdout.readline()
    for player in players:
        player.stdin.write(b"\n")
        player.stdin.flush()
    for player in players:
        player.communicate()
    kept = sorted((game.deal, game.ply) for game in map(lucie.load, tmp_path.iterdir()))
    assert kept == [(deal, 2) for deal in range(1, 151)]


def test_a_name_that_differs_only_in_case_is_not_free(path):
    Game(5).save(path.with_name("My-1.lucie"))
    game = Game(13, autosave=path)
    game.new_deal(7)
    play_one(game)
    assert files(path) == {"my.lucie": 7, "My-1.lucie": 5, "my-2.lucie": 13}


def test_a_file_that_the_listing_missed_is_not_replaced(path, monkeypatch):
    Game(5).save(path.with_stem("my-1"))
    game = Game(13, autosave=path)
    with monkeypatch.context() as patched:
        patched.setattr(Path, "iterdir", lambda _: iter(()))
        game.new_deal(7)
        play_one(game)
    assert files(path) == {"my.lucie": 7, "my-1.lucie": 5, "my-2.lucie": 13}


def test_bring_back_outlasts_the_game_object(path):
    Game(13, autosave=path).delete()
    state = state_of(restarted(13, autosave=path))
    with state.lock:
        state.cursor.tree.restore()
    assert lucie.load(path).line[1].comment == "Kept"


@pytest.mark.slow
def test_a_folder_of_version_2_resumes_and_counts_each_game_once(tmp_path):
    shutil.copytree(Path(__file__).parent / "data" / "version2-folder", tmp_path / "games")
    folder, opening = tmp_path / "games", Game(4)
    before = {file.name: file.read_bytes() for file in folder.iterdir()}
    opening.redeal()
    assert Game(opening, autosave=folder / "onward.lucie").ply == 2
    game = Game(SMALL, seed=7, autosave=folder / "today.lucie")
    assert (game.deal, game.node.comment, game.previous.deal) == (13, "Kept", 14)
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == before
    results = {"today-1.lucie": "won", "today-2.lucie": "lost", "today-3.lucie": "unfinished"}
    results |= {"today.lucie": "in progress", "onward.lucie": "in progress"}
    for _ in range(2):
        frame = lucie.Journal(folder).to_frame()
        assert dict(zip(frame.file, frame.result, strict=True)) == results
        by_hand(game, game.legal_moves[0])


def test_what_another_program_wrote_is_moved_aside(path):
    game = Game(autosave=path)
    path.write_text("a shopping list")
    with pytest.warns(UserWarning, match=r"my-\d"):
        game.undo()
    assert path.with_stem("my-1").read_text() == "a shopping list"


def test_an_unreadable_file_is_never_overwritten(path):
    path.write_text("Lucie record 9\n")
    with pytest.raises(lucie.ParseError, match=r"version 9.*my\.lucie"):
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
    assert "No space left" in notice(game)
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)
    game.play("2S-3S")
    assert (notice(game), lucie.load(path).ply) == ("", 3)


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
    with pytest.warns(UserWarning, match=r"my-\d"):
        assert Game(13, rules="open", autosave=path).ply == 0
    start = Game(13).position
    Game(start, seed=1, autosave=path).play("TD-JD")
    with pytest.warns(UserWarning, match=r"my-\d"):
        assert Game(start, seed=2, autosave=path).ply == 0


def test_a_warning_that_is_an_error_leaves_no_view_behind(path):
    game = Game(autosave=path)
    widget = game.widget
    path.write_text("a shopping list")
    with pytest.raises(UserWarning, match=r"my-\d"):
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

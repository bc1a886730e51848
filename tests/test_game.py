import subprocess
import sys

import pytest
import traitlets

import lucie_widget as lucie
from tests.helpers import WINNING_MOVES, WON_DEAL, board


def history(game):
    return [str(move) for move in game.history]


def test_a_whole_game():
    game = lucie.Game(WON_DEAL)
    game.play(*WINNING_MOVES)
    assert (game.status, game.legal_moves, history(game)) == ("won", (), WINNING_MOVES)
    assert repr(game) == "<Game deal 2784, classic, move 65, 52 up, won>"


def test_play_is_all_or_nothing():
    game = lucie.Game(13)
    with pytest.raises(lucie.IllegalMoveError, match=r"KS.*6S"):
        game.play("TD-JD", "AD", "KS")
    game.redo()
    assert (game.history, game.node.children) == ((), ())


def test_a_new_move_after_undo_loses_nothing():
    game = lucie.Game(13)
    game.play("TD-JD", "AD", "redeal")
    end = game.position
    game.restart()
    game.play("2S-3S")
    game.undo()
    game.redo()
    assert history(game) == ["2S-3S"]
    game.undo()
    game.play("TD-JD")
    game.ply = 99
    assert (game.ply, game.position) == (3, end)


def test_a_redeal_depends_on_the_cards_and_not_on_what_was_undone():
    direct, roundabout = lucie.Game(40_000), lucie.Game(40_000)
    move = direct.legal_moves[0]
    direct.play(move, "redeal")
    roundabout.play("redeal", "redeal")
    roundabout.restart()
    roundabout.play(move, "redeal")
    assert direct.position == roundabout.position


def test_position_fires_once_a_call_when_all_is_up_to_date():
    game, seen = lucie.Game(13), []
    game.observe(lambda change: seen.append((change.new, game.history, game.ply)), "position")
    game.undo()
    game.play("TD-JD", "AD")
    game.redo()
    assert seen == [(game.position, game.history, 2)]
    with pytest.raises(traitlets.TraitError, match="read-only"):
        game.position = None


def test_a_failing_observer_leaves_undo_whole():
    game = lucie.Game(13)
    start = game.position

    def fail(change):
        raise RuntimeError

    game.observe(fail, "position")
    with pytest.raises(RuntimeError):
        game.redeal()
    game.unobserve(fail, "position")
    game.undo()
    assert game.position == start


def test_new_deal_keeps_the_old_game_and_the_rules():
    game = lucie.Game(13, rules="open")
    game.play("TD-JD")
    game.new_deal(7)
    assert game.position == lucie.Game(7, rules="open").position
    assert (game.previous.deal, history(game.previous)) == (13, ["TD-JD"])
    with pytest.raises(lucie.LucieError, match="klondike"):
        game.new_deal(8, rules="klondike")
    assert (game.deal, game.previous.deal) == (7, 13)
    assert game.previous is game.previous
    game.new_deal(8)
    assert (game.previous.deal, game.previous.previous.deal) == (7, 13)


def test_a_game_from_a_position_has_a_seed():
    position = board(str(lucie.Game(13).position), "open", 1)
    games = [lucie.Game(position, seed=seed) for seed in (0, 0, 1)]
    for game in games:
        game.redeal()
    assert games[0].position == games[1].position != games[2].position
    assert lucie.Game(position, rules="fan").position.redeals_left == 0
    with pytest.raises(lucie.LucieError, match="seed"):
        lucie.Game(13, seed=5)


def loaded_by(code):
    command = sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"
    return set(subprocess.check_output(command, text=True).split())


def test_a_player_loads_no_classroom_but_tab_still_offers_it():
    loaded = loaded_by("import lucie_widget as l; l.Game(1).widget; assert 'Search' in dir(l)")
    assert "lucie_widget.widgets.board" in loaded
    later = "classroom", "experiments", "analysis.journal", "analysis.puzzles"
    assert not loaded & {f"lucie_widget.{name}" for name in later}
    assert not hasattr(lucie, "search")


def test_a_script_loads_nothing_heavy():
    loaded = loaded_by("from lucie_widget import *; Game(1).redeal()")
    assert not loaded & {"anywidget", "ipywidgets", "IPython", "numba", "numpy", "matplotlib"}

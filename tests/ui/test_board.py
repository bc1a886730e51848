import json

import pytest

import lucie_widget as lucie
from lucie_widget.ui import STATIC
from tests.helpers import board
from tests.ui.page import send


def test_the_first_drawing_includes_earlier_moves():
    game = lucie.Game(13)
    game.play("TD-JD", "AD")
    assert "AD" not in game.widget.view["fans"]
    assert game.widget is game.widget


def test_a_click_made_before_a_cells_move_is_refused():
    game = lucie.Game(13)
    seen = game.widget.view["rev"]
    game.play("TD-JD")
    assert "board changed" in send(game, "play", move="2S-3S", autoUp=False, rev=seen)["refused"]
    assert game.ply == 1


@pytest.mark.parametrize(
    "message",
    [
        None,
        "undo",
        [],
        {},
        {"id": 1, "type": "undo", "rev": 0},
        {"id": "a"},
        {"id": "a", "type": "undo"},
        {"id": "a", "type": "undo", "rev": False},
        {"id": "a", "type": "close", "rev": 0},
        {"id": "a", "type": ["undo"], "rev": 0},
        {"id": "a", "type": "play", "rev": 0, "move": 7, "autoUp": False},
        {"id": "a", "type": "play", "rev": 0, "move": "AD"},
        {"id": "a", "type": "newDeal", "rev": 0, "number": "-1", "rules": "classic"},
        {"id": "a", "type": "newDeal", "rev": 0, "number": "1", "rules": "chess"},
        {"id": "a", "type": "return", "rev": 0, "game": -1},
    ],
)
def test_a_malformed_message_changes_nothing(message):
    game = lucie.Game(13)
    game.play("TD-JD")
    before = game.node, game.widget.view
    game.widget._handle_custom_msg(message, [])
    assert (game.node, game.widget.view) == before


def test_the_page_cannot_write_the_view():
    widget = lucie.Game(13).widget
    before = widget.view
    widget.set_state({"view": {"fans": ""}})
    assert widget.view == before


def test_sending_up_follows_a_click_and_never_spends_the_merci():
    game = lucie.Game(board("KS QS JS|QH KH", "three-shuffles"))
    send(game, "play", move="JS", autoUp=True)
    assert [str(move) for move in game.history] == ["JS", "QS", "KS"]
    send(game, "undo")
    assert game.ply == 2


def test_a_game_in_progress_survives_any_number_of_new_deals():
    game = lucie.Game(13)
    game.play("TD-JD")
    for _ in range(20):
        send(game, "newDeal", number="", rules="classic")
    [earlier] = game.widget.view["earlier"]
    send(game, "return", game=earlier["game"])
    assert (game.deal, game.ply) == (13, 1)


def test_an_error_in_an_observer_is_shown():
    game = lucie.Game(13)
    game.observe(lambda change: 1 / 0, "position")
    assert "ZeroDivisionError" in send(game, "redeal")["refused"]
    assert game.widget.view["redeals"] == 1


def test_script_styles_and_card_art_are_under_60_kb():
    files = sum((STATIC / name).stat().st_size for name in ("board.js", "board.css"))
    assert files + len(json.dumps(lucie.Game(1).widget.setup["art"])) < 60_000

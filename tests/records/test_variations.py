import ipywidgets
import pytest

import lucie_widget as lucie
from tests.helpers import board


@pytest.fixture
def game():
    """The main line is TD-JD AD; the player stands at the end of the variation 2S-3S 2H-3H."""
    game = lucie.Game(13)
    game.play("TD-JD", "AD")
    game.restart()
    game.play("2S-3S", "2H-3H")
    return game


def first_moves(game):
    return [str(node.move) for node in game.line[0].children]


def test_promote_and_delete(game):
    assert first_moves(game) == ["TD-JD", "2S-3S"]
    game.promote()
    assert first_moves(game) == ["2S-3S", "TD-JD"]
    gone = game.node
    game.delete(1)
    assert (game.ply, first_moves(game), len(game.line)) == (0, ["TD-JD"], 3)
    with pytest.raises(lucie.LucieError, match="deleted"):
        game.goto(gone)


def test_notes_are_set_together_or_not_at_all(game):
    game.annotate("Hm", mark="?!", arrows=[("6S", "7S"), "AD"], highlights="KS 4S", at=1)
    game.annotate(mark="", at=1)
    with pytest.raises(lucie.ParseError, match="1X"):
        game.annotate("Lost", highlights="1X", at=1)
    node = game.line[1]
    assert str((node.comment, node.mark, node.arrows, node.highlights)) == (
        "('Hm', '', (6S-7S, AD), (KS, 4S))"
    )


def test_a_copy_is_independent(game):
    before, copy = str(game), game.copy()
    copy.annotate("Mine")
    copy.redeal()
    copy.delete(1)
    assert str(game) == before


def test_viewers_have_their_own_cursors_and_follow_the_tree(game):
    start, end = game.replay(), game.replay(2)
    start.redo()
    assert (start.ply, end.ply, game.ply) == (1, 2, 2)
    assert not hasattr(start, "play")
    game.delete()
    assert end.ply == 1
    game.new_deal(7)
    assert end.deal == 13


def test_ply_links_to_a_slider(game):
    slider = ipywidgets.IntSlider(max=10)
    ipywidgets.link((game, "ply"), (slider, "value"))
    game.undo()
    assert slider.value == 1
    slider.value = 10
    assert game.ply == 2


def test_typed_redeals_are_variations():
    game = lucie.Game(board("QS KS|QH KH", redeals_left=1))
    for fall in "KS QS KH\nQH", "KH QH KS\nQS", "KS QS KH\nQH":
        game.restart()
        game.redeal(fall)
    again = lucie.Game.parse(str(game))
    assert [str(node.position.fans) for node in again.line[0].children] == [
        "((KS, QS, KH), (QH,))",
        "((KH, QH, KS), (QS,))",
    ]


@pytest.mark.parametrize(
    ("fall", "reason"),
    [
        ("KS KH QH", "lacks QS"),
        ("KS QS KH|QH JH", "JH.*foundation"),
        ("KS QS|KH QH", "fan 1 .*2 cards"),
    ],
)
def test_a_typed_redeal_must_be_possible(fall, reason):
    with pytest.raises(lucie.IllegalMoveError, match=reason):
        lucie.Game(board("QS KS|QH KH", redeals_left=1)).redeal(fall)

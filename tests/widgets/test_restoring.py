"""Bringing back deleted moves."""

from hypothesis import given

import lucie_widget as lucie
from lucie_widget.records.node import walk
from tests.helpers import choices
from tests.widgets.page import send


def bring_back(game):
    return send(game, "restore", node=game.widget.view["deleted"]["node"])


def all_nodes(game):
    return [(n.ply, n.move, n.position, n.mark, n.comment) for n in walk(game.line[0])]


@given(choices)
def test_any_deletions_can_be_undone_in_turn(picks):
    game = lucie.Game(13)
    for pick in picks:
        game.goto(pick % len(game.line))
        if game.legal_moves:
            game.play(game.legal_moves[pick % len(game.legal_moves)])
            game.annotate(str(pick), mark="!")
    earlier = []
    for pick in picks[:5]:
        if moves := list(walk(game.line[0]))[1:]:
            earlier.append(all_nodes(game))
            game.delete(moves[pick % len(moves)])
    while earlier:
        bring_back(game)
        assert all_nodes(game) == earlier.pop()
    assert game.widget.view["deleted"] is None
    game.widget.close()


def test_a_move_that_was_played_again_keeps_both_its_notes_and_its_lines():
    game = lucie.Game(13)
    game.play("TD-JD", "AD")
    game.annotate("Old.", mark="?", highlights="AD", at=1)
    game.delete(1)
    game.play("2S-3S")
    game.undo()
    game.play("TD-JD", "2H-3H")
    game.annotate("New.", arrows="AD", at=1)
    bring_back(game)
    node = game.node
    assert [str(child.move) for child in game.line[0].children] == ["TD-JD", "2S-3S"]
    assert {str(child.move) for child in node.children} == {"AD", "2H-3H"}
    assert (node.comment, node.mark) == ("Old.\nNew.", "?")
    assert [str(each) for each in node.arrows + node.highlights] == ["AD", "AD"]


def test_only_the_moves_that_the_button_named_come_back():
    game = lucie.Game(13)
    game.play("TD-JD", "AD")
    game.delete()
    named = game.widget.view["deleted"]
    game.delete()
    assert named["name"] == "2. AD"
    assert "refused" in send(game, "restore", node=named["node"])
    assert len(game.line) == 1

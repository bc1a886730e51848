"""The first step off the usual path."""

import copy
import pickle
from pathlib import Path

import pytest

import lucie_widget as lucie
from lucie_widget import classroom
from lucie_widget.experiments import random_play
from tests.api.surface import held


def test_moves_and_cards_can_be_asked_for_in_notation():
    game = lucie.Game(13)
    odds, solution = lucie.odds(game), lucie.solve(game)
    assert "10d-jd" in game.legal_moves
    assert "TD-JD" in game.position.card_moves
    assert game.legal_moves.index("redeal") == len(game.legal_moves) - 1
    assert "AD" not in game.legal_moves
    assert "no move" not in game.legal_moves
    assert solution.moves[1:].count("KS") == 1
    assert odds.moves["TD-JD"] == odds.moves.get("TD-JD") == odds.moves[lucie.Move.parse("TD-JD")]
    assert "TD-JD" in odds.moves
    with pytest.raises(KeyError):
        odds.moves["KS"]
    game.play("TD-JD")
    game.annotate(arrows="AD", highlights="2D")
    assert "TD-JD" in game.history
    assert "AD" in game.node.arrows
    assert "2D" in game.node.highlights
    assert "KS-gap" in lucie.Position.parse("QS KS | -", rules="fan").legal_moves
    assert "JS" in lucie.explain(lucie.Position.parse("JS QS KS")).never_up


@pytest.mark.parametrize(
    "twin_of", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_all_that_a_user_holds_can_be_copied_and_pickled(twin_of):
    things = held()
    for kind, thing in things.items():
        twin = twin_of(thing)
        assert type(twin) is type(thing)
        assert kind == "problem" or repr(twin) == repr(thing)
    assert twin_of(things["odds"]) == things["odds"]
    for kind, trait in ("search", "steps"), ("replay", "ply"):
        thing, told = things[kind], []
        setattr(thing, trait, 1)
        thing.observe(told.append, trait)
        twin = twin_of(thing)
        assert getattr(twin, trait) == 1
        setattr(twin, trait, 0)
        assert (getattr(twin, trait), getattr(thing, trait), told) == (0, 1, [])


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_node_deep_in_a_game_is_copied_with_its_tree(twin_of):
    game = lucie.Game(lucie.Position.parse("KS | KH | QS | QH", rules="shamrocks"))
    game.play("QS-KS")
    game.undo()
    game.play("QH-KS", *["QH-KH", "QH-KS"] * 600)
    game.annotate("Deep")
    deleted = game.node
    game.delete(game.line[-2])
    *line, twin = twin_of([*game.line[:2], game.node, deleted])
    assert [str(child.move) for child in line[0].children] == ["QS-KS", "QH-KS"]
    assert line[0].children[1] is line[1]
    assert (twin.ply, twin.comment, twin.position) == (1201, "Deep", deleted.position)
    assert (twin.parent.parent, line[2].children) == (line[2], ())
    with pytest.raises(lucie.LucieError, match="not part of this game"):
        game.goto(line[1])


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: lucie.Game.parse("mine.lucie"), "lucie.load reads it"),
        (lambda: lucie.Game.parse(Path("mine.lucie")), "lucie.load reads it"),
        (lambda: lucie.Position.parse("games/13.txt"), "lucie.load reads it"),
        (lambda: lucie.Position.parse(str(lucie.Game(13))), "Game.parse reads"),
        (lambda: lucie.load(str(lucie.Game(13))), "Game.parse reads"),
        (lambda: lucie.load("KS QS | KH"), "Game.parse reads"),
        (lambda: lucie.verdicts(13), r"such as \[13\]"),
        (lambda: lucie.Position(5), "expected fans"),
        (lambda: lucie.Position([5]), "expected fans"),
        (lambda: lucie.Position("KS QS"), "Position.parse reads text"),
        (lambda: lucie.review(lucie.Game(13), seconds="1"), "seconds must be"),
        (lambda: classroom.compare(classroom.ending(3), 5), "expected searches"),
        (lambda: classroom.compare(classroom.ending(3), {"a": {"depth": 1}}), "unknown keyword"),
        (lambda: classroom.find_ending(5, 5), "a condition is a function"),
        (lambda: classroom.find_ending(bool, 5, seeds=5), "expected seeds"),
        (lambda: lucie.simulate(random_play, [1]).deals(won=["a"]), "no strategy"),
        (lambda: lucie.simulate(random_play, [1]).plot(5), "Axes"),
        (lambda: classroom.SearchNode(5), "expected a Problem"),
    ],
)
def test_a_slip_is_named(slip, message):
    with pytest.raises(lucie.LucieError, match=message):
        slip()


def test_one_card_is_singular():
    cards = [card for fan in lucie.Game(13).position.fans for card in fan if str(card) != "AS"]
    cards.sort(key=lambda card: (card.rank, card.suit))
    stuck = lucie.Position([cards[n::4] for n in range(4)], redeals_left=0)
    assert "At most 1 card can" in str(lucie.solve(stuck))
    assert "1 card up" in repr(lucie.diagram(stuck))
    with pytest.raises(lucie.IllegalMoveError, match="fan 1 has 1 card,"):
        lucie.Game(lucie.Position.parse("QS KS")).redeal("KS | QS")


@pytest.mark.parametrize("rules", ["classic", "fan"])
def test_a_review_says_what_it_had_no_time_for(rules):
    game = lucie.Game(13, rules=rules)
    game.play("TD-JD", "AD")
    review = lucie.review(game, seconds=0)
    assert (review.steps, review.unjudged) == ((), (1, 2))
    assert "too small to judge 2 more: moves 1 to 2." in review._repr_html_()

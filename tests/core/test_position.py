import pickle
import re

import pytest
from hypothesis import given, settings

import lucie_widget as lucie
from lucie_widget import Move, Position
from lucie_widget.core.cards import DECK
from tests.helpers import board, choices, deal_numbers, wander

DEAL = lucie.Game(13).position
ENDING = "KS QH|JH KH|QS|-"


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (DEAL, "KS", "under 6S"),
        (DEAL, "6H-7S", "7S .*suit"),
        (DEAL, "2S-4S", "4S .*rank"),
        (DEAL, "6H-7H", "under 9D"),
        (DEAL, "2S", "AS"),
        (DEAL, "draw AD", "classic"),
        (board(ENDING), "KH-gap4", "gap"),
        (board(ENDING), "AH", "foundation"),
        (board(ENDING), "redeal", "left"),
        (board(ENDING, "fan"), "QH-gap", "King"),
        (board(ENDING, "fan"), "KH-gap1", "fan 1"),
        (board(ENDING, "fan"), "KH-gap9", "fan 9"),
        (board(ENDING, "open"), "QS-gap", "alone"),
        (board(ENDING, "strict", 1), "redeal", "QH"),
        (board(ENDING, "three-shuffles", 1), "draw JH", "last pass"),
        (board(ENDING, "three-shuffles"), "draw QS", "top card"),
        (board(ENDING, "three-shuffles").play("draw JH"), "draw KS", "used"),
        (board("KS KD KH|QS", "shamrocks"), "QS-KH", "3 cards"),
    ],
)
def test_a_refusal_says_why(position, move, reason):
    with pytest.raises(lucie.IllegalMoveError) as refusal:
        position.play(move)
    assert re.search(reason, refusal.value.reason)


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ("classic", "QH-KH, QS"),
        ("fan", "QH-KH, KH-gap4, QS"),
        ("open", "QH-KH, QH-gap4, KH-gap4, QS"),
        ("shamrocks", "QH-KH, KH-QH, KH-QS, QS, QS-KH"),
        ("three-shuffles", "QH-KH, QS, draw JH, draw JH-QH"),
    ],
)
def test_legal_moves(rules, moves):
    assert ", ".join(map(str, board(ENDING, rules).legal_moves)) == moves


def test_the_merci_may_land_on_its_own_fan():
    after = board("QS KH KS", "three-shuffles").play("draw QS-KS")
    assert str(after) == "Rules: three-shuffles, Redeals left: 0, Merci: spent\nKH KS QS"


@pytest.mark.parametrize(
    ("text", "left", "status", "moves"),
    [
        ("KS", 1, "playing", 2),
        ("QS KS", 1, "stuck", 1),
        ("QS KS", 0, "lost", 0),
        ("-", 1, "won", 0),
    ],
)
def test_status(text, left, status, moves):
    position = board(text, redeals_left=left)
    assert (position.status, len(position.legal_moves)) == (status, moves)


def test_a_position_is_an_immutable_value_with_no_shuffle():
    assert {DEAL, pickle.loads(pickle.dumps(DEAL)), Position(DEAL.fans)} == {DEAL}
    assert Position(DEAL.fans, redeals_left=1) != DEAL
    with pytest.raises(AttributeError):
        DEAL.fans = ()
    with pytest.raises(TypeError):
        DEAL.foundations[lucie.Suit.CLUBS] = 1
    with pytest.raises(lucie.IllegalMoveError, match="Game"):
        DEAL.play("redeal")


@pytest.mark.parametrize(("rules", "left"), [("classic", 0), ("three-shuffles", 1)])
def test_a_merci_cannot_have_been_spent_where_none_is_allowed(rules, left):
    with pytest.raises(lucie.LucieError, match="merci"):
        Position([["KS"]], rules=rules, redeals_left=left, merci_spent=True)


def conceivable_moves(position):
    tops = [fan[-1] for fan in position.fans if fan]
    yield Move()
    for card in DECK:
        for draw in False, True:
            yield Move(card, draw=draw)
            yield from (Move(card, onto, draw=draw) for onto in tops)
            yield from (Move(card, gap=n + 1, draw=draw) for n in range(len(position.fans) + 1))


@pytest.mark.slow
@pytest.mark.parametrize("rules", lucie.RULES)
class TestEveryRuleSet:
    @given(deal_numbers, choices)
    def test_cards_are_conserved_and_text_reads_back(self, rules, number, picks):
        for game in wander(lucie.Game(number, rules=rules), picks):
            position = game.position
            up = [card for card in DECK if card.rank <= position.foundations[card.suit]]
            assert sorted(up + [card for fan in position.fans for card in fan]) == list(DECK)
            assert Position.parse(str(position)) == position

    @given(deal_numbers, choices)
    def test_undo_and_redo_are_exact(self, rules, number, picks):
        game = lucie.Game(number, rules=rules)
        seen = [game.position] + [game.position for game in wander(game, picks)]
        for position in reversed(seen):
            assert game.position == position
            game.undo()
        for position in seen:
            assert game.position == position
            game.redo()

    @settings(max_examples=10)  # each tries about 4,000 moves
    @given(deal_numbers, choices)
    def test_a_move_is_accepted_exactly_when_it_is_listed(self, rules, number, picks):
        game = lucie.Game(number, rules=rules)
        list(wander(game, picks))
        before, accepted = game.position, set()
        for move in conceivable_moves(before):
            try:
                game.play(move)
            except lucie.IllegalMoveError:
                assert game.position is before
            else:
                accepted.add(move)
                game.undo()
        assert accepted == set(before.legal_moves)
        assert len(accepted) == len(before.legal_moves)

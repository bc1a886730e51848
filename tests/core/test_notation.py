import copy
import pickle

import pytest

import lucie_widget as lucie
from lucie_widget import Card, Move, Suit


@pytest.mark.parametrize("text", ["TD", "td", "10d", "10♦", "10♦\ufe0f", " T♢ "])
def test_spellings_of_a_card(text):
    assert Card.parse(text) == Card(10, Suit.DIAMONDS)
    assert str(Card.parse(text)) == "TD"


@pytest.mark.parametrize("text", ["", "1D", "11D", "TX", "T", "TDD", None, 7])
def test_what_is_not_a_card(text):
    with pytest.raises(lucie.ParseError, match="is not a card"):
        Card.parse(text)


def test_cards_are_immutable_values():
    card = Card(12, "H")
    assert pickle.loads(pickle.dumps(card)) == copy.deepcopy(card) == card
    assert sorted(map(Card.parse, ["AS", "KC", "2C"])) == [
        Card(2, "C"),
        Card(13, "C"),
        Card(1, "S"),
    ]
    with pytest.raises(AttributeError):
        card.rank = 3
    with pytest.raises(lucie.LucieError):
        Card(14, "H")


@pytest.mark.parametrize(
    "text", ["AH", "6H-7H", "KH-gap7", "KH-gap", "draw 5C", "draw 5C-6C", "redeal"]
)
def test_a_move_prints_as_it_reads(text):
    assert str(Move.parse(text)) == text
    assert Move.parse(text.swapcase()) == Move.parse(text)


@pytest.mark.parametrize("text", ["10♦ → J♦", "10♦→J♦", "TD - JD"])
def test_a_move_may_be_typed_as_the_board_shows_it(text):
    game = lucie.Game.parse(f"Lucie record 3\nDeal: 13\n1. {text}! AD end")
    assert game.history[0] == Move.parse(text) == Move.parse("TD-JD")


@pytest.mark.parametrize("text", ["", "draw", "6H-", "6H 7H", "KH-gap0", "6H-7H-8H", 5, None])
def test_what_is_not_a_move(text):
    with pytest.raises(lucie.ParseError):
        Move.parse(text)

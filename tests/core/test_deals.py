from hashlib import sha256

import pytest

import lucie_widget as lucie
from lucie_widget.core.deals import read_typed_number


@pytest.mark.parametrize(
    ("number", "rules", "digest"),
    [
        (1, "classic", "5b1bd8652b66c117"),
        (31999, "classic", "e13663013a66b9f9"),
        (32000, "classic", "174be87acb75045f"),
        (100000000000000000000, "classic", "cf5cd49291757394"),
        (24, "trefoil", "e8b495d34bb7f962"),
    ],
)
def test_a_deal_number_gives_the_same_cards_forever(number, rules, digest):
    game = lucie.Game(number, rules=rules)
    game.play("redeal", "redeal")
    layouts = "".join(str(node.position) for node in game.line)
    assert sha256(layouts.encode()).hexdigest()[:16] == digest


def test_the_shape_of_a_deal():
    assert [len(fan) for fan in lucie.Game(5).position.fans] == [3] * 17 + [1]
    trefoil = lucie.Game(5, rules="trefoil").position
    assert [len(fan) for fan in trefoil.fans] == [3] * 16
    assert set(trefoil.foundations.values()) == {1}


@pytest.mark.parametrize("number", [0, -1, 1.5, True, "13", 10**100])
def test_what_is_not_a_deal_number(number):
    with pytest.raises(lucie.LucieError, match="deal number"):
        lucie.Game(number)


@pytest.mark.parametrize("text", ["#13", " 13 ", "# 13"])
def test_a_person_may_type_a_number_loosely(text):
    assert read_typed_number(text) == 13


@pytest.mark.parametrize("text", ["", "#", "##13", "13#", "1 3", "-13", "#13x"])
def test_what_is_not_a_typed_number(text):
    assert read_typed_number(text) is None

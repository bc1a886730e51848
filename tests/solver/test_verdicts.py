"""Batches deal the very cards of a Game, with Numba and without."""

import pytest

import lucie_widget as lucie
from lucie_widget.solver import engines, verdicts
from lucie_widget.solver.card_sets import cards_in

NUMBERS = [1, 13, 32_000, 31_999, 10**99, 2**31, 2**64 + 1, 1, *range(31_970, 32_030)]
CLASSIC, TREFOIL = lucie.RULES["classic"], lucie.RULES["trefoil"]
RULES = [CLASSIC, TREFOIL, CLASSIC.but(kings_to_bottom=True), TREFOIL.but(kings_to_bottom=True)]


@pytest.fixture(params=["plain", pytest.param("compiled", marks=pytest.mark.slow)])
def engine(request, monkeypatch):
    chosen = engines.PLAIN if request.param == "plain" else engines.fastest()
    assert chosen.name == request.param
    monkeypatch.setattr(engines, "fastest", lambda: chosen)
    return chosen


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_batch_holds_the_cards_of_each_game(rules, engine):
    cards, sizes = verdicts.dealt(NUMBERS, rules, engine)
    layouts = [lucie.Game(number, rules=rules).position.fans for number in NUMBERS]
    expected = [[card] for fans in layouts for fan in fans for card in fan]
    assert [cards_in(int(card)) for card in cards] == expected
    assert list(sizes) == [len(fan) for fan in layouts[0]]


@pytest.mark.parametrize("rules", [*RULES, "fan"], ids=str)
def test_verdicts_keep_their_order_over_several_batches(rules, engine, monkeypatch):
    monkeypatch.setattr(verdicts, "BATCH", 16)
    expected = [lucie.solve(lucie.Game(number, rules=rules)).verdict for number in NUMBERS]
    assert set(expected) == {"winnable", "unwinnable"}
    assert lucie.verdicts(iter(NUMBERS), rules=rules) == expected


@pytest.mark.slow
def test_no_deals_have_no_verdicts():
    assert lucie.verdicts([]) == []


@pytest.mark.parametrize("number", [0, -1, 1.0, True, "7", 10**100])
def test_a_batch_refuses_what_is_no_deal_number(number):
    with pytest.raises(lucie.LucieError, match="a deal number"):
        lucie.verdicts([1, number])

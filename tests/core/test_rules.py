"""Rules as a value, and the moves and deals that house rules give."""

import pickle
from dataclasses import replace
from itertools import product
from random import Random

import pytest

import lucie_widget as lucie
from lucie_widget import RULES, Game, IllegalMoveError, LucieError, Move, Position, Rules
from lucie_widget.core.cards import DECK, KING
from lucie_widget.core.legality import why_immobile, why_not
from lucie_widget.core.position import unchecked
from tests.mixes import mixed_positions

CLASSIC = RULES["classic"]
KINGS_DOWN = CLASSIC.but(kings_to_bottom=True)
EITHER = False, True


def kings_first(fans):
    kings = [[card for card in fan if card.rank == KING] for fan in fans]
    others = [[card for card in fan if card.rank != KING] for fan in fans]
    return tuple((*first, *rest) for first, rest in zip(kings, others, strict=True))


def test_every_mix_has_a_name_of_its_own_that_reads_back():
    gaps, limits = ("none", "kings", "any"), (None, 3, 52)
    mixes = list(product(range(10), EITHER, EITHER, EITHER, gaps, EITHER, limits, EITHER))
    every = {Rules("", *fields) for fields in mixes}
    assert len({rules.name for rules in every}) == len(every) == len(mixes)
    assert all(Rules.parse(rules.name) == rules for rules in every)


def test_every_fan_limit_reads_back():
    for limit in range(3, 53):
        assert Rules.parse(Rules(fan_limit=limit).name).fan_limit == limit


def test_equal_fields_are_equal_rules_whatever_the_label():
    ours = Rules("ours", redeals=0, gaps="kings")
    assert (ours, hash(ours), ours.name) == (RULES["fan"], hash(RULES["fan"]), "ours")
    assert ours != RULES["fan"].but(merci=True)
    assert ours.but(redeals=1).name == "fan with 1 redeal"
    assert replace(ours, redeals=1).name == "ours"


@pytest.mark.parametrize("rules", [CLASSIC, KINGS_DOWN, Rules("ours", redeals=9)])
def test_a_pickle_keeps_fields_and_name(rules):
    copy = pickle.loads(pickle.dumps(rules))
    assert (copy, copy.name, hash(copy)) == (rules, rules.name, hash(rules))


@pytest.mark.filterwarnings("error")
def test_replace_renames_and_does_not_warn():
    assert replace(CLASSIC, redeals=3).name == "classic with 3 redeals"
    assert replace(RULES["strict"], redeal_only_when_stuck=False).name == "classic"


def test_a_name_of_ours_never_says_what_is_not_so():
    assert Rules("classic", redeals=3).name == "classic with 3 redeals"
    with pytest.warns(UserWarning, match=r"use Rules\.parse"):
        assert Rules("fan").name == "classic"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("redeals", value) for value in (-1, 10, 1.5, "2", True, None)),
        *(("fan_limit", value) for value in (0, 2, 53, 3.5, True)),
        *(("gaps", value) for value in ("queens", None, True)),
        ("merci", "no"),
        ("kings_to_bottom", None),
        ("name", 3),
    ],
)
def test_an_impossible_value_is_refused_when_built(field, value):
    for build in Rules, CLASSIC.but, lambda **fields: replace(CLASSIC, **fields):
        with pytest.raises(LucieError, match=field):
            build(**{field: value})


@pytest.mark.parametrize(
    "name", ["classic with wings", "classic with 10 redeals", "fan with 1 redeal and 2 redeals"]
)
def test_an_unknown_name_is_refused(name):
    with pytest.raises(LucieError, match="unknown rules"):
        Rules.parse(name)


def test_an_unknown_field_is_refused():
    with pytest.raises(LucieError, match="'redeal'"):
        CLASSIC.but(redeal=3)


def test_kings_go_to_the_bottom_at_each_deal_and_redeal_and_nothing_else_changes():
    for number in range(31_990, 32_010):
        dealt = Game(number, rules=KINGS_DOWN).position
        assert dealt.fans == kings_first(Game(number).position.fans)
        ours, plain = Game(dealt, seed=number), Game(dealt, rules=CLASSIC, seed=number)
        ours.redeal()
        plain.redeal()
        assert ours.position.fans == kings_first(plain.position.fans)


def test_a_typed_redeal_must_have_its_kings_at_the_bottom():
    game = Game(Position.parse("QS KS | KH", rules=KINGS_DOWN))
    with pytest.raises(IllegalMoveError, match="Kings"):
        game.redeal("KS QS KH")
    game.redeal("KH KS QS")
    assert str(game.position.fans) == "((KH, KS, QS),)"


def test_redealt_follows_the_callers_generator():
    start = Game(13).position.play("TD-JD", "AD")
    after = start.redealt(Random(1))
    assert after == start.redealt(Random(1)) != start.redealt(Random(2))
    assert (after.foundations, after.redeals_left) == (start.foundations, 1)
    assert [len(fan) for fan in after.fans] == [3] * 17
    assert replace(start, rules=KINGS_DOWN).redealt(Random(1)).fans == kings_first(after.fans)


def test_redealt_refuses_what_a_redeal_would():
    with pytest.raises(IllegalMoveError, match="left"):
        Position.parse("QS KS", redeals_left=0).redealt(Random(1))
    with pytest.raises(IllegalMoveError, match="stuck"):
        Game(13, rules="strict").position.redealt(Random(1))
    with pytest.raises(LucieError, match=r"random\.Random"):
        Game(13).position.redealt(1)


def test_a_drawn_card_goes_wherever_it_could_from_the_top():
    for position in mixed_positions(150, cards=20):
        if not position.can_draw:
            continue
        for card in (card for fan in position.fans for card in fan[:-1]):
            # The same board with this card on top of a new fan; its old fan keeps its length.
            filler = next(c for c in DECK if c.rank == 1 and c != card)
            fans = [tuple(filler if c == card else c for c in fan) for fan in position.fans]
            lifted = unchecked(
                (*fans, (filler, card)),
                tuple(position.foundations.values()),
                position.rules,
                0,
                True,
            )
            expected = {replace(m, draw=True) for m in lifted.card_moves if m.card == card}
            assert {move for move in position.card_moves if move.card == card} == expected


def test_the_listed_moves_are_just_those_with_no_reason_against_them():
    for position in mixed_positions(40, cards=14, seed=2):
        cards = [card for fan in position.fans for card in fan]
        places = [(None, None), *((card, None) for card in cards)]
        places += [(None, gap) for gap in range(1, len(position.fans) + 1)]
        moves = [Move(card, *place, draw) for card, place, draw in product(cards, places, EITHER)]
        assert {move for move in moves if not why_not(position, move)} == set(position.card_moves)
        for card in set(cards) - {move.card for move in position.card_moves}:
            assert "None" not in why_immobile(position, card)


def test_a_draw_into_a_gap():
    position = Position.parse("JS KS QS | -", rules="fan with the merci")
    after = position.play("draw KS-gap")
    assert (str(after.fans), after.merci_spent) == ("((JS, QS), (KS,))", True)
    with pytest.raises(IllegalMoveError, match="King"):
        position.play("draw JS-gap2")


@pytest.mark.filterwarnings("error")
def test_a_board_carries_its_house_rules():
    for position in mixed_positions(200, cards=20, seed=3):
        assert Position.parse(str(position)) == position
    labelled = Game(1, rules=Rules("ours", redeals=9)).position
    assert str(labelled).startswith("Rules: classic with 9 redeals\n")


def test_settings_may_come_in_any_order_or_rest_on_the_keyword():
    rules = CLASSIC.but(redeals=9)
    assert Position.parse(f"Redeals left: 5\nRules: {rules}\nQS KS").redeals_left == 5
    assert Position.parse("Redeals left: 5\nQS KS", rules=rules).redeals_left == 5
    with pytest.raises(lucie.ParseError, match="line 1: classic"):
        Position.parse("Redeals left: 5\nQS KS")


@pytest.mark.parametrize("line", ["# Kings to the bottom", "Rules: classic with wings"])
def test_house_rules_that_are_not_stated_plainly_are_not_lost(line):
    with pytest.raises(lucie.ParseError, match="line 1: "):
        Position.parse(f"{line}\nQS KS")


@pytest.mark.filterwarnings("error")
def test_builds_in_any_suit_can_make_a_fan_of_any_length():
    fan = "KC QD KD QH KH QS JC QC JD TC JH TD JS TH 9C TS 9D"
    position = Position.parse(f"{fan}\nKS", rules="shamrocks with no fan limit")
    assert len(position.fans[0]) == 17
    assert Game.parse(str(Game(position))).position == position
    assert lucie.solve(position, positions=50).moves

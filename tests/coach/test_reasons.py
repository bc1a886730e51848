"""What an error did to the cards: each reason is true, and reads as it should."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice, product

import pytest

import lucie_widget as lucie
from lucie_widget.coach.judging import best_play_job
from lucie_widget.coach.reasons import Claim, Fact, reason_job
from lucie_widget.core.jobs import finish
from lucie_widget.solver.budget import Budget
from tests.coach.claim_checker import Checker, TooLargeError
from tests.coach.errors import HOUSE_RULES, Error, random_errors
from tests.helpers import board
from tests.solver.brute import small_positions

# A board, its rules and redeals, an error, and a fact and some cards that its reason rests on.
KINDS_OF_ERROR = [
    ("JC KC KS|KH QH|JH QC", "classic", 1, "redeal", Fact.CAN_GO_UP, "KS JH QH"),
    ("JC TC|QC|KS KH KC 9C", "classic", 2, "redeal", Fact.FIRST_UP, ""),
    ("QC KS KC|KD", "classic", 1, "KD", Fact.STAYS_DOWN, "KD"),
    ("JD KD QD|KS KH|KC QC", "classic", 2, "KH", Fact.BEST_END, "KH"),
    ("TH QC QS TC|KC QD|KS 9H JC JH|KH|JD KD QH", "strict", 2, "JH-QH", Fact.MUST_GO_UP, ""),
    ("JS|9S 8S KC|7S QS|TS QC KS", "strict", 1, "JS-QS", Fact.MOVES_BEFORE, "7S QS"),
    ("KC QC|JD TD QD|9D KH KD", "fan", 0, "QD-KD", Fact.MOVES_BEFORE, "KD"),
    ("TD|JD QC KD|9D KH QD KC|-", "fan", 0, "KC-gap4", Fact.OTHER_KING_FIRST, "KC"),
    ("-|TS QS KS JD JS|KD TD QD", "open", 0, "JS-gap1", Fact.NO_GAP, "JS"),
    ("QD KS QC|KC QS KD|JC", "shamrocks", 0, "JC", Fact.RECEIVES, "JC QC"),
    ("JD KS KC|KD QD TS|9S QS|KH JS", "shamrocks", 0, "JS-QS", Fact.FULL, "JS"),
    ("JH KC|TH QS|9H KD KH|KS QC QH|QD", "shamrocks", 0, "QD-KC", None, "QD KC"),
    ("JC KC KS|KH QH|JH QC", "three-shuffles", 0, "draw JH", Fact.DRAWS, "JC JH"),
    ("KH QS KS|KC TD QD|KD 9D JS|JD", "three-shuffles", 0, "JD-QD", Fact.DRAWS, "QS"),
    ("JH TH KC QC|JC TC QH|KS QS KH", "three-shuffles", 0, "draw JH-QH", Fact.NO_DRAW, "JH QH"),
    ("TD QH JH|8D|JD KD KS|KH KC|9D QD", "three-shuffles", 0, "draw JD-QD", Fact.DRAWS, "JD QD"),
    ("JC KC KS|KH QH|JH QC", "shamrocks with the merci", 0, "draw KH-QC", None, "KH"),
]


def reason_for(position, move):
    best = finish(best_play_job(position, Budget()))
    then = finish(best.goals_after(Budget()))[move]
    assert best.is_kept_by(then) is False
    return finish(reason_job(best, move, then, Budget()))


def error_of(text, rules, left, move):
    fans = [fan.strip("-").split() for fan in text.split("|")]
    position, move = lucie.Position(fans, rules=rules, redeals_left=left), lucie.Move.parse(move)
    return Error(position, move, reason_for(position, move))


@cache
def errors_in_endings():
    """30 errors under each named rule set, and 10 under each of four house rules."""
    counts = dict.fromkeys(lucie.RULES, 30) | dict.fromkeys(HOUSE_RULES, 10)
    return [e for rules, n in counts.items() for e in islice(random_errors(rules, cards=18), n)]


@pytest.mark.slow
def test_the_reasons_for_250_errors_in_random_games_are_true():
    errors = errors_in_endings()
    assert len(errors) == 250
    for position, move, reason in errors:
        assert Checker(position, move).faults(reason) == [], (str(position), move, reason.text)
        assert reason.cards
        assert reason.text.count(". ") <= 1
        assert reason.claims if reason.is_short else "No short reason was found" in reason.text
    assert sum(error.reason.is_short for error in errors) >= 240


def every_error(rules, count):
    for left in {0, min(rules.redeals, 1), rules.redeals}:
        for position in small_positions(rules, count, cards=11, seed=left, redeals_left=left):
            best = finish(best_play_job(position, Budget()))
            for move, then in finish(best.goals_after(Budget())).items():
                if not best.is_kept_by(then):
                    yield position, move, finish(reason_job(best, move, then, Budget()))


@pytest.mark.parametrize("count", [1, pytest.param(8, marks=pytest.mark.large)])
@pytest.mark.slow
def test_the_reason_for_every_error_is_true_under_every_mix_of_rules(count):
    fields = {
        "redeals": [3],
        "redeal_only_when_stuck": [False, True],
        "merci": [False, True],
        "gaps": ["none", "kings", "any"],
        "build_any_suit": [False, True],
        "fan_limit": [None, 3],
    }
    checked = 0
    for values in product(*fields.values()):
        rules = lucie.Rules(**dict(zip(fields, values, strict=True)))
        for position, move, reason in every_error(rules, count):
            with suppress(TooLargeError):
                assert Checker(position, move, 300).faults(reason) == [], (str(position), move)
                checked += 1
    assert checked >= 20 * count


@pytest.mark.studies
@pytest.mark.parametrize("rules", ["classic", "strict", "three-shuffles", "trefoil", "fan"])
def test_the_reasons_for_errors_in_whole_deals_are_true(rules):
    confirmed = 0
    for position, move, reason in islice(random_errors(rules), 200):
        try:
            assert Checker(position, move, 1_500).faults(reason) == [], (str(position), move)
        except TooLargeError:
            continue
        confirmed += 1
        if confirmed == (15 if rules == "fan" else 50):
            return
    pytest.fail(f"only {confirmed} errors were small enough to check")


def forgeries(error):
    """Each claim about cards with another card put first, and each claim of none about no move."""
    position, move, reason = error
    for claim in reason.claims:
        for card in (fan[-1] for fan in position.fans if fan):
            if claim.cards and card not in claim.cards and card.rank < 13:
                yield move, claim._replace(cards=(card, *claim.cards[1:]))
        if not claim.cards or claim.fact is Fact.CAN_GO_UP:
            yield from ((other, claim._replace(line=())) for other in position.card_moves)


@pytest.mark.slow
def test_the_checker_rejects_a_false_claim_of_every_kind():
    rejected = Counter()
    position, move, reason = error_of("TC JC|9C QC|KC|KD QD", "classic", 0, "JC-QC")
    never_up = Claim(Fact.NEVER_UP, (lucie.Card.parse("9C"),))  # few endings need this kind
    assert Checker(position, move).holds(never_up)
    rare = Error(position, move, replace(reason, claims=(never_up,)))
    for error in [rare, *errors_in_endings(), *(error_of(*case[:4]) for case in KINDS_OF_ERROR)]:
        for move, claim in forgeries(error):
            if rejected[claim.fact] < 2 and not Checker(error.position, move).holds(claim):
                rejected[claim.fact] += 1
    assert set(rejected) == set(Fact)


def test_the_checker_rejects_planted_reasons():
    position, move = board("TC JC|9C QC|KC", redeals_left=0), lucie.Move.parse("JC-QC")
    checker, reason = Checker(position, move), reason_for(position, move)
    nine, jack, queen, king = map(lucie.Card.parse, ["9C", "JC", "QC", "KC"])
    assert checker.faults(reason) == []
    for planted in (
        Claim(Fact.MOVES_BEFORE, (jack, queen), target=(king,)),  # the order is the other way round
        Claim(Fact.FALLS_SHORT, target=(lucie.Card.parse("8C"),)),
        Claim(Fact.COVERS_AFTER, (nine, jack)),
    ):
        assert checker.faults(replace(reason, claims=(*reason.claims, planted))) == [planted]
    assert checker.faults(replace(reason, text="5H is stuck.")) == [lucie.Card.parse("5H")]
    assert checker.faults(replace(reason, text="and 9 more cards")) == ["9 more cards"]


def test_the_jack_in_deal_13_had_to_move_first():
    game = lucie.Game(13)
    game.play("TD-JD")
    [error] = lucie.review(game).errors
    assert sorted(map(str, error.cards)) == ["5C", "8D", "JD", "KS", "QD", "TD", "TH"]
    assert all(fact in error.comment for fact in ("100%", "34.9%", " 7 ", error.why))


@pytest.mark.parametrize(("text", "rules", "left", "move", "fact", "cards"), KINDS_OF_ERROR)
def test_each_kind_of_error_has_its_own_reason(text, rules, left, move, fact, cards):
    position, move, reason = error_of(text, rules, left, move)
    assert fact in {None, *(claim.fact for claim in reason.claims)}
    assert set(cards.split()) <= set(map(str, reason.cards))
    assert reason.is_short == ("No short reason" not in reason.text)
    assert Checker(position, move).faults(reason) == []

"""What an error did to the cards: each reason is true, and reads as it should."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice, product

import pytest

import lucie_widget as lucie
from lucie_widget.coach.judging import prospect_job, prospects_job, standard_job
from lucie_widget.coach.reasons import error_reason_job
from lucie_widget.coach.reasons.claims import Claim, Kind
from lucie_widget.core.jobs import finish
from lucie_widget.solver.budget import Budget
from tests.coach.claim_checker import Checker, TooLargeError
from tests.coach.errors import HOUSE_RULES, Error, random_errors
from tests.helpers import board
from tests.solver.brute import small_positions

KINDS_OF_ERROR = [
    ("JC KC KS|KH QH|JH QC", "classic", 1, "redeal", "early: KS, JH and QH could still go up"),
    ("JC TC|QC|KS KH KC 9C", "classic", 2, "redeal", "every card could still go up"),
    ("QC KS KC|KD", "classic", 1, "KD", "King of diamonds had to stay down for the redeal"),
    ("JD KD QD|KS KH|KC QC", "classic", 2, "KH", "so it blocks nothing and spreads the other"),
    ("TH QC QS TC|KC QD|KS 9H JC JH|KH|JD KD QH", "strict", 2, "JH-QH", "No short reason was"),
    ("JS|9S 8S KC|7S QS|TS QC KS", "strict", 1, "JS-QS", "For 7S to go up, the Queen of"),
    ("KC QC|JD TD QD|9D KH KD", "fan", 0, "QD-KD", "had to move first, into a gap"),
    ("TD|JD QC KD|9D KH QD KC|-", "fan", 0, "KC-gap4", "another King needed that gap"),
    ("-|TS QS KS JD JS|KD TD QD", "open", 0, "JS-gap1", "fills the last gap, and no other"),
    ("QD KS QC|KC QS KD|JC", "shamrocks", 0, "JC", "until a card was built on it, such as QC"),
    ("JD KS KC|KD QD TS|9S QS|KH JS", "shamrocks", 0, "JS-QS", "fills that fan"),
    ("JH KC|TH QS|9H KD KH|KS QC QH|QD", "shamrocks", 0, "QD-KC", "No short reason was found"),
    ("JC KC KS|KH QH|JH QC", "three-shuffles", 0, "draw JH", "needed for JC, not for JH"),
    ("KH QS KS|KC TD QD|KD 9D JS|JD", "three-shuffles", 0, "JD-QD", "draw is needed for QS"),
    ("JH TH KC QC|JC TC QH|KS QS KH", "three-shuffles", 0, "draw JH-QH", "won with no draw"),
    ("TD QH JH|8D|JD KD KS|KH KC|9D QD", "three-shuffles", 0, "draw JD-QD", "not like this"),
    ("JC KC KS|KH QH|JH QC", "shamrocks with the merci", 0, "draw KH-QC", "draw is spent"),
]


def reason_for(position, move):
    standard = finish(standard_job(position, Budget()))
    then = finish(prospect_job(standard, move, Budget()))
    assert standard.keeps(then) is False
    return finish(error_reason_job(standard, move, then, Budget()))


def error_of(text, rules, left, move):
    fans = [fan.strip("-").split() for fan in text.split("|")]
    position, move = lucie.Position(fans, rules=rules, redeals_left=left), lucie.Move.parse(move)
    return Error(position, move, reason_for(position, move))


@cache
def errors_in_endings():
    """30 errors under each named rule set, and 10 under each of four house rules."""
    counts = dict.fromkeys(lucie.RULES, 30) | dict.fromkeys(HOUSE_RULES, 10)
    return [e for rules, n in counts.items() for e in islice(random_errors(rules, cards=18), n)]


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
            standard = finish(standard_job(position, Budget()))
            for move, then in finish(prospects_job(standard, Budget())).items():
                if not standard.keeps(then):
                    yield position, move, finish(error_reason_job(standard, move, then, Budget()))


@pytest.mark.parametrize("count", [1, pytest.param(8, marks=pytest.mark.studies)])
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
        if not claim.cards or claim.kind is Kind.CAN_GO_UP:
            yield from ((other, claim._replace(line=())) for other in position.card_moves)


def test_the_checker_rejects_a_false_claim_of_every_kind():
    rejected = Counter()
    position, move, reason = error_of("TC JC|9C QC|KC|KD QD", "classic", 0, "JC-QC")
    never_up = Claim(Kind.NEVER_UP, (lucie.Card.parse("9C"),))  # few endings need this kind
    assert Checker(position, move).holds(never_up)
    rare = Error(position, move, replace(reason, claims=(never_up,)))
    for error in [rare, *errors_in_endings(), *(error_of(*case[:-1]) for case in KINDS_OF_ERROR)]:
        for move, claim in forgeries(error):
            if rejected[claim.kind] < 2 and not Checker(error.position, move).holds(claim):
                rejected[claim.kind] += 1
    assert set(rejected) == set(Kind)


def test_the_checker_rejects_planted_reasons():
    position, move = board("TC JC|9C QC|KC", redeals_left=0), lucie.Move.parse("JC-QC")
    checker, reason = Checker(position, move), reason_for(position, move)
    nine, jack, queen, king = map(lucie.Card.parse, ["9C", "JC", "QC", "KC"])
    assert checker.faults(reason) == []
    for planted in (
        Claim(Kind.MOVES_BEFORE, (jack, queen), goal=(king,)),  # the order is the other way round
        Claim(Kind.FALLS_SHORT, goal=(lucie.Card.parse("8C"),)),
        Claim(Kind.COVERS_AFTER, (nine, jack)),
    ):
        assert checker.faults(replace(reason, claims=(*reason.claims, planted))) == [planted]
    assert checker.faults(replace(reason, text="5H is stuck.")) == [lucie.Card.parse("5H")]
    assert checker.faults(replace(reason, text="and 9 more cards")) == ["9 more cards"]


def test_the_jack_in_deal_13_had_to_move_first():
    game = lucie.Game(13)
    game.play("TD-JD")
    [error] = lucie.review(game).errors
    assert error.why == (
        "To win this pass, the Jack of diamonds had to move first, onto QD, to free TH and 5C."
        " After TD-JD it is pinned for the rest of the pass: TD can leave only by going up, and 8D,"
        " which must go up first, is stuck under KS."
    )
    assert sorted(map(str, error.cards)) == ["5C", "8D", "JD", "KS", "QD", "TD", "TH"]
    assert error.comment == (
        "The chance to win falls from 100% to 34.9%; the 7 good moves all leave JD uncovered."
        f" {error.why}"
    )


@pytest.mark.parametrize(("text", "rules", "left", "move", "words"), KINDS_OF_ERROR)
def test_each_kind_of_error_has_its_own_words(text, rules, left, move, words):
    position, move, reason = error_of(text, rules, left, move)
    assert words in reason.text
    assert reason.is_short == ("No short reason" not in reason.text)
    assert Checker(position, move).faults(reason) == []

"""Puzzles that are found: sound, graded, and the same for the same seed."""

import os
import subprocess
import sys
from functools import cache

import pytest

import lucie_widget as lucie
from lucie_widget.coach import puzzles as finding
from lucie_widget.coach.puzzles import CriticalPosition, harmless_moves, reason_against
from lucie_widget.coach.reasons import Fact
from lucie_widget.core.jobs import finish
from tests.coach.claim_checker import Checker
from tests.coach.confirming import choices_of, confirm
from tests.coach.strategies import STRATEGIES, failures
from tests.solver import brute

RULES = "three-shuffles", "classic", "strict", "trefoil", "fan"
LEVELS = "easy", "medium", "hard"


@cache
def found(count, rules, level):
    return lucie.puzzles(count, rules, level, seed=RULES.index(rules) + 1)


def a_few():
    return [*found(4, "three-shuffles", "easy"), *(found(1, each, "medium")[0] for each in RULES)]


def two_hundred():
    counts = {"easy": 25, "medium": 11, "hard": 7}  # the harder, the slower to confirm
    groups = (found(counts[level], rules, level) for rules in RULES for level in LEVELS)
    return [puzzle for group in groups for puzzle in group]


def cards_of_answers(choice):
    then = choice.feedback[choice.answer].then
    return {choice.answer.card} | (cards_of_answers(then) if then else set())


def check_wrong_moves(choice):
    for move in set(choice.feedback) - {choice.answer}:
        outcome = choice.feedback[move]
        assert choice.answer not in outcome.line
        if outcome.line:  # it goes on until nothing is left to play but an answer
            left = choice.position.play(move, *outcome.line).legal_moves
            assert {each.card for each in left} <= cards_of_answers(choice)
        assert outcome.cards
        assert f"{choice.answer.card.name} had to" not in outcome.text
        assert f"needed for {choice.answer.card}" not in outcome.text
        assert str(choice.answer) not in outcome.text


@pytest.mark.slow
def test_a_few_are_confirmed_with_the_choices_that_follow():
    assert confirm(a_few()) == a_few()
    assert any(puzzle.answer.draw for puzzle in a_few())
    assert any(len(choices_of(puzzle)) > 1 for puzzle in a_few())


@pytest.mark.slow
def test_a_draw_is_often_the_answer_under_the_merci():
    puzzles = lucie.puzzles(8, "three-shuffles", "easy", seed=3)
    assert sum(puzzle.answer.draw for puzzle in puzzles) >= 3  # 1 if draws are not put off


def test_the_brute_force_finds_no_win_after_a_wrong_move():
    [puzzle] = found(1, "classic", "easy")
    for move in set(puzzle.position.legal_moves) - {puzzle.answer}:
        assert brute.most_up(puzzle.position.play(move)) < 52


@pytest.mark.slow
def test_a_wrong_move_is_shown_failing_and_the_answer_is_not_given():
    for puzzle in a_few():
        for choice in choices_of(puzzle):
            check_wrong_moves(choice)


def test_what_is_said_of_a_wrong_move_is_true():
    for puzzle in lucie.puzzles(3, "classic", "easy", seed=3):
        [choice] = choices_of(puzzle)
        critical = CriticalPosition(
            puzzle.position, (puzzle.answer, *choice.feedback[puzzle.answer].line)
        )
        for move in critical.wrong_moves:
            for secrets in [], puzzle.position.legal_moves:  # the full reason, and the guarded one
                reason = finish(reason_against(move, critical, secrets))
                facts = {claim.fact for claim in reason.claims}
                assert (Fact.MOVES_BEFORE in facts) == (not secrets)
                assert Checker(puzzle.position, move).faults(reason) == []


@pytest.mark.slow
def test_positions_are_settled_last_passes_that_read_back_from_text():
    for puzzle in a_few():
        position = puzzle.position
        assert (position.redeals_left, harmless_moves(position)[0]) == (0, [])
        assert lucie.Position.parse(str(position)) == position
    assert [puzzle.position.rules.name for puzzle in a_few()[4:]] == list(RULES)
    assert [puzzle.level for puzzle in a_few()] == ["easy"] * 4 + ["medium"] * 5


@pytest.mark.parametrize("rules", ["strict", "trefoil"])
def test_a_layout_is_one_that_a_game_accepts_as_its_last_redeal(rules):
    game = lucie.Game(13, rules=rules)
    for redeals_left in 2, 1:
        game.play(*harmless_moves(game.position)[0])
        while game.position.card_moves:
            game.play(game.position.card_moves[0])
            game.play(*harmless_moves(game.position)[0])
        if redeals_left == 2:
            game.redeal()
    *_, layout = finding.last_layouts(13, game.rules)
    game.redeal(layout)
    assert game.position == layout


@pytest.mark.slow
def test_a_seed_gives_the_same_puzzles_in_any_process_and_a_longer_set_begins_with_them():
    code = """
import lucie_widget as lucie
for each in lucie.puzzles(2, "three-shuffles", "easy", seed=1):
    print(each.position)
"""
    environment = {**os.environ, "PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    longer = found(4, "three-shuffles", "easy")
    assert printed == "".join(f"{each.position}\n" for each in longer[:2])
    assert len(set(longer)) == 4


def test_with_no_seed_they_are_new_each_time():
    assert lucie.puzzles(1) != lucie.puzzles(1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((1, "open"), "to and fro"),
        ((1, "shamrocks"), "to and fro"),
        ((1, lucie.Rules("mine", gaps="any", merci=True)), "under mine rules .* to and fro"),
        ((1, "clasic"), "unknown rules"),
        ((1, "classic", "Hard"), "choose from easy, medium, hard"),
        ((-1,), "count must be"),
        (("hard",), "count must be"),
        ((1, "classic", None, "one"), "seed must be"),
    ],
)
def test_what_cannot_be_found_is_refused(arguments, message):
    with pytest.raises(lucie.LucieError, match=message):
        lucie.puzzles(*arguments)


@pytest.mark.slow
def test_house_rules_have_puzzles_or_the_search_gives_up(monkeypatch):
    house = lucie.RULES["fan"].but(redeals=9, kings_to_bottom=True)
    [puzzle] = confirm(lucie.puzzles(1, house, "easy", seed=1))
    assert puzzle.position.rules == house
    monkeypatch.setattr(finding, "_MOST_POSITIONS", 500)
    with pytest.raises(lucie.LucieError, match=r"hard.*at most 3"):
        lucie.puzzles(1, "classic with at most 3 to a fan", "hard", seed=1)


@pytest.mark.parametrize(
    ("step", "least"),
    [pytest.param(5, 40, marks=pytest.mark.studies), pytest.param(1, 200, marks=pytest.mark.large)],
)
def test_many_are_confirmed_by_a_search_with_no_shortcuts(step, least):
    puzzles = two_hundred()[::step]
    with_no_shortcut = confirm(puzzles)
    assert len(set(with_no_shortcut)) >= least
    assert len({(each.position.rules, each.level) for each in with_no_shortcut}) == 15
    assert any(puzzle.answer.draw for puzzle in with_no_shortcut)
    for puzzle in puzzles:
        for choice in choices_of(puzzle):
            check_wrong_moves(choice)


@pytest.mark.studies
@pytest.mark.parametrize("name", STRATEGIES)
def test_a_simple_strategy_fails_more_often_at_each_level(name):
    tries = 1 if name == "look_ahead(3)" else 10
    groups = ([each for each in two_hundred() if each.level == level] for level in LEVELS)
    easy, medium, hard = (failures(STRATEGIES[name], g, tries)[1] / len(g) for g in groups)
    assert easy < medium < hard

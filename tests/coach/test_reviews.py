"""Which moves a review marks, and how."""

import copy
import html
import pickle
from dataclasses import replace
from itertools import islice

import pytest

import lucie_widget as lucie
from lucie_widget.coach import exercises
from lucie_widget.coach.exercises import choice_job
from lucie_widget.coach.hints import solution_job
from lucie_widget.coach.judging import steps_job
from lucie_widget.coach.reviews import review_job
from lucie_widget.core.jobs import finish
from lucie_widget.observed import state_of
from lucie_widget.records.node import details_of
from lucie_widget.solver.budget import Budget
from tests.coach.errors import random_errors
from tests.helpers import board


def step_for(position, move):
    game = lucie.Game(position, seed=1)
    game.play(move)
    [step] = lucie.review(game).steps
    return step


def test_the_mark_follows_the_cost():
    for text, move, cost, mark in [
        ("QC KS KC|KD", "KD", 0.25, "??"),
        ("QH KH|TH 9H JH|KD QD", "QD", 0.11, "?"),
        ("TH KS QH|JH|TC KD KC|JS QD QC|JC KH QS", "JH-QH", 0.035, "?!"),
    ]:
        step = step_for(board(text, redeals_left=1), move)
        assert (step.cost, step.mark) == (pytest.approx(cost, abs=0.005), mark)


def test_a_cost_within_the_tables_noise_is_no_error():
    step = step_for(board("KH JS|QD QS KS|JD KD QH", redeals_left=1), "JS")
    assert 0 < step.cost < 0.003
    assert (step.mark, step.better) == ("", ())


def steps_of_redeals(rules, redeals_left):
    steps = []
    for seed in range(20):
        game = lucie.Game(board("QS KS", rules, redeals_left), seed=seed)
        game.redeal()
        steps += lucie.review(game).steps
    return {(round(step.before, 1), step.cost, round(step.luck, 1), step.mark) for step in steps}


def test_a_lucky_redeal_is_not_taken_to_have_kept_a_win():
    assert steps_of_redeals("strict", 1) == {(0.5, 0, -0.5, ""), (0.5, 0, 0.5, "")}
    assert steps_of_redeals("classic with 3 redeals", 3) == {(50, 0, 0, ""), (50, 0, 2, "")}


def test_a_review_counts_cards_until_a_table_fits():
    game = lucie.Game(board("QC KS KC|KD", "classic with 3 redeals", 3), seed=1)
    game.play("redeal", "redeal")
    first, second = lucie.review(game).steps
    assert (first.in_cards, first.mark, first.cost) == (True, "?!", 1)
    assert (second.in_cards, second.before <= 1) == (False, True)


def test_a_review_names_what_it_could_not_judge_and_what_to_do():
    game = lucie.Game(1, rules="shamrocks")
    game.play(game.legal_moves[0])
    review = lucie.review(game, positions=5)
    assert (review.errors, review.unjudged) == ((), (1,))
    assert all(fact in str(review) for fact in ("move 1", "positions", "seconds"))


def test_a_review_speaks_of_luck_only_after_a_shuffle():
    game = lucie.Game(4)
    game.play("AD")
    assert "luck" not in str(lucie.review(game))
    game.play("redeal")
    assert "luck" in str(lucie.review(game))


def test_errors_counted_in_cards_are_not_said_to_cost_no_points():
    game = lucie.Game(4, rules="classic with 3 redeals")
    game.play("redeal", "redeal")
    review = lucie.review(game)
    assert review.errors[0].in_cards
    assert "later errors" in str(review)


@pytest.mark.parametrize(("redeals", "in_cards"), [(2, False), (3, True)])
def test_a_step_says_what_it_counts(redeals, in_cards):
    game = lucie.Game(13, rules=lucie.Rules(redeals=redeals))
    game.play("TD-JD")
    [step] = lucie.review(game).steps
    assert (step.in_cards, step.before) == (in_cards, 52 if in_cards else 1)


def lost_game():
    game = lucie.Game(13)
    while game.legal_moves:
        game.play(game.legal_moves[0])
    return game


@pytest.mark.parametrize("rules", ["classic", "classic with 3 redeals"])
def test_a_step_keeps_its_reason_when_copied(rules):
    game = lucie.Game(13, rules=rules)
    game.play("TD-JD")
    [step] = lucie.review(game).errors
    assert "JD" in step.cards
    for twin in copy.copy(step), copy.deepcopy(step), pickle.loads(pickle.dumps(step)):
        assert twin == step != replace(step, why="")


@pytest.mark.parametrize("ply", [0, 1, 2])
def test_a_lost_game_reviews_the_same_after_the_solution_is_shown(ply):
    game = lost_game()
    before, played = lucie.review(game), game.history
    game.goto(ply)
    state_of(game).lay_ahead(finish(solution_job(game.position, Budget()))[0])
    game.goto(game.line[-1])
    assert game.history != played
    for shown in game, lucie.Game.parse(str(game)):
        after = lucie.review(shown)
        assert (str(after), after.steps, after.retries) == (
            str(before),
            before.steps,
            before.retries,
        )
        assert after.game.history == played
    assert "main line" in before.judged
    assert before.judged in str(before)
    assert html.escape(before.judged) in before._repr_html_()


def test_a_variation_made_by_hand_is_judged_and_named():
    game = lucie.Game(13)
    game.play("2S-3S", "2H-3H")
    game.undo()
    game.play("TD-JD")
    review = lucie.review(game)
    assert [str(step.move) for step in review.errors] == ["TD-JD"]
    assert "2. TD-JD" in review.judged


def test_a_review_claims_no_line_that_it_did_not_judge_or_cannot_credit():
    game = lucie.Game(13)
    state_of(game).lay_ahead(lucie.solve(game).moves)
    assert "no move" in lucie.review(game).judged
    game.play("TD-JD")
    assert "line" not in lucie.review(game, positions=0).judged
    old = lucie.Game.parse("Lucie record 1\nDeal: 13\n2S-3S end")
    assert "solver" in lucie.review(old).judged
    assert "your" not in lucie.review(old).judged


def test_the_better_lines_are_the_solvers_and_are_never_judged():
    review = lucie.review(lost_game())
    played, better = review.game.line[review.errors[0].ply - 1].children
    assert [details_of(node).by_solver for node in (played, better)] == [False, True]
    review.game.goto(better)
    assert lucie.review(review.game).steps == review.steps


def test_a_review_job_pauses_tells_its_progress_and_keeps_to_the_game_as_it_was():
    game, told = lost_game(), []
    whole = lucie.review(game)
    job = review_job(game, Budget(), lambda *progress: told.append(progress))
    game.new_deal(4)
    for _ in whole.steps:
        next(job)
    assert 0 < len(told) <= len(whole.steps)
    assert finish(job).steps == whole.steps
    assert told == [(done, len(told)) for done in range(1, len(told) + 1)]


def test_steps_alone_are_those_of_a_review_with_no_reasons():
    game = lost_game()
    steps = finish(steps_job(game.line, Budget()))
    bare = [replace(s, comment="", why="", cards=(), clue="") for s in lucie.review(game).steps]
    assert [replace(step, comment="") for step in steps] == bare


@pytest.mark.parametrize(
    ("text", "rules", "left", "move", "good"),
    [
        ("QC KS KC|KD", "classic", 1, "KD", ["redeal"]),
        ("TC JC|9C QC|KC", "classic", 0, "JC-QC", ["QC-KC"]),
        ("KH QH|KS QS", "classic with 3 redeals", 3, "redeal", ["QH", "QS"]),
    ],
)
def test_few_good_moves_are_named_in_the_comment_but_not_in_the_clue(text, rules, left, move, good):
    step = step_for(board(text, rules, left), move)
    for name in good:
        assert name in step.comment.replace(step.why, "")
        assert name not in step.clue


def test_good_moves_that_include_a_draw_are_not_said_to_save_it():
    step = step_for(board("JC KC KS|KH QH|JH QC", "three-shuffles", 0), "draw JH")
    assert "JC" in step.clue


@pytest.mark.parametrize("rules", [*lucie.RULES, "classic with 3 redeals"])
def test_a_retry_is_solved_by_just_the_moves_that_a_review_would_not_mark(rules):
    for position, played, _ in islice(random_errors(rules, cards=14), 4):
        game = lucie.Game(position, seed=1)
        game.play(played)
        review = lucie.review(game)
        [retry] = review.retries
        choice = finish(choice_job(retry))
        assert (retry.position, set(choice.feedback)) == (position, set(position.legal_moves))
        assert choice.feedback[retry.answer].is_right
        for move, outcome in choice.feedback.items():
            assert outcome.is_right == (not step_for(position, move).mark)
        good = {(m.card, m.onto, bool(m.gap)) for m, o in choice.feedback.items() if o.is_right}
        assert ("only good" if len(good) == 1 else f" {len(good)} good") in review.errors[0].comment


@pytest.mark.parametrize(
    ("start", "rules", "error", "answer"),
    [
        (13, "classic", "TD-JD", "JD-QD"),
        (13, "classic with 3 redeals", "TD-JD", "JD-QD"),
        ("QH KH|JD TD KD|9D QD|-|-", "fan", "QD-KD", "KD-gap4"),
    ],
)
def test_a_retrys_answer_is_the_move_that_its_reason_names(start, rules, error, answer):
    if isinstance(start, str):
        start = lucie.Position([fan.strip("-").split() for fan in start.split("|")], rules=rules)
    game = lucie.Game(start, rules=rules)
    game.play(error)
    review = lucie.review(game)
    [step], [retry] = review.errors, review.retries
    assert retry.answer.card.name in step.why
    assert str(retry.answer) == answer
    assert retry.play(*step.better).status == "won"


def retry_of_deal_13():
    game = lucie.Game(13)
    game.play("TD-JD")
    return lucie.review(game).retries[0]


def test_a_move_that_the_budget_leaves_open_is_neither_right_nor_wrong(monkeypatch):
    retry = retry_of_deal_13()
    monkeypatch.setattr(exercises, "Budget", lambda positions=0: Budget(0))
    verdicts = {move: each.is_right for move, each in finish(choice_job(retry)).feedback.items()}
    assert (verdicts[retry.answer], verdicts[retry.played]) == (True, False)
    assert verdicts[lucie.Move.parse("2S-3S")] is None


def test_a_wrong_try_is_explained_without_the_answer():
    retry = retry_of_deal_13()
    feedback = finish(choice_job(retry)).feedback
    assert {"TD", "JD", "8D", "KS"} == set(map(str, feedback[retry.played].cards))
    assert "QD" not in feedback[retry.played].text  # the answer is JD-QD
    assert not feedback[lucie.Move()].cards


def test_a_retry_stands_for_its_position_and_hides_its_answer():
    game = lucie.Game(13)
    game.play("TD-JD")
    [retry] = lucie.review(game).retries
    assert all(fact in retry.task for fact in ("Deal 13", "move 1", "TD-JD"))
    assert str(retry.answer) not in repr(retry)
    assert lucie.solve(retry).verdict == "winnable"
    assert lucie.Game(retry).position == retry.position
    assert lucie.Search(retry).problem.start == lucie.Search(retry.position).problem.start
    assert lucie.diagram(retry)._repr_svg_() == lucie.diagram(retry.position)._repr_svg_()
    assert vars(pickle.loads(pickle.dumps(retry))).items() <= vars(retry).items()


def test_a_retry_is_a_position_that_shows_as_a_board(tmp_path):
    game = lucie.Game(13)
    start = game.position
    game.play("TD-JD")
    [retry] = retries = lucie.review(game).retries
    assert isinstance(retry, lucie.Position)
    assert (retry == start, start == retry, retry == game.position) == (True, True, False)
    assert start in retries
    assert {start: "found"}[retry] == "found"
    assert (retry.legal_moves, retry.play("TD-JD")) == (start.legal_moves, game.position)
    assert lucie.Position.parse(str(retry)) == start
    assert lucie.Game(retry, rules="fan").position.fans == start.fans
    assert lucie.simulate(lucie.experiments.most_cards, retries)["most_cards"].wins == 1
    assert repr(retry.widget) == "<PuzzleBoard at puzzle 1 of 1>"
    assert pickle.loads(pickle.dumps(retry)).played == retry.played
    retry.export_html(tmp_path / "one.html", title="Again")
    retries.export_html(tmp_path / "all.html", title="Again")
    assert (tmp_path / "one.html").read_bytes() == (tmp_path / "all.html").read_bytes()
    retry.widget.close()

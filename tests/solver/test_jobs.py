"""Slow work pauses often, keeps to its budget, and shares nothing with other work."""

from itertools import zip_longest

import pytest

import lucie_widget as lucie
from lucie_widget.coach.explanations import explain_job
from lucie_widget.coach.odds import odds_job
from lucie_widget.coach.solve import solve_job
from lucie_widget.core.deals import deal
from lucie_widget.core.jobs import finish
from lucie_widget.solver import chances, engines, peek
from lucie_widget.solver.budget import Budget


def last_pass(number, rules):
    return lucie.Position(
        lucie.Game(number, rules=rules).position.fans, rules=rules, redeals_left=0
    )


def peek_job(budget):
    return peek.search(*deal(52, lucie.RULES["classic"]), budget)


JOBS = {
    "odds": lambda budget: odds_job(lucie.Game(206).position, budget),
    "fan": lambda budget: solve_job(last_pass(15, "fan"), budget),
    "merci": lambda budget: solve_job(last_pass(12, "three-shuffles"), budget),
    "shamrocks": lambda budget: solve_job(last_pass(1, "shamrocks"), budget),
    "explain": lambda budget: explain_job(last_pass(15, "fan"), budget),
    "peek": peek_job,
}


@pytest.mark.parametrize("name", JOBS)
def test_a_job_pauses_every_few_hundred_positions(name):
    budget = Budget()
    job, used = JOBS[name](budget), 0
    for _ in job:
        assert budget.used - used <= 400
        used = budget.used
        if used > 1000:
            break
    assert used > 400


def test_jobs_that_take_turns_give_the_answers_that_they_give_alone():
    answers = {}

    def keep(position):
        answers[position] = yield from odds_job(position, Budget())

    positions = [lucie.Game(number).position for number in (13, 25, 38)]
    assert len(list(zip_longest(*map(keep, positions)))) > 10
    assert answers == {position: lucie.odds(position) for position in positions}


def test_odds_keep_to_their_budget():
    position, whole = lucie.Game(25).position, Budget()
    exact = finish(odds_job(position, whole))
    assert finish(odds_job(position, Budget(whole.used + 1))) == exact
    for positions in 0, 1, whole.used // 2:
        budget = Budget(positions)
        assert finish(odds_job(position, budget)).undecided
        assert budget.used == positions


def test_a_goal_that_the_budget_cut_short_says_so():
    position = lucie.Game(25).position
    short, exact = finish(chances.goal_job(position, Budget(1))), chances.goal(position)
    assert (short.proved, exact.proved) == (False, True)
    assert short.chance <= exact.chance


@pytest.mark.slow
def test_the_compiled_search_finds_the_goal_that_the_paused_one_does():
    for number in range(1, 40):
        position = lucie.Game(number).position
        assert chances.goal(position, engines.fastest()) == chances.goal(position)

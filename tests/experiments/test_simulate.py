import random
import sys

import joblib
import pytest

import lucie_widget as lucie
from lucie_widget import experiments, simulate
from lucie_widget.experiments import (
    best_play,
    foundations_first,
    look_ahead,
    most_cards,
    random_play,
)
from lucie_widget.experiments.statistics import paired_difference, rate_interval
from tests.helpers import board

BUILT_IN = {
    "random": random_play,
    "first": foundations_first,
    "ahead": look_ahead(2),
    "most": most_cards,
}
WON_IN_ONE_PASS = {
    "classic": 13,
    "strict": 13,
    "three-shuffles": 13,
    "trefoil": 1,
    "fan": 2,
    "open": 1,
    "shamrocks": 36,
}


def notebook_strategies():
    """Functions that no module holds, as in a notebook."""
    return {
        "best": best_play,
        "chance": lambda position: experiments.chance().choice(position.legal_moves),
        "module": lambda position: random.choice(position.legal_moves),
    }


@pytest.fixture(scope="module")
def results():
    return simulate({**BUILT_IN, "ahead": look_ahead(1), "best": best_play}, range(1, 151))


@pytest.mark.slow
def test_scores_add_up_and_games_replay(results):
    assert results["best"].wins > results["ahead"].wins > results["random"].wins
    for score in results.values():
        assert sum(score.wins_by_pass) == score.wins == round(score.win_rate * 150)
        for played in score.games[:5]:
            game = score.game(played.deal)
            assert (game.position.cards_up, game.ply) == (played.cards_up, played.moves)
    verdicts = [lucie.solve(lucie.Game(deal)).verdict for deal in range(1, 151)]
    assert results["best"].wins_by_pass[0] == verdicts.count("winnable")


@pytest.mark.slow
def test_a_deal_that_one_won_and_another_lost(results):
    deal = results.deals(won="best", lost="first")[0]
    ends = [results[name].replay(deal).line[-1].position.status for name in ("best", "first")]
    assert ends == ["won", "lost"]
    with pytest.raises(lucie.LucieError, match=r"'worst'.*'best'"):
        results["worst"]


def test_deals_keeps_only_those_won_by_one_and_lost_by_the_other():
    results = simulate({"solver": most_cards, "quits": lambda position: None}, [13])
    assert results.deals(won="solver", lost="quits") == [13]
    assert results.deals(won="quits") == results.deals(lost="solver") == []


@pytest.mark.parametrize("deals", [[], [1, 2, 1]])
def test_there_must_be_deals_and_each_only_once(deals):
    with pytest.raises(lucie.LucieError, match="once"):
        simulate(random_play, deals)


@pytest.mark.slow
def test_tables_plots_and_frames(results):
    frame = results.to_frame()
    assert frame.groupby("strategy").won.sum().to_dict() == {n: s.wins for n, s in results.items()}
    assert len(results.plot().axes[0].patches) == 15
    assert "<img" in results._repr_html_()
    assert str(results["best"].interval) in str(results)
    gap = results.difference("best", "first")
    assert gap.value == pytest.approx(results["best"].win_rate - results["first"].win_rate)
    assert 0 < gap.interval.low < gap.value < gap.interval.high


def test_intervals():
    assert rate_interval(10, 100) == pytest.approx((0.0552, 0.1744), abs=1e-4)
    alike = paired_difference([True] * 10, [True] * 10)
    assert alike.interval.low < alike.value == 0 < alike.interval.high
    assert alike.interval == pytest.approx((-0.2709, 0.2709), abs=1e-4)  # 2.201 * sqrt(2 / 132)


@pytest.mark.slow
def test_a_missing_extra_gives_the_command(results, monkeypatch):
    for module in "matplotlib.figure", "pandas":
        monkeypatch.setitem(sys.modules, module, None)
    assert "pip install matplotlib" in results._repr_html_()
    with pytest.raises(lucie.LucieError, match="pip install pandas"):
        results.to_frame()


@pytest.mark.parametrize(
    "deals", [range(1, 5), pytest.param(range(5, 21), marks=pytest.mark.large)], ids=str
)
@pytest.mark.slow
def test_best_play_ends_each_pass_with_the_chance_that_odds_gives(results, deals):
    for deal in deals:
        line = results["best"].game(deal).line
        for node in line[1:]:
            odds = lucie.odds(node.parent)
            assert odds.moves[node.move] == odds.win


def test_look_ahead_sees_as_far_as_its_depth():
    position = board("JS QH JD|TD KD QD|KH|JH QS|KS")  # of two builds, one frees a card to go up
    assert {str(look_ahead(0)(position)) for _ in range(60)} == {"QS-KS", "JD-QD"}
    assert {str(look_ahead(1)(position)) for _ in range(20)} == {"QS-KS"}


@pytest.mark.parametrize("rules", lucie.RULES)
def test_built_in_strategies_play_legally_under_all_rules(rules):
    scores = simulate({**BUILT_IN, "ahead": look_ahead(1)}, [2, 13], rules=rules, move_limit=250)
    for score in scores.values():
        assert [played.deal for played in score.games] == [2, 13]
        for played in score.games:  # a Game checks each move again
            assert score.game(played.deal).position.cards_up == played.cards_up


@pytest.mark.parametrize("rules", lucie.RULES)
@pytest.mark.slow
def test_most_cards_wins_a_pass_that_the_solver_can_win(rules):
    number = WON_IN_ONE_PASS[rules]
    assert lucie.solve(lucie.Game(number, rules=rules)).verdict == "winnable"
    assert simulate(most_cards, [number], rules=rules)["most_cards"].wins_by_pass[0] == 1


@pytest.mark.slow
def test_results_are_the_same_whatever_the_workers():
    state = random.getstate()
    here = simulate(notebook_strategies(), range(1, 9))
    assert random.getstate() == state
    assert simulate(notebook_strategies(), range(1, 9), jobs=2) == here
    assert simulate(notebook_strategies(), range(1, 9), seed=1) != here


@pytest.mark.studies
def test_results_are_the_same_whatever_the_workers_or_the_kernel():
    state = random.getstate()
    compiled = simulate(notebook_strategies(), range(1, 501))
    assert random.getstate() == state
    plain = simulate(notebook_strategies(), range(1, 101), jobs=2)
    assert all(plain[name].games == compiled[name].games[:100] for name in plain)
    assert simulate(notebook_strategies(), range(1, 101), seed=1) != plain


@pytest.mark.studies
def test_a_real_dask_cluster_gives_the_same_results():
    from distributed import Client, LocalCluster  # slow to import

    # A Dask worker's own threads share the `random` module, so only `chance()` is reproducible.
    strategies = {name: notebook_strategies()[name] for name in ("best", "chance")}
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, **options)
    with cluster, Client(cluster) as client, joblib.parallel_config(backend="dask"):
        spread = simulate(strategies, range(1, 61), jobs=-1)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 1
    assert spread == simulate(strategies, range(1, 61))


def test_an_interrupt_is_raised_with_its_place_and_the_finished_deals():
    def impatient(position):
        if position == lucie.Game(4).position:
            raise KeyboardInterrupt
        return most_cards(position)

    with pytest.raises(KeyboardInterrupt, match="3 of 9") as interrupt:
        simulate({"first": foundations_first, "impatient": impatient}, range(1, 10))
    assert f"in impatient, line {impatient.__code__.co_firstlineno + 2}" in str(interrupt.value)
    [note] = interrupt.value.__notes__
    assert all(fact in note for fact in ("'impatient'", "deal 4", str(lucie.Game(4).position)))
    results = interrupt.value.results
    assert (results.interrupted, results.deals(), len(results["first"].games)) == (
        True,
        [1, 2, 3],
        3,
    )


@pytest.mark.parametrize(
    ("strategy", "message", "jobs"),
    [
        (lambda p: 1 / 0, "ZeroDivisionError", 1),
        (lambda p: 1 / 0, "ZeroDivisionError", 2),
        (lambda p: "KS", "KS.*6S", 1),
        (lambda p: 7, "7", 1),
        pytest.param(lambda p: "KS", "KS.*6S", 2, marks=pytest.mark.studies),
        pytest.param(lambda p: 7, "7", 2, marks=pytest.mark.studies),
    ],
)
@pytest.mark.slow
def test_a_faulty_strategy_is_reported_with_deal_and_position(strategy, message, jobs):
    with pytest.raises(lucie.LucieError, match=f"deal 13.*'mine'.*{message}") as error:
        simulate({"mine": strategy}, [13], jobs=jobs)
    assert error.value.position == lucie.Game(13).position


def test_giving_up_and_the_move_limit_are_losses_counted_apart():
    scores = simulate({"quits": lambda p: None, "slow": best_play}, [13], move_limit=10)
    assert [(s.wins, s.at_move_limit, s.games[0].ending) for s in scores.values()] == [
        (0, 0, "gave up"),
        (0, 1, "move limit"),
    ]
    assert ["'quits'" in line for line in str(scores).splitlines() if "None" in line] == [True]

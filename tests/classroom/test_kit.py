from xml.etree import ElementTree

import pytest

import lucie_widget as lucie
from lucie_widget import classroom
from lucie_widget.classroom import POSITIONS, cards_left, must_build, zero
from lucie_widget.classroom.comparison import effective_branching
from lucie_widget.observed import state_of
from tests.classroom.test_search import ran, shortest
from tests.widgets.page import send


def test_the_tempting_build_loses():
    position = POSITIONS["tempting-build"]
    verdicts = [lucie.solve(position.play(move)).verdict for move in position.card_moves]
    assert verdicts == ["unwinnable", "winnable"]


def test_transpositions_blow_up_the_tree():
    graph, tree = (ran(POSITIONS["transpositions"], "bfs", duplicates=on) for on in (True, False))
    assert tree.counts.generated > 50 * graph.counts.generated


def test_greedy_is_not_shortest():
    position = POSITIONS["greedy-detour"]
    assert (
        len(ran(position, "greedy").path) > len(ran(position, "astar").path) == shortest(position)
    )


def test_an_overestimate_costs_optimality():
    position = POSITIONS["overestimate"]
    assert len(ran(position, heuristic=lambda p: 3 * cards_left(p)).path) > shortest(position)


@pytest.mark.studies
def test_pruning_wins_a_thousandfold():
    plain = ran(POSITIONS["thousandfold"], "bfs")
    pruned = ran(
        POSITIONS["thousandfold"], "bfs", force_foundations=True, safe_builds=True, dead_ends=True
    )
    assert plain.verdict == pruned.verdict == "winnable"
    assert plain.counts.expanded >= 1000 * pruned.counts.expanded


def test_the_generator_is_seeded_and_can_be_searched():
    assert classroom.ending(9, 1) == classroom.ending(9, 1) != classroom.ending(9, 2)
    assert classroom.find_ending(lambda p: p.status == "lost", 6).status == "lost"
    with pytest.raises(lucie.LucieError, match="5 endings"):
        classroom.find_ending(lambda p: False, 6, seeds=range(5))


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "three-shuffles", "fan", "open", "shamrocks"])
@pytest.mark.parametrize(
    "trials",
    [
        {zero: 300, cards_left: 300, must_build: 300},
        pytest.param({must_build: 6000}, marks=pytest.mark.large),
    ],
    ids=["few", "many"],
)
def test_the_built_in_heuristics_pass(rules, trials):
    for heuristic, positions in trials.items():
        for check in classroom.check_admissible, classroom.check_consistent:
            result = check(heuristic, rules=rules, positions=positions)
            assert result
            assert f"{result.tried:,} positions" in result.text


def test_an_inadmissible_heuristic_is_caught_on_a_small_board():
    def covered(position):
        return cards_left(position) + sum(len(fan) - 1 for fan in position.fans if fan)

    result = classroom.check_admissible(covered)
    assert covered(result.counterexample) > shortest(result.counterexample)
    assert cards_left(result.counterexample) <= 3
    assert "<img" in result._repr_html_()


@pytest.mark.slow
def test_an_inconsistent_heuristic_is_caught_though_admissible():
    def jumpy(position):
        return cards_left(position) * (position.cards_up % 2)

    assert classroom.check_admissible(jumpy, positions=2000)
    result = classroom.check_consistent(jumpy)
    assert jumpy(result.counterexample) > 1 + jumpy(result.counterexample.play(*result.moves))


@pytest.mark.slow
@pytest.mark.parametrize("positions", [200, pytest.param(3000, marks=pytest.mark.large)])
def test_an_unsafe_rule_is_caught_and_the_built_in_ones_pass(positions):
    result = classroom.check_pruning(lambda position, move: not move.goes_up)
    assert lucie.solve(result.counterexample.play(*result.moves)).verdict == "winnable"

    def built_in(position, move):
        problem = lucie.Search(
            position, force_foundations=True, safe_builds=True, dead_ends=True
        ).problem
        return problem.prune(classroom.SearchNode(problem, classroom.SearchNode(problem), move))

    assert classroom.check_pruning(built_in, positions=positions)


@pytest.mark.parametrize(
    ("heuristic", "message"),
    [
        (lambda p: 1 / 0, "ZeroDivisionError"),
        (lambda p: float("nan"), "nan"),
        (lambda p: "3", "'3'"),
        (lambda p: None, "None"),
    ],
)
def test_a_faulty_function_gets_an_error_with_its_position(heuristic, message):
    for use in classroom.check_consistent, lambda h: lucie.Search(classroom.ending(6), heuristic=h):
        with pytest.raises(lucie.LucieError, match=message) as error:
            use(heuristic)
        assert str(error.value.position) in str(error.value)


def test_a_function_of_the_wrong_arguments_is_told_the_right_ones():
    with pytest.raises(lucie.LucieError, match=r"\(position, move\)"):
        classroom.check_pruning(lambda move: False)
    with pytest.raises(lucie.LucieError, match=r"\(position\)"):
        lucie.Search(classroom.ending(6), heuristic=lambda state, problem: 0)


def test_a_comparison():
    searches = {"A*": {}, "<beam>": {"algorithm": "beam", "width": 1}}
    comparison = classroom.compare({"small": POSITIONS["overestimate"]}, searches, budget=5000)
    first = comparison.rows[0]
    assert (first.length, first.generated) == (12, ran(POSITIONS["overestimate"]).counts.generated)
    assert "<beam>" in list(ElementTree.fromstring(comparison._repr_svg_()).itertext())
    assert effective_branching(15, 3) == pytest.approx(2)


@pytest.mark.slow
@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "iddfs"])
def test_the_drawn_tree_is_bounded_and_accounts_for_every_node(algorithm):
    search = lucie.Search(lucie.Game(13), algorithm)
    widget = search.widget
    search.step(6000)
    search.back(1000)
    assert ElementTree.fromstring(widget.picture().svg) is not None
    assert widget.view["tree"].count("data-node") <= 100
    roots = [entry for entry in state_of(search).history.entries if not entry.parent]
    assert sum(root.size for root in roots) == search.counts.generated
    assert send(search, "inspect", node=len(state_of(search).history.entries) - 1)["refused"]


def test_a_heuristic_that_is_negative_at_a_win_is_caught():
    check = classroom.check_admissible(lambda p: 3 * cards_left(p) - 1000)
    assert (check.counterexample.status, "-1000" in check.text) == ("won", True)

"""`check_search` catches every planted slip, and passes every correct search."""

import pickle
import re
import sys
from base64 import b64decode
from random import Random
from xml.etree import ElementTree

import networkx
import pytest

import lucie_widget as lucie
from lucie_widget.classroom import check_search
from lucie_widget.classroom.graphs import all_graphs
from lucie_widget.classroom.search_trial import StateSpace
from tests.classroom.slips import CAUSES, HEAP, ORIGINALS, QUEUE, SLIPS, written
from tests.classroom.solutions import SOLUTIONS, astar_reopening_and_keeping_outdated_entries

KEYS = {
    "bfs": lambda depth, g, h: depth,
    "dfs": lambda depth, g, h: -depth,
    "ucs": lambda depth, g, h: g,
    "greedy": lambda depth, g, h: h,
    "astar": lambda depth, g, h: g + h,
}


@pytest.mark.slow
@pytest.mark.parametrize(("like", "function"), SOLUTIONS)
def test_a_correct_search_passes(like, function, capsys):
    check = check_search(function, like=like)
    assert check, check.text
    assert check.tried == 179
    assert capsys.readouterr().out == ""


@pytest.mark.studies
@pytest.mark.parametrize(("like", "source"), ORIGINALS, ids=[like for like, _ in ORIGINALS])
def test_the_searches_that_slips_are_planted_in_pass(like, source):
    assert check_search(written(source), like=like)


@pytest.mark.slow
@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_caught_and_named(name):
    like, words, make = SLIPS[name]
    hook = sys.gettrace()
    check = check_search(make(), like=like)
    assert not check
    assert words in check.text
    assert {cause for cause, slips in CAUSES.items() if name in slips} == {
        cause for cause in CAUSES if cause in check.text
    }
    assert not check.path or all(item in check.text for item in check.path if "→" in item[:2])
    assert sys.gettrace() is hook
    picture = check._repr_html_().split("base64,")[1].split('"')[0]
    assert ElementTree.fromstring(b64decode(picture)).tag.endswith("svg")


def test_a_forgotten_pop_is_shown_where_it_breaks_and_given_no_other_name():
    check = check_search(SLIPS["forgets path.pop()"][2](), like="dfs")
    assert check.path == ("S→A", "S→B", "B→G")
    assert re.search(r"\[S→A, S→B, B→G\].*item 2, S→B", check.text)
    assert check.text.count("\n") == 2  # what happened, a right answer and the graph


def wayward(like, rng):
    """A correct search that leaves to chance whatever its algorithm leaves open."""
    may_hurry = like in ("dfs", "bfs", "greedy")
    tests_early, marks_early = (may_hurry and rng.random() < 0.5 for _ in range(2))

    def search(problem):
        frontier, done, seen = [(0, problem.start, 0, [])], set(), {problem.start}
        while frontier:
            rng.shuffle(frontier)
            frontier.sort(key=lambda entry: -entry[0])
            _, state, g, path = frontier.pop()
            if problem.is_goal(state):
                return path
            if state in done:
                continue
            done.add(state)
            actions = problem.actions(state)
            rng.shuffle(actions)
            for action in actions:
                child, cost = problem.result(state, action), g + problem.cost(state, action)
                if tests_early and problem.is_goal(child):
                    return [*path, action]
                if not (marks_early and child in seen):
                    key = KEYS[like](len(path) + 1, cost, problem.h(child))
                    frontier.append((key, child, cost, [*path, action]))
                seen.add(child)
        return None

    return search


@pytest.mark.slow
@pytest.mark.parametrize("like", KEYS)
@pytest.mark.parametrize(
    "seeds", [range(1), pytest.param(range(1, 30), marks=pytest.mark.large)], ids=str
)
def test_any_tie_break_and_any_order_of_children_passes(like, seeds):
    for seed in seeds:
        check = check_search(wayward(like, Random(seed)), like=like)
        assert check, (seed, check.text)


def test_the_graphs_are_consistent_and_their_best_paths_agree_with_networkx():
    for graph in all_graphs():
        assert graph.is_consistent
        other = networkx.DiGraph()
        other.add_node("S")
        other.add_weighted_edges_from((a, b, cost) for (a, b), cost in graph.edges.items())
        costs = networkx.single_source_dijkstra_path_length(other, "S")
        least = min((costs[goal] for goal in graph.goals if goal in costs), default=None)
        path = StateSpace(graph).best_path(by_cost=True)
        assert least == (None if path is None else sum(graph.edges[a[0], a[2]] for a in path))


@pytest.mark.slow
def test_a_counterexample_is_small_and_can_be_stepped_through():
    like, _, make = SLIPS["g is not summed"]  # only a random graph shows this one
    check = pickle.loads(pickle.dumps(check_search(make(), like=like)))
    assert len(check.counterexample.edges) == 3
    theirs, ours = (lucie.Search(check.counterexample, each) for each in (make(), like))
    theirs.run()
    ours.run()
    assert theirs.path == check.path
    assert theirs.node.g > ours.node.g


@pytest.mark.slow
def test_a_closed_set_is_told_that_it_needs_a_consistent_heuristic():
    assert "consistent" in check_search(written(HEAP), like="astar").text
    reopening = check_search(astar_reopening_and_keeping_outdated_entries, like="astar")
    assert "consistent" not in reopening.text


MARKED_AT_POP = "        for action", "        seen.add(state)\n        for action"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("like", "source", "changes"),
    [
        ("bfs", QUEUE, ("{problem.start}", "set()")),
        ("bfs", QUEUE, ("seen.add(child)", "pass", *MARKED_AT_POP)),
        (
            "astar",
            HEAP,
            ("state in closed", "False", "  heappush(", "  if child not in closed: heappush("),
        ),
    ],
    ids=["start not marked", "marked at pop", "closed, but never skipped"],
)
def test_a_right_answer_with_needless_work_passes_and_is_told(like, source, changes):
    check = check_search(written(source, *changes), like=like)
    assert check
    assert re.search(r"expanded \w \d+ times", check.text)
    assert "times" not in check_search(written(source), like=like).text


def test_kept_state_is_named_each_time_that_it_is_checked():
    shared_path = written(
        QUEUE,
        *("(problem):", "(problem, answer=[]):"),
        *("return path", "answer += path; return answer"),
    )
    for function in SLIPS["a default visited set"][2](), shared_path:
        for _ in range(2):
            assert "default argument" in check_search(function, like="dfs").text


def unwritten(problem):
    raise NotImplementedError


@pytest.mark.parametrize("function", [unwritten, lambda problem: None])
def test_a_search_that_is_still_to_be_written(function):
    check = check_search(function, like="astar")
    assert not check
    assert check.tried == 0
    assert "<img" not in check._repr_html_()


@pytest.mark.parametrize(
    ("function", "like", "message"),
    [
        (unwritten, "beam", "dfs, bfs, ucs, greedy, astar"),
        ("bfs", "bfs", r"my_search\(problem\)"),
        (lambda problem, heuristic: None, "astar", "problem.h"),
    ],
)
def test_bad_arguments(function, like, message):
    with pytest.raises(lucie.LucieError, match=message):
        check_search(function, like=like)


def test_an_action_given_as_text_is_told_from_the_action():
    start = lucie.Position.parse("KS", redeals_left=0)
    search = lucie.Search(start, lambda problem: list(map(str, problem.actions(problem.start))))
    search.run()
    assert search.verdict == "unknown"
    assert "text" in str(search)

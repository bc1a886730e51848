"""The lit line is the line that runs."""

from itertools import pairwise

import pytest

import lucie_widget as lucie
from lucie_widget.classroom import POSITIONS, Event, Problem, SearchNode
from lucie_widget.classroom.listings import listing
from lucie_widget.observed import state_of
from tests.classroom.test_search import ALGORITHMS

ROADS = {"S": {"B": 5, "A": 1, "X": 1, "C": 2}, "A": {"B": 1, "S": 1}, "B": {"G": 10}}


class Roads(Problem):
    """It has a dearer way that comes first, a way back, a town to avoid and a dead end."""

    start, complete = "S", True

    def __init__(self, goal):
        self.goal, self.tested = goal, []

    def actions(self, state):
        return list(ROADS.get(state, {}))

    def result(self, state, action):
        return action

    def is_goal(self, state):
        self.tested.append(state)
        return state == self.goal

    def cost(self, state, action):
        return ROADS[state][action]

    def prune(self, node):
        return "avoided" if node.state == "X" else None


def listings(search):
    """The listing at each step, with the search standing there."""
    while True:
        yield listing(state_of(search))
        if search.verdict:
            return
        search.step()


def may_follow(lines):
    """The pairs of lines that can run one after the other, read from the listing as a program."""
    pairs = set()
    [expand] = [n for n, line in enumerate(lines) if "For each child" in line]
    after_loop = next(n for n in range(2, len(lines)) if not lines[n].startswith(" "))
    next_node = {1, after_loop}
    for n, line in enumerate(lines):
        if line.startswith(" " * 8):
            followers = {expand + 1, *next_node} | ({n + 1} if "If" in line else set())
        elif n == expand or "drop it" in line or "cut it off" in line:
            followers = {n + 1, *next_node}
        elif "start again" in line:
            followers = {1}
        elif "keep the best" in line:
            followers = {n, 1}
        else:
            followers = {n + 1}
        if after_loop in followers and "keep the best" in lines[after_loop]:
            followers.add(after_loop + 1)  # there may be none to drop
        pairs |= {(n, each) for each in followers}
    return pairs


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_line_lights_and_in_a_possible_order(algorithm):
    options = {"width": 2} if algorithm == "beam" else {}
    lit, passed = set(), set()
    for goal in "G", "nowhere":
        steps = list(listings(lucie.Search(Roads(goal), algorithm, **options)))
        lines = steps[0].lines
        ran = [n for step in steps for n in (*step.passed, step.current)]
        assert ran[0] == 0
        assert set(pairwise(ran)) <= may_follow(lines)
        assert ("stop" if goal == "G" else "give up") in lines[ran[-1]]
        lit |= {step.current for step in steps}
        passed |= set(ran)
    assert passed == set(range(len(lines)))
    assert passed - lit == {1}  # the taking of a node is lit along with what becomes of it


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_goal_test_is_lit_just_when_the_code_makes_one(algorithm):
    problem = Roads("G")
    search = lucie.Search(problem, algorithm)
    for step in listings(search):
        if search.event.kind != "generate" or search.node.parent:  # a round looks at its root
            is_lit = any("goal" in step.lines[n] for n in (*step.passed, step.current))
            assert set(problem.tested) == ({search.node.state} if is_lit else set())
        problem.tested.clear()


def test_lines_that_cannot_run_are_left_out_and_a_budget_lights_none():
    search = lucie.Search(POSITIONS["transpositions"], "astar", duplicates=False, budget=9)
    *steps, last = listings(search)
    assert not [line for line in last.lines if "drop" in line or "Else" in line]
    assert last.current is None
    assert None not in [step.current for step in steps]


def children(problem, state):
    return [(action, problem.result(state, action)) for action in problem.actions(state)]


def plain_bfs(problem):
    queue, seen = [(problem.start, [])], {problem.start}
    for state, path in queue:
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in seen:
                seen.add(child)
                queue.append((child, [*path, action]))
    return None


def with_a_helper(problem):
    children(problem, problem.start)


def first_children(problem):
    node = SearchNode(problem)
    while not node.is_goal:
        yield Event("expand", node)
        node = node.children()[0]
    yield Event("solution", node)


def lit_by_kind(function):
    search = lucie.Search(Roads("G"), function)
    return {
        (str(search.event.kind), step.lines[step.current].strip())
        for step in listings(search)
        if step.current is not None
    }


def test_a_students_own_source_is_lit_at_the_line_that_made_the_call():
    assert lit_by_kind(plain_bfs) == {
        ("generate", "def plain_bfs(problem):"),
        ("expand", "for action in problem.actions(state):"),
        ("prune", "for action in problem.actions(state):"),
        ("generate", "child = problem.result(state, action)"),
        ("duplicate", "child = problem.result(state, action)"),
        ("solution", "if problem.is_goal(state):"),
    }
    assert {line[:15] for _, line in lit_by_kind(with_a_helper)} == {
        "def with_a_help",
        "return [(action",
    }
    assert lit_by_kind(first_children) == {
        ("expand", 'yield Event("expand", node)'),
        ("solution", 'yield Event("solution", node)'),
    }


def test_with_no_source_the_search_still_steps():
    sourceless = eval("lambda p: [p.result(p.start, a) for a in p.actions(p.start)] and None")
    steps = list(listings(lucie.Search(Roads("G"), sourceless)))
    assert len(steps) > 3
    assert {(step.current, step.is_source) for step in steps} == {(None, False)}

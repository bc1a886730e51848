"""A student's own search in `Search` and `compare`: all that is said of it comes from its calls."""

import inspect
import pickle
import sys
from fractions import Fraction
from functools import cache
from itertools import count, repeat

import pytest

import lucie_widget as lucie
from lucie_widget import classroom
from lucie_widget.classroom import (
    POSITIONS,
    Event,
    Problem,
    SearchNode,
    algorithms,
    ending,
    own_algorithm,
)
from lucie_widget.observed import state_of
from tests.classroom import solutions
from tests.classroom.slips import EVENTS, QUEUE, SLIPS, written
from tests.classroom.solutions import SOLUTIONS, bfs_marking_at_push
from tests.classroom.test_bookkeeping import DETOUR, Roads
from tests.classroom.test_search import ALGORITHMS, Doubling, ran, state

WON, LOST, TEMPTING = POSITIONS["greedy-detour"], ending(10, 3), POSITIONS["tempting-build"]
GENERATES = 'frontier.insert(0, child); yield Event("generate", child)'  # with no priority


def slip(name):
    return SLIPS[name][2]()


@pytest.mark.parametrize(("like", "function"), SOLUTIONS)
def test_every_correct_search_gets_the_true_verdict_and_a_tree_that_holds_its_path(like, function):
    assert lucie.solve(LOST).verdict == ran(LOST, function).verdict == "unwinnable"
    search = ran(TEMPTING, function)
    assert search.verdict == "winnable"
    assert TEMPTING.play(*search.solution.moves).status == "won"
    assert search.counts.expanded >= len(search.path)
    assert search.widget.view["verdict"] == "winnable"


@pytest.mark.parametrize("function", [bfs_marking_at_push, algorithms.bfs, written(EVENTS)])
@pytest.mark.parametrize(
    "switches",
    [
        {},
        {"force_foundations": True},
        {"safe_builds": True, "dead_ends": True},
        {"order": "builds-first"},
        {"prune": lambda position, move: not move.goes_up and position.cards_up % 2 == 1},
    ],
)
def test_an_own_bfs_does_what_ours_does_under_every_switch(function, switches):
    for position in WON, LOST:
        theirs, ours = ran(position, function, **switches), ran(position, "bfs", **switches)
        assert (theirs.verdict, theirs.counts[:4]) == (ours.verdict, ours.counts[:4])
        assert theirs.solution.cards_up == ours.solution.cards_up or ours.verdict != "winnable"


def test_a_plain_bfs_steps_as_ours_does_both_ways():
    theirs, ours = lucie.Search(TEMPTING, bfs_marking_at_push), lucie.Search(TEMPTING, "bfs")
    states = [state(theirs)]
    while theirs.verdict is None:
        theirs.step()
        states.append(state(theirs))
        if theirs.event.kind == "expand":
            ours.run(lambda search: search.event.kind == "expand")
            assert (theirs.path, theirs.counts) == (ours.path, ours.counts)
            assert [n.path for n in theirs.frontier] == [n.path for n in ours.frontier]
    assert state(pickle.loads(pickle.dumps(theirs))) == states[-1]
    for expected in reversed(states):
        assert state(theirs) == expected
        theirs.back()


@pytest.mark.parametrize(("like", "function"), SOLUTIONS)
def test_a_frontier_is_shown_in_order_only_as_far_as_the_function_took_it_so(like, function):
    search = lucie.Search(WON if like == "astar" else TEMPTING, function)
    claims, taken = [], []
    while search.verdict is None:
        entries, is_in_order = state_of(search).waiting(5)
        if is_in_order and len(entries) > 1:
            claims.append((len(taken), [entry.node for entry in entries]))
        search.step()
        if search.event.kind in ("expand", "solution"):
            taken.append(search.node)
    if not inspect.isgenerator(function(search.problem)):  # a generator's priorities are its word
        for since, nodes in claims:
            assert [node for node in taken[since:] if node in nodes] == nodes


def test_the_goal_is_first_on_the_frontier_just_before_a_students_astar_takes_it():
    search = ran(WON, solutions.astar_with_a_closed_set)
    goal = search.node
    search.back()
    assert (search.frontier[0], goal.f) == (goal, 13)
    assert [row[-1] for row in search.widget.view["frontier"]] == ["13"]


def test_a_stack_is_listed_from_its_top_and_an_unknown_order_is_not_claimed():
    roads = Roads(S={"A": 1, "B": 1, "C": 1}, C={"G": 1})
    search = ran(roads, solutions.dfs_marking_at_pop)
    assert [node.state for node in search.frontier] == ["B", "A"]
    assert not state_of(search).waiting(5)[1]
    silent = lucie.Search(roads, written(EVENTS, "frontier.append(child)", GENERATES))
    silent.run(lambda search: len(search.frontier) == 3)
    assert not state_of(silent).waiting(5)[1]


def test_the_heuristic_is_the_problems_h_and_other_options_are_refused():
    astar = solutions.astar_with_a_closed_set
    blind = ran(WON, astar, heuristic=classroom.zero)
    assert blind.counts.expanded > ran(WON, astar).counts.expanded
    for option, message in ({"duplicates": False}, "duplicates"), ({"width": 2}, "width"):
        with pytest.raises(lucie.LucieError, match=message):
            lucie.Search(WON, astar, **option)


def test_a_function_that_finds_its_own_moves_is_counted_and_cannot_dodge_pruning():
    direct = written(QUEUE, "problem.actions(state)", "state.card_moves")
    assert ran(WON, direct).counts == ran(WON, "bfs").counts
    with pytest.raises(lucie.LucieError, match=r"problem\.actions"):
        ran(WON, direct, force_foundations=True)
    with pytest.warns(UserWarning, match=r"problem\.result"):
        search = ran(WON, lambda problem: lucie.solve(problem.start).moves)
    assert (search.verdict, search.counts.expanded) == ("winnable", 0)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("no goal test", "never tested"),
        ("events with no goal test", "never tested"),
        ("first child only", "QD-KD"),
        ("gives up in the loop", "2 states"),
        ("reverse() gives None", "line 6"),
        ("backwards", "item 1"),
        ("drops the last action", "[QD-KD, "),
        ("returns states", "item 1"),
    ],
)
def test_a_slip_is_named_and_never_called_unwinnable(name, words):
    search = ran(TEMPTING, slip(name))
    assert search.verdict == "unknown"
    assert words in str(search)


def test_a_generator_of_only_first_children_is_not_believed():
    search = ran(TEMPTING, written(EVENTS, "node.children()", "node.children()[:1]"))
    assert (search.verdict, "QD-KD" in str(search)) == ("unknown", True)


@pytest.mark.parametrize("told", [slice(None), slice(-1, None)])
def test_a_generator_that_reports_only_its_winning_path_is_counted_in_full(told):
    def modest(problem):
        *_, last = algorithms.bfs(problem)
        yield from (Event("expand", node) for node in last.node.lineage()[told][:-1])
        yield last

    theirs, ours, _ = classroom.compare(WON, [modest, "bfs", "astar"]).rows
    assert theirs[2:] == ours[2:]


def test_iterative_deepening_is_counted_round_by_round():
    calls = []

    def deepening(problem):
        def down_to(limit, state):
            if problem.is_goal(state):
                return []
            if limit:
                calls.append(state)
                for action in problem.actions(state):
                    rest = down_to(limit - 1, problem.result(state, action))
                    if rest is not None:
                        return [action, *rest]
            return None

        return next(p for limit in count() if (p := down_to(limit, problem.start)) is not None)

    search = ran(Doubling(), deepening)
    assert (len(search.path), search.counts.expanded) == (4, len(calls))
    roots = [entry for entry in state_of(search).history.entries if not entry.parent]
    assert len(roots) == 4


@pytest.mark.slow
def test_no_visited_set_stops_at_the_usual_budget():
    endless = slip("no visited set")
    events = written(EVENTS, "child.state not in seen", "True")
    cached = written(QUEUE, "child not in seen", "True", "problem.actions", "ACTIONS")
    assert lucie.Search(ending(16, 2), events).budget == 200_000
    cached.__globals__["ACTIONS"] = cache(lambda position: position.card_moves)
    for function in endless, events, cached:
        search = ran(ending(16, 2), function, budget=2000)
        assert (search.verdict, search.counts.generated) == ("unknown", 2000)
        assert "2,000 nodes" in str(search)
    theirs = ran(ending(16, 2), endless, budget=5000).counts
    assert theirs[:5] == ran(ending(16, 2), "bfs", duplicates=False, budget=5000).counts[:5]


def stubborn(problem):
    state = problem.start
    while True:
        try:
            try:
                state = problem.result(state, "+1")
            except:  # noqa: E722
                continue
        except BaseException:
            continue


def hoarder(problem):
    state, errors = problem.start, []
    while True:
        try:
            state = problem.result(state, "+1")
        except BaseException as error:
            errors.append(error)


def idle(problem):
    while not problem.is_goal(problem.start):
        pass


@pytest.mark.parametrize(
    "function",
    [
        stubborn,
        hoarder,
        idle,
        lambda problem: repeat("+1"),
        lambda problem: repeat(Event("expand", SearchNode(problem))),
    ],
)
def test_a_function_that_would_never_end_is_stopped(function):
    hook = sys.gettrace()
    assert ran(Doubling(), function, budget=50).verdict == "unknown"
    assert sys.gettrace() is hook


@pytest.mark.parametrize(
    ("name", "words"),
    [("a cycle of parents", "10,000 lines"), ("a Queue is never false", "line 6")],
)
def test_a_loop_that_the_check_stopped_can_be_stepped_through(name, words, monkeypatch):
    monkeypatch.setattr(own_algorithm, "LEAST_LINES", 10_000)
    graph = classroom.check_search(slip(name), like="bfs").counterexample
    search = ran(graph, slip(name), budget=100)
    assert (search.verdict, words in str(search)) == ("unknown", True)


@pytest.mark.slow
def test_a_long_search_runs_unwatched_until_it_finds_a_goal():
    hooks = []

    def long(problem):
        state = problem.result(problem.start, "*2")
        for _ in range(1100):
            state = problem.result(state, "*2")
        hooks.append(sys.gettrace())
        while problem.is_goal(10):
            while True:
                pass

    assert "in long, line" in str(ran(Doubling(), long, budget=2000))
    assert hooks == [None]


def test_a_function_runs_once_and_keeps_its_steps_if_it_raises():
    runs = []

    def faulty(problem):
        runs.append([problem.result(1, action) for action in problem.actions(1)])
        raise KeyError("oops")

    search = lucie.Search(Doubling(), faulty)
    for _ in range(2):
        with pytest.raises(KeyError, match=r"(?s)oops.*in faulty, line \d+"):
            search.run()
        search.goto(3)
        assert (search.counts.generated, search.verdict) == (3, None)
    assert len(runs) == 1


def test_compare_tells_functions_of_one_name_apart():
    searches = [lambda problem: bfs_marking_at_push(problem), lambda problem: None]
    rows = classroom.compare(TEMPTING, [*searches, solutions.astar_with_a_closed_set]).rows
    assert [(row.search, row.verdict) for row in rows] == [
        ("yours", "winnable"),
        ("yours 2", "unknown"),
        ("best_first", "winnable"),
    ]


def test_compare_says_which_function_failed_and_why():
    comparison = classroom.compare(TEMPTING, {"Ann": slip("backwards"), "Bo": bfs_marking_at_push})
    [note] = comparison.notes
    assert note.startswith("Ann, on position 1")
    assert all("reverse" in text for text in (str(comparison), comparison._repr_html_()))
    with pytest.raises(lucie.LucieError, match=r"Cy.* 1"):
        classroom.compare(TEMPTING, {"Bo": bfs_marking_at_push, "Cy": slip("no tie-break")})


def test_uniform_cost_finds_the_cheapest_way():
    assert ran(DETOUR, "ucs").path == ("A", "B", "G") != ran(DETOUR, "bfs").path


@pytest.mark.parametrize("algorithm", [*ALGORITHMS, solutions.astar_with_a_closed_set])
def test_costs_may_be_fractions(algorithm):
    search = lucie.Search(Roads(S={"A": Fraction(1, 3)}, A={"G": Fraction(1, 6)}), algorithm)
    widget = search.widget
    while search.verdict is None:
        search.step()
        assert widget.view["sentence"] == str(search)
    assert (search.node.g, "g=0.5" in repr(search.node)) == (Fraction(1, 2), True)


def renamed(old, new):
    members = {new if name == old else name: each for name, each in vars(Doubling).items()}
    return type("Mine", (Problem,), members)()


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        (renamed("is_goal", "goal_test"), r"is_goal\(self, state\)"),
        (renamed("actions", "getSuccessors"), r"actions\(self"),
        (renamed("result", "results"), r"result\(self"),
        (renamed("start", "initial"), "`start`"),
        (type("Mine", (Doubling,), {"start": lambda self: 1})(), "start = "),
        (type("Mine", (Doubling,), {"start": ([],)})(), "hashable"),
        (type("Mine", (Doubling,), {"h": lambda state: 0})(), r"def h\(self, state\)"),
    ],
)
def test_a_misnamed_method_gets_a_sentence(problem, message):
    with pytest.raises(lucie.LucieError, match=message):
        lucie.Search(problem, "bfs")


def test_a_misnamed_heuristic_gets_a_warning():
    with pytest.warns(UserWarning, match=r"h\(self, state\).*`heuristic`"):
        lucie.Search(type("Mine", (Doubling,), {"heuristic": lambda self, state: 1})())


@pytest.mark.parametrize(
    "name", ["get_successors", "a wrong yield", "cost of three", "no tie-break"]
)
def test_a_wrong_call_gets_a_sentence(name):
    with pytest.raises(lucie.LucieError) as error:
        ran(TEMPTING, slip(name))
    assert SLIPS[name][1] in str(error.value)


def test_priorities_that_cannot_be_compared_get_a_sentence():
    def muddled(problem):
        yield Event("expand", root := SearchNode(problem))
        yield from (Event("generate", child, priority=(1, child)) for child in root.children())

    with pytest.raises(lucie.LucieError, match=r"priority \(1, <SearchNode"):
        ran(Doubling(), muddled)

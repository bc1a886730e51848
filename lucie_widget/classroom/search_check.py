"""The homework check of a search function: its trials, the smallest that fails, and the report.

The report says what happened. It names a cause only where the trials prove it.
"""

from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cache
from io import StringIO

from lucie_widget.classroom.attempt import SearchFunction, check_search_function, path_text
from lucie_widget.classroom.check_results import SearchCheck
from lucie_widget.classroom.endings import POSITIONS, ending
from lucie_widget.classroom.graphs import Graph, all_graphs, misleading_graph, straight_graph
from lucie_widget.classroom.lucie_problem import LucieProblem
from lucie_widget.classroom.problem import Kind
from lucie_widget.classroom.search_trial import (
    GUARANTEES,
    LARGEST_TREE,
    FaultKind,
    Guarantee,
    StateSpace,
    Trial,
)
from lucie_widget.classroom.value_check import VALUE_CHECKS
from lucie_widget.core.errors import unknown
from lucie_widget.core.fans import fans_text
from lucie_widget.core.formatting import counted
from lucie_widget.core.limits import WAITS_FOR_EVER

_SKIP_REPEATS = "A search should skip the states that it has expanded already, the start too."
_NEVER_REOPENS = (
    "It is sure to find the cheapest path only if h is consistent, as it was in all of those. The"
    " textbook's graph search, which never reopens a state, is the same: this is no fault."
)


def check_search(function: SearchFunction, like: str) -> SearchCheck:
    """Does `function(problem)` do what the algorithm that it is `like` guarantees?

    That is one of "dfs", "bfs", "ucs", "greedy" and "astar". The function returns a list of
    actions, or None if there is no solution; or it yields events. It is tried on small graphs and
    card positions, and may break ties in any way. Whatever it prints meanwhile is not shown.

    Or it is "branch_and_bound", and the function returns a best list of actions for a `MostCards`;
    or "expectimax", and it returns the value of the start of a `WithRedeals`.

    >>> import lucie_widget as lucie
    >>> def first_children(problem):
    ...     state, path = problem.start, []
    ...     while not problem.is_goal(state):
    ...         if not problem.actions(state) or len(path) > 50:
    ...             return None
    ...         path.append(problem.actions(state)[0])
    ...         state = problem.result(state, path[-1])
    ...     return path
    >>> check = lucie.classroom.check_search(first_children, like="dfs")
    >>> bool(check)
    False
    >>> print(check.counterexample)
    start S, goal G; edges S→A, S→B, B→G
    """
    if not isinstance(like, str) or like not in GUARANTEES | VALUE_CHECKS:
        raise unknown("algorithm", like, [*GUARANTEES, *VALUE_CHECKS])
    check_search_function(function)
    with redirect_stdout(StringIO()):
        if like in VALUE_CHECKS:
            return VALUE_CHECKS[like](function)
        failed = _check_two_runs(function, GUARANTEES[like])
        return _check(function, GUARANTEES[like]) if failed is None else failed


def _check_two_runs(function: SearchFunction, guarantee: Guarantee) -> SearchCheck | None:
    """A check that has failed, if the function is still to be written or remembers its last run."""
    graph = straight_graph()
    first, second = (Trial(function, StateSpace(graph), guarantee) for _ in range(2))
    has_asked = first.calls.log or first.calls.visits[graph.start].tested
    is_blank = not has_asked and _kind(first) is FaultKind.GAVE_UP
    if is_blank or isinstance(first.attempt.error, NotImplementedError):
        text = (
            f"{guarantee.title[0].upper()}{guarantee.title[1:]} is not written yet. Search from"
            " problem.start with problem.actions, problem.result and problem.is_goal, and return a"
            " list of actions, or None if there is no solution."
        )
        return SearchCheck(text, 0, graph)
    if second.fault and (not first.fault or _returned(first) != _returned(second)):
        cause = (
            "That was its second run on this graph, and the first went otherwise. Unless it"
            " chooses at random, it keeps something from one call to the next: look for a global,"
            " or a default argument such as visited=set(), which Python makes only once."
        )
        return _failed(second, cause, 2)
    return None


def _check(function: SearchFunction, guarantee: Guarantee) -> SearchCheck:
    """Try every problem, unless one shows a fault so plain that more would tell nothing."""
    trials = []
    for space in (*map(StateSpace, all_graphs()), *_endings()):
        trials.append(Trial(function, space, guarantee))
        if _has_no_answer(trials[-1]):
            break
    if faults := [(trial.fault.kind, n) for n, trial in enumerate(trials) if trial.fault]:
        shown = _smallest(function, trials[min(faults)[1]])
        return _failed(shown, _cause(shown, trials), len(trials))
    lines = [_coverage(guarantee, trials)]
    if guarantee is GUARANTEES["astar"]:
        trial = Trial(function, StateSpace(misleading_graph()), guarantee)
        if _has_no_answer(trial):
            return _failed(trial, "Here h is admissible, but not consistent.", len(trials) + 1)
        if _kind(trial) is FaultKind.NOT_BEST:
            lines.append(_NEVER_REOPENS)
    if guarantee.least and (slow := next(filter(Trial.needless_work, trials), None)):
        lines.append(f"It passes, but does needless work: it {slow.needless_work()}.")
        lines += [_SKIP_REPEATS, _the_case(slow)]
    return SearchCheck("\n".join(lines), len(trials))


@cache
def _endings() -> list[StateSpace]:
    """Endings from the smallest up, won and lost. Their h is `must_build`."""
    endings = [ending(cards, seed) for cards in range(2, 11) for seed in range(4)]
    positions = dict.fromkeys([*endings, POSITIONS["tempting-build"]])
    spaces = (StateSpace(LucieProblem(position)) for position in positions)
    return [space for space in spaces if space.tree_size <= LARGEST_TREE]


def _kind(trial: Trial) -> FaultKind | None:
    return trial.fault.kind if trial.fault else None


def _has_no_answer(trial: Trial) -> bool:
    """Whether it gave neither a solution nor a true None."""
    return trial.fault is not None and trial.fault.kind < FaultKind.NOT_BEST


def _returned(trial: Trial) -> tuple[str, ...]:
    return tuple(map(str, trial.attempt.path or ()))


def _smallest(function: SearchFunction, trial: Trial) -> Trial:
    """Simplify a graph for as long as the same kind of fault stays. Cards come smallest first."""

    def symptom(trial: Trial) -> object:
        answers = trial.best is None, trial.best == [], trial.attempt.path == []
        return _kind(trial), type(trial.attempt.error), answers

    for graph in trial.problem.simpler() if isinstance(trial.problem, Graph) else ():
        if graph.is_consistent:
            again = Trial(function, StateSpace(graph), trial.guarantee)
            if symptom(again) == symptom(trial):
                return _smallest(function, again)
    return trial


def _cause(shown: Trial, trials: Sequence[Trial]) -> str:
    """What the `trials` prove about the fault of the one that is `shown`, if anything."""
    kind = _kind(shown)
    if kind in (FaultKind.NOT_BEST, FaultKind.OUT_OF_TURN):
        return _cause_of_a_choice(shown, trials)
    if shown.calls.limit.reason == WAITS_FOR_EVER:
        return "A queue.Queue is true even when it is empty: test its empty() before each get()."
    if kind is FaultKind.ENDLESS and shown.calls.goal_seen_at is not None:
        return "It had found a goal by then."
    if kind is FaultKind.ENDLESS or isinstance(shown.attempt.error, RecursionError):
        repeated = shown.goes_round()
        return repeated and f"It {repeated}. {_SKIP_REPEATS}"
    return ""


def _cause_of_a_choice(shown: Trial, trials: Sequence[Trial]) -> str:
    """One small graph fits many mistakes, so a habit is named only if every trial shows it."""

    def always_follows(guarantee: Guarantee, first_way_only: bool = False) -> bool:
        return not any(trial.out_of_turn(guarantee, first_way_only) for trial in trials)

    guarantee = shown.guarantee
    if not always_follows(guarantee):
        if always_follows(guarantee, first_way_only=True):
            return (
                "On every problem tried it ranked each state by the first way that it found there."
                " A better way can turn up while a state waits, and must replace the first."
            )
        rule = f"It should always expand {guarantee.rule}."
        others = [each.title for each in GUARANTEES.values() if always_follows(each)]
        if len(others) == 1:
            return f"On every problem tried it went in the order of {others[0]}. {rule}"
        return rule
    if guarantee.least == "cost" and all(map(_stops_at_first_goal, trials)):
        return (
            "On every problem tried it stopped as soon as it had generated a goal. A cheaper way"
            " can still be waiting then, so test for the goal when a state leaves the frontier."
        )
    return ""


def _stops_at_first_goal(trial: Trial) -> bool:
    """Whether it expanded nothing more, once it had generated a goal."""
    log, is_goal = trial.calls.log, trial.problem.is_goal
    goals = (n for n, call in enumerate(log) if call.child is not None and is_goal(call.child))
    return all(call.kind is not Kind.EXPAND for call in log[next(goals, len(log)) :])


def _failed(trial: Trial, cause: str, tried: int) -> SearchCheck:
    assert trial.fault is not None
    problem, lines = trial.problem, [f"Not {trial.guarantee.title}: {trial.fault.text}."]
    if _has_no_answer(trial):
        lines.append(_right_answer(trial))
    elif trial.fault.kind is not FaultKind.NOT_BEST:
        path = trial.attempt.path
        lines.append(f"It returned {None if path is None else path_text(path)}.")
    text = "\n".join(filter(None, [*lines, cause, _the_case(trial)]))
    shown = problem.afresh() if isinstance(problem, Graph) else problem.start
    return SearchCheck(text, tried, shown, _returned(trial))


def _right_answer(trial: Trial) -> str:
    if trial.best is None:
        return "Here there is no solution, so the answer is None."
    if not trial.best:
        return "Here the start is a goal, so the answer is []."
    return f"Here {path_text(trial.best)} is a solution."


def _the_case(trial: Trial) -> str:
    problem = trial.problem
    if isinstance(problem, Graph):
        states = list(map(str, trial.expanded))
        shown = [*states[:12], "and so on"] if len(states) > 30 else states
        return f"The graph: {problem}. It expanded {' '.join(shown) or 'nothing'}."
    return f"The cards: {fans_text(problem.start.fans)}."


def _coverage(guarantee: Guarantee, trials: list[Trial]) -> str:
    graphs = [each.problem for each in trials if isinstance(each.problem, Graph)]
    endings = [each.problem.start for each in trials[len(graphs) :]]
    most_cards = 52 - min(each.cards_up for each in endings)
    best = {"": "a legal path", "actions": "a path of fewest actions", "cost": "a cheapest path"}
    return (
        f"It looks like {guarantee.title}: no fault on {counted(len(graphs), 'graph')} of up to"
        f" {max(len(graph.names) for graph in graphs)} states, and"
        f" {counted(len(endings), 'ending')} of up to {most_cards} cards. It found"
        f" {best[guarantee.least]} wherever there was one, said so of the"
        f" {sum(each.best is None for each in trials)} that have none, and expanded no state out of"
        " turn. That is evidence, not proof."
    )

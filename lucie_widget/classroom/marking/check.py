"""The homework check of a search function."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO
from typing import Any

from lucie_widget.classroom.interface import checked_function
from lucie_widget.classroom.marking import cases
from lucie_widget.classroom.marking.cases import Case
from lucie_widget.classroom.marking.graphs import Graph
from lucie_widget.classroom.marking.slips import KEPT_STATE, REMEMBER, likely_slip
from lucie_widget.classroom.marking.trial import STANDARDS, Flaw, Standard, Trial
from lucie_widget.classroom.own.attempt import Algorithm
from lucie_widget.classroom.own.claims import spelt
from lucie_widget.core.errors import unknown
from lucie_widget.core.position import Position
from lucie_widget.core.prose import counted
from lucie_widget.svg import html
from lucie_widget.svg.diagram import diagram

_NEVER_REOPENS = (
    "It does not reopen a state, so it finds the cheapest path only if h is consistent, as it was"
    " in all of those. The textbook's graph search is the same: this is no fault."
)


@dataclass(frozen=True, repr=False)
class SearchCheck:
    """True if no fault was found. That is evidence, not proof.

    `text` says what was found, after `tried` problems. The `counterexample` is a Position or a
    small graph: give it to `lucie.Search` to step through the fault. `path` is what the function
    returned there, with each action as text.
    """

    text: str
    tried: int
    counterexample: Position | Graph | None = None
    path: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.counterexample is None

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Check: {self.text.splitlines()[0]}>"

    def _repr_html_(self) -> str:
        shown = "".join(map(html.paragraph, self.text.splitlines()))
        if self.counterexample is None or not self.tried:
            return shown
        if isinstance(self.counterexample, Graph):
            key = html.paragraph("The path that it returned is in bold.") if self.path else ""
            return shown + self.counterexample.picture(self.path) + key
        return shown + diagram(self.counterexample)._repr_html_()


def check_search(function: Callable[[Any], object], like: str) -> SearchCheck:
    """Does `function(problem)` do what the algorithm that it is `like` guarantees?

    That is one of "dfs", "bfs", "ucs", "greedy" and "astar". The function returns a list of
    actions, or None if there is no solution; or it yields events. It is tried on small graphs and
    card positions, and may break ties in any way. Whatever it prints meanwhile is not shown.

    >>> import lucie_widget as lucie
    >>> def first_children(problem):
    ...     state, path = problem.start, []
    ...     while not problem.is_goal(state):
    ...         if not problem.actions(state) or len(path) > 50:
    ...             return None
    ...         path.append(problem.actions(state)[0])
    ...         state = problem.result(state, path[-1])
    ...     return path
    >>> print(lucie.classroom.check_search(first_children, like="dfs"))
    Not depth-first search: it gave up, but never tried S→B at the start.
    Here S→B B→G is a solution.
    Put every new child on the frontier, and give up only when the frontier is empty.
    The graph: start S, goal G; edges S→A, S→B, B→G. It expanded S A.
    """
    if not isinstance(like, str) or like not in STANDARDS:
        raise unknown("algorithm", like, STANDARDS)
    function, standard = checked_function(function), STANDARDS[like]
    with redirect_stdout(StringIO()):
        unready = _unready(function, standard)
        return _check(function, standard) if unready is None else unready


def _unready(function: Algorithm, standard: Standard) -> SearchCheck | None:
    """A check that has failed, if the function is still to be written or remembers its last run."""
    graph = cases.straight_graph()
    first = Trial(function, Case(graph), standard)
    attempt = first.attempt
    is_idle = not (attempt.calls.log or attempt.calls.visits[graph.start].tested or attempt.error)
    if isinstance(attempt.error, NotImplementedError) or (is_idle and _gave_up(first)):
        text = (
            f"{standard.title[0].upper()}{standard.title[1:]} is not written yet. Search from"
            " problem.start with problem.actions, problem.result and problem.is_goal, and return a"
            " list of actions, or None if there is no solution."
        )
        return SearchCheck(text, 0, graph)
    if not first.fault and (second := Trial(function, Case(graph), standard)).fault:
        opening = "it was right the first time, but when given the same graph again, "
        return _failed(second, KEPT_STATE, 2, opening)
    return None


def _gave_up(trial: Trial) -> bool:
    return trial.fault is not None and trial.fault.flaw is Flaw.GAVE_UP


def _check(function: Algorithm, standard: Standard) -> SearchCheck:
    """Try every case, unless one shows a fault so plain that more would tell nothing."""
    trials, defaults = [], _sizes_of_defaults(function)
    for trial in _trials(function, standard):
        trials.append(trial)
        if trial.fault and trial.fault.flaw < Flaw.NOT_BEST:
            break
    faults = [(trial.fault.flaw, n) for n, trial in enumerate(trials) if trial.fault]
    if not faults:
        return _passed(function, standard, trials)
    shown = _smallest(function, trials[min(faults)[1]])
    slip = KEPT_STATE if _sizes_of_defaults(function) != defaults else likely_slip(shown, trials)
    return _failed(shown, slip, len(trials))


def _trials(function: Algorithm, standard: Standard) -> Iterator[Trial]:
    for graph in cases.graphs():
        yield Trial(function, Case(graph), standard)
    for case in cases.card_cases():
        yield Trial(function, case, standard)


def _smallest(function: Algorithm, trial: Trial) -> Trial:
    """Simplify a graph for as long as the same kind of fault stays. Cards come smallest first."""
    graph = trial.case.problem
    if not isinstance(graph, Graph):
        return trial
    for simpler in graph.simpler():
        if simpler.is_consistent:
            again = Trial(function, Case(simpler), trial.standard)
            if _symptom(again) == _symptom(trial):
                return _smallest(function, again)
    return trial


def _symptom(trial: Trial) -> object:
    """What must stay the same while a case is made smaller."""
    flaw = trial.fault and trial.fault.flaw
    answers = trial.best is None, trial.best == [], trial.attempt.path == []
    return flaw, type(trial.attempt.error), answers


def _sizes_of_defaults(function: Algorithm) -> list[int]:
    defaults = getattr(function, "__defaults__", None) or ()
    return [len(value) for value in defaults if isinstance(value, list | set | dict)]


def _failed(trial: Trial, slip: str, tried: int, opening: str = "") -> SearchCheck:
    problem, attempt = trial.case.problem, trial.attempt
    what = trial.fault.text if trial.fault else ""
    lines = [f"Not {trial.standard.title}: {opening}{what}.", slip, _the_case(trial)]
    shown = problem.afresh() if isinstance(problem, Graph) else problem.start
    path = tuple(map(str, attempt.path or ()))
    return SearchCheck("\n".join(filter(None, lines)), tried, shown, path)


def _the_case(trial: Trial) -> str:
    problem = trial.case.problem
    if isinstance(problem, Graph):
        expanded = spelt(trial.expanded) if trial.expanded else "nothing"
        return f"The graph: {problem}. It expanded {expanded}."
    return f"The cards: {' | '.join(' '.join(map(str, fan)) for fan in problem.start.fans if fan)}."


def _passed(function: Algorithm, standard: Standard, trials: list[Trial]) -> SearchCheck:
    """What was covered, with a note on whatever is allowed but could be better."""
    lines = [_coverage(standard, trials)]
    if standard is STANDARDS["astar"]:
        trial = Trial(function, Case(cases.misleading_graph()), standard)
        if trial.fault and trial.fault.flaw < Flaw.NOT_BEST:
            return _failed(trial, "Here h is admissible, but not consistent.", len(trials) + 1)
        if trial.fault and trial.fault.flaw is Flaw.NOT_BEST:
            lines.append(_NEVER_REOPENS)
    if standard.least and (wasteful := next((each for each in trials if each.waste()), None)):
        lines.append(f"It passes, but does needless work: {wasteful.waste()}. {REMEMBER}")
        lines.append(_the_case(wasteful))
    return SearchCheck("\n".join(lines), len(trials))


def _coverage(standard: Standard, trials: list[Trial]) -> str:
    graphs = [each.case.problem for each in trials if isinstance(each.case.problem, Graph)]
    endings = [each.case.problem.start for each in trials[len(graphs) :]]
    most_cards = 52 - min(each.cards_up for each in endings)
    best = {"": "a legal path", "actions": "a path of fewest actions", "cost": "a cheapest path"}
    return (
        f"It looks like {standard.title}: no fault on {counted(len(graphs), 'graph')} of up to"
        f" {max(len(graph.names) for graph in graphs)} states, and"
        f" {counted(len(endings), 'ending')} of up to {most_cards} cards. It found"
        f" {best[standard.least]} wherever there was one, said so of the"
        f" {sum(each.best is None for each in trials)} that have none, and expanded no state out of"
        " turn. That is evidence, not proof."
    )

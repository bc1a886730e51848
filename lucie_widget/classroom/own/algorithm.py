"""A student's own algorithm as events, with counts and an ending that can be believed."""

from collections import Counter
from collections.abc import Iterator

from lucie_widget.classroom.event_checks import is_out_of_budget
from lucie_widget.classroom.own.attempt import Algorithm, Attempt
from lucie_widget.classroom.own.claims import path_fault, what_was_missed
from lucie_widget.classroom.own.replay import Replay
from lucie_widget.classroom.own.sites import Site, site_of_definition, site_of_yield
from lucie_widget.classroom.problem import Event, Inferred, Kind, Problem, SearchNode
from lucie_widget.classroom.tape import Counts, Tape
from lucie_widget.core.errors import LucieError, warn

# A function may run so many lines with no new node, for each node of its budget.
_LINES_TO_A_NODE, _LEAST_LINES = 25, 1_000_000


class OwnAlgorithm:
    """Called with a problem, it gives the events of `function`, within a `budget` of nodes.

    A plain function is run only once, however often its events are asked for.
    """

    def __init__(self, function: Algorithm, budget: int) -> None:
        self._function, self._budget = function, budget
        self.definition = site_of_definition(function)
        self._attempt: Attempt | None = None
        self._sites: list[Site | None] = []  # of each event
        self._counts: list[Counts] = []  # by the calls, at each event of a generator

    @property
    def is_plain(self) -> bool:
        """Whether the function has turned out to be a plain one, and no generator of events."""
        return self._attempt is not None and self._attempt.events is None

    def __call__(self, problem: Problem) -> Iterator[Event]:
        if self._attempt is None or not self.is_plain:
            lines = max(_LINES_TO_A_NODE * self._budget, _LEAST_LINES)
            self._attempt = Attempt(self._function, problem, self._budget, lines)
        attempt = self._attempt
        if attempt.error and not attempt.calls.log:
            raise attempt.error
        return self._located(attempt) if self.is_plain else self._measured(attempt)

    def site(self, tape: Tape) -> Site | None:
        """The line of the student's source that made the event at the tape's frame, if one did."""
        if is_out_of_budget(tape.frame.event) or tape.at >= len(self._sites):
            return None
        return self._sites[tape.at]

    def counts(self, tape: Tape) -> Counts:
        """The work done up to the tape's frame, by the calls that the function made."""
        told = tape.counts
        if self._attempt is None:
            return told
        total = self._attempt.calls.counts
        if not self.is_plain:
            measured = self._counts[tape.at] if tape.at < len(self._counts) else total
            return measured._replace(pruned=dict(Counter(told.pruned) + Counter(measured.pruned)))
        if tape.complete and tape.at == len(tape.frames) - 1:
            return told._replace(expanded=total.expanded, generated=total.generated)
        # The tree may have to be filled in along a path that was made with no calls.
        return told._replace(
            expanded=min(told.expanded, total.expanded),
            generated=min(told.generated, total.generated),
        )

    def _located(self, attempt: Attempt) -> Iterator[Event]:
        for step, (event, site) in enumerate(_replayed(attempt)):
            self._sites[step : step + 1] = [site if step else self.definition]
            yield event

    def _measured(self, attempt: Attempt) -> Iterator[Event]:
        # After an error this runs again, and overwrites what it noted for the steps so far.
        for step, event in enumerate(_reported(attempt)):
            counts = attempt.calls.counts
            if event.kind is Kind.EXPAND and event.node.state != attempt.calls.last_expanded:
                counts = counts._replace(expanded=counts.expanded + 1)  # the call comes next
            self._counts[step : step + 1] = [counts]
            self._sites[step : step + 1] = [site_of_yield(attempt.generator)]
            yield event


def _replayed(attempt: Attempt) -> Iterator[tuple[Event, Site | None]]:
    """A plain function's calls, each with its line, and then what its answer is worth."""
    problem, path = attempt.problem, attempt.path
    fault = attempt.stopped or ("" if path is None else path_fault(problem, path))
    replay = Replay(problem, attempt.calls, () if fault else path or ())
    for event in replay.events():
        yield event, None if replay.call is None else attempt.calls.sites[replay.call]
    if attempt.error:
        raise attempt.error
    if fault:
        yield Inferred(Kind.UNKNOWN, replay.root, fault), None
    elif path is None:
        yield _no_solution(attempt, replay.root), None
    else:
        node = replay.furthest
        if node.depth < len(path) and not _has_tried(attempt, node.state, path[node.depth]):
            warn(
                "your function made moves without problem.result, so its counts leave out that"
                " work, and no switch applied to it"
            )
        for action in path[node.depth :]:
            yield Inferred(Kind.EXPAND, node, "on the path"), None
            node = SearchNode(problem, node, action)
        yield Inferred(Kind.SOLUTION, node), attempt.calls.goal_site


def _reported(attempt: Attempt) -> Iterator[Event]:
    """A generator's own events, with any ancestors that it left out, and its ending tested."""
    named: set[SearchNode] = set()
    for event in attempt.events or ():
        node = event.node
        if event.kind is Kind.SOLUTION and path_fault(attempt.problem, node.path):
            raise LucieError(f"the algorithm calls {node} a solution, but it is no goal")
        if node.parent and node.parent not in named:
            unnamed = [each for each in node.lineage()[:-1] if each not in named]
            yield from (Event(Kind.EXPAND, each, "a later node comes of it") for each in unnamed)
            named.update(unnamed)
        named.add(node)
        last = node
        yield _no_solution(attempt, node) if event.kind is Kind.EXHAUSTED else event
    why = attempt.stopped or "it ended with neither a `solution` nor an `exhausted` event"
    yield Event(Kind.UNKNOWN, last if named else SearchNode(attempt.problem), why)


def _has_tried(attempt: Attempt, state: object, action: object) -> bool:
    visit = attempt.calls.visits.get(state)
    return visit is not None and action in visit.ever_tried


def _no_solution(attempt: Attempt, node: SearchNode) -> Event:
    missed = what_was_missed(attempt.problem, attempt.calls)
    return Inferred(Kind.UNKNOWN if missed else Kind.EXHAUSTED, node, missed)

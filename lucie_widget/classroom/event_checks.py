"""An algorithm's events, checked, kept within a budget, and always brought to a proper end."""

from collections.abc import Callable, Iterator

from lucie_widget.classroom.problem import Event, Kind, Problem, SearchNode
from lucie_widget.classroom.tape import Tape
from lucie_widget.core.errors import LucieError, quoted, unknown
from lucie_widget.core.prose import counted

_MOST_STEPS_TO_A_NODE = 10  # bounds an algorithm that goes round without making nodes


def checked_events(
    algorithm: Callable[[Problem], Iterator[Event]],
    problem: Problem,
    budget: int,
    tape: Tape,
    trusted: bool,
) -> Iterator[Event]:
    """The algorithm's events. The last is a solution, a believable exhaustion, or UNKNOWN.

    A `trusted` algorithm is one of ours, whose cut-offs are known to miss nothing.
    """
    events = algorithm(problem)
    if not isinstance(events, Iterator):
        raise LucieError(f"an algorithm yields events, but this one returned {quoted(events)}")
    why = "the algorithm stopped without having tried everything"
    for event in map(_checked, events):
        if _is_over_budget(event, tape, budget):
            why = f"the budget of {counted(budget, 'node')} is spent"
            break
        if event.kind is Kind.EXHAUSTED and (doubt := _doubt(problem, tape, trusted)):
            why = doubt
            break
        yield event
    last = tape.frame.event.node if tape.frames else SearchNode(problem)
    yield Event(Kind.UNKNOWN, last, why)


def _is_over_budget(event: Event, tape: Tape, budget: int) -> bool:
    """Whether this event would be one node, or one step, too many."""
    if len(tape.entries) >= budget and not tape.knows(event.node):
        return True
    return len(tape.frames) > _MOST_STEPS_TO_A_NODE * budget


def _doubt(problem: Problem, tape: Tape, trusted: bool) -> str:
    """Why a claim that no solution exists cannot be accepted, if it cannot."""
    has_own_pruning = type(problem).prune is not Problem.prune
    if has_own_pruning and not problem.complete:
        return "the frontier is empty, but your pruning rule may have dropped a solution"
    if not trusted and (not tape.frames or tape.frontier or tape.counts.pruned):
        return "the algorithm says that it tried everything, but it left or pruned some nodes"
    return ""


def _checked(event: object) -> Event:
    """The event with its kind as a Kind, or an error that says what is wrong with it."""
    if not (isinstance(event, Event) and isinstance(event.node, SearchNode)):
        raise LucieError(f"an algorithm yields Event(kind, node), not {quoted(event)}")
    if not isinstance(event.kind, Kind):
        if event.kind not in tuple(Kind):
            raise unknown("kind of event", event.kind, Kind)
        event = event._replace(kind=Kind(event.kind))
    if event.kind is Kind.SOLUTION and not event.node.is_goal:
        raise LucieError(f"the algorithm calls {event.node} a solution, but it is no goal")
    return event

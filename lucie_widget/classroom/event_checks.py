"""An algorithm's events, kept within a budget, and always brought to a proper end."""

from collections.abc import Callable, Iterator

from lucie_widget.classroom.lucie_problem import can_prune
from lucie_widget.classroom.problem import Event, Kind, Problem, SearchNode
from lucie_widget.classroom.tape import Tape
from lucie_widget.core.prose import counted

_BUDGET = "the budget of"
_MOST_STEPS_TO_A_NODE = 10  # bounds an algorithm that goes round without making nodes


def checked_events(
    algorithm: Callable[[Problem], Iterator[Event]], problem: Problem, budget: int, tape: Tape
) -> Iterator[Event]:
    """The algorithm's events. The last is a solution, a believable exhaustion, or UNKNOWN."""
    why = "the algorithm stopped without having tried everything"
    for event in algorithm(problem):
        if _is_over_budget(event, tape, budget):
            why = f"{_BUDGET} {counted(budget, 'node')} is spent"
            break
        if event.kind is Kind.EXHAUSTED and _may_prune_a_solution(problem):
            why = "the frontier is empty, but your pruning rule may have dropped a solution"
            break
        yield event
    last = tape.frame.event.node if tape.frames else SearchNode(problem)
    yield Event(Kind.UNKNOWN, last, why)


def is_out_of_budget(event: Event) -> bool:
    """Whether this is the event with which a budget ends a search."""
    return event.kind is Kind.UNKNOWN and event.why.startswith(_BUDGET)


def _is_over_budget(event: Event, tape: Tape, budget: int) -> bool:
    """Whether this event would be one node, or one step, too many."""
    if len(tape.entries) >= budget and not tape.knows(event.node):
        return True
    return len(tape.frames) > _MOST_STEPS_TO_A_NODE * budget


def _may_prune_a_solution(problem: Problem) -> bool:
    return can_prune(problem) and not problem.complete

"""The slip that probably lies behind a fault, in a sentence."""

from collections.abc import Sequence

from lucie_widget.classroom.marking import turns
from lucie_widget.classroom.marking.trial import Flaw, Trial
from lucie_widget.classroom.marking.turns import Order
from lucie_widget.classroom.own.claims import states_along
from lucie_widget.classroom.own.loop_brake import WAITS_FOR_EVER

KEPT_STATE = (
    "It keeps something from one call to the next: look for a global, or a default argument such as"
    " visited=set(), which Python makes only once."
)
REMEMBER = "Remember the states that it has reached, the start too, and expand none of them twice."
_FIRST_WAY = (
    "It seems to keep only the first way that it finds to a state. A cheaper way may turn up while"
    " the state waits: mark a state as done when it leaves the frontier, not when it joins."
)
_HOW_TO_CHOOSE = {
    turns.DEEPEST: "the newest state, from a stack: pop()",
    turns.BY_DEPTH: "the oldest state, from a queue: popleft()",
    turns.BY_G: "the state of least g, the whole cost from the start",
    turns.BY_H: "the state of least h",
    turns.BY_F: "the state of least f = g + h, where g is the whole cost from the start",
}
_HABITS = {
    turns.BY_DEPTH: "goes level by level, as breadth-first search does",
    turns.DEEPEST: "goes depth first",
    turns.BY_G: "goes by g alone",
    turns.BY_H: "goes by h alone",
    turns.BY_F: "goes by g + h",
    Order(key=lambda way: way.depth + way.h): "counts actions, and leaves out problem.cost",
    Order(key=lambda way: way.last_cost): "goes by the cost of the last action alone",
    Order(key=lambda way: way.last_cost + way.h): "takes the cost of the last action for g",
}


def likely_slip(shown: Trial, trials: Sequence[Trial]) -> str:
    """Advice on the fault of the trial that is `shown`, given how all the `trials` went."""
    match shown.fault and shown.fault.flaw:
        case Flaw.ERROR:
            return _behind_an_error(shown)
        case Flaw.ENDLESS:
            return _behind_a_loop(shown)
        case Flaw.GAVE_UP:
            return _behind_giving_up(shown)
        case Flaw.UNSEARCHED:
            return "Search through the problem's own methods."
        case Flaw.NOT_BEST | Flaw.OUT_OF_TURN:
            return _behind_a_choice(shown, trials)
    return ""


def _behind_an_error(trial: Trial) -> str:
    error = trial.attempt.error
    if isinstance(error, RecursionError):
        return REMEMBER
    if isinstance(error, TypeError) and "'State' object is not iterable" in str(error):
        return "A state is one value: to put it in a set or a queue, write {state} or [state]."
    if isinstance(error, IndexError) and trial.best is None:
        return "There is no solution here: when the frontier is empty, return None."
    return ""


def _behind_a_loop(trial: Trial) -> str:
    calls = trial.attempt.calls
    if trial.attempt.stopped == WAITS_FOR_EVER:
        return (
            "A queue.Queue is true even when it is empty: write `while not frontier.empty():`, and"
            " return None after the loop."
        )
    if calls.goal_seen_at is not None:
        return (
            "It had found a goal. If it follows parents back from there, they may form a cycle:"
            " give the start no parent, and change no other state's but for a better way."
        )
    made = {call.child for call in calls.log}
    if len(trial.expanded) > len(trial.case.steps) and calls.last_expanded in made:
        return REMEMBER
    return "Each turn of its loop must take a state off the frontier, until there is none."


def _behind_giving_up(trial: Trial) -> str:
    calls = trial.attempt.calls
    if calls.goal_seen_at is not None:
        return "Return the list itself, and remember that `if path:` is false for []."
    if not trial.best or not any(visit.tested for visit in calls.visits.values()):
        return "Test every state with problem.is_goal, the start too."
    return "Put every new child on the frontier, and give up only when the frontier is empty."


def _behind_a_choice(shown: Trial, trials: Sequence[Trial]) -> str:
    """Find an order that explains every trial, since one small graph fits too many."""

    def explains(order: Order) -> bool:
        return not any(turns.first_jump(each.case, each.attempt.calls, order) for each in trials)

    order, calls = shown.standard.order, shown.attempt.calls
    if explains(order):
        if set(states_along(shown.case.problem, shown.best or ())[:-1]) <= set(shown.expanded):
            return (
                "It expanded the right states, but kept the wrong way to one. A state's path, or"
                " its parent, must change when a better way to it is found, and only then."
            )
        return (
            "It seems to stop as soon as it generates a goal. A cheaper way may still be waiting:"
            " test for the goal when a state leaves the frontier."
        )
    if order.key and explains(order._replace(keeps_first_way=True)):
        return _FIRST_WAY
    if calls.goal_seen_at is not None and calls.goal_seen_at < len(calls.log):
        return "It goes on after it has found a goal. Return at once."
    advice = f"Always expand {_HOW_TO_CHOOSE[order]}."
    for other, habit in _HABITS.items():
        if explains(other) or (other.key and explains(other._replace(keeps_first_way=True))):
            return f"On every problem tried it {habit}. {advice}"
    return advice

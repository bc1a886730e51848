"""What the stepper says of a search: each step's sentence, each node's score, and its table."""

from typing import Any, NamedTuple

from lucie_widget.classroom.catalog import F, G, H, Scores
from lucie_widget.classroom.history import Entry
from lucie_widget.classroom.most_cards import MostCards
from lucie_widget.classroom.playback import Playback
from lucie_widget.classroom.problem import Aim, Kind
from lucie_widget.classroom.redeals import WithRedeals
from lucie_widget.classroom.value_algorithms import ucb
from lucie_widget.core.formatting import counted, percent

_BOUNDS: Scores = {"value": lambda node, _: node.value, "bound": lambda node, _: node.bound}
_STANDINGS = {Aim.BEST: "incumbent", Aim.EXPECTATION: "value", Aim.ESTIMATE: "estimate"}
_REASONS = {
    "foundation move forced": "only one foundation move is tried here, as making it never hurts",
    "safe build forced": "a build that cannot hurt comes first",
    "dead end": "its cards are deadlocked, so it can never be won",
    "depth limit": "it is at the depth limit",
    "bound on f": "its f is over the bound",
    "outside the beam": "the beam has no room for it",
    "left behind": "the search began again without expanding it",
    "your rule": "your rule says so",
}


class NodeTable(NamedTuple):
    """Some nodes, each with its numbers under the `columns`. With no title, it is the frontier."""

    title: str
    columns: tuple[str, ...]
    rows: dict[Entry, list[str]]
    is_in_order: bool = True


def score(playback: Playback, entry: Entry) -> str:
    """What is written on a node in the tree."""
    node: Any = entry.node
    if playback.aim is Aim.PATH:
        scores = playback.algorithm.score.items()
        return " ".join(f"{name}={float(of(node, playback.options)):.4g}" for name, of in scores)
    if playback.aim is Aim.BEST:
        return f"{_number(node.value)}..{_number(node.bound)}"
    if not entry.visits:
        return ""
    if playback.aim is Aim.ESTIMATE:
        return f"{entry.total / entry.visits:.2f} n={entry.visits}"
    return f"v={_number(entry.total, 3)}"


def node_table(playback: Playback, focus: Entry, most: int) -> NodeTable:
    """The frontier; or under chance, the children among which a choice or a mean is being made."""
    if playback.aim in (Aim.PATH, Aim.BEST):
        columns = G | H | F | playback.algorithm.score if playback.aim is Aim.PATH else _BOUNDS
        options = playback.options
        waiting, is_in_order = playback.waiting(most)
        rows = {
            e: [f"{float(of(e.node, options)):.4g}" for of in columns.values()] for e in waiting
        }
        return NodeTable("", tuple(columns), rows, is_in_order)
    if playback.aim is Aim.ESTIMATE:
        root, rows = focus.lineage()[0], {}
        for each in sorted(root.children, key=lambda child: -child.visits)[:most]:
            n, total = each.visits, each.total
            scores = [f"{total / n:.3f}", f"{ucb(total, n, root.visits):.3f}"] if n else ["", ""]
            rows[each] = [f"{n:,}", *scores]
        return NodeTable("First moves", ("visits", "mean", "UCB"), rows)
    event, above = playback.history.current.event, focus.parent or focus
    if playback.history.is_at_end and focus is playback.entry:
        above = focus.lineage()[0]
    elif focus.children and (event.kind is Kind.VALUE or focus is not playback.entry):
        above = focus
    last = max(above.children.index(focus) + 1 if focus.parent is above else 0, most)
    shown: list[Any] = above.children[last - most : last]
    of_all = f": {len(shown)} of {len(above.children):,}" if len(above.children) > most else ""
    rows = {each: [_number(each.total if each.visits else None)] for each in shown}
    if not getattr(above.node, "is_chance", False):
        return NodeTable(f"Actions{of_all}", ("value",), rows)
    rows = {each: [_number(each.node.probability, 3), *rows[each]] for each in shown}
    return NodeTable(f"Outcomes{of_all}", ("p", "value"), rows)


def standing(playback: Playback) -> str:
    """The answer so far of a search for a value, in two words; nothing, if there is none."""
    value = playback.value
    return "" if value is None else f"{_STANDINGS[playback.aim]} {_number(value, 3)}"


def step_sentence(playback: Playback) -> str:
    """What happened at the current step, and why."""
    event = playback.history.current.event
    node: Any = event.node
    name = f"the node after {node.action}" if node.parent else "the start"
    if getattr(node, "is_chance", False):
        name = f"the chance node for {node.action}"
    elif getattr(node, "is_outcome", False):
        name = f"this outcome ({node.action})"
    if playback.own and event.kind is Kind.SELECT:
        return f"The best line goes on with {node.action}."
    told = {Aim.BEST: _of_bounds, Aim.EXPECTATION: _of_expectation, Aim.ESTIMATE: _of_sampling}
    of_this_search = playback.aim in told and told[playback.aim](playback, node, name)
    return of_this_search or _of_any_search(playback, name)


def _of_any_search(playback: Playback, name: str) -> str:
    kind, node, why, *_ = playback.history.current.event
    is_from_calls = playback.own and not playback.own.is_generator
    columns = (G | H | F | playback.algorithm.score).items()
    scores = ", ".join(f"{key} = {float(of(node, playback.options)):g}" for key, of in columns)
    because = f": {_REASONS.get(why, why)}" if why else ""
    match kind:
        case Kind.GENERATE if is_from_calls and node.parent:
            return f"Your function asks for the result of {node.action} ({scores})."
        case Kind.EXPAND if is_from_calls and not why:
            return f"Your function expands {name} ({scores})."
        case Kind.DUPLICATE if is_from_calls:
            return f"{node.action} leads to a state reached before, and is not followed further."
        case Kind.GENERATE:
            return f"Put {name} on the frontier ({scores}){because}."
        case Kind.EXPAND:
            return f"Expand {name} ({scores}){because}."
        case Kind.DUPLICATE:
            return f"Drop {name} as a duplicate{because or ': its state was reached before'}."
        case Kind.PRUNE:
            return f"Prune {name}{because}."
        case Kind.SOLUTION:
            return f"Solved in {counted(node.depth, 'move')}: {name} is a goal."
        case Kind.EXHAUSTED:
            can_redeal = getattr(node.state, "redeals_left", 0)
            again = " without a redeal" if can_redeal else ""
            return f"The frontier is empty, and nothing was missed: this cannot be won{again}."
    return f"Unknown{because}."


def _of_bounds(playback: Playback, node: Any, name: str) -> str:
    event, problem, best = playback.history.current.event, playback.problem, playback.value
    have = f"{'the best it has seen is' if playback.own else 'we have'} {_number(best)}"
    against = f"at most {_number(node.bound)}, and {have}"
    worth = _number(node.value) + (" cards up" if isinstance(problem, MostCards) else "")
    match event.kind:
        case Kind.GENERATE:
            return f"Put {name} on the frontier: {worth}, and at most {_number(node.bound)}."
        case Kind.IMPROVE:
            title = "the best that it has seen" if playback.own else "the new incumbent"
            return f"With {worth}, {name} is {title}."
        case Kind.EXPAND:
            return f"Expand {name}: {against}."
        case Kind.PRUNE if event.why == "bound":
            return f"{name[0].upper()}{name[1:]} is pruned: {against}."
        case Kind.OPTIMUM:
            is_sure = problem.complete or playback.verdict == "winnable"
            unless = "" if is_sure else ", unless your bound or rule dropped a better line"
            return f"The best is {worth}, in {counted(node.depth, 'move')}{unless}."
        case Kind.UNKNOWN if not playback.own:
            return f"Unknown: {event.why}. The best so far is {worth}."
    return ""


def _of_expectation(playback: Playback, node: Any, name: str) -> str:
    event, entry = playback.history.current.event, playback.entry
    value = _number(event.value)
    match event.kind:
        case Kind.GENERATE:
            return f"Your function reaches {name}."
        case Kind.EXPAND if node.is_chance:
            merged = f" ({event.why})" if event.why else ""
            return f"Chance decides at {node.action}: value each outcome{merged}."
        case Kind.EXPAND:
            return f"There is a choice at {name}: value each action."
        case Kind.DUPLICATE if playback.own:
            return f"Your function has reached {name} before, and does not go on from it."
        case Kind.DUPLICATE:
            return f"The value of {name} is known from before: {value}."
        case Kind.VALUE if node.is_chance:
            outcomes = counted(len(entry.children), "outcome")
            return f"Back up {value} to {name}: the weighted mean of {outcomes}."
        case Kind.VALUE if entry.children:
            best = max(entry.children, key=lambda child: child.total).node.action
            return f"Back up {value} to {name}: the value of its best action, {best}."
        case Kind.VALUE:
            return f"The game is over at {name}, which is worth {value}."
        case Kind.OPTIMUM:
            return f"The exact {_worth(playback, event.value)}.{_first_move(node, 'Best')}"
    return ""


def _of_sampling(playback: Playback, node: Any, name: str) -> str:
    event, steps, at = playback.history.current.event, playback.history.steps, playback.history.at
    match event.kind:
        case Kind.SELECT if node.parent:
            return f"Selection: follow the highest UCB, and sample any chance, down to {name}."
        case Kind.SELECT:
            return "Selection: stay at the start, where something is still to be tried."
        case Kind.EXPAND:
            return f"Expansion: add {name} to the tree."
        case Kind.PLAYOUT:
            return f"Playout: one quick game from {name} scores {_number(event.value)}."
        case Kind.BACKUP:
            result = _number(steps[at - 1].event.value)
            return f"Backup: add a visit, and the score of {result}, to each node up to the start."
        case Kind.ESTIMATE:
            playouts = counted(playback.history.entries[0].visits, "playout")
            estimate = f"After {playouts}, the estimated {_worth(playback, event.value)}"
            return f"{estimate}.{_first_move(node, 'Most visited')}"
    return ""


def _worth(playback: Playback, value: Any) -> str:
    if isinstance(playback.problem, WithRedeals):
        return f"chance to win is {percent(value)}"
    return f"value is {_number(value)}"


def _first_move(end: Any, heading: str) -> str:
    return f" {heading}: {end.path[0]}." if end.parent else ""


def _number(value: float | None, places: int = 4) -> str:
    return "" if value is None else f"{round(float(value), places):g}".replace("inf", "∞")

"""A search in words: a sentence for each event."""

from lucie_widget.classroom.problem import Event, Inferred, Kind
from lucie_widget.core.prose import counted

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


def sentence(event: Event) -> str:
    """What happened at an event, and why, in one sentence."""
    kind, node, why, _ = event
    name = f"the node after {node.action}" if node.parent else "the start"
    scores = f"g = {float(node.g):g}, h = {float(node.h):g}, f = {float(node.f):g}"
    because = f": {_REASONS.get(why, why)}" if why else ""
    match kind:
        case Kind.GENERATE if isinstance(event, Inferred) and node.parent:
            return f"Your function asks for the result of {node.action} ({scores})."
        case Kind.EXPAND if isinstance(event, Inferred) and not why:
            return f"Your function expands {name} ({scores})."
        case Kind.DUPLICATE if isinstance(event, Inferred):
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

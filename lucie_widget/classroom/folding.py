"""The part of a search tree that fits on a screen: the way to one node, and what lies around it."""

from collections import Counter, deque

from lucie_widget.classroom.problem import Kind
from lucie_widget.classroom.tape import Entry
from lucie_widget.drawing.tree import Dot

_LEVELS = 11  # in the picture
_LEVELS_ABOVE = 7  # the node in focus
_TO_A_LEVEL = 22  # dots, beyond which no more of a level is unfolded
_DOTS = 80  # likewise, in the whole picture
_SIBLINGS = 11  # shown around each node on the way to the focus
_STATES = {Kind.GENERATE: "frontier", Kind.EXPAND: "expanded", Kind.PRUNE: "pruned"}


def dots(focus: Entry, solved: Entry | None) -> list[Dot]:
    """A bounded number of dots, however large the tree. Subtree sizes must be settled."""
    path = _ancestors(focus)[-(_LEVELS_ABOVE + 1) :]
    on_path = set(path)
    winners = set(_ancestors(solved)) if solved else set()
    shown = _unfold(path)
    found: list[Dot] = []
    queue: deque[tuple[Entry, int]] = deque([(path[0], -1)])
    while queue:
        entry, parent = queue.popleft()
        children = shown.get(entry, [])
        queue += ((child, len(found)) for child in children)
        node, state = entry.node, entry.state or Kind.GENERATE
        found.append(
            Dot(
                number=entry.number,
                parent=parent,
                depth=node.depth,
                label=str(node.action) if node.parent else "start",
                state="solution" if entry in winners else _STATES.get(state, state),
                folded=entry.size - 1 - sum(child.size for child in children),
                on_path=entry in on_path,
                current=entry is focus,
            )
        )
    return found


def _ancestors(entry: Entry) -> list[Entry]:
    """The entries from the root to this one, itself included."""
    entries = [entry]
    while parent := entries[-1].parent:
        entries.append(parent)
    return entries[::-1]


def _unfold(path: list[Entry]) -> dict[Entry, list[Entry]]:
    """The children to show of each node: along the path, then level by level as room allows."""
    shown = {}
    for entry, following in zip(path, [*path[1:], None], strict=True):
        middle = entry.children.index(following) if following else 0
        first = max(min(middle - _SIBLINGS // 2, len(entry.children) - _SIBLINGS), 0)
        shown[entry] = entry.children[first : first + _SIBLINGS]
    widths = Counter({entry.node.depth + 1: len(children) for entry, children in shown.items()})
    queue = deque(child for children in shown.values() for child in children if child not in shown)
    while queue:
        entry = queue.popleft()
        depth, more = entry.node.depth + 1, len(entry.children)
        fits = widths[depth] + more <= _TO_A_LEVEL and widths.total() + more <= _DOTS
        if fits and depth < path[0].node.depth + _LEVELS:
            shown[entry] = entry.children
            widths[depth] += more
            queue += entry.children
    return shown

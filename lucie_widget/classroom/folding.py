"""The part of a search tree that fits in a picture: the root, the way to one node, and around."""

from collections import Counter, deque
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from lucie_widget.classroom.problem import Kind, SearchNode
from lucie_widget.classroom.tape import Entry, Tape
from lucie_widget.svg.tree_layout import Dot

_LONGEST_LABEL = 20
_STATES = {Kind.GENERATE: "frontier", Kind.EXPAND: "expanded", Kind.PRUNE: "pruned"}
_SCORES = {"greedy": "h", "beam": "h", "ucs": "g"}  # what they go by, in place of f


class Room(NamedTuple):
    """How much of a tree a picture can hold."""

    levels: int
    top_levels: int  # of those, how many stay with the root when the focus is far below it
    across: int  # dots to a level


IN_STEPPER = Room(levels=7, top_levels=1, across=11)


def dots(
    tape: Tape, focus: Entry, room: Room, algorithm: str | None, also: Sequence[Entry] = ()
) -> list[Dot]:
    """A bounded number of dots, however large the tree. They include the focus, and `also`."""
    tape.settle_sizes()
    ways = [ancestors(entry) for entry in (focus, *also)]
    root, on_path = ways[0][0], set(ways[0])
    ways = [way for way in ways if way[0] is root]  # an algorithm may grow several trees
    is_solved = tape.frame.event.kind is Kind.SOLUTION
    winners = set(ancestors(tape.frame.entry)) if is_solved else set()
    below = _unfold(ways, _depths(ways, room), room.across)
    score = _SCORES.get(algorithm or "", "f")
    found: list[Dot] = []
    queue: deque[tuple[Entry, int]] = deque([(root, -1)])
    while queue:
        entry, parent = queue.popleft()
        queue += ((child, len(found)) for child in sorted(below[entry], key=lambda e: e.number))
        node, state = entry.node, entry.state or Kind.GENERATE
        found.append(
            Dot(
                number=entry.number,
                parent=parent,
                depth=node.depth,
                label=label(node),
                score=f"{score}={float(getattr(node, score)):.4g}",
                state="solution" if entry in winners else _STATES.get(state, state),
                folded=entry.size - 1 - sum(child.size for child in below[entry]),
                on_path=entry in on_path,
                current=entry is focus,
            )
        )
    return found


def label(node: SearchNode) -> str:
    """The action that led to a node, in a few letters."""
    text = " ".join(str(node.action).split()) if node.parent else "start"
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def ancestors(entry: Entry) -> list[Entry]:
    """The entries from the root to this one, itself included."""
    entries = [entry]
    while parent := entries[-1].parent:
        entries.append(parent)
    return entries[::-1]


def _depths(ways: list[list[Entry]], room: Room) -> set[int]:
    """The levels to draw: those of the root and the ways' ends, then those nearest the focus."""
    focus = ways[0][-1]
    here = focus.node.depth
    depths = {*range(room.top_levels), *(len(way) - 1 for way in ways)}
    if focus.children:
        depths.add(here + 1)
    for depth in (*range(here, max(here - room.levels, 0), -1), *range(here, here + room.levels)):
        if len(depths) < room.levels:
            depths.add(depth)
    return depths


def _unfold(ways: list[list[Entry]], depths: set[int], across: int) -> dict[Entry, list[Entry]]:
    """Each entry to draw, with those that hang from it: first the ways, then what has room."""
    below: dict[Entry, list[Entry]] = {ways[0][0]: []}
    widths: Counter[int] = Counter()

    def hang(entry: Entry, above: Entry) -> None:
        if entry not in below:
            below[entry] = []
            below[above].append(entry)
            widths[entry.node.depth] += 1

    def room_below(entry: Entry) -> int:
        depth = entry.node.depth + 1
        return across - widths[depth] if depth in depths else 0

    for way in ways:
        drawn = [way[depth] for depth in sorted(depths) if depth < len(way)]
        for above, entry in pairwise(drawn):
            hang(entry, above)
    for entry in [each for each in ways[0] if each in below]:
        for child in _nearest(entry.children, below[entry])[: max(room_below(entry), 0)]:
            hang(child, entry)
    queue = deque(ways[0][:1])
    while queue:
        entry = queue.popleft()
        if len(entry.children) - len(below[entry]) <= room_below(entry) > 0:
            for child in entry.children:
                hang(child, entry)
        queue += below[entry]
    return below


def _nearest(children: list[Entry], drawn: list[Entry]) -> list[Entry]:
    """The children that are not yet drawn, beginning with those beside the first that is."""
    middle = next((entry.number for entry in drawn), 0)
    others = set(children).difference(drawn)
    return sorted(others, key=lambda child: (abs(child.number - middle), child.number))

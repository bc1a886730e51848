"""The events of a search so far, and its state at any one of them. Each event can be undone.

A *frame* is one event, with what is needed to undo it. An *entry* is what the tape knows of one
node. The tape stands at one frame; its entries, frontier and counts are as that frame left them.
"""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import Counter
from heapq import heappop, heappush
from typing import Any, NamedTuple

from lucie_widget.classroom.problem import Event, Kind, SearchNode
from lucie_widget.core.errors import LucieError, quoted

_ENDINGS_WITHOUT_A_GOAL = (Kind.EXHAUSTED, Kind.UNKNOWN)
_ENDINGS = (Kind.SOLUTION, *_ENDINGS_WITHOUT_A_GOAL)


class Counts(NamedTuple):
    """How much work a search has done so far, in nodes."""

    expanded: int
    generated: int  # every node made, whatever became of it
    duplicates: int
    pruned: dict[str, int]  # by reason
    frontier: int
    peak_frontier: int


class Entry:
    """What the tape knows of one node."""

    __slots__ = ("children", "node", "number", "parent", "priority", "size", "state")

    def __init__(self, node: SearchNode, number: int, parent: Entry | None) -> None:
        self.node, self.number, self.parent = node, number, parent
        self.state: Kind | None = None  # the last thing that happened to it; None before the first
        self.priority: Any = 0
        self.children: list[Entry] = []
        self.size = 0  # of its subtree, once `Tape.settle_sizes` has run


class Frame(NamedTuple):
    """One event, with what is needed to undo it."""

    event: Event
    entry: Entry  # of the event's node
    before: Kind | None  # the entry's state before the event; None if the node is new
    peak: int  # the frontier's greatest size so far


class Tape:
    """Records events, and winds forward and backward through them."""

    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self.entries: list[Entry] = []  # by number; a parent comes before its children
        self.frontier: list[tuple[Any, int]] = []  # priorities and numbers, in order
        self.at = -1  # the index of the current frame
        self._by_node: dict[SearchNode, Entry] = {}
        self._nodes = 0  # how many the tree has at the current frame
        self._events: Counter[Kind | str] = Counter()  # by kind
        self._pruned: Counter[str] = Counter()  # by reason
        self._grown: Counter[int] = Counter()  # changes of size not yet passed up the tree

    @property
    def frame(self) -> Frame:
        """The frame at which the tape stands."""
        return self.frames[self.at]

    @property
    def complete(self) -> bool:
        """Whether the search's last event has been recorded, wherever the tape stands."""
        return bool(self.frames) and self.frames[-1].event.kind in _ENDINGS

    @property
    def counts(self) -> Counts:
        """The work done up to the current frame."""
        return Counts(
            expanded=self._events[Kind.EXPAND],
            generated=self._nodes,
            duplicates=self._events[Kind.DUPLICATE],
            pruned={why: count for why, count in sorted(self._pruned.items()) if count},
            frontier=len(self.frontier),
            peak_frontier=self.frame.peak,
        )

    def knows(self, node: SearchNode) -> bool:
        """Whether any recorded event names this node."""
        return node in self._by_node

    def record(self, event: Event) -> None:
        """Add an event at the end of the tape, and step onto it."""
        entry = self._by_node.get(event.node) or self._new_entry(event.node)
        peak = self.frame.peak if self.frames else 0
        if event.kind is Kind.GENERATE:
            if entry.state:
                raise LucieError(f"{event.node} was generated twice; make a new node for each time")
            entry.priority = event.priority
            peak = max(peak, len(self.frontier) + 1)
        self.frames.append(Frame(event, entry, entry.state, peak))
        self.forward()

    def forward(self) -> None:
        """Step onto the next frame, and do what its event says."""
        self.at += 1
        event, entry, before, _ = self.frames[self.at]
        if before is None:
            self._add_to_tree(entry)
        elif event.kind in _ENDINGS_WITHOUT_A_GOAL:
            return  # such an event is about the whole search, and leaves its node as it was
        self._set_state(entry, Kind(event.kind))
        self._count(event, +1)

    def backward(self) -> None:
        """Undo the current frame's event, and step onto the frame before."""
        event, entry, before, _ = self.frames[self.at]
        self.at -= 1
        if before is None:
            self._remove_from_tree(entry)
        elif event.kind in _ENDINGS_WITHOUT_A_GOAL:
            return
        self._set_state(entry, before)
        self._count(event, -1)

    def settle_sizes(self) -> None:
        """Bring each entry's `size` up to date.

        To tell all its ancestors of each new node would be slow in a deep tree. So the changes
        wait in `_grown`, and are passed up here. The highest number goes first, which puts
        children before their parents, so that each ancestor is touched once.
        """
        heap = sorted(-number for number in self._grown)  # negated, as a heap gives its least
        while heap:
            number = -heappop(heap)
            entry, change = self.entries[number], self._grown.pop(number)
            entry.size += change
            if entry.parent:
                if entry.parent.number not in self._grown:
                    heappush(heap, -entry.parent.number)
                self._grown[entry.parent.number] += change

    def _new_entry(self, node: SearchNode) -> Entry:
        if node.parent and node.parent not in self._by_node:
            raise LucieError(f"an event names {node}, but none has named its parent")
        parent = self._by_node[node.parent] if node.parent else None
        entry = Entry(node, len(self.entries), parent)
        self.entries.append(entry)
        self._by_node[node] = entry
        return entry

    def _add_to_tree(self, entry: Entry) -> None:
        self._nodes += 1
        self._grown[entry.number] += 1
        if entry.parent:
            entry.parent.children.append(entry)

    def _remove_from_tree(self, entry: Entry) -> None:
        self._nodes -= 1
        self._grown[entry.number] -= 1
        if entry.parent:
            entry.parent.children.pop()  # events are undone last first, so it is the last child

    def _set_state(self, entry: Entry, state: Kind | None) -> None:
        """Change an entry's state. It is on the frontier just when that is GENERATE."""
        place = (entry.priority, entry.number)
        if entry.state is Kind.GENERATE:
            del self.frontier[bisect_left(self.frontier, place)]
        if state is Kind.GENERATE:
            try:
                insort(self.frontier, place)
            except TypeError:
                raise LucieError(
                    f"the priority {quoted(entry.priority)} cannot be compared with the others;"
                    " give every event a number, or every event a tuple of numbers"
                ) from None
        entry.state = state

    def _count(self, event: Event, change: int) -> None:
        self._events[event.kind] += change
        if event.kind is Kind.PRUNE:
            self._pruned[event.why] += change

"""The events of a search so far, and its state at any one of them. Each event can be undone."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import Counter
from heapq import heappop, heappush
from typing import Any, NamedTuple

from lucie_widget.classroom.problem import Event, Kind, SearchNode
from lucie_widget.core.errors import LucieError

_ENDINGS = (Kind.SOLUTION, Kind.EXHAUSTED, Kind.UNKNOWN)


class Counts(NamedTuple):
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


class _Frame(NamedTuple):
    event: Event
    entry: Entry
    before: Kind | None
    peak: int


class Tape:
    def __init__(self) -> None:
        self.frames: list[_Frame] = []
        self.entries: list[Entry] = []
        self.frontier: list[tuple[Any, int]] = []  # priorities and numbers, in order
        self.at = -1
        self._by_node: dict[SearchNode, Entry] = {}
        self._tally: Counter[Kind | None] = Counter()
        self._pruned: Counter[str] = Counter()
        self._grown: Counter[int] = Counter()  # changes of size not yet passed up the tree

    @property
    def frame(self) -> _Frame:
        return self.frames[self.at]

    @property
    def complete(self) -> bool:
        return bool(self.frames) and self.frames[-1].event.kind in _ENDINGS

    @property
    def counts(self) -> Counts:
        tally, pruned = self._tally, dict(sorted((+self._pruned).items()))
        made = tally[Kind.EXPAND], tally[None], tally[Kind.DUPLICATE]
        return Counts(*made, pruned, len(self.frontier), self.frame.peak)

    def record(self, event: Event) -> None:
        """Add an event at the end of the tape, and step onto it."""
        node = event.node
        entry = self._by_node.get(node)
        if entry is None:
            if node.parent and node.parent not in self._by_node:
                raise LucieError(f"an event names {node}, but none has named its parent")
            parent = self._by_node[node.parent] if node.parent else None
            entry = self._by_node[node] = Entry(node, len(self.entries), parent)
            self.entries.append(entry)
        if event.kind is Kind.GENERATE:
            if entry.state:
                raise LucieError(f"{node} was generated twice; make a new node for each time")
            entry.priority = event.priority
        peak = max(
            self.frame.peak if self.frames else 0,
            len(self.frontier) + (event.kind is Kind.GENERATE),
        )
        self.frames.append(_Frame(event, entry, entry.state, peak))
        self.forward()

    def forward(self) -> None:
        self.at += 1
        self._apply(self.frame, +1)

    def backward(self) -> None:
        self._apply(self.frame, -1)
        self.at -= 1

    def _apply(self, frame: _Frame, sign: int) -> None:
        (kind, _, why, _), entry, before, _ = frame
        if kind in _ENDINGS[1:] and before:
            return
        if entry.state is Kind.GENERATE:
            del self.frontier[bisect_left(self.frontier, (entry.priority, entry.number))]
        entry.state = Kind(kind) if sign > 0 else before
        if entry.state is Kind.GENERATE:
            insort(self.frontier, (entry.priority, entry.number))
        self._tally[Kind(kind)] += sign
        if kind is Kind.PRUNE:
            self._pruned[why] += sign
        if before is None:
            self._tally[None] += sign
            self._grown[entry.number] += sign
            if entry.parent and sign > 0:
                entry.parent.children.append(entry)
            elif entry.parent:
                entry.parent.children.pop()

    def settle_sizes(self) -> None:
        """Bring subtree sizes up to date: children first, so each ancestor is touched once."""
        heap = sorted(-number for number in self._grown)
        while heap:
            entry = self.entries[-heappop(heap)]
            change = self._grown.pop(entry.number)
            entry.size += change
            if entry.parent:
                if entry.parent.number not in self._grown:
                    heappush(heap, -entry.parent.number)
                self._grown[entry.parent.number] += change

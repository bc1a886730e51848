"""The events of a search so far, and its tree, frontier and counts after any one of them."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections import Counter
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Any, NamedTuple

from lucie_widget.classroom.problem import ENDINGS, NO_GOAL, Event, Kind, SearchNode
from lucie_widget.core.errors import LucieError, quoted

# These events leave their node's status as it was.
_REMARKS = {
    *NO_GOAL,
    Kind.IMPROVE,
    Kind.SELECT,
    Kind.PLAYOUT,
    Kind.BACKUP,
    Kind.OPTIMUM,
    Kind.ESTIMATE,
}


class Counts(NamedTuple):
    """How much work a search has done so far, in nodes."""

    expanded: int
    generated: int  # every node made, whatever became of it
    duplicates: int
    pruned: dict[str, int]  # by reason
    frontier: int
    peak_frontier: int


@dataclass(eq=False, repr=False, slots=True)
class Entry:
    """A node's place in the tree, and what has become of it."""

    node: SearchNode
    number: int
    parent: Entry | None
    children: list[Entry] = field(default_factory=list)
    status: str | None = None  # the kind of its latest event; None before the first
    priority: Any = 0
    size: int = 0  # of its subtree, once `History.update_sizes` has run
    visits: int = 0  # how many values have been backed up to it
    total: float = 0.0  # their sum

    def lineage(self) -> list[Entry]:
        """The entries from the root to here."""
        entries = [self]
        while parent := entries[-1].parent:
            entries.append(parent)
        return entries[::-1]


class SearchStep(NamedTuple):
    """One event, with what is needed to undo it."""

    event: Event
    entry: Entry  # of the event's node
    status_before: str | None  # None if the node is new
    peak_frontier: int


class History:
    """Records events, and moves forward and backward through them.

    It stands at one step. Its entries, frontier and counts are as that step left them.
    """

    def __init__(self) -> None:
        self.steps: list[SearchStep] = []
        self.at = -1  # the index of the current step
        self.entries: list[Entry] = []  # by number; a parent comes before its children
        self.entry_of: dict[SearchNode, Entry] = {}
        self.answers: list[SearchStep] = []  # the steps so far that gave the search a new value
        self._frontier: list[tuple[Any, int]] = []  # priorities and numbers, in order
        self._nodes = 0
        self._events: Counter[str] = Counter()  # by kind
        self._pruned: Counter[str] = Counter()  # by reason
        self._growth: Counter[int] = Counter()  # changes of size not yet passed up the tree

    @property
    def current(self) -> SearchStep:
        """The step at which it stands."""
        return self.steps[self.at]

    @property
    def is_at_end(self) -> bool:
        """Whether the current step is the one that ends the search."""
        return self.steps[self.at].event.kind in ENDINGS

    @property
    def counts(self) -> Counts:
        """The work done up to the current step."""
        return Counts(
            expanded=self._events[Kind.EXPAND],
            generated=self._nodes,
            duplicates=self._events[Kind.DUPLICATE],
            pruned={why: count for why, count in sorted(self._pruned.items()) if count},
            frontier=len(self._frontier),
            peak_frontier=self.current.peak_frontier,
        )

    def frontier(self, most: int | None = None) -> list[Entry]:
        """The entries that wait, by priority and then by age."""
        return [self.entries[number] for _, number in self._frontier[:most]]

    def record(self, event: Event) -> None:
        """Add an event after the last, and step onto it."""
        entry = self.entry_of.get(event.node) or self._new_entry(event.node)
        peak = self.steps[-1].peak_frontier if self.steps else 0
        if event.kind is Kind.GENERATE:
            if entry.status:
                raise LucieError(f"{event.node} was generated twice; make a new node for each time")
            entry.priority = event.priority
            peak = max(peak, len(self._frontier) + 1)
        self.steps.append(SearchStep(event, entry, entry.status, peak))
        self.forward()

    def forward(self) -> None:
        """Go to the next step, and do what its event says."""
        self.at += 1
        self._apply(+1)

    def backward(self) -> None:
        """Undo the current step's event, and go to the step before."""
        self._apply(-1)
        self.at -= 1

    def rebuilt(self, length: int, at: int) -> History:
        """A new history of the first `length` events, which stands `at` that step."""
        history = History()
        for step in self.steps[:length]:
            history.record(step.event)
        while history.at > at:
            history.backward()
        return history

    def update_sizes(self) -> None:
        """Bring each entry's `size` up to date.

        To tell all its ancestors of each new node would be slow in a deep tree. So the changes
        wait in `_growth`, and are passed up here. The highest number goes first, which puts
        children before their parents, so that each ancestor is touched once.
        """
        heap = sorted(-number for number in self._growth)  # negated, as a heap gives its least
        while heap:
            number = -heappop(heap)
            entry, change = self.entries[number], self._growth.pop(number)
            entry.size += change
            if entry.parent:
                if entry.parent.number not in self._growth:
                    heappush(heap, -entry.parent.number)
                self._growth[entry.parent.number] += change

    def _apply(self, change: int) -> None:
        """Do what the current step's event says, if `change` is +1; or undo it, if -1."""
        event, entry, status_before, _ = self.steps[self.at]
        if event.value is not None:
            self._note_value(change)
        if status_before is None:
            self._nodes += change
            self._growth[entry.number] += change
            if entry.parent and change > 0:
                entry.parent.children.append(entry)
            elif entry.parent:
                entry.parent.children.pop()  # events are undone last first
        elif event.kind in _REMARKS:
            return
        self._set_status(entry, event.kind if change > 0 else status_before)
        self._count(event, change)

    def _count(self, event: Event, change: int) -> None:
        self._events[event.kind] += change
        if event.kind is Kind.PRUNE:
            self._pruned[event.why] += change

    def _note_value(self, change: int) -> None:
        """Take in the value of the current step, or take it out again."""
        step = self.current
        kind, value, entries = step.event.kind, step.event.value, []
        if kind is Kind.BACKUP:  # the step before has the result to back up
            value, entries = self.steps[self.at - 1].event.value, step.entry.lineage()
        elif kind in (Kind.VALUE, Kind.DUPLICATE):
            entries = [step.entry]
        for entry in entries:
            entry.visits += change
            entry.total += change * (value or 0)
        if kind not in (Kind.VALUE, Kind.DUPLICATE, Kind.PLAYOUT):
            self.answers.append(step) if change > 0 else self.answers.pop()

    def _new_entry(self, node: SearchNode) -> Entry:
        parent = self.entry_of[node.parent] if node.parent else None
        entry = self.entry_of[node] = Entry(node, len(self.entries), parent)
        self.entries.append(entry)
        return entry

    def _set_status(self, entry: Entry, status: str | None) -> None:
        """An entry is on the frontier just while its status is GENERATE."""
        place = (entry.priority, entry.number)
        if entry.status is Kind.GENERATE:
            del self._frontier[bisect_left(self._frontier, place)]
        if status is Kind.GENERATE:
            try:
                insort(self._frontier, place)
            except TypeError:
                raise LucieError(
                    f"the priority {quoted(entry.priority)} cannot be compared with the others;"
                    " give every event a number, or every event a tuple of numbers"
                ) from None
        entry.status = status

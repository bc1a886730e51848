"""Everything tried in one deal, as a tree of moves that announces its changes."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from lucie_widget.core import deals
from lucie_widget.core.changes import Announcer
from lucie_widget.core.deals import Shuffler
from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Rules
from lucie_widget.records.node import (
    NO_NOTES,
    Node,
    Notes,
    details_of,
    id_of,
    path_to,
    successors,
    walk,
)
from lucie_widget.records.occasion import NOT_KNOWN, Occasion

_DELETIONS_KEPT = 50


class Deletion(NamedTuple):
    """A node that was removed with all that follows it, and its rank among its siblings."""

    node: Node
    rank: int


class Tree:
    """A deal or a given board, and every line played from it.

    Every change to a game's moves or notes is a call of one of these methods.
    """

    def __init__(self, position: Position, shuffler: Shuffler, deal: int | None = None) -> None:
        self.root = Node(None, None, position, shuffler)
        self.deal = deal
        self.seed = shuffler.seed
        self.title = ""
        self.opened_as = ""  # in an autosave's record: the call of `Game` that it resumes
        self.occasion = NOT_KNOWN
        self.left_line: Node | None = None  # the end of the line that was left for the solver's
        self.nodes = {id_of(self.root): self.root}  # in the order in which they were attached
        self.edits = 0  # counts every change but the attaching of a node
        self.deletions: deque[Deletion] = deque(maxlen=_DELETIONS_KEPT)  # latest last
        self.changed = Announcer()

    @staticmethod
    def dealt(number: int, rules: Rules) -> Tree:
        position, shuffler = deals.deal(number, rules)
        return Tree(position, shuffler, shuffler.seed)

    @property
    def name(self) -> str:
        return "a given board" if self.deal is None else f"deal {self.deal}"

    @property
    def is_untouched(self) -> bool:
        """Whether it has no move, no note and no title."""
        return len(self.nodes) == 1 and details_of(self.root).notes == NO_NOTES and not self.title

    def __contains__(self, node: Node) -> bool:
        return id_of(node) in self.nodes

    def attach(self, *nodes: Node) -> None:
        """Make each `successor` part of the tree, after any moves already tried there."""
        for node in nodes:
            if node.parent and node not in self:
                details_of(node.parent).children.append(node)
                self.nodes[id_of(node)] = node
        self.changed.announce()

    def grow(self, node: Node, moves: Iterable[Move | str]) -> Node:
        """Attach a line of the solver's, and return its last node. On an error, attach none of it.

        Moves that are in the tree already stay whose they were.
        """
        line = [node, *successors(node, moves)]
        for each in line:
            if each not in self:
                details_of(each).by_solver = True
        self.attach(*line)
        return line[-1]

    def claim(self, node: Node) -> None:
        """Make a move the player's, and put it before any of the solver's from the same place."""
        assert node.parent is not None
        siblings = details_of(node.parent).children
        up_to_it = siblings[: siblings.index(node) + 1]
        solvers = [each for each in up_to_it if details_of(each).by_solver]
        if solvers:
            details_of(node).by_solver = False
            rank = siblings.index(solvers[0])
            siblings.remove(node)
            siblings.insert(rank, node)
            self._edited()

    def set_occasion(self, occasion: Occasion) -> None:
        if occasion != self.occasion:
            self.occasion = occasion
            self._edited()

    def retitle(self, title: str) -> None:
        self.title = title
        self._edited()

    def annotate(self, node: Node, **notes: Any) -> None:
        """Set some fields of a node's Notes, and leave the rest."""
        details = details_of(node)
        details.notes = replace(details.notes, **notes)
        self._edited()

    def promote(self, node: Node) -> None:
        """Make the line through `node` the main line."""
        while parent := node.parent:
            siblings = details_of(parent).children
            siblings.remove(node)
            siblings.insert(0, node)
            node = parent
        self._edited()

    def delete(self, node: Node) -> None:
        """Remove a node, and all that follows it."""
        if node.parent is None:
            raise ArgumentError("the deal itself cannot be deleted; name a move")
        siblings = details_of(node.parent).children
        self.deletions.append(Deletion(node, siblings.index(node)))
        siblings.remove(node)
        for gone in walk(node):
            del self.nodes[id_of(gone)]
        self._edited()

    def restore(self) -> Node:
        """Bring back what was last deleted, in its old place, and return its first node.

        Some of its moves may have been played again since. Those keep both sets of notes.
        """
        deleted, rank = self.deletions.pop()
        parent = self.root
        for ancestor in path_to(deleted)[1:-1]:
            parent = self._twin_under(parent, ancestor)
        twins = {deleted.parent: parent}
        for old in walk(deleted):
            twins[old] = self._twin_under(twins[old.parent], old)
            details = details_of(twins[old])
            details.notes = _merged(details_of(old).notes, details.notes)
        siblings = details_of(parent).children
        siblings.remove(twins[deleted])
        siblings.insert(rank, twins[deleted])
        self._edited()
        return twins[deleted]

    def _twin_under(self, parent: Node, old: Node) -> Node:
        """The child of `parent` that makes the same move as `old`. It is added if there is none."""
        for child in parent.children:
            if child.move == old.move and child.position == old.position:
                details_of(child).by_solver &= details_of(old).by_solver
                return child
        twin = Node(parent, old.move, old.position, details_of(old).shuffler)
        details_of(twin).by_solver = details_of(old).by_solver
        details_of(parent).children.append(twin)
        self.nodes[id_of(twin)] = twin
        return twin

    def _edited(self) -> None:
        self.edits += 1
        self.changed.announce()


def _merged(old: Notes, new: Notes) -> Notes:
    """All that either says. A move bears one mark, so there the new one wins."""
    comments = dict.fromkeys(notes.comment for notes in (old, new) if notes.comment)
    return Notes(
        comment="\n".join(comments),
        mark=new.mark or old.mark,
        arrows=tuple(dict.fromkeys(old.arrows + new.arrows)),
        highlights=tuple(dict.fromkeys(old.highlights + new.highlights)),
    )


class Place(NamedTuple):
    """Where a player stands in a tree, and the end of the line that they are on."""

    tree: Tree
    node: Node
    tip: Node

    def copy(self) -> Place:
        """The same place in an independent tree."""
        root = self.tree.root
        tree = Tree(root.position, details_of(root).shuffler, self.tree.deal)
        tree.retitle(self.tree.title)
        tree.occasion = self.tree.occasion
        twins = {root: tree.root}
        for node in walk(root):
            details = details_of(node)
            if node.parent:
                twins[node] = Node(twins[node.parent], node.move, node.position, details.shuffler)
            details_of(twins[node]).notes = details.notes
            details_of(twins[node]).by_solver = details.by_solver
        tree.attach(*twins.values())
        tree.left_line = twins.get(self.tree.left_line) if self.tree.left_line else None
        return Place(tree, twins[self.node], twins[self.tip])

"""Everything tried in one deal, as a tree of moves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple
from weakref import WeakSet

from lucie_widget import display_hooks
from lucie_widget.core import deals
from lucie_widget.core.cards import Card
from lucie_widget.core.deals import Shuffler
from lucie_widget.core.errors import ArgumentError, unknown
from lucie_widget.core.fans import Fans, check_redeal
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_redeal, checked_move
from lucie_widget.core.rules import Rules

MARKS = ("!", "?", "!!", "??", "!?", "?!")
_IDS = count()


@dataclass(frozen=True, slots=True)
class Notes:
    """What a writer has added to a move."""

    comment: str = ""
    mark: str = ""
    arrows: tuple[Move, ...] = ()
    highlights: tuple[Card, ...] = ()


NO_NOTES = Notes()


class Node:
    """A moment in a game: a move, the position after it, and the notes on it.

    A node is for reading; change it through its Game.
    """

    __slots__ = ("_children", "_id", "_move", "_notes", "_parent", "_ply", "_position", "_shuffler")

    def __init__(
        self, parent: Node | None, move: Move | None, position: Position, shuffler: Shuffler
    ) -> None:
        self._id = next(_IDS)
        self._parent, self._move, self._position, self._shuffler = parent, move, position, shuffler
        self._ply: int = parent._ply + 1 if parent else 0
        self._children: list[Node] = []
        self._notes = NO_NOTES

    @property
    def move(self) -> Move | None:
        """The move that led here; None at the deal."""
        return self._move

    @property
    def position(self) -> Position:
        return self._position

    @property
    def ply(self) -> int:
        """How many moves lie between the deal and here."""
        return self._ply

    @property
    def parent(self) -> Node | None:
        return self._parent

    @property
    def children(self) -> tuple[Node, ...]:
        """The moves tried from here: the main one, then the variations."""
        return tuple(self._children)

    @property
    def comment(self) -> str:
        return self._notes.comment

    @property
    def mark(self) -> str:
        return self._notes.mark

    @property
    def arrows(self) -> tuple[Move, ...]:
        return self._notes.arrows

    @property
    def highlights(self) -> tuple[Card, ...]:
        return self._notes.highlights

    def __repr__(self) -> str:
        return f"<Node {self.ply}. {self.move}{self.mark}>" if self.move else "<Node at the deal>"

    def _repr_svg_(self) -> str:
        return display_hooks.diagram(self)._repr_svg_()

    def _repr_html_(self) -> str:
        return display_hooks.diagram(self)._repr_html_()


def checked_mark(mark: str, node: Node) -> str:
    if mark != "" and mark not in MARKS:
        raise unknown("mark", mark, MARKS)
    if mark and node.move is None:
        raise ArgumentError("a mark belongs to a move, and the deal is not one")
    return mark


def successor(node: Node, move: Move | str, fans: Fans | None = None) -> Node:
    """The child that a move leads to: the one there already, else a new one, not yet attached.

    `fans` is how a redeal fell, where the game's own shuffle did not make it.
    """
    move = checked_move(node._position, move)
    position, shuffler = node._shuffler.play(node._position, move)
    if fans is not None:
        check_redeal(node._position.fans, fans)
        position = after_redeal(node._position, fans)
    for child in node._children:
        if child._move == move and child._position == position:
            return child
    return Node(node, move, position, shuffler)


def path_to(node: Node) -> list[Node]:
    """The nodes from the deal to `node`."""
    path = [node]
    while parent := path[-1]._parent:
        path.append(parent)
    return path[::-1]


def walk(node: Node) -> Iterator[Node]:
    """`node` and all that follows it, each parent before its children."""
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack += reversed(node._children)


class Tree:
    """A deal or a given board, and every line played from it."""

    def __init__(self, position: Position, shuffler: Shuffler, deal: int | None = None) -> None:
        self.root = Node(None, None, position, shuffler)
        self.deal = deal
        self.seed = shuffler.seed
        self.title = ""
        self.nodes = {self.root._id: self.root}  # in the order in which they were attached
        self.edits = 0  # counts every change but the attaching of a node
        self.viewers: WeakSet[Any] = WeakSet()  # the replays that follow this tree

    @staticmethod
    def dealt(number: int, rules: Rules) -> Tree:
        position, shuffler = deals.deal(number, rules)
        return Tree(position, shuffler, shuffler.seed)

    @property
    def name(self) -> str:
        return "a given board" if self.deal is None else f"deal {self.deal}"

    @property
    def is_untouched(self) -> bool:
        return len(self.nodes) == 1 and self.root._notes == NO_NOTES and not self.title

    def attach(self, node: Node) -> Node:
        """Make a `successor` part of the tree, after any moves already tried there."""
        if node._parent and node._id not in self.nodes:
            node._parent._children.append(node)
            self.nodes[node._id] = node
        return node

    def grow(self, node: Node, moves: Iterable[Move | str]) -> Node:
        """Attach a line of moves, or on an error none of them, and return its last node."""
        nodes = [node]
        for move in moves:
            nodes.append(successor(nodes[-1], move))
        return [self.attach(each) for each in nodes][-1]

    def annotate(self, node: Node, notes: Notes) -> None:
        node._notes = NO_NOTES if notes == NO_NOTES else notes
        self.edits += 1

    def promote(self, node: Node) -> None:
        """Make the line through `node` the main line."""
        while parent := node._parent:
            parent._children.remove(node)
            parent._children.insert(0, node)
            node = parent
        self.edits += 1

    def delete(self, node: Node) -> None:
        if node._parent is None:
            raise ArgumentError("the deal itself cannot be deleted; name a move")
        node._parent._children.remove(node)
        for gone in walk(node):
            del self.nodes[gone._id]
        self.edits += 1


class Place(NamedTuple):
    """Where a player stands in a tree, and the end of the line that they are on."""

    tree: Tree
    node: Node
    tip: Node

    def copy(self) -> Place:
        """The same place in an independent tree."""
        root = self.tree.root
        tree = Tree(root._position, root._shuffler, self.tree.deal)
        tree.title = self.tree.title
        twins = {root: tree.root}
        for node in walk(root):
            if node._parent:
                twin = Node(twins[node._parent], node._move, node._position, node._shuffler)
                twins[node] = tree.attach(twin)
            twins[node]._notes = node._notes
        return Place(tree, twins[self.node], twins[self.tip])

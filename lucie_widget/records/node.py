"""A node: one moment in a game, with its notes, and the ways from it to other nodes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, count
from typing import NamedTuple

from lucie_widget.core.cards import Card
from lucie_widget.core.deals import Shuffler
from lucie_widget.core.display import lazy_import
from lucie_widget.core.errors import ArgumentError, unknown
from lucie_widget.core.fans import Fans, check_redeal
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_redeal, checked_move

MARKS = ("!", "?", "!!", "??", "!?", "?!")


@dataclass(frozen=True, slots=True)
class Notes:
    """What a writer has added to a move."""

    comment: str = ""
    mark: str = ""
    arrows: tuple[Move, ...] = ()
    highlights: tuple[Card, ...] = ()

    def merged_with(self, newer: Notes) -> Notes:
        """All that either says. A move bears one mark, so there the newer one wins."""
        old, new = self.comment, newer.comment
        if not old or f"\n{old}\n" in f"\n{new}\n":
            comment = new
        else:
            comment = old if not new or f"\n{new}\n" in f"\n{old}\n" else f"{old}\n{new}"
        arrows = tuple(dict.fromkeys(self.arrows + newer.arrows))
        highlights = tuple(dict.fromkeys(self.highlights + newer.highlights))
        return Notes(comment, newer.mark or self.mark, arrows, highlights)


NO_NOTES = Notes()


@dataclass(slots=True)
class Details:
    """The side of a node that users never hold. Only its Tree changes it."""

    shuffler: Shuffler  # what decides the next redeal
    id: int = field(default_factory=count().__next__)  # unique in this process
    children: list[Node] = field(default_factory=list)
    notes: Notes = NO_NOTES
    by_solver: bool = False  # Show solution laid this move out, and the player has not made it


class Node:
    """A moment in a game: a move, the position after it, and the notes on it.

    Get one from `game.node` or `game.line`. A node is for reading; change it through its Game.

    >>> import lucie_widget as lucie
    >>> game = lucie.Game(13)
    >>> game.play("TD-JD", "AD")
    >>> game.node, game.node.parent
    (<Node 2. AD>, <Node 1. TD-JD>)
    """

    __slots__ = ("_details", "_move", "_parent", "_ply", "_position")

    def __init__(
        self, parent: Node | None, move: Move | None, position: Position, shuffler: Shuffler
    ) -> None:
        self._parent, self._move, self._position = parent, move, position
        self._ply: int = parent.ply + 1 if parent else 0
        self._details = Details(shuffler)

    @property
    def move(self) -> Move | None:
        """The move that led here; None at the deal."""
        return self._move

    @property
    def position(self) -> Position:
        """The cards as the move left them."""
        return self._position

    @property
    def ply(self) -> int:
        """How many moves lie between the deal and here."""
        return self._ply

    @property
    def parent(self) -> Node | None:
        """The node before the move; None at the deal."""
        return self._parent

    @property
    def children(self) -> tuple[Node, ...]:
        """The moves tried from here: the main one, then the variations."""
        return tuple(self._details.children)

    @property
    def comment(self) -> str:
        """What has been written about the move, or about the deal."""
        return self._details.notes.comment

    @property
    def mark(self) -> str:
        """One of !, ?, !!, ??, !? and ?!, or empty."""
        return self._details.notes.mark

    @property
    def arrows(self) -> tuple[Move, ...]:
        """The arrows drawn on this position, each as a move."""
        return self._details.notes.arrows

    @property
    def highlights(self) -> tuple[Card, ...]:
        """The cards that are lit in this position."""
        return self._details.notes.highlights

    def __repr__(self) -> str:
        return f"<Node {self.ply}. {self.move}{self.mark}>" if self.move else "<Node at the deal>"

    def __copy__(self) -> Node:
        return self

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        """The top of a tree is pickled as flat rows, and any other node as the way down to it.

        Nested, a long game would pass Python's recursion limit. A deleted move is a top too.
        """
        top, ranks = self, []
        while top.parent and top in top.parent.children:
            ranks.append(top.parent.children.index(top))
            top = top.parent
        if top is self:
            return _from_rows, (self.parent, _rows(self))
        return _descendant, (top, ranks[::-1])

    def _repr_svg_(self) -> str:
        return str(lazy_import("svg.board.diagram")(self)._repr_svg_())

    def _repr_html_(self) -> str:
        return str(lazy_import("svg.board.diagram")(self)._repr_html_())


def details_of(node: Node) -> Details:
    return node._details  # noqa: SLF001 (the class is this module's own)


def id_of(node: Node) -> int:
    """The number by which a page names the node."""
    return details_of(node).id


def is_own(node: Node) -> bool:
    """Whether the player made this move, and not the solver. The deal counts as the player's."""
    return not details_of(node).by_solver


def own_children(node: Node) -> list[Node]:
    return [child for child in details_of(node).children if is_own(child)]


def is_own_win(node: Node) -> bool:
    """Whether the game is won here, with no move of the solver's on the way."""
    return not any(node.position.fans) and all(map(is_own, path_to(node)))


def checked_mark(mark: str, node: Node) -> str:
    """Return `mark`, provided that this node can bear it."""
    if mark != "" and mark not in MARKS:
        raise unknown("mark", mark, MARKS)
    if mark and node.move is None:
        raise ArgumentError("a mark belongs to a move, and the deal is not one")
    return mark


def successor(node: Node, move: Move | str, fans: Fans | None = None) -> Node:
    """The child that a move leads to: the one there already, else a new one, not yet attached.

    `fans` is how a redeal fell, where the game's own shuffle did not make it.
    """
    move = checked_move(node.position, move)
    position, shuffler = details_of(node).shuffler.play(node.position, move)
    if fans is not None:
        check_redeal(node.position.fans, fans, node.position.rules.kings_to_bottom)
        position = after_redeal(node.position, fans)
    return find_child(node, move, position) or Node(node, move, position, shuffler)


def find_child(node: Node, move: Move | None, position: Position) -> Node | None:
    """The child with this move. Two redeals that fell differently differ in their positions."""
    for child in details_of(node).children:
        if child.move == move and child.position == position:
            return child
    return None


def successors(node: Node, moves: Iterable[Move | str]) -> list[Node]:
    """The `successor` for each move of a line in turn."""
    return list(accumulate(moves, successor, initial=node))[1:]


def path_to(node: Node) -> list[Node]:
    """The nodes from the deal to `node`."""
    path = [node]
    while parent := path[-1].parent:
        path.append(parent)
    return path[::-1]


def walk(node: Node) -> Iterator[Node]:
    """`node` and all that follows it, each parent before its children."""
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack += reversed(details_of(node).children)


class _Row(NamedTuple):
    parent_row: int  # counted from 1; 0 stands for the top's own parent
    move: Move | None
    position: Position
    shuffler: Shuffler
    notes: Notes
    by_solver: bool


def _rows(top: Node) -> list[_Row]:
    numbers, rows = {top.parent: 0}, []
    for number, node in enumerate(walk(top), 1):
        numbers[node] = number
        details = details_of(node)
        kept = details.shuffler, details.notes, details.by_solver
        rows.append(_Row(numbers[node.parent], node.move, node.position, *kept))
    return rows


def _from_rows(parent: Node | None, rows: list[_Row]) -> Node:
    nodes: list[Node] = []
    for row in rows:
        above = nodes[row.parent_row - 1] if nodes else parent
        node = Node(above, row.move, row.position, row.shuffler)
        details_of(node).notes, details_of(node).by_solver = row.notes, row.by_solver
        if nodes and above:
            details_of(above).children.append(node)
        nodes.append(node)
    return nodes[0]


def _descendant(node: Node, ranks: list[int]) -> Node:
    for rank in ranks:
        node = node.children[rank]
    return node

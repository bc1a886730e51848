"""What the player played, as against what the solver laid out."""

from collections.abc import Iterator
from itertools import takewhile

from lucie_widget.core.position import Status
from lucie_widget.records.node import Node, details_of, path_to
from lucie_widget.records.tree import Place, Tree


def is_own(node: Node) -> bool:
    """Whether the player made this move. The deal counts as the player's."""
    return not details_of(node).by_solver


def credits_moves(tree: Tree) -> bool:
    """Whether the solver's moves are sure to be labelled. Version 1 wrote them as any others."""
    return tree.occasion.aids is not None


def own_children(node: Node) -> list[Node]:
    return [child for child in node.children if is_own(child)]


def players_line(place: Place) -> tuple[Node, ...]:
    """The player's own line, from the deal to its last move. None of its moves is the solver's.

    That is the current line, unless the solver made a move of it. Then it is the line that the
    player left for the solver's.
    """
    line, left = path_to(place.tip), place.tree.left_line
    if left and left in place.tree and not all(map(is_own, line)):
        line = path_to(left)
    line = list(takewhile(is_own, line))
    while onward := own_children(line[-1]):
        line.append(onward[0])
    return tuple(line)


def own_ends(tree: Tree) -> Iterator[Node]:
    """The last node of each line that the player made alone, the main line first."""
    stack = [tree.root]
    while stack:
        node = stack.pop()
        if onward := own_children(node):
            stack += reversed(onward)
        else:
            yield node


def has_won(tree: Tree) -> bool:
    return any(end.position.status is Status.WON for end in own_ends(tree))


def first_ending(tree: Tree) -> Node | None:
    """Where the player first came to a win or a loss, if they have."""
    ends = (end for end in own_ends(tree) if end.position.status in (Status.WON, Status.LOST))
    return next(ends, None)

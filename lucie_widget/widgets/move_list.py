"""The move list, and the code that rebuilds the game, as the page holds them.

Sending both at every click would slow play as the record grows. So the page gets a whole snapshot
when play pauses or the tree is edited, and between snapshots only what has been added.
"""

from itertools import islice
from typing import Any

from lucie_widget.records.format import write
from lucie_widget.records.node import Node, id_of, is_own, walk
from lucie_widget.records.tree import Cursor

_MOST_ADDITIONS = 100


def row(node: Node) -> list[Any]:
    """A node as the move list needs it."""
    parent = id_of(node.parent) if node.parent else -1
    return [id_of(node), parent, str(node.move or ""), node.mark, node.comment, not is_own(node)]


class MoveList:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.renew()

    def renew(self) -> None:
        tree = self._cursor.tree
        # One literal a line: inside triple quotes, IPython would take some lines for prompts.
        lines = write(self._cursor.place).split("\n")[:-1]
        literals = "".join(f"    {line + chr(10)!r}\n" for line in lines)
        code = f"import lucie_widget as lucie\n\ngame = lucie.Game.parse(\n{literals})\n"
        self.snapshot = {"nodes": [row(node) for node in walk(tree.root)], "code": code}
        self._taken = tree, tree.edits
        self._size, self._node = len(tree.nodes), self._cursor.node
        self._added: list[list[Any]] = []  # a row for each node since the snapshot
        self._steps: list[str] = []

    def follow(self) -> None:
        """Take note of a change to the game."""
        tree, node = self._cursor.tree, self._cursor.node
        grown = len(tree.nodes) - self._size + len(self._steps) > _MOST_ADDITIONS
        if self._taken != (tree, tree.edits) or grown or not self._step_to(node):
            self.renew()
        count = len(tree.nodes) - self._size - len(self._added)
        newest_first = list(islice(reversed(tree.nodes.values()), count))
        self._added = [*self._added, *map(row, reversed(newest_first))]

    def additions(self) -> dict[str, Any]:
        return {"nodes": self._added, "code": "".join(self._steps)}

    def _step_to(self, node: Node) -> bool:
        """Add code that walks from the last node seen to this one, if a short walk will do."""
        old, fork = self._node, node
        moves: list[str] = []
        while old is not fork and len(moves) <= _MOST_ADDITIONS:
            if old.parent and old.ply >= fork.ply:
                old = old.parent
            elif fork.parent:
                moves.append(str(fork.move))
                fork = fork.parent
        if old is not fork or "redeal" in moves:  # a redeal may have been typed in
            return False
        if fork is not self._node:
            self._steps.append(f"game.ply = {fork.ply}\n")
        if moves:
            self._steps.append(f"game.play({', '.join(map(repr, reversed(moves)))})\n")
        self._node = node
        return True

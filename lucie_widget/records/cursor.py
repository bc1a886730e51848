"""A place in a tree that can be moved, and that stays sound as the tree changes."""

from lucie_widget.core.changes import Announcer, ChangeLock
from lucie_widget.core.errors import ArgumentError, quoted, whole_number
from lucie_widget.records.node import Node, path_to
from lucie_widget.records.tree import Place, Tree


class Cursor:
    """Is on one node of one line. The line goes on past the node: redo follows it.

    `changed` announces each move of the cursor and each change to its tree. Hold `lock` to use it.
    """

    tree: Tree
    node: Node
    line: list[Node]  # from the deal to the last move; `line[node.ply]` is `node`

    def __init__(self, place: Place, lock: ChangeLock) -> None:
        self.lock = lock
        self.changed = Announcer()
        self._enter(place)

    @property
    def place(self) -> Place:
        return Place(self.tree, self.node, self.line[-1])

    def find(self, where: Node | int | None) -> Node:
        """A node of this tree: the one given, the one at a ply of the line, or the present one."""
        if where is None:
            return self.node
        if isinstance(where, Node):
            if where not in self.tree:
                raise ArgumentError(f"{where} is not part of this game, or has been deleted")
            return where
        if whole_number(where, "a ply") >= len(self.line):
            raise ArgumentError(f"this line ends at ply {len(self.line) - 1}, not {quoted(where)}")
        return self.line[where]

    def move_to(self, node: Node) -> None:
        """Go to a node of the tree, and make the line pass through it."""
        branch = []
        fork = node
        while fork.parent and not self._is_on_line(fork):
            branch.append(fork)
            fork = fork.parent
        if branch:
            self.line[fork.ply + 1 :] = reversed(branch)
        self.node = node
        self._update()

    def switch_to(self, place: Place) -> None:
        """Leave this tree for a place in another."""
        self.tree.changed.unsubscribe(self._update)
        self._enter(place)
        self._update()

    def _enter(self, place: Place) -> None:
        self.tree, self.node, self.line = place.tree, place.node, path_to(place.tip)
        self.tree.changed.subscribe(self._update)
        self._mend_line()

    def _is_on_line(self, node: Node) -> bool:
        return node.ply < len(self.line) and self.line[node.ply] is node

    def _update(self) -> None:
        self._mend_line()
        self.lock.before_release(self.changed.announce)

    def _mend_line(self) -> None:
        """Drop the line's deleted moves, and run it on to its end by the main moves."""
        line = self.line
        while line[-1] not in self.tree:
            line.pop()
        if self.node.ply >= len(line):
            self.node = line[-1]
        while children := line[-1].children:
            line.append(children[0])

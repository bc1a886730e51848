"""A place in a tree that can be moved and observed: what a Game and a Replay share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING, Any

import traitlets

from lucie_widget import display_hooks
from lucie_widget.core import files
from lucie_widget.core.errors import ArgumentError, quoted, whole_number
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, Status
from lucie_widget.core.rules import Rules
from lucie_widget.records.tree import Node, Place, path_to

if TYPE_CHECKING:
    from lucie_widget.display_hooks import Board


class _PositionTrait(traitlets.TraitType[Position, Position]):
    """Reads through to the cursor's node, so the two cannot disagree."""

    read_only = True

    def get(self, obj: Any, cls: Any = None) -> Position:
        node: Node = obj.node
        return node.position


class _PlyTrait(traitlets.Int[int, int]):
    """Reads through to the cursor's node. A value past the end of the line stops at its end."""

    def get(self, obj: Any, cls: Any = None) -> int:
        node: Node = obj.node
        return node.ply

    def set(self, obj: Any, value: int) -> None:
        with obj._lock:
            obj.goto(min(whole_number(value, "ply"), len(obj._line) - 1))


class Cursor(traitlets.HasTraits):
    """Stands on one node of one line. The line goes on past the node: redo follows it."""

    position = _PositionTrait(help="The cards as they lie now. Observe it to see every move.")
    ply = _PlyTrait(help="The place on the current line. Set it, or link it to a slider.")

    def __init__(self, place: Place, lock: RLock) -> None:
        self._lock = lock
        self._watchers: list[Callable[[], None]] = []  # told of every change, before observers
        self._widget: Board | None = None
        self._take(place)
        super().__init__()

    @property
    def rules(self) -> Rules:
        return self.position.rules

    @property
    def deal(self) -> int | None:
        """The deal's number; None for a game begun from a position."""
        return self._tree.deal

    @property
    def seed(self) -> int:
        """What decides the redeals. For a numbered deal, it is the number."""
        return self._tree.seed

    @property
    def status(self) -> Status:
        return self.position.status

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return self.position.legal_moves

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves from the deal to here."""
        return tuple(node.move for node in path_to(self.node) if node.move)

    @property
    def node(self) -> Node:
        """Where the cursor stands in the tree."""
        return self._node

    @property
    def line(self) -> tuple[Node, ...]:
        """The current line, from the deal to its last move: `line[ply]` is `node`."""
        return tuple(self._line)

    @property
    def widget(self) -> Board:
        """The board, as an ipywidget to put in an HBox and the like."""
        with self._lock:
            if self._widget is None or self._widget.comm is None:
                self._widget = display_hooks.board_widget(self)
            return self._widget

    def goto(self, where: Node | int) -> None:
        """Go to a node on any line, or to a ply of the current one."""
        with self._changing():
            self._stand(self._find(where))

    def undo(self) -> None:
        """Step back one move, if there is one."""
        with self._lock:
            self.ply = max(self.ply - 1, 0)

    def redo(self) -> None:
        """Step forward along the current line, if it goes on."""
        with self._lock:
            self.ply += 1

    def restart(self) -> None:
        """Go back to the deal. The moves stay, and can be redone."""
        self.goto(0)

    def export_html(self, path: files.PathLike) -> None:
        """Write the whole annotated game as one page that needs no kernel and no network."""
        with self._lock:
            files.write(path, display_hooks.html_page(self._place))

    def _find(self, where: Node | int | None) -> Node:
        if where is None:
            return self._node
        if isinstance(where, Node):
            if where._id not in self._tree.nodes:
                raise ArgumentError(f"{where} is not part of this game, or has been deleted")
            return where
        if whole_number(where, "a ply") >= len(self._line):
            raise ArgumentError(f"this line ends at ply {len(self._line) - 1}, not {quoted(where)}")
        return self._line[where]

    @property
    def _place(self) -> Place:
        return Place(self._tree, self._node, self._line[-1])

    def _take(self, place: Place) -> None:
        self._tree, self._node, self._line = place.tree, place.node, path_to(place.tip)
        self._mend_line()

    def _stand(self, node: Node) -> None:
        """Stand on `node`, and make the line pass through it."""
        self._node, fork, branch = node, node, []
        while fork._parent and not (fork.ply < len(self._line) and self._line[fork.ply] is fork):
            branch.append(fork)
            fork = fork._parent
        if branch:
            self._line[fork.ply + 1 :] = reversed(branch)
            self._mend_line()

    def _mend_line(self) -> None:
        """Drop the line's deleted moves, and run it on to its end by the main moves."""
        line = self._line
        while line[-1]._id not in self._tree.nodes:
            line.pop()
        if self._node.ply >= len(line):
            self._node = line[-1]
        while line[-1]._children:
            line.append(line[-1]._children[0])

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Hold the lock around one change, then tell watchers and observers of it, once."""
        with self._lock:
            old = self._node
            yield
            self._mend_line()
            new = self._node
            self._tell_watchers()
            if new is not old:
                self._tell_observers("position", old.position, new.position)
            if self.ply != old.ply and self.ply == new.ply:  # unless an observer has moved on
                self._tell_observers("ply", old.ply, new.ply)

    def _tell_watchers(self) -> None:
        for watcher in tuple(self._watchers):
            watcher()

    def _tell_observers(self, name: str, old: object, new: object) -> None:
        self.notify_change(traitlets.Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def __repr__(self) -> str:
        standing = f"move {self.ply}, {self.position.cards_up} up, {self.status}"
        return f"<{type(self).__name__} {self._tree.name}, {self.rules}, {standing}>"

    def _ipython_display_(self) -> None:
        self.widget._ipython_display_()

    def _display_(self) -> Board:  # marimo's hook
        return self.widget

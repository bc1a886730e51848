"""The object that a user holds."""

from __future__ import annotations

from lucie_widget.core.deals import Shuffler, checked_seed, random_number
from lucie_widget.core.errors import ArgumentError, quoted
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import HasPosition, Position, position_of
from lucie_widget.core.rules import CLASSIC, Rules
from lucie_widget.records.cursor import Cursor
from lucie_widget.records.tree import Node, Tree, successor

Start = int | Position | HasPosition | None


class Game(Cursor):
    """A game of La Belle Lucie. As the last line of a cell, it is a playable board.

    `start` is a deal number, a Position, or None for a random deal. `seed` decides the redeals of
    a game begun from a Position, or which random deal is taken.
    """

    def __init__(
        self, start: Start = None, *, rules: Rules | str | None = None, seed: int | None = None
    ) -> None:
        tree = _new_tree(start, rules, seed)
        self._open(tree, tree.root, tree.root)

    def _open(self, tree: Tree, node: Node, tip: Node) -> None:
        super().__init__(tree, node, tip)
        self._earlier: list[Game] = []  # the games that new deals replaced, latest last

    @staticmethod
    def _at(tree: Tree, node: Node, tip: Node) -> Game:
        game = Game.__new__(Game)
        game._open(tree, node, tip)
        return game

    @property
    def previous(self) -> Game | None:
        """The game that the last new deal replaced, just as it stood."""
        return self._earlier[-1] if self._earlier else None

    def play(self, *moves: Move | str) -> None:
        """Play all of these moves or, if one of them is illegal, none."""
        with self._changing():
            nodes = [self._node]
            for move in moves:
                nodes.append(successor(nodes[-1], move))
            for node in nodes:
                self._tree.attach(node)
            self._stand(nodes[-1])

    def redeal(self) -> None:
        """Gather, shuffle and deal again."""
        self.play(REDEAL)

    def new_deal(self, start: Start = None, *, rules: Rules | str | None = None) -> None:
        """Begin another game on the same board, by the same rules unless others are named.

        The old game stays in `previous`.
        """
        with self._changing():
            if rules is None and not _is_position(start):
                rules = self.rules
            tree = _new_tree(start, rules, None)
            self._swap(tree, tree.root, tree.root)

    def _return_to(self, earlier: Game) -> None:
        """Take up one of the earlier games again; the present one joins them."""
        with self._changing():
            self._earlier.remove(earlier)
            copy = earlier.copy()
            self._swap(copy._tree, copy._node, copy._line[-1])

    def _swap(self, tree: Tree, node: Node, tip: Node) -> None:
        old = Game._at(self._tree, self._node, self._line[-1])
        old._earlier = [game for game in self._earlier if not game._tree.is_untouched]
        self._earlier = [*old._earlier, old]
        self._take(tree, node, tip)

    def copy(self) -> Game:
        """An independent game with the same tree, standing at the same place."""
        with self._lock:
            tree, twins = self._tree.copy()
            return Game._at(tree, twins[self._node], twins[self._line[-1]])


def _is_position(start: Start) -> bool:
    return isinstance(start, Position) or hasattr(start, "position")


def _new_tree(start: Start, rules: Rules | str | None, seed: int | None) -> Tree:
    seed = None if seed is None else checked_seed(seed, "seed")
    if isinstance(start, str):
        raise ArgumentError(f"expected a deal number or a Position, not the text {quoted(start)}")
    if start is not None and not isinstance(start, int) and _is_position(start):
        position = position_of(start)
        position = position if rules is None else position._under(rules)
        return Tree(position, Shuffler(random_number() if seed is None else seed))
    number = random_number(seed) if start is None else checked_seed(start, "a deal number", 1)
    if start is not None and seed not in (None, number):
        raise ArgumentError(f"deal {number} has its own redeals; a seed is for a Position")
    return Tree.dealt(number, Rules.parse(CLASSIC if rules is None else rules))

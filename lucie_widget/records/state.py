"""The working parts of a Game: its cursor, the games before it, and its autosave."""

from __future__ import annotations

from collections.abc import Iterable

from lucie_widget.core.changes import ChangeLock
from lucie_widget.core.moves import Move
from lucie_widget.records.autosave import Autosave
from lucie_widget.records.cursor import Cursor
from lucie_widget.records.tree import Place


class GameState:
    """A game, its earlier games and its viewers share trees, and so they share one `lock`."""

    def __init__(self, place: Place, lock: ChangeLock | None = None) -> None:
        self.lock = lock or ChangeLock()
        self.cursor = Cursor(place, self.lock)
        self.changed = self.cursor.changed
        self.earlier: list[GameState] = []  # the games that new deals replaced, latest last
        self.autosave: Autosave | None = None

    def remember(self, places: Iterable[Place]) -> None:
        """Add earlier games, oldest first, such as those that a former kernel saved."""
        for place in places:
            if not place.tree.is_untouched:
                game = GameState(place, self.lock)
                game.earlier = list(self.earlier)
                self.earlier.append(game)

    def set_aside_for(self, place: Place) -> None:
        """Take up another game. This one joins the earlier ones, where only those begun stay."""
        old = GameState(self.cursor.place, self.lock)
        old.earlier = [game for game in self.earlier if not game.cursor.tree.is_untouched]
        self.earlier = [*old.earlier, old]
        self.cursor.switch_to(place)

    def return_to(self, earlier: GameState) -> None:
        """Take up one of the earlier games again, on its own tree, which viewers still follow."""
        self.earlier.remove(earlier)
        self.set_aside_for(earlier.cursor.place)

    def lay_ahead(self, moves: Iterable[Move]) -> None:
        """Make these moves the ones that redo follows, without playing them."""
        here = self.cursor.node
        self.cursor.move_to(self.cursor.tree.grow(here, moves))
        self.cursor.move_to(here)

"""The working parts of a Game: its cursor, the games before it, and its autosave."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from lucie_widget.core.changes import ChangeLock
from lucie_widget.core.moves import Move
from lucie_widget.records.autosave import Autosave
from lucie_widget.records.cursor import Cursor
from lucie_widget.records.node import Node, path_to
from lucie_widget.records.occasion import Aid, now
from lucie_widget.records.played import first_ending, has_won, is_own, own_children, players_line
from lucie_widget.records.tree import Place


class GameState:
    """A game, its earlier games and its viewers share trees, and so they share one `lock`."""

    def __init__(self, place: Place, lock: ChangeLock | None = None) -> None:
        self.lock = lock or ChangeLock()
        self.cursor = Cursor(place, self.lock)
        self.changed = self.cursor.changed
        self.earlier: list[GameState] = []  # the games that new deals replaced, latest last
        self.autosave: Autosave | None = None
        self._is_by_hand = False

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
        """Make these moves of the solver's the ones that redo follows, without playing them."""
        with self.lock:
            tree, here, _ = self.cursor.place
            own_line = players_line(self.cursor.place)
            tip = tree.grow(here, moves)
            tree.left_line = own_line[-1]
            self.note_aid()
            self.cursor.move_to(tip)
            self.cursor.move_to(here)

    @contextmanager
    def by_hand(self) -> Iterator[None]:
        """The moves that are played in here come from the player's own click or key."""
        with self.lock:
            before, self._is_by_hand = self._is_by_hand, True
            try:
                yield
            finally:
                self._is_by_hand = before

    def play(self, line: Sequence[Node]) -> None:
        """Make these `successors` of the present node, as the player's moves."""
        tree = self.cursor.tree
        new = [node for node in line if node not in tree or not is_own(node)]
        if new:
            self._note_new_move(new[0])
        tree.attach(*line)
        for node in new:
            tree.claim(node)
        if new and tree.left_line and all(map(is_own, path_to(line[-1]))):
            tree.left_line = None  # the player has a newer line of their own
        self.cursor.move_to(line[-1] if line else self.cursor.node)

    def go_to(self, node: Node) -> None:
        """Move the player. Anywhere but onward, that takes a move back."""
        onward = node
        while onward.parent and onward.ply > self.cursor.node.ply:
            onward = onward.parent
        if onward is not self.cursor.node:
            self.note_aid(Aid.UNDO)
        self.cursor.move_to(node)

    def note_aid(self, aid: Aid = Aid.ANALYSIS) -> None:
        """Note that the player had this aid, unless the game has ended."""
        with self.lock:
            if self._is_news(aid) and first_ending(self.cursor.tree) is None:
                self._add(aid)

    def _note_new_move(self, node: Node) -> None:
        """The first move dates the game. Only a win puts it beyond the reach of later moves."""
        tree = self.cursor.tree
        if not own_children(tree.root) and tree.occasion.aids is not None:
            # Only a journal needs the time. Without it, a script writes the same record all day.
            moment = now()
            time = moment.timetz() if self.autosave else None
            tree.set_occasion(replace(tree.occasion, date=moment.date(), time=time))
        aids = [] if self._is_by_hand else [Aid.CODE]
        if node.parent and own_children(node.parent):
            aids.append(Aid.UNDO)
        for aid in aids:
            if self._is_news(aid) and not has_won(tree):
                self._add(aid)

    def _is_news(self, aid: Aid) -> bool:
        """A record that has never said what aid there was goes on saying nothing.

        Nor is more noted once a cell has moved: code can take any aid unseen, and a script's
        record should not change because it asked a question.
        """
        known = self.cursor.tree.occasion.aids
        return known is not None and aid not in known and Aid.CODE not in known

    def _add(self, aid: Aid) -> None:
        tree = self.cursor.tree
        tree.set_occasion(
            replace(tree.occasion, aids=frozenset({aid, *(tree.occasion.aids or ())}))
        )

"""The object that a user holds."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from dataclasses import replace
from threading import RLock

from lucie_widget.core import files
from lucie_widget.core.errors import ArgumentError, ParseError, quoted
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.overlays import Arrows, Highlights, read_arrows, read_highlights
from lucie_widget.core.position import HasPosition, Position, position_of
from lucie_widget.core.rules import Rules
from lucie_widget.core.text.decoding import decode
from lucie_widget.records.autosave import Autosave
from lucie_widget.records.cursor import Cursor
from lucie_widget.records.header import is_record
from lucie_widget.records.start import Start, begin, from_text, is_asked_for, is_position
from lucie_widget.records.tree import Node, Place, checked_mark, successor
from lucie_widget.records.writer import write, write_for_keeping


class Replay(Cursor):
    """A read-only view of a game's tree, with a cursor of its own. `Game.replay` makes one."""


class Game(Cursor):
    """A game of La Belle Lucie. As the last line of a cell, it is a playable board.

    `start` is a deal number, a Position, or None for a random deal. `seed` decides the redeals of
    a game begun from a Position, or which random deal is taken. `autosave` names a file that is
    written at every change, and resumed from if it holds the game asked for.
    """

    def __init__(
        self,
        start: Start = None,
        *,
        rules: Rules | str | None = None,
        seed: int | None = None,
        autosave: files.PathLike | None = None,
    ) -> None:
        place = begin(start, rules, seed)
        keeper = None if autosave is None else Autosave(autosave)
        if keeper and (contents := keeper.contents()):
            kept = _read(contents, keeper.path)
            if is_asked_for(kept.tree, start, rules, seed):
                place = kept
                if is_record(decode(contents)):
                    keeper.adopt(kept.tree, contents)
        if keeper:
            keeper.claim()
        self._open(place, RLock(), keeper)
        self._tell_watchers()

    def _open(self, place: Place, lock: RLock, autosave: Autosave | None = None) -> Game:
        super().__init__(place, lock)
        self._earlier: list[Game] = []  # the games that new deals replaced, latest last
        self._autosave = autosave
        return self

    @staticmethod
    def _at(place: Place, lock: RLock | None = None) -> Game:
        return Game.__new__(Game)._open(place, lock or RLock())

    @staticmethod
    def parse(
        text: str | bytes, *, rules: Rules | str | None = None, redeals_left: int | None = None
    ) -> Game:
        """A game from the text of a record, which is `str(game)`, or of a board."""
        return Game._at(from_text(text, rules, redeals_left))

    @property
    def previous(self) -> Game | None:
        """The game that the last new deal replaced, just as it stood."""
        return self._earlier[-1] if self._earlier else None

    @property
    def title(self) -> str:
        return self._tree.title

    @title.setter
    def title(self, title: str) -> None:
        with self._changing():
            self._tree.title = _text(title, "a title")
            self._tree.edits += 1

    def play(self, *moves: Move | str) -> None:
        """Play all of these moves or, if one of them is illegal, none.

        A move that differs from the one played here before opens a variation.
        """
        with self._changing():
            self._stand(self._tree.grow(self._node, moves))

    def redeal(self, board: str | Position | HasPosition | None = None) -> None:
        """Gather, shuffle and deal again. With real cards, give the `board` as it fell."""
        fallen = Position.parse(board) if isinstance(board, str | bytes) else board
        with self._changing():
            fans = None if fallen is None else position_of(fallen).fans
            self._stand(self._tree.attach(successor(self._node, REDEAL, fans)))

    def new_deal(self, start: Start = None, *, rules: Rules | str | None = None) -> None:
        """Begin another game on the same board, by the same rules unless others are named.

        The old game stays in `previous`.
        """
        with self._changing():
            inherit = rules is None and not is_position(start)
            self._swap(begin(start, self.rules if inherit else rules, None))

    def annotate(
        self,
        comment: str | None = None,
        *,
        mark: str | None = None,
        arrows: Arrows | None = None,
        highlights: Highlights | None = None,
        at: Node | int | None = None,
    ) -> None:
        """Set notes on the last move played, or on the node or ply `at`.

        What is left out stays as it is, and an empty value clears.
        """
        with self._changing():
            node = self._find(at)
            notes = node._notes
            if comment is not None:
                notes = replace(notes, comment=_text(comment, "a comment"))
            if mark is not None:
                notes = replace(notes, mark=checked_mark(mark, node))
            if arrows is not None:
                notes = replace(notes, arrows=read_arrows(arrows, node.position))
            if highlights is not None:
                notes = replace(notes, highlights=read_highlights(highlights))
            self._tree.annotate(node, notes)

    def promote(self, at: Node | int | None = None) -> None:
        """Make the line through the last move played, or through `at`, the main line."""
        with self._changing():
            self._tree.promote(self._find(at))

    def delete(self, at: Node | int | None = None) -> None:
        """Remove the last move played, or the one `at`, and everything that follows it."""
        with self._changing():
            self._tree.delete(self._find(at))

    def copy(self) -> Game:
        """An independent game with the same tree, at the same place. It has no autosave."""
        with self._lock:
            return Game._at(self._place.copy())

    def replay(self, at: Node | int = 0) -> Replay:
        """A read-only viewer that begins at this node or ply, and sees later moves and notes."""
        with self._lock:
            viewer = Replay(self._place, self._lock)
            viewer.goto(at)
            self._tree.viewers.add(viewer)
            return viewer

    def save(self, path: files.PathLike) -> None:
        """Write the whole tree as a record, atomically."""
        with self._lock:
            files.write(path, write_for_keeping(self._place))

    def _lay_ahead(self, moves: Iterable[Move]) -> None:
        """Make these moves the ones that redo follows, without playing them."""
        with self._changing():
            here = self._node
            self._stand(self._tree.grow(here, moves))
            self._stand(here)

    def _return_to(self, earlier: Game) -> None:
        """Take up one of the earlier games again; the present one joins them."""
        with self._changing():
            self._earlier.remove(earlier)
            self._swap(earlier._place.copy())

    def _swap(self, place: Place) -> None:
        old = Game._at(self._place, self._lock)
        old._earlier = [game for game in self._earlier if not game._tree.is_untouched]
        self._earlier = [*old._earlier, old]
        self._take(place)

    def _tell_watchers(self) -> None:
        news = self._autosave.save(self._place) if self._autosave else []
        super()._tell_watchers()
        for viewer in tuple(self._tree.viewers):
            with viewer._changing():
                pass  # which mends its line, and redraws it
        for message in news:
            warnings.warn(message, stacklevel=1)

    def __str__(self) -> str:
        with self._lock:
            return write(self._place)

    def __copy__(self) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Game.parse, (str(self),)


def load(
    path: files.PathLike, *, rules: Rules | str | None = None, redeals_left: int | None = None
) -> Game:
    """A game from a record or a board file. A keyword left out takes the file's own value."""
    return Game._at(_read(files.read(path), path, rules, redeals_left))


def _read(
    contents: bytes,
    path: files.PathLike,
    rules: Rules | str | None = None,
    redeals_left: int | None = None,
) -> Place:
    try:
        return from_text(contents, rules, redeals_left)
    except ParseError as error:
        raise ParseError(f"{error.reason} (in {files.resolved(path).name})", error.line) from None


def _text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise ArgumentError(f"{name} is text, not {quoted(value)}")
    return value

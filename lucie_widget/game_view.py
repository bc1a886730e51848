"""Looking at a game and moving through it: what a Game and a Replay share."""

from __future__ import annotations

import datetime

from lucie_widget.core import files
from lucie_widget.core.display import Widget, viewer
from lucie_widget.core.errors import whole_number
from lucie_widget.core.moves import Move
from lucie_widget.core.position import HasPosition, Position, Status, position_of
from lucie_widget.core.rules import Rules
from lucie_widget.core.spelt import Moves
from lucie_widget.observed import Observed, live_trait, state_of
from lucie_widget.records.node import Node, path_to
from lucie_widget.records.start import from_text
from lucie_widget.records.state import GameState
from lucie_widget.records.writer import write


class GameView(Observed[GameState]):
    """A place in a game that can be read, moved and observed. It changes no move and no note."""

    def __init__(self, state: GameState) -> None:
        self._cursor, self._lock = state.cursor, state.lock
        self._last_told = state.cursor.node
        super().__init__(state)

    def _get_position(self) -> Position:
        """The cards as they lie now. Observe this trait to see every move."""
        return self.node.position

    def _get_ply(self) -> int:
        """The place on the current line. Set it, or link it to a slider; it stops at the end."""
        return self.node.ply

    def _set_ply(self, ply: int) -> None:
        with self._lock:
            self.goto(min(whole_number(ply, "ply"), len(self._cursor.line) - 1))

    position: Position = live_trait(_get_position)
    ply: int = live_trait(_get_ply, _set_ply)

    @property
    def rules(self) -> Rules:
        """The rules that it is played by."""
        return self.position.rules

    @property
    def deal(self) -> int | None:
        """The deal's number; None for a game begun from a position."""
        return self._cursor.tree.deal

    @property
    def seed(self) -> int:
        """What decides the redeals. For a numbered deal, it is the number."""
        return self._cursor.tree.seed

    @property
    def date(self) -> datetime.date | None:
        """The day of its first move; None if its record does not say."""
        return self._cursor.tree.occasion.date

    @property
    def unaided(self) -> bool | None:
        """Whether it was played by hand, with no analysis asked and no move taken back.

        That is as far as the board can tell. It is None if the game's record does not say.
        """
        aids = self._cursor.tree.occasion.aids
        return None if aids is None else not aids

    @property
    def status(self) -> Status:
        """How the game stands: "playing", "stuck", "won" or "lost"."""
        return self.position.status

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The moves that can be played now; the redeal last, where it is allowed."""
        return self.position.legal_moves

    @property
    def history(self) -> tuple[Move, ...]:
        """The moves from the deal to here."""
        return Moves(node.move for node in path_to(self.node) if node.move)

    @property
    def node(self) -> Node:
        """The present moment, as a node of the tree of variations."""
        return self._cursor.node

    @property
    def line(self) -> tuple[Node, ...]:
        """The current line, from the deal to its last move: `line[ply]` is `node`."""
        with self._lock:
            return tuple(self._cursor.line)

    def goto(self, where: Node | int) -> None:
        """Go to `where`: a Node on any line, or a ply of the current one."""
        with self._lock:
            self._cursor.move_to(self._cursor.find(where))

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
        """Write the annotated game to `path`, as one page that needs no kernel and no network."""
        with self._lock:
            files.write(path, viewer("widgets.export.page")(self._cursor.place))

    def _make_widget(self) -> Widget:
        return viewer("widgets.board.board_for")(self)

    def _note_change(self) -> None:
        old, new = self._last_told, self.node
        self._last_told = new
        if new is not old:
            self._queue("position", old.position, new.position)
        if new.ply != old.ply:
            self._queue("ply", old.ply, new.ply)

    def __repr__(self) -> str:
        progress = f"move {self.ply}, {self.position.cards_up} up, {self.status}"
        return f"<{type(self).__name__} {self._cursor.tree.name}, {self.rules}, {progress}>"


class Replay(GameView):
    """A read-only view of a game's tree, with a place of its own. `Game.replay` makes one."""

    def __copy__(self) -> Replay:
        """Another view of the same tree. A deep copy, like a pickle, takes a tree of its own."""
        with self._lock:
            return Replay(GameState(self._cursor.place, self._lock))

    def __reduce__(self) -> tuple[object, tuple[str]]:
        with self._lock:
            return _replay_of, (write(self._cursor.place),)


def position_to_analyse(source: Position | HasPosition) -> Position:
    """The position of `source`. If that is a game, its record notes that analysis was asked."""
    if isinstance(source, GameView):
        state_of(source).note_aid()
    return position_of(source)


def _replay_of(record: str) -> Replay:
    return Replay(GameState(from_text(record, None, None)))

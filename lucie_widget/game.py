"""The object that a user holds."""

from __future__ import annotations

import warnings

from lucie_widget.core import files
from lucie_widget.core.errors import ArgumentError, quoted
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.overlays import Arrows, Highlights, read_arrows, read_highlights
from lucie_widget.core.position import HasPosition, Position, position_of
from lucie_widget.core.rules import Rules
from lucie_widget.core.text.mixups import refuse_text
from lucie_widget.game_view import GameView, Replay
from lucie_widget.observed import state_of
from lucie_widget.records.node import Node, checked_mark, successor, successors
from lucie_widget.records.occasion import Aid
from lucie_widget.records.opening import open_with_autosave
from lucie_widget.records.played import is_own
from lucie_widget.records.request import Request
from lucie_widget.records.start import Start, begin, from_file, from_text, is_position
from lucie_widget.records.state import GameState
from lucie_widget.records.tree import Place
from lucie_widget.records.writer import write, write_for_keeping


class Game(GameView):
    """A game of La Belle Lucie. As the last line of a cell, it is a playable board.

    `start` is a deal number, a Position, or None for a random deal. `rules` names a rule set; the
    default is the Position's own, else "classic". `seed` decides the redeals of a game begun from a
    Position, or which random deal is taken. `autosave` names a file that is written at every
    change; the same call then resumes the game in progress. With `autosave`, `start` may also be a
    Game to go on with.

    >>> import lucie_widget as lucie
    >>> game = lucie.Game(13)
    >>> game.play("TD-JD", "AD")
    >>> game
    <Game deal 13, classic, move 2, 1 up, playing>
    >>> game.undo()
    >>> game.history
    (TD-JD,)
    """

    def __init__(
        self,
        start: Start | GameState = None,
        *,
        rules: Rules | str | None = None,
        seed: int | None = None,
        autosave: files.PathLike | None = None,
    ) -> None:
        self._previous: Game | None = None
        if isinstance(start, GameState):  # which only our own `load`, `copy` and the like give
            state = start
        elif autosave is None:
            state = GameState(begin(start, rules, seed))
        else:
            request = Request(start, rules, seed, _game_to_go_on_with(start, rules, seed))
            state = open_with_autosave(request, files.resolved(autosave))
        super().__init__(state)

    @staticmethod
    def parse(
        text: str | bytes, *, rules: Rules | str | None = None, redeals_left: int | None = None
    ) -> Game:
        """A game from the `text` of a record, which is `str(game)`, or of a board.

        `rules` and `redeals_left` override what the text says.

        >>> import lucie_widget as lucie
        >>> lucie.Game.parse("Lucie record 1\\nDeal: 13\\nTD-JD AD end").history
        (TD-JD, AD)
        """
        return Game(GameState(from_text(text, rules, redeals_left)))

    @property
    def previous(self) -> Game | None:
        """The game that the last new deal replaced, at the move where it was left."""
        with self._lock:
            if not self._state.earlier:
                return None
            latest = self._state.earlier[-1]
            if self._previous is None or state_of(self._previous) is not latest:
                self._previous = Game(latest)
            return self._previous

    @property
    def title(self) -> str:
        """A name for the game, which the board and the record show. It can be set."""
        return self._cursor.tree.title

    @title.setter
    def title(self, title: str) -> None:
        with self._lock:
            self._cursor.tree.retitle(_checked_text(title, "a title"))

    def play(self, *moves: Move | str) -> None:
        """Play all of these `moves` or, if one of them is illegal, none.

        A move that differs from the one played here before opens a variation.

        >>> import lucie_widget as lucie
        >>> game = lucie.Game(13)
        >>> try:
        ...     game.play("TD-JD", "KS")
        ... except lucie.IllegalMoveError as error:
        ...     print(error)
        cannot play KS: KS is under 6S
        >>> game.history
        ()
        """
        with self._lock:
            self._state.play(successors(self.node, moves))

    def redeal(self, board: str | Position | HasPosition | None = None) -> None:
        """Gather, shuffle and deal again. With real cards, give the `board` as it fell."""
        fallen = Position.parse(board) if isinstance(board, str | bytes) else board
        fans = None if fallen is None else position_of(fallen).fans
        with self._lock:
            self._state.play([successor(self.node, REDEAL, fans)])

    def goto(self, where: Node | int) -> None:
        """Go to `where`: a Node on any line, or a ply of the current one."""
        with self._lock:
            self._state.go_to(self._cursor.find(where))

    def new_deal(self, start: Start = None, *, rules: Rules | str | None = None) -> None:
        """Begin another game on the same board. The old one stays in `previous`.

        `start` is a deal number, a Position, or None for a random deal. A deal is played by the
        same rules as before, and a Position by its own, unless `rules` names others.
        """
        with self._lock:
            if rules is None and not is_position(start):
                rules = self.rules
            self._state.set_aside_for(begin(start, rules, None))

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

        `comment` is any text, and `mark` one of !, ?, !!, ??, !? and ?!. `arrows` are written as
        moves, and `highlights` as cards. What is left out stays as it is; an empty value clears.

        >>> import lucie_widget as lucie
        >>> game = lucie.Game(13)
        >>> game.play("TD-JD")
        >>> game.annotate("Frees the Ace.", mark="?", highlights="AD")
        >>> game.node, game.node.highlights
        (<Node 1. TD-JD?>, (AD,))
        """
        with self._lock:
            node = self._cursor.find(at)
            notes: dict[str, object] = {}
            if comment is not None:
                notes["comment"] = _checked_text(comment, "a comment")
            if mark is not None:
                notes["mark"] = checked_mark(mark, node)
            if arrows is not None:
                notes["arrows"] = read_arrows(arrows, node.position)
            if highlights is not None:
                notes["highlights"] = read_highlights(highlights)
            self._cursor.tree.annotate(node, **notes)

    def promote(self, at: Node | int | None = None) -> None:
        """Make the line through the last move played, or through `at`, the main line."""
        with self._lock:
            self._cursor.tree.promote(self._cursor.find(at))

    def delete(self, at: Node | int | None = None) -> None:
        """Remove the last move played, or the one `at`, and everything that follows it."""
        with self._lock:
            node = self._cursor.find(at)
            self._cursor.tree.delete(node)
            if is_own(node):
                self._state.note_aid(Aid.UNDO)

    def copy(self) -> Game:
        """An independent game with the same tree, at the same place. It has no autosave."""
        return copy_of(self)

    def replay(self, at: Node | int = 0) -> Replay:
        """A read-only viewer that begins `at` a node or ply, and sees later moves and notes."""
        with self._lock:
            viewer = Replay(GameState(self._cursor.place, self._lock))
            viewer.goto(at)
            return viewer

    def save(self, path: files.PathLike) -> None:
        """Write the whole tree to `path` as a record. A failure leaves the old file as it was."""
        with self._lock:
            autosave = self._state.autosave
            if autosave and autosave.keeps(files.resolved(path)):
                autosave.save_now()  # so that the same cell still resumes it
            else:
                files.write(path, write_for_keeping(self._cursor.place))

    def __str__(self) -> str:
        with self._lock:
            return write(self._cursor.place)

    def __copy__(self) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Game.parse, (str(self),)


def load(
    path: files.PathLike, *, rules: Rules | str | None = None, redeals_left: int | None = None
) -> Game:
    """The game in the record or board file at `path`.

    `rules` and `redeals_left` override what the file says.

    >>> import lucie_widget as lucie
    >>> lucie.Game(13).save("mine.lucie")
    >>> lucie.load("mine.lucie").deal
    13
    """
    refuse_text(path)
    return Game(GameState(from_file(files.read(path), path, rules, redeals_left)))


def copy_of(view: GameView) -> Game:
    """An independent game with the tree of a Game or a Replay, at the same place."""
    state = state_of(view)
    with state.lock:
        return Game(GameState(state.cursor.place.copy()))


def _game_to_go_on_with(start: Start, rules: Rules | str | None, seed: int | None) -> Place | None:
    """A copy of the game that `start` is, if it is one, with all its moves and notes."""
    if not isinstance(start, GameView):
        return None
    keeps_rules = rules is None or Rules.parse(rules) == start.rules
    if keeps_rules and seed in (None, start.seed):
        return state_of(copy_of(start)).cursor.place
    warnings.warn(
        "with other rules or another seed, the game begins at this position: its earlier moves"
        " and notes are not carried over",
        stacklevel=3,
    )
    return None


def _checked_text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise ArgumentError(f"{name} is text, not {quoted(value)}")
    return value

"""`Game`, the object that a user holds, and `Replay`, its read-only viewer."""

from __future__ import annotations

import datetime
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from lucie_widget.core import files
from lucie_widget.core.arrows import Arrows, Highlights, read_arrows, read_highlights
from lucie_widget.core.cards import read_card
from lucie_widget.core.changes import ChangeLock
from lucie_widget.core.display import Widget, lazy_import
from lucie_widget.core.errors import ArgumentError, quoted, whole_number
from lucie_widget.core.moves import REDEAL, Move, Moves
from lucie_widget.core.position import HasPosition, Position, Status, position_of
from lucie_widget.core.rules import Rules
from lucie_widget.observed import Observed, live_trait, state_of
from lucie_widget.records.autosave import Autosave, GameCall
from lucie_widget.records.format import read_game, write, write_for_file
from lucie_widget.records.node import Node, checked_mark, is_own, path_to, successor, successors
from lucie_widget.records.tree import Aid, Cursor, Place, Start, new_game


class GameState:
    """The working parts of a Game, which `state_of` gives to the widgets and the coach.

    A game, its earlier games and its viewers share trees, and so they share one `lock`.
    """

    def __init__(
        self, place: Place, lock: ChangeLock | None = None, autosave: Autosave | None = None
    ) -> None:
        self.lock, self.autosave = lock or ChangeLock(), autosave
        self.cursor = Cursor(place, self.lock)
        self.changed = self.cursor.changed
        self.earlier: list[GameState] = []  # the games that new deals replaced, latest last
        self._is_by_hand = False
        if autosave:
            self.changed.subscribe(self._save)  # first, so that a board can show any failure

    @staticmethod
    def resumed(autosave: Autosave, call: GameCall) -> GameState:
        """The game that this call gets from an autosave, with the games before it."""
        with autosave.lock:
            place, earlier = autosave.resume(call)
            state = GameState(place, autosave.lock, autosave)
            for each in earlier:
                if not each.tree.is_untouched:
                    state._keep_as_earlier(each)
            return state

    def set_aside_for(self, place: Place) -> None:
        """Take up another game. This one joins the earlier ones."""
        if self.autosave:
            self.autosave.note_switch(self.cursor.tree, place)
        self._keep_as_earlier(self.cursor.place)
        self.cursor.switch_to(place)

    def return_to(self, earlier: GameState) -> None:
        """Take up one of the earlier games again, on its own tree, which viewers still follow."""
        self.earlier.remove(earlier)
        self.set_aside_for(earlier.cursor.place)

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
        if line:
            # Only a journal needs the time. Without it, a script writes the same record all day.
            self.cursor.tree.play(line, by_hand=self._is_by_hand, is_timed=bool(self.autosave))
            self._move_to(line[-1], has_played=True)

    def go_to(self, node: Node) -> None:
        """Move the player. Anywhere but onward, that takes a move back."""
        onward = node
        while onward.parent and onward.ply > self.cursor.node.ply:
            onward = onward.parent
        if onward is not self.cursor.node:
            self.note_aid(Aid.UNDO)
        self._move_to(node)

    def lay_ahead(self, moves: Iterable[Move]) -> None:
        """Make these moves of the solver's the ones that redo follows, without playing them."""
        with self.lock:
            here = self.cursor.node
            tip = self.cursor.tree.grow(here, moves)
            self.note_aid()
            self.cursor.move_to(tip)
            self._move_to(here)

    def note_aid(self, aid: Aid = Aid.ANALYSIS) -> None:
        """Note that the player had this aid, unless the game has ended."""
        with self.lock:
            self.cursor.tree.note_aid(aid)

    def _move_to(self, node: Node, has_played: bool = False) -> None:
        self.cursor.move_to(node)
        if self.autosave:
            self.autosave.note_place(self.cursor.place, has_played=has_played)

    def _keep_as_earlier(self, place: Place) -> None:
        """Of the games before this one, only those that were begun stay."""
        old = GameState(place, self.lock, self.autosave)
        old.earlier = [game for game in self.earlier if not game.cursor.tree.is_untouched]
        self.earlier = [*old.earlier, old]

    def _save(self) -> None:
        assert self.autosave is not None
        self.autosave.save(on_notice=self.changed.announce)


class GameView(Observed[GameState]):
    """A place in a game that can be read, moved and observed. It changes no move and no note."""

    def __init__(self, state: GameState) -> None:
        self._cursor, self._lock = state.cursor, state.lock
        self._last_node = state.cursor.node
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
        return self._cursor.tree.header.date

    @property
    def unaided(self) -> bool | None:
        """Whether it was played by hand, with no analysis asked and no move taken back.

        That is as far as the board can tell. It is None if the game's record does not say.
        """
        aids = self._cursor.tree.header.aids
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
            files.write(path, lazy_import("widgets.sheets.game_page")(self._cursor.place))

    def _make_widget(self) -> Widget:
        return lazy_import("widgets.board.board_for")(self)

    def _note_change(self) -> None:
        old, new = self._last_node, self.node
        self._last_node = new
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
            state = GameState(new_game(start, rules, seed))
        else:
            call = GameCall(start, rules, seed, _game_to_go_on_with(start, rules, seed))
            state = GameState.resumed(Autosave.of(files.resolved(autosave)), call)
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
        return Game(GameState(read_game(text, rules, redeals_left)))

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
            self._cursor.tree.set_header(title=_checked_text(title, "a title"))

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
            if rules is None and not isinstance(start, Position) and not hasattr(start, "position"):
                rules = self.rules
            self._state.set_aside_for(new_game(start, rules))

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
            replay = Replay(GameState(self._cursor.place, self._lock))
            replay.goto(at)
            return replay

    def save(self, path: files.PathLike) -> None:
        """Write the whole tree to `path` as a record. A failure leaves the old file as it was."""
        with self._lock:
            autosave = self._state.autosave
            if autosave and autosave.path == files.resolved(path):
                autosave.save_to_main_file(self._cursor.place)  # so that the same call resumes it
            else:
                files.write(path, write_for_file(self._cursor.place))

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
    _refuse_text(path)
    return Game(GameState(read_game(files.read(path), rules, redeals_left, Path(path).name)))


def copy_of(view: GameView) -> Game:
    """An independent game with the tree of a Game or a Replay, at the same place."""
    state = state_of(view)
    with state.lock:
        return Game(GameState(state.cursor.place.copy()))


def note_analysis(source: object) -> None:
    """If `source` is a game, its record notes that analysis was asked.

    Check the other arguments first, so that a call that is refused leaves the game unaided.
    """
    if isinstance(source, GameView):
        state_of(source).note_aid()


def position_to_analyse(source: Position | HasPosition) -> Position:
    """The position of `source`, once `note_analysis` has been told of it."""
    note_analysis(source)
    return position_of(source)


def _replay_of(record: str) -> Replay:
    return Replay(GameState(read_game(record)))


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


def _refuse_text(path: object) -> None:
    """Refuse a record or a board that is given in place of a file's name."""
    if not isinstance(path, str) or os.path.exists(path):  # noqa: PTH110 (Path's own may raise)
        return
    words = re.findall(r"[^\s,;|]+", path)
    is_cards = len(words) > 1 and all(word == "-" or read_card(word) for word in words)
    if is_cards or "\n" in path.strip() or path.startswith('{"'):
        raise ArgumentError(f"load takes a file's name; Game.parse reads text like {quoted(path)}")

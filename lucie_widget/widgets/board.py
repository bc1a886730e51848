"""The board widget: it shows a game, and passes the page's intents to its mode."""

from __future__ import annotations

from lucie_widget.coach.odds import why_no_odds
from lucie_widget.core.legality import why_not
from lucie_widget.core.moves import REDEAL
from lucie_widget.core.rules import RULES
from lucie_widget.game import Game
from lucie_widget.game_view import GameView
from lucie_widget.observed import state_of
from lucie_widget.records.browser import where_kept
from lucie_widget.records.node import MARKS, Node
from lucie_widget.svg.board import board_svg, describe
from lucie_widget.widgets import static_text, view, words
from lucie_widget.widgets.base import Widget, synced
from lucie_widget.widgets.messages import Json
from lucie_widget.widgets.modes import Playing, Viewing
from lucie_widget.widgets.move_list import MoveList
from lucie_widget.widgets.picture import Picture
from lucie_widget.widgets.review.mode import Reviewing

_MOVES_SPOKEN = 52


class Board(Widget):
    _esm = static_text("game.js")
    _css = static_text("game.css")

    setup = synced()
    move_list = synced()
    coach = synced()
    review_code = synced()  # the review's script and styles, only while one is open

    def __init__(self, game: GameView) -> None:
        state = state_of(game)
        self._game, self._cursor = game, state.cursor
        self._mode = Playing(game, self._advise) if isinstance(game, Game) else Viewing(game)
        self._moves = MoveList(state.cursor)
        self._shown_node, self._shown_tree = state.cursor.node, state.cursor.tree
        self._shown_stage = self._mode.stage
        self._revision = 0  # counts the positions shown
        self._said = ""
        setup = _setup(
            self._mode.read_only, where_kept(state.autosave.path) if state.autosave else ""
        )
        super().__init__(state, setup=setup, view=self._view(), move_list=self._moves.snapshot)

    def _obey(self, intent: Json) -> None:
        game, mode = self._game, self._mode
        asks_for_review = (intent.get("type"), intent.get("action")) == ("review", "open")
        if asks_for_review and isinstance(game, Game) and isinstance(mode, Playing):
            self._mode = Reviewing(game, mode, self._redraw)
            self._lock.before_release(self._redraw)
        else:
            mode.obey(intent, self._revision)

    def _redraw(self) -> None:
        mode = self._mode = self._mode.next_mode()
        has_moved = mode.node is not self._shown_node or mode.stage != self._shown_stage
        if has_moved:
            self._revision += 1
            self._said = self._announcement(self._shown_node, mode.node)
            self._shown_node, self._shown_tree = mode.node, self._cursor.tree
            self._shown_stage = mode.stage
        self._moves.follow()
        self._publish()
        if has_moved:
            self._mode.position_changed()

    def _do_slow_work(self) -> None:
        self._moves.renew()
        self._publish()
        super()._do_slow_work()

    def _advise(self, advice: Json) -> None:
        self.coach = {**advice, "rev": self._revision} if any(advice.values()) else {}

    def _publish(self) -> None:
        with self.hold_sync():
            if self.move_list is not self._moves.snapshot:
                self.move_list = self._moves.snapshot
            is_reviewing = isinstance(self._mode, Reviewing)
            if is_reviewing != bool(self.review_code):
                self.review_code = _review_code() if is_reviewing else {}
            self.view = self._view()

    def _view(self) -> Json:
        cursor, node = self._cursor, self._mode.node
        position = node.position
        return {
            **view.heading(cursor.tree),
            **view.moment(node),
            "spreads": view.spreads([position]),
            "rev": self._revision,
            "whyNoOdds": why_no_odds(position),
            "house": {} if position.rules.name in RULES else words.rule_sets([position.rules]),
            "whyNoRedeal": why_not(position, REDEAL) or "",
            "moves": view.destinations(position),
            "stateOfPlay": words.state_of_play(node),
            "said": self._said,
            "added": self._moves.additions(),
            "length": len(cursor.line) - 1,
            **self._mode.view(),
        }

    def _announcement(self, old: Node, new: Node) -> str:
        """What a screen reader says of the step from one node to another."""
        if self._cursor.tree is not self._shown_tree:
            return f"Now playing {self._cursor.tree.name}."
        if self._shown_stage != self._mode.stage:
            return f"The review is closed. At move {new.ply}."
        if old.parent is new:
            return f"Undid: {words.announce([old])}"
        line = self._cursor.line
        if 0 < new.ply - old.ply <= _MOVES_SPOKEN and old in line[old.ply : old.ply + 1]:
            return words.announce(line[old.ply + 1 : new.ply + 1])
        return f"At move {new.ply}." if new.ply else "Back at the deal."

    def picture(self) -> Picture:
        node, tree = self._cursor.node, self._cursor.tree
        after = f"after {node.ply}. {node.move}{node.mark}" if node.move else "at the start"
        caption = f"{tree.title or tree.name.capitalize()}, {after}\n{node.comment}"
        svg = board_svg(node.position, node.arrows, node.highlights, caption)
        return Picture(svg, describe(node.position), str(node.position))

    def _let_go(self) -> None:
        self._mode.close()
        del self._game, self._cursor, self._mode, self._moves, self._shown_node, self._shown_tree

    def __repr__(self) -> str:
        return f"<Board of {self._game!r}>" if self.is_open else "<Board, closed>"


def _review_code() -> Json:
    return {"script": static_text("review.js"), "styles": static_text("review.css")}


def _setup(read_only: bool, footnote: str) -> Json:
    """What the page needs only once."""
    return {
        "art": view.art(),
        "rules": words.rule_sets(RULES.values()),
        "namesClash": words.NAMES_CLASH,
        "readOnly": read_only,
        "marks": MARKS,
        "footnote": footnote,
    }

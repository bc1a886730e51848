"""The board widget: it shows a game, and passes the player's intents to it."""

from __future__ import annotations

from lucie_widget.core.errors import ArgumentError, LucieError
from lucie_widget.core.moves import REDEAL
from lucie_widget.core.rules import RULES
from lucie_widget.drawing.board import board_svg, describe
from lucie_widget.game import Game
from lucie_widget.records.cursor import Cursor
from lucie_widget.records.tree import MARKS, Node
from lucie_widget.solver.chances import has_odds
from lucie_widget.ui import STATIC, intents, view, words
from lucie_widget.ui.base import Json, Widget, field, synced
from lucie_widget.ui.coach import Coach
from lucie_widget.ui.move_list import Score

_EARLIER_SHOWN = 8
_MOVES_SPOKEN = 52


class Board(Widget):
    _esm = STATIC / "board.js"
    _css = STATIC / "board.css"

    setup = synced()
    view = synced()
    move_list = synced()
    coach = synced()

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._shown, self._shown_tree = cursor.node, cursor._tree
        self._revision = 0  # counts the positions shown
        self._said = ""
        self._score = Score(cursor)
        self._coach = Coach(cursor, self._advise) if isinstance(cursor, Game) else None
        setup = _setup(read_only=not isinstance(cursor, Game))
        move_list = self._score.snapshot
        super().__init__(cursor._lock, setup=setup, view=self._view(), move_list=move_list)
        cursor._watchers.append(self._follow)

    def _follow(self) -> None:
        if self._cursor.node is not self._shown:
            self._revision += 1
            self._said = self._announcement(self._shown, self._cursor.node)
            self._shown, self._shown_tree = self._cursor.node, self._cursor._tree
            if self._coach:
                self._coach.moved()
        self._score.follow()
        self._publish()
        self._settle_soon()

    def _advise(self, advice: Json) -> None:
        self.coach = {**advice, "rev": self._revision} if any(advice.values()) else {}

    def _settle(self) -> None:
        self._score.renew()
        self._publish()
        super()._settle()

    def _publish(self) -> None:
        with self.hold_sync():
            if self.move_list is not self._score.snapshot:
                self.move_list = self._score.snapshot
            self.view = self._view()

    def _view(self) -> Json:
        cursor, position = self._cursor, self._cursor.position
        return {
            **view.heading(cursor._tree),
            **view.moment(cursor.node),
            "spreads": view.spreads([position]),
            "rev": self._revision,
            "hasOdds": has_odds(position.rules),
            "canRedeal": REDEAL in position.legal_moves,
            "moves": view.destinations(position),
            "standing": words.standing(position),
            "said": self._said,
            "added": self._score.additions(),
            "notice": _notice(cursor),
            "length": len(cursor._line) - 1,
            "earlier": _earlier_games(cursor),
        }

    def _announcement(self, old: Node, new: Node) -> str:
        if self._cursor._tree is not self._shown_tree:
            return f"Now playing {self._cursor._tree.name}."
        if old.parent is new:
            return f"Undid: {words.announce([old])}"
        line = self._cursor._line
        if 0 < new.ply - old.ply <= _MOVES_SPOKEN and line[old.ply] is old:
            return words.announce(line[old.ply + 1 : new.ply + 1])
        return f"At move {new.ply}." if new.ply else "Back at the deal."

    def _obey(self, intent: Json) -> Json:
        kind, cursor = field(intent, "type", str), self._cursor
        if kind in intents.BROWSING:
            intents.BROWSING[kind](cursor, intent)
        elif not (isinstance(cursor, Game) and self._coach):
            raise LucieError("this viewer is read-only")
        elif kind in intents.EDITING:
            intents.EDITING[kind](cursor, intent)
        elif kind == "ask":
            self._coach.ask(field(intent, "question", str))
        elif kind == "chances":
            self._coach.show_chances(field(intent, "live", bool))
        elif kind not in intents.PLAYING:
            raise ArgumentError("the page sent a malformed message (its 'type')")
        elif field(intent, "rev", int) != self._revision:
            raise LucieError("the board changed before that click arrived, so it was not played")
        else:
            intents.PLAYING[kind](cursor, intent)
        return {}

    def _picture(self) -> tuple[str, str, str]:
        node, tree = self._cursor.node, self._cursor._tree
        after = f"after {node.ply}. {node.move}{node.mark}" if node.move else "at the start"
        caption = f"{tree.title or tree.name.capitalize()}, {after}\n{node.comment}"
        svg = board_svg(node.position, node.arrows, node.highlights, caption)
        return svg, describe(node.position), str(node.position)

    def close(self) -> None:
        if self._coach:
            self._coach.stop()
        if self._follow in self._cursor._watchers:
            self._cursor._watchers.remove(self._follow)
        super().close()

    def __repr__(self) -> str:
        return f"<Board of {self._cursor!r}>"


def _setup(read_only: bool) -> Json:
    rules = {
        name: {"differs": words.DIFFERENCES[name], "brief": words.rules_in_brief(rules)}
        for name, rules in RULES.items()
    }
    return {
        "art": view.art(),
        "rules": rules,
        "namesClash": words.NAMES_CLASH,
        "readOnly": read_only,
        "marks": MARKS,
    }


def _notice(cursor: Cursor) -> str:
    autosave = cursor._autosave if isinstance(cursor, Game) else None
    return f"{autosave.failure} {autosave.moved}".strip() if autosave else ""


def _earlier_games(cursor: Cursor) -> list[Json]:
    """The games that the player can go back to, latest first."""
    games = cursor._earlier if isinstance(cursor, Game) else []
    return [
        {"game": game._tree.root._id, "name": game._tree.name, "ply": game.ply}
        for game in reversed(games[-_EARLIER_SHOWN:])
        if not game._tree.is_untouched
    ]

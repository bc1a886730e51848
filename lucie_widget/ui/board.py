"""The board widget: it shows a game, and passes the player's intents to it."""

from __future__ import annotations

from lucie_widget.core.errors import ArgumentError, LucieError
from lucie_widget.core.moves import REDEAL
from lucie_widget.core.rules import RULES
from lucie_widget.drawing.board import board_svg, describe
from lucie_widget.game import Game
from lucie_widget.records.cursor import Cursor
from lucie_widget.records.tree import Node
from lucie_widget.ui import intents, view, words
from lucie_widget.ui.base import STATIC, Json, Widget, field, synced

_EARLIER_SHOWN = 8
_MOVES_SPOKEN = 52


class Board(Widget):
    _esm = STATIC / "board.js"
    _css = STATIC / "board.css"

    setup = synced()
    view = synced()

    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._shown, self._shown_tree = cursor.node, cursor._tree
        self._revision = 0  # counts the positions shown
        self._said = ""
        super().__init__(cursor._lock, setup=_setup(), view=self._view())
        cursor._watchers.append(self._follow)

    def _follow(self) -> None:
        if self._cursor.node is not self._shown:
            self._revision += 1
            self._said = self._announcement(self._shown, self._cursor.node)
            self._shown, self._shown_tree = self._cursor.node, self._cursor._tree
        self.view = self._view()
        self._settle_soon()

    def _view(self) -> Json:
        cursor, position = self._cursor, self._cursor.position
        return {
            **view.layout(position),
            "rev": self._revision,
            "game": cursor._tree.root._id,
            "name": cursor._tree.name,
            "rules": str(position.rules),
            "redeals": position.redeals_left,
            "canRedeal": REDEAL in position.legal_moves,
            "moves": view.destinations(position),
            "status": position.status,
            "standing": words.standing(position),
            "said": self._said,
            "ply": cursor.ply,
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
        kind = field(intent, "type", str)
        if kind not in intents.PLAYING or not isinstance(self._cursor, Game):
            raise ArgumentError("the page sent a malformed message (its 'type')")
        if field(intent, "rev", int) != self._revision:
            raise LucieError("the board changed before that click arrived, so it was not played")
        intents.PLAYING[kind](self._cursor, intent)
        return {}

    def _picture(self) -> tuple[str, str, str]:
        position = self._cursor.position
        caption = f"{self._cursor._tree.name.capitalize()}, move {self._cursor.ply}"
        return board_svg(position, caption=caption), describe(position), str(position)

    def close(self) -> None:
        if self._follow in self._cursor._watchers:
            self._cursor._watchers.remove(self._follow)
        super().close()

    def __repr__(self) -> str:
        return f"<Board of {self._cursor!r}>"


def _setup() -> Json:
    rules = {
        name: {"differs": words.DIFFERENCES[name], "brief": words.rules_in_brief(rules)}
        for name, rules in RULES.items()
    }
    return {"art": view.art(), "rules": rules, "namesClash": words.NAMES_CLASH}


def _earlier_games(cursor: Cursor) -> list[Json]:
    """The games that the player can go back to, latest first."""
    games = cursor._earlier if isinstance(cursor, Game) else []
    return [
        {"game": game._tree.root._id, "name": game._tree.name, "ply": game.ply}
        for game in reversed(games[-_EARLIER_SHOWN:])
        if not game._tree.is_untouched
    ]

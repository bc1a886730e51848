"""What a board is for. A mode says which intents it takes, and what more the page is sent."""

from __future__ import annotations

from collections.abc import Callable

from lucie_widget.core.errors import LucieError
from lucie_widget.game import Game
from lucie_widget.game_view import GameView
from lucie_widget.observed import state_of
from lucie_widget.records.node import Node, id_of
from lucie_widget.records.tree import Tree
from lucie_widget.widgets import intents
from lucie_widget.widgets.coach import Coach
from lucie_widget.widgets.messages import Json, field, malformed
from lucie_widget.widgets.view import heading

_EARLIER_SHOWN = 8


class Viewing:
    """The reader moves through the game, and changes nothing."""

    read_only = True

    def __init__(self, game: GameView) -> None:
        self._viewed = game

    @property
    def node(self) -> Node:
        """The node on show."""
        return state_of(self._viewed).cursor.node

    @property
    def stage(self) -> str:
        """When this changes, the page takes even the same node for a new position."""
        return "game"

    def next_mode(self) -> Viewing:
        """The mode to go on in, after a change."""
        return self

    def obey(self, intent: Json, revision: int) -> None:
        """Carry out an intent, or raise. `revision` is that of the position on show."""
        kind = field(intent, "type", str)
        if kind not in intents.BROWSING:
            raise LucieError("this viewer is read-only")
        intents.BROWSING[kind](self._viewed, intent)

    def view(self) -> Json:
        """This mode's part of the view."""
        return {"notice": "", "earlier": [], "tip": id_of(state_of(self._viewed).cursor.line[-1])}

    def position_changed(self) -> None:
        """Called once the page has been sent another position."""

    def close(self) -> None:
        """Stop any work that is under way."""


class Playing(Viewing):
    """The player also moves cards, writes notes and asks the coach."""

    read_only = False

    def __init__(self, game: Game, show_advice: Callable[[Json], None]) -> None:
        super().__init__(game)
        self._game, self._show_advice = game, show_advice
        self._coach = Coach(game, show_advice)
        self._last_click: tuple[str, Node] | None = None  # its id, and where it left the game

    def obey(self, intent: Json, revision: int) -> None:
        kind = field(intent, "type", str)
        if kind in intents.BROWSING:
            super().obey(intent, revision)
        elif kind in intents.EDITING:
            intents.EDITING[kind](self._game, intent)
        elif kind in intents.PLAYING:
            self._play(kind, intent, revision)
        elif kind == "parting":
            self._take_parting_notes(intent)
        elif kind == "ask":
            self._coach.ask(field(intent, "question", str))
        elif kind == "chances":
            self._coach.show_chances(field(intent, "live", bool))
        elif kind == "review":
            raise LucieError("the review has been closed")
        else:
            raise malformed("type")

    def _play(self, kind: str, intent: Json, revision: int) -> None:
        check_revision(intent, revision)
        try:
            with state_of(self._game).by_hand():
                intents.PLAYING[kind](self._game, intent)
        finally:
            self._last_click = intent["id"], self._game.node

    def _take_parting_notes(self, intent: Json) -> None:
        """A page closed before it heard where its last click led. These notes belong there."""
        click, node = self._last_click or ("", None)
        if node is None or click != field(intent, "after", str):
            raise LucieError("the move that those notes were for was not played")
        intents.add_notes(self._game, node, intent)

    def view(self) -> Json:
        state = state_of(self._game)
        latest_first = (game.cursor for game in reversed(state.earlier[-_EARLIER_SHOWN:]))
        earlier = [
            {**heading(cursor.tree), "ply": cursor.node.ply}
            for cursor in latest_first
            if not cursor.tree.is_untouched
        ]
        return {
            **super().view(),
            "notice": state.autosave.notice if state.autosave else "",
            "earlier": earlier,
            "deleted": _last_deleted(state.cursor.tree),
        }

    def position_changed(self) -> None:
        self._coach.start_afresh()

    def pause(self) -> None:
        """Say nothing more until the next position."""
        self._coach.stop()
        self._show_advice({})

    def close(self) -> None:
        self._coach.stop()


def check_revision(intent: Json, revision: int) -> None:
    """Refuse an intent that was meant for another position than the one on show."""
    if field(intent, "rev", int) != revision:
        raise LucieError("the board changed before that click arrived, so it was not played")


def _last_deleted(tree: Tree) -> Json | None:
    """The first of the moves that the board offers to bring back."""
    if not tree.deletions:
        return None
    node = tree.deletions[-1].node
    return {"node": id_of(node), "name": f"{node.ply}. {node.move}{node.mark}"}

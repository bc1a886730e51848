"""What a board is for. A mode says which intents it takes, and what more the page is sent."""

from collections.abc import Callable

from lucie_widget.core.errors import LucieError
from lucie_widget.game import Game
from lucie_widget.game_view import GameView
from lucie_widget.observed import state_of
from lucie_widget.ui import intents
from lucie_widget.ui.coach import Coach
from lucie_widget.ui.messages import Json, field, malformed
from lucie_widget.ui.view import heading

_EARLIER_SHOWN = 8


class Viewing:
    """The reader moves through the game, and changes nothing."""

    read_only = True

    def __init__(self, game: GameView) -> None:
        self._viewed = game

    def obey(self, intent: Json, revision: int) -> None:
        """Carry out an intent, or raise. `revision` is that of the position on show."""
        kind = field(intent, "type", str)
        if kind not in intents.BROWSING:
            raise LucieError("this viewer is read-only")
        intents.BROWSING[kind](self._viewed, intent)

    def view(self) -> Json:
        """This mode's part of the view."""
        return {"notice": "", "earlier": []}

    def position_changed(self) -> None:
        """Called once the page has been sent another position."""

    def close(self) -> None:
        """Stop any work that is under way."""


class Playing(Viewing):
    """The player also moves cards, writes notes and asks the coach."""

    read_only = False

    def __init__(self, game: Game, show_advice: Callable[[Json], None]) -> None:
        super().__init__(game)
        self._game = game
        self._coach = Coach(game, show_advice)

    def obey(self, intent: Json, revision: int) -> None:
        kind = field(intent, "type", str)
        if kind in intents.BROWSING:
            super().obey(intent, revision)
        elif kind in intents.EDITING:
            intents.EDITING[kind](self._game, intent)
        elif kind in intents.PLAYING:
            if field(intent, "rev", int) != revision:
                raise LucieError(
                    "the board changed before that click arrived, so it was not played"
                )
            intents.PLAYING[kind](self._game, intent)
        elif kind == "ask":
            self._coach.ask(field(intent, "question", str))
        elif kind == "chances":
            self._coach.show_chances(field(intent, "live", bool))
        else:
            raise malformed("type")

    def view(self) -> Json:
        state = state_of(self._game)
        latest_first = (game.cursor for game in reversed(state.earlier[-_EARLIER_SHOWN:]))
        earlier = [
            {**heading(cursor.tree), "ply": cursor.node.ply}
            for cursor in latest_first
            if not cursor.tree.is_untouched
        ]
        return {"notice": state.autosave.notice if state.autosave else "", "earlier": earlier}

    def position_changed(self) -> None:
        self._coach.start_afresh()

    def close(self) -> None:
        self._coach.stop()

"""La Belle Lucie solitaire for Jupyter: `Game(13)` as a cell's last line is a playable board."""

from importlib import import_module
from typing import TYPE_CHECKING

from lucie_widget.coach.exercises import Puzzles
from lucie_widget.coach.explanations import explain
from lucie_widget.coach.hints import hint
from lucie_widget.coach.odds import odds, worth
from lucie_widget.coach.reviews import review
from lucie_widget.coach.solve import Verdict, solve, verdicts
from lucie_widget.core.cards import Card, Suit
from lucie_widget.core.errors import IllegalMoveError, LucieError, ParseError
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, Status
from lucie_widget.core.rules import RULES, Rules
from lucie_widget.game import Game, load
from lucie_widget.records.node import Node
from lucie_widget.svg.board import diagram

# A first board needs none of these, and a browser must compile whatever is imported. So these
# names are loaded on first use.
_ON_FIRST_USE = {
    "classroom": "classroom",
    "embed_viewer": "widgets.sheets",
    "experiments": "experiments",
    "Journal": "coach.journal",
    "Puzzle": "coach.puzzles",
    "puzzles": "coach.puzzles",
    "Search": "classroom.search",
    "simulate": "experiments.simulation",
}

if TYPE_CHECKING:
    from lucie_widget import classroom, experiments
    from lucie_widget.classroom.search import Search
    from lucie_widget.coach.journal import Journal
    from lucie_widget.coach.puzzles import Puzzle, puzzles
    from lucie_widget.experiments.simulation import simulate
    from lucie_widget.widgets.sheets import embed_viewer
else:

    def __getattr__(name: str) -> object:
        if name not in _ON_FIRST_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = import_module(f"{__name__}.{_ON_FIRST_USE[name]}")
        return module if name == _ON_FIRST_USE[name] else getattr(module, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_ON_FIRST_USE})


__all__ = [
    "RULES",
    "Card",
    "Game",
    "IllegalMoveError",
    "Journal",
    "LucieError",
    "Move",
    "Node",
    "ParseError",
    "Position",
    "Puzzle",
    "Puzzles",
    "Rules",
    "Search",
    "Status",
    "Suit",
    "Verdict",
    "classroom",
    "diagram",
    "embed_viewer",
    "experiments",
    "explain",
    "hint",
    "load",
    "odds",
    "puzzles",
    "review",
    "simulate",
    "solve",
    "verdicts",
    "worth",
]

"""The one way by which lower layers reach up to drawing and widgets.

Every import is made on use, so scripts and worker processes never load Jupyter.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence

    from lucie_widget.analysis.exercises import Exercise
    from lucie_widget.analysis.journal.journal import Journal, JournalState
    from lucie_widget.classroom.search import Search
    from lucie_widget.core.cards import Card
    from lucie_widget.core.position import HasPosition, Position
    from lucie_widget.drawing.diagram import Diagram
    from lucie_widget.game_view import GameView
    from lucie_widget.records.tree import Place
    from lucie_widget.ui.base import Widget as Widget
    from lucie_widget.ui.journal import JournalPanel as JournalPanel
    from lucie_widget.ui.side_by_side import SideBySide as SideBySide


def card_svg(card: Card) -> str:
    from lucie_widget.drawing import board

    return board.card_svg(card)


def diagram(source: Position | HasPosition) -> Diagram:
    from lucie_widget.drawing.diagram import diagram

    return diagram(source)


def html_page(place: Place) -> str:
    from lucie_widget.ui import export

    return export.page(place)


def board_widget(game: GameView) -> Widget:
    from lucie_widget.ui.board import Board

    return Board(game)


def stepper_widget(search: Search) -> Widget:
    from lucie_widget.ui.stepper import Stepper

    return Stepper(search)


def journal_panel(journal: Journal, state: JournalState) -> JournalPanel:
    from lucie_widget.ui.journal import JournalPanel

    return JournalPanel(journal, state)


def puzzle_widget(exercises: Sequence[Exercise]) -> Widget:
    from lucie_widget.ui.puzzle_board import PuzzleBoard

    return PuzzleBoard(exercises)


def puzzle_page(exercises: Sequence[Exercise], title: str) -> str:
    from lucie_widget.ui import export

    return export.puzzle_page(exercises, title)


def side_by_side_widget(left: Search, right: Search) -> SideBySide:
    from lucie_widget.ui.side_by_side import SideBySide

    return SideBySide([left.widget, right.widget])

"""The one way by which lower layers reach up to drawing and widgets.

Every import is made on use, so scripts and worker processes never load Jupyter.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lucie_widget.core.cards import Card
    from lucie_widget.core.position import Position
    from lucie_widget.records.cursor import Cursor
    from lucie_widget.records.tree import Node
    from lucie_widget.ui.board import Board as Board


def card_svg(card: Card) -> str:
    from lucie_widget.drawing import board

    return board.card_svg(card)


def position_svg(position: Position) -> str:
    from lucie_widget.drawing import board

    return board.board_svg(position)


def node_svg(node: Node) -> str:
    from lucie_widget.drawing import board

    return board.board_svg(node.position, node.arrows, node.highlights, node.comment)


def board_widget(cursor: Cursor) -> Board:
    from lucie_widget.ui.board import Board

    return Board(cursor)

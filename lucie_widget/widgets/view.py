"""Positions and card art as the page receives them. The page knows no rule."""

from collections.abc import Iterable
from typing import Any

from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position
from lucie_widget.records.node import Node, id_of, is_own_win
from lucie_widget.records.tree import Tree
from lucie_widget.svg import deck
from lucie_widget.svg.spread import CELL_HEIGHT, CELL_WIDTH, spread
from lucie_widget.widgets import words


def art() -> dict[str, Any]:
    """The deck as one image, and the sizes of a card and of a fan's cell."""
    return {
        "sprite": deck.sprite().replace('"', "'"),  # in JSON, a double quote needs a backslash
        "fourColourStyles": deck.four_colour_styles(),
        "watermark": deck.WATERMARK_COLUMN,
        "back": deck.BACK_COLUMN,
        "card": [deck.WIDTH, deck.HEIGHT],
        "cell": [CELL_WIDTH, CELL_HEIGHT],
    }


def spreads(positions: Iterable[Position]) -> dict[str, Any]:
    """How to lay out a fan of each length that these positions hold."""
    lengths = {1} | {len(fan) for position in positions for fan in position.fans}
    return {str(length): [list(spot) for spot in spread(length)] for length in sorted(lengths)}


def fans(position: Position) -> str:
    return "|".join(" ".join(map(str, fan)) for fan in position.fans)


def layout(position: Position) -> dict[str, Any]:
    """What the page needs to draw the cards."""
    return {"fans": fans(position), "spreads": spreads([position])}


def heading(tree: Tree) -> dict[str, Any]:
    """What holds for a whole game."""
    rules = str(tree.root.position.rules)
    return {"game": id_of(tree.root), "name": tree.name, "title": tree.title, "rules": rules}


def moment(node: Node) -> dict[str, Any]:
    """What holds at one node."""
    return {
        "node": id_of(node),
        "ply": node.ply,
        "fans": fans(node.position),
        "redeals": node.position.redeals_left,
        "status": node.position.status,
        "isOwnWin": is_own_win(node),
        "said": words.announce([node]) if node.move else "At the deal.",
        "arrows": [str(arrow) for arrow in node.arrows],
        "highlights": [str(card) for card in node.highlights],
    }


def destinations(position: Position) -> dict[str, list[dict[str, Any]]]:
    """For each card that can move: its moves, and the fan that each leads to, or "up"."""
    tops = {fan[-1]: n for n, fan in enumerate(position.fans) if fan}

    def target(move: Move) -> int | str:
        if move.onto:
            return tops[move.onto]
        return move.gap - 1 if move.gap else "up"

    found: dict[str, list[dict[str, Any]]] = {}
    for move in position.card_moves:
        entry = {"move": str(move), "to": target(move), "draw": move.draw}
        found.setdefault(str(move.card), []).append(entry)
    return found

"""What each message from the board asks of the game. A click makes the same call as a cell."""

from collections.abc import Callable

from lucie_widget.core.cards import Card
from lucie_widget.core.deals import MAX_DIGITS
from lucie_widget.core.errors import ArgumentError, IllegalMoveError, quoted
from lucie_widget.core.legality import why_immobile
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position
from lucie_widget.game import Game
from lucie_widget.records.cursor import Cursor
from lucie_widget.records.tree import Node
from lucie_widget.ui.base import Json, field


def _upward(position: Position) -> list[Move]:
    """Every foundation move there is, and those that they uncover. The merci is never spent."""
    moves = []
    while move := next((m for m in position.card_moves if m.goes_up and not m.draw), None):
        moves.append(move)
        position = position.play(move)
    return moves


def _play(game: Game, intent: Json) -> None:
    move = Move.parse(field(intent, "move", str))
    following = _upward(game.position.play(move)) if field(intent, "autoUp", bool) else []
    game.play(move, *following)


def _refuse(game: Game, intent: Json) -> None:
    """The player tried a card that has no move: say why."""
    card = Card.parse(field(intent, "card", str))
    if not any(move.card == card for move in game.legal_moves):
        raise IllegalMoveError(why_immobile(game.position, card))


def _send_up(game: Game, intent: Json) -> None:
    game.play(*_upward(game.position))


def _new_deal(game: Game, intent: Json) -> None:
    number = field(intent, "number", str).strip()
    if number and not (number.isdecimal() and len(number) <= MAX_DIGITS):
        raise ArgumentError(f"a deal number is a whole number from 1 up, not {quoted(number)}")
    game.new_deal(int(number) if number else None, rules=field(intent, "rules", str))


def _return(game: Game, intent: Json) -> None:
    wanted = field(intent, "game", int)
    earlier = next((old for old in game._earlier if old._tree.root._id == wanted), None)
    if earlier is None:
        raise ArgumentError("that game is no longer kept")
    game._return_to(earlier)


def _node(cursor: Cursor, intent: Json) -> Node:
    node = cursor._tree.nodes.get(field(intent, "node", int))
    if node is None:
        raise ArgumentError("that move is no longer part of the game")
    return node


def _comment(game: Game, intent: Json) -> None:
    """A comment still being typed when a new deal came goes to the game that it was about."""
    wanted = field(intent, "node", int)
    owner = next((old for old in game._earlier if wanted in old._tree.nodes), game)
    owner.annotate(field(intent, "text", str), at=_node(owner, intent))


def _seek(cursor: Cursor, ply: int) -> None:
    cursor.ply = max(ply, 0)


# These only move the cursor, so a read-only viewer obeys them too.
BROWSING: dict[str, Callable[[Cursor, Json], None]] = {
    "goto": lambda cursor, intent: cursor.goto(_node(cursor, intent)),
    "seek": lambda cursor, intent: _seek(cursor, field(intent, "to", int)),
    "step": lambda cursor, intent: _seek(cursor, cursor.ply + field(intent, "by", int)),
}

# These name their move, so they hold wherever the cursor is.
EDITING: dict[str, Callable[[Game, Json], None]] = {
    "comment": _comment,
    "mark": lambda game, to: game.annotate(mark=field(to, "mark", str), at=_node(game, to)),
    "promote": lambda game, intent: game.promote(_node(game, intent)),
    "delete": lambda game, intent: game.delete(_node(game, intent)),
}

# These are meant for the position that the player saw, and are refused at any other.
PLAYING: dict[str, Callable[[Game, Json], None]] = {
    "play": _play,
    "try": _refuse,
    "sendUp": _send_up,
    "redeal": lambda game, _: game.redeal(),
    "undo": lambda game, _: game.undo(),
    "redo": lambda game, _: game.redo(),
    "restart": lambda game, _: game.restart(),
    "newDeal": _new_deal,
    "return": _return,
}

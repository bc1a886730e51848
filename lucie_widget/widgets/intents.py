"""What each message from the board asks of the game. A click makes the same call as a cell."""

from collections.abc import Callable

from lucie_widget.core.cards import Card
from lucie_widget.core.deals import read_typed_number
from lucie_widget.core.errors import ArgumentError, IllegalMoveError, quoted
from lucie_widget.core.legality import why_immobile
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, upward_moves
from lucie_widget.game import Game
from lucie_widget.game_view import GameView
from lucie_widget.observed import state_of
from lucie_widget.records.node import Node, id_of
from lucie_widget.widgets.messages import Json, field


def _play(game: Game, intent: Json) -> None:
    moves = [Move.parse(field(intent, "move", str))]
    if field(intent, "autoUp", bool):
        following, _ = upward_moves(game.position.play(*moves))
        moves += following
    game.play(*moves)


def refuse_card(position: Position, intent: Json) -> None:
    """The player tried a card that has no move: say why."""
    card = Card.parse(field(intent, "card", str))
    if not any(move.card == card for move in position.card_moves):
        raise IllegalMoveError(why_immobile(position, card))


def _send_up(game: Game, intent: Json) -> None:
    moves, _ = upward_moves(game.position)
    game.play(*moves)


def _new_deal(game: Game, intent: Json) -> None:
    text = field(intent, "number", str).strip()
    number = read_typed_number(text)
    if text and number is None:
        raise ArgumentError(f"a deal number is a whole number from 1 up, not {quoted(text)}")
    name = field(intent, "rules", str)  # the present rules may go by a label that only they know
    game.new_deal(number, rules=game.rules if name == game.rules.name else name)


def _return(game: Game, intent: Json) -> None:
    state, wanted = state_of(game), field(intent, "game", int)
    for earlier in state.earlier:
        if id_of(earlier.cursor.tree.root) == wanted:
            return state.return_to(earlier)
    raise ArgumentError("that game is no longer kept")


def _node(game: GameView, intent: Json) -> Node:
    node = state_of(game).cursor.tree.nodes.get(field(intent, "node", int))
    if node is None:
        raise ArgumentError("that move is no longer part of the game")
    return node


def _annotate(game: Game, intent: Json) -> None:
    """A note that was still on its way when a new deal came goes to the game that it was about."""
    wanted = field(intent, "node", int)
    owners = (old for old in state_of(game).earlier if wanted in old.cursor.tree.nodes)
    owner = next(map(Game, owners), game)
    if intent["type"] == "mark":
        owner.annotate(mark=field(intent, "mark", str), at=_node(owner, intent))
    else:
        owner.annotate(field(intent, "text", str), at=_node(owner, intent))


def add_notes(game: Game, node: Node, intent: Json) -> None:
    """Notes written before the page knew their move. The text follows any comment there."""
    texts = node.comment, field(intent, "text", str)
    comment = "\n".join(text for text in texts if text)
    game.annotate(comment, mark=field(intent, "mark", str) or None, at=node)


def _restore(game: Game, intent: Json) -> None:
    tree = state_of(game).cursor.tree
    if not tree.deletions or id_of(tree.deletions[-1].node) != field(intent, "node", int):
        raise ArgumentError("those moves are back already, or others have been deleted since")
    game.goto(tree.restore())


def _seek(game: GameView, ply: int) -> None:
    game.ply = max(ply, 0)


# These only move the cursor, so a read-only viewer obeys them too.
BROWSING: dict[str, Callable[[GameView, Json], None]] = {
    "goto": lambda game, intent: game.goto(_node(game, intent)),
    "seek": lambda game, intent: _seek(game, field(intent, "to", int)),
    "step": lambda game, intent: _seek(game, game.ply + field(intent, "by", int)),
}

# These name their move, so they hold wherever the cursor is.
EDITING: dict[str, Callable[[Game, Json], None]] = {
    "comment": _annotate,
    "mark": _annotate,
    "promote": lambda game, intent: game.promote(_node(game, intent)),
    "delete": lambda game, intent: game.delete(_node(game, intent)),
    "restore": _restore,
}

# These are meant for the position that the player saw, and are refused at any other.
PLAYING: dict[str, Callable[[Game, Json], None]] = {
    "play": _play,
    "try": lambda game, intent: refuse_card(game.position, intent),
    "sendUp": _send_up,
    "redeal": lambda game, _: game.redeal(),
    "undo": lambda game, _: game.undo(),
    "redo": lambda game, _: game.redo(),
    "restart": lambda game, _: game.restart(),
    "newDeal": _new_deal,
    "return": _return,
}

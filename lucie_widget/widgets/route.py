"""Where a player's intents lead in the tree of moves. board.py then changes the game to match.

Every intent of the board names the *place* where it was made: the node that the page was showing,
and the intents that it has sent `since`, if the kernel was too slow to have answered them. A
`Route` follows those without changing the game. So a quick click means what a slow one would, a
note finds a move that the page has not seen yet, and a repeat can tell that its work is done.
"""

from contextlib import suppress
from math import inf

from lucie_widget.core.cards import Card
from lucie_widget.core.errors import IllegalMoveError, LucieError
from lucie_widget.core.legality import why_immobile
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import Position, Status, upward_moves
from lucie_widget.records.node import Node, id_of, path_to, successors
from lucie_widget.records.tree import Tree
from lucie_widget.widgets.messages import Json, field, malformed

BROWSING = ("step", "seek", "goto")
PLAYING = ("play", "click", "drop", "sendUp", "redeal")


class Route:
    """A player's way through a tree. Its `node` may be a move that the tree does not have yet."""

    def __init__(self, tree: Tree, node: Node, tip: Node, newest: float = inf) -> None:
        self.node = node
        self.held: Card | None = None  # a card that was clicked, and waits for its destination
        self.is_unsure = False  # whether the last intent was a redeal that must be confirmed
        self._tree, self._tip = tree, tip  # Redo leads towards the tip
        self._newest = newest  # the id of the last node that the page had been sent
        self._played: list[Node] = []

    @classmethod
    def to(cls, tree: Tree, place: Json) -> "Route":
        """The route to a place. An intent on the way that was refused leads nowhere."""
        node = node_in(tree, place)
        tip = tree.nodes.get(field(place, "tip", int), node)
        route = cls(tree, node, tip, field(place, "newest", int))
        for intent in field(place, "since", list):
            if not isinstance(intent, dict):
                raise malformed("since")
            with suppress(LucieError):
                route.follow(intent)
        return route

    def follow(self, intent: Json) -> list[Node]:
        """Go where an intent leads, and return the moves that it plays, or raise why not."""
        held, self.held, self.is_unsure = self.held, None, False
        moves: list[Move] = []
        match field(intent, "type", str):
            case "step":
                self._seek(self.node.ply + field(intent, "by", int))
            case "seek":
                self._seek(field(intent, "to", int))
            case "goto":
                self.node = node_in(self._tree, intent)
            case "play":
                moves = [self._checked(Move.parse(field(intent, "move", str)))]
            case "click":
                moves = self._click(intent, held)
            case "drop":
                moves = self._drop(intent)
            case "sendUp":
                moves = list(upward_moves(self._position)[0])
            case "redeal":
                moves = self._redeal(intent)
            case _:
                raise malformed("type")
        played = successors(self.node, moves)
        if played and intent.get("autoUp"):
            played += successors(played[-1], upward_moves(played[-1].position)[0])
        self.node = played[-1] if played else self.node
        self._played += played
        return played

    @property
    def _position(self) -> Position:
        return self.node.position

    def _seek(self, ply: int) -> None:
        line = self._line_through(self._tip)
        if self.node not in line:
            self._tip, line = self.node, self._line_through(self.node)
        self.node = line[min(max(ply, 0), len(line) - 1)]

    def _line_through(self, node: Node) -> list[Node]:
        """The line as it was then: without the moves that later intents have added to it."""
        line = path_to(node)
        while children := [
            child
            for child in line[-1].children
            if id_of(child) <= self._newest or child in self._played
        ]:
            line.append(children[0])
        return line

    def _redeal(self, intent: Json) -> list[Move]:
        """The page says how many redeals it saw left, so that a second press spends no more."""
        position = self._position
        if intent.get("left", position.redeals_left) != position.redeals_left:
            return []
        self.is_unsure = intent.get("unlessMovable") is True and (
            position.status is Status.PLAYING and REDEAL in position.legal_moves
        )
        return [] if self.is_unsure else [REDEAL]

    # The page turns a gesture into a move itself (js/game/hand.js), unless its cards lag behind.
    # Then it sends the gesture, and these do the same. Fans count from 0.

    def _click(self, intent: Json, held: Card | None) -> list[Move]:
        card = Card.parse(field(intent, "card", str)) if intent.get("card") else None
        if card and not self._lies_in(card, intent.get("to")) and intent.get("to") != "up":
            self.held = held  # an earlier click has played this card already
        elif held:
            is_miss = intent.get("to") == "up" and not intent.get("isExact")
            if card == held or intent.get("to") is None or is_miss:
                return []
            if card and self._moves_of(card) and not self._takes(card, held):
                self.held = card
            else:
                return self._put(held, intent, card)
        elif card and intent.get("to") != "up":
            moves = self._moves_of(card) or [self._checked(Move(card))]
            is_plain = len(moves) == 1 or (moves[0].goes_up and not intent.get("chooses"))
            if is_plain and not moves[0].draw:
                return moves[:1]
            self.held = card
        return []

    def _drop(self, intent: Json) -> list[Move]:
        card = Card.parse(field(intent, "card", str))
        if not self._lies_in(card, intent.get("from")) or intent.get("from") == intent.get("to"):
            return []
        onto = Card.parse(field(intent, "onto", str)) if intent.get("onto") else None
        return self._put(card, intent, onto)

    def _put(self, card: Card, intent: Json, pointed_at: Card | None) -> list[Move]:
        """The one draw is spent only by a gesture that fell right on its place."""
        fans, draw = self._position.fans, any(move.draw for move in self._moves_of(card))
        if draw and not intent.get("isExact"):
            return []
        if intent.get("to") == "up":
            return [Move(card, draw=draw)]
        fan = field(intent, "to", int)
        if fan not in range(len(fans)):  # bare felt
            return []
        if pointed_at and pointed_at in fans[fan][:-1] and not self._takes(pointed_at, card):
            raise IllegalMoveError(f"{pointed_at} is covered by {fans[fan][-1]}")
        onto = fans[fan][-1] if fans[fan] else f"gap{fan + 1}"
        return [Move.parse(f"{'draw ' * draw}{card}-{onto}")]

    def _takes(self, member: Card, card: Card) -> bool:
        """Whether the fan that holds `member` would take `card`."""
        top = next(fan[-1] for fan in self._position.fans if member in fan)
        return any(move.onto == top for move in self._moves_of(card))

    def _lies_in(self, card: Card, fan: object) -> bool:
        return any(n == fan and card in cards for n, cards in enumerate(self._position.fans))

    def _moves_of(self, card: Card) -> list[Move]:
        return [move for move in self._position.card_moves if move.card == card]

    def _checked(self, move: Move) -> Move:
        """A click on a card that has no move comes as a move up. Say why it has none at all."""
        if move.card and move.goes_up and not self._moves_of(move.card):
            raise IllegalMoveError(why_immobile(self._position, move.card))
        return move


def node_in(tree: Tree, message: Json) -> Node:
    """The node that a message names."""
    node = tree.nodes.get(field(message, "node", int))
    if node is None:
        raise LucieError("the board changed: that move is not part of the game on show")
    return node

"""From a position to the kernel's board, and from the kernel's answer to a line of moves."""

from collections.abc import Iterator

from lucie_widget.core.cards import DECK, KING, SUITS, Card
from lucie_widget.core.moves import FIRST_GAP, UP, Move
from lucie_widget.core.position import Position, after_move, checked_move
from lucie_widget.core.rules import Gaps
from lucie_widget.solver import kernel
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.kernel import ACES, FREE, GAPS, KINGS, MOVED, NO_REFILL, SLOTS, Ints

BIT = {card: 1 << (16 * SUITS.index(card.suit) + card.rank - 1) for card in DECK}
_CARD = {bit: card for card, bit in BIT.items()}
_IN_SLOT = {bit % SLOTS: bit for bit in _CARD}
_BUILD = {
    bit: Move(card, gap=FIRST_GAP) if card.rank == KING else Move(card, _CARD[bit << 1])
    for bit, card in _CARD.items()
}


def board_of(position: Position, engine: Engine = PLAIN) -> Ints:
    board = [0] * kernel.BOARD_SIZE
    cards = [BIT[card] for fan in position.fans for card in fan]
    kernel.encode(cards, list(map(len, position.fans)), position.rules.gaps is Gaps.KINGS, board)
    return board if engine is PLAIN else engine.ints(board)


def cards_in(cards: int) -> list[Card]:
    return [_CARD[bit] for bit in _bits(cards)]


def _bits(cards: int) -> Iterator[int]:
    while cards:
        card = cards & -cards
        cards ^= card
        yield card


def line_to(position: Position, cap: int, trail: list[int], node: int) -> tuple[Move, ...]:
    """The moves that put the cards in `cap` up by way of a search's node, with none to spare."""
    if not node:
        return ()
    board, line = board_of(position), list[Move]()
    _play_out(board, cap, _needed(board, cap, _builds(board, cap, trail, node)), line)
    if board[GAPS] != NO_REFILL:  # give each King's gap its number
        for n, move in enumerate(line):
            line[n] = checked_move(position, move) if move.gap is not None else move
            position = after_move(position, line[n])
    return tuple(line)


def _builds(board: Ints, cap: int, trail: list[int], node: int) -> list[int]:
    """Every build on the way to a node, forced or chosen, in order."""
    choices = []
    while trail[node]:
        node, slot = divmod(trail[node], SLOTS)
        choices.append(_IN_SLOT[slot])
    moved, free = board[MOVED], board[FREE]
    builds: list[int] = []
    while cards := kernel.moves(board, moved, free, cap)[0] or (choices.pop() if choices else 0):
        if built := cards & ~((moved + ACES) & cap):
            builds += sorted(_bits(built), reverse=True)  # a receiver before the card that it gets
        moved |= cards
        free = kernel.uncover(board, cards, free)
    return builds


def _needed(board: Ints, cap: int, builds: list[int]) -> list[int]:
    """Drop builds for as long as the same cards still go up."""
    while True:
        before = len(builds)
        for n in reversed(range(before)):
            fewer = builds[:n] + builds[n + 1 :]
            if _play_out(board, cap, fewer) == cap:
                builds = fewer
        # Only a King's move can, by going, make a later build needless.
        if len(builds) == before or board[GAPS] == NO_REFILL:
            return builds


def _play_out(board: Ints, cap: int, builds: list[int], line: list[Move] | None = None) -> int:
    """Try each build in turn, sending cards up whenever they can go. Return the cards up."""
    moved, free = board[MOVED], board[FREE]
    for card in (*builds, 0):
        while rising := free & ~moved & (moved + ACES) & cap:
            if line is not None:
                risen = kernel.cards_up(moved | rising, cap) ^ kernel.cards_up(moved, cap)
                line += [UP[_CARD[bit]] for bit in _bits(risen)]
            moved |= rising
            free = kernel.uncover(board, rising, free)
        built = moved & ~(cap & ~(moved + ACES))
        if card & free & ~moved & ~(built << 1) and (
            kernel.open_gaps(board, moved, built) if card & KINGS else card << 1 & free
        ):
            moved |= card
            free |= board[card % SLOTS]
            if line is not None:
                line.append(_BUILD[card])
    return kernel.cards_up(moved, cap)

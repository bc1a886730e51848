"""From a position to the kernel's setup, and from the kernel's answer to a line of moves."""

from collections.abc import Iterable, Iterator

from lucie_widget.core.cards import DECK, KING, SUITS, Card
from lucie_widget.core.jobs import finish
from lucie_widget.core.moves import FIRST_GAP, UP, Move
from lucie_widget.core.position import Position, after_move, checked_move, upward_moves
from lucie_widget.core.rules import Gaps
from lucie_widget.solver import kernel, trimming
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.kernel import (
    ACES,
    FREE,
    GAPS,
    KINGS,
    MOVED,
    NO_REFILL,
    SLOTS,
    SUIT_BITS,
    Best,
    Ints,
)

BIT = {card: 1 << ((SUIT_BITS * SUITS.index(card.suit)) + card.rank - 1) for card in DECK}
_CARD = {bit: card for card, bit in BIT.items()}
_IN_SLOT = {bit % SLOTS: bit for bit in _CARD}
BUILD = {
    bit: Move(card, gap=FIRST_GAP) if card.rank == KING else Move(card, _CARD[bit << 1])
    for bit, card in _CARD.items()
}

_State = tuple[int, int]  # the moved cards, and the free ones


def setup_of(position: Position, engine: Engine = PLAIN) -> Ints:
    """The kernel's array for a search that starts at this position."""
    setup = [0] * kernel.SETUP_SIZE
    cards = [BIT[card] for fan in position.fans for card in fan]
    sizes = [len(fan) for fan in position.fans]
    kernel.encode(cards, sizes, position.rules.gaps is Gaps.KINGS, setup)
    return setup if engine is PLAIN else engine.ints(setup)


def cards_in(cards: int) -> list[Card]:
    """One of the kernel's sets as a list of Cards, in order."""
    return [_CARD[bit] for bit in bits(cards)]


def cards_at(heights: Iterable[int]) -> int:
    """The set of the cards that are up at these heights."""
    runs = ((1 << height) - 1 for height in heights)
    return sum(run << (SUIT_BITS * suit) for suit, run in enumerate(runs))


def cards_up_at(position: Position) -> int:
    """The set of the cards that are up in this position."""
    return cards_at(position.foundations.values())


def bits(cards: int) -> Iterator[int]:
    """Each card of a set, lowest first."""
    while cards:
        card = cards & -cards
        cards ^= card
        yield card


def line_to(position: Position, best: Best, trail: list[int]) -> tuple[Move, ...]:
    """The moves that reach the foundations that a search found, with none to spare."""
    _, up, node = best
    if not node:
        return ()
    setup = setup_of(position)
    referee, start = _Referee(setup, up), (setup[MOVED], setup[FREE])
    builds = builds_to(setup, best, trail)
    line: list[Move] = []
    if setup[GAPS] == NO_REFILL:
        # One sweep is enough. Only a King's move can, by going, make a later build needless.
        referee.play(start, finish(trimming.sweep(referee, start, builds)), line)
        return tuple(line)
    referee.play(start, finish(trimming.trim(referee, start, builds)), line)
    return _with_gaps_numbered(position, line)


def line_to_dead_end(position: Position, best: Best, trail: list[int]) -> tuple[Move, ...]:
    """The moves to the dead end that `stuck_kernel` found. Every build on the way was a choice."""
    line, position = upward_moves(position)
    for card in reversed(choices_to(trail, best[2])):
        upward, position = upward_moves(after_move(position, BUILD[card]))
        line += [BUILD[card], *upward]
    return tuple(line)


def _with_gaps_numbered(position: Position, line: list[Move]) -> tuple[Move, ...]:
    numbered = []
    for move in line:
        numbered.append(move if move.gap is None else checked_move(position, move))
        position = after_move(position, numbered[-1])
    return tuple(numbered)


def choices_to(trail: list[int], node: int) -> list[int]:
    """The cards that were chosen on the way to a node, the last first."""
    chosen = []
    while trail[node]:
        node, slot = divmod(trail[node], SLOTS)
        chosen.append(_IN_SLOT[slot])
    return chosen


def builds_to(setup: Ints, best: Best, trail: list[int]) -> list[int]:
    """Every build on the way to the foundations that a search found, forced or chosen, in order."""
    _, cap, node = best
    chosen = choices_to(trail, node)
    moved, free = setup[MOVED], setup[FREE]
    builds: list[int] = []
    while True:
        forced, _ = kernel.moves(setup, moved, free, cap)
        if not forced and not chosen:
            return builds
        cards = forced or chosen.pop()
        wanted = (moved + ACES) & cap
        if built := cards & ~wanted:
            builds += sorted(bits(built), reverse=True)  # a receiver before the card that it gets
        moved |= cards
        free = kernel.uncover(setup, cards, free)


class _Referee:
    """Judges lines that list only their builds, and must put up all the cards of a cap."""

    def __init__(self, setup: Ints, cap: int) -> None:
        self._setup, self._cap = setup, cap

    def after(self, state: _State, card: int) -> _State:
        return self.play(state, [card])

    def without_first(self, state: _State, line: list[int]) -> list[int] | None:
        rest = line[1:]
        moved, _ = self.play(state, rest)
        return rest if kernel.cards_up(moved, self._cap) == self._cap else None

    def play(self, state: _State, builds: list[int], record: list[Move] | None = None) -> _State:
        """Try each build in turn, and send cards up whenever they can go. Add moves to `record`."""
        setup, cap = self._setup, self._cap
        moved, free = state
        for card in (*builds, 0):  # no card at the end, so that cards go up after the last build
            while rising := free & ~moved & (moved + ACES) & cap:
                if record is not None:
                    risen = kernel.cards_up(moved | rising, cap) & ~kernel.cards_up(moved, cap)
                    record += [UP[_CARD[bit]] for bit in bits(risen)]
                moved |= rising
                free = kernel.uncover(setup, rising, free)
            built = moved & ((moved + ACES) | ~cap)
            movable = free & ~moved & ~(built << 1)
            has_place = (
                kernel.open_gaps(setup, moved, built) if card & KINGS else (card << 1) & free
            )
            if has_place and (card & movable):
                moved |= card
                free |= setup[card % SLOTS]
                if record is not None:
                    record.append(BUILD[card])
        return moved, free

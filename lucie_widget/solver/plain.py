"""The exact search of a pass under any rules. It asks the position itself which moves are legal.

Positions wait in one queue for each number of cards up, and each round expands the most promising
of every queue. So a win is soon found where wins are common, and yet nothing is left out, but for
three shortcuts:

1. The order of the fans is ignored, and one gap stands for all. No rule tells them apart.
2. Where builds are in suit, a top card that can go up does. The only card that could build on it
   is up already, so it can only be in the way.
3. A position is dropped if its `_ceiling` is no better than the best line so far.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from heapq import heappop, heappush

from lucie_widget.core.cards import DECK, Card
from lucie_widget.core.fans import heights_of
from lucie_widget.core.jobs import Job
from lucie_widget.core.legality import why_not
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move, unchecked
from lucie_widget.core.rules import builds_once
from lucie_widget.solver import kernel, trimming
from lucie_widget.solver.budget import Budget, Outcome
from lucie_widget.solver.kernel import ALL, FREE, MOVED
from lucie_widget.solver.translation import cards_up_at, setup_of

Fan = tuple[Card, ...]
Key = bytes  # a position in little memory: whether the merci is spent, then the fans in order

_BREAK = b"\xff"  # between the fans of a key
_MOST_POSITIONS_WALKED = 20_000
_FANS_REMEMBERED = 2**14

# The weights of the rating. They change only the order of the search.
_NO_GAP = 1  # for a fan that holds any card
_ON_LOWER = 2  # for a card above one of a lower rank
_ON_OWN_SUIT = 4  # for a card above a lower one of its suit
_UNBUILT = 2  # for a card that does not lie on the next rank up
_ON_WANTED = 2  # for a card above one that could go up
_DRAW_SPENT = 12


def search(position: Position, budget: Budget) -> Job[Outcome]:
    """A line that wins this pass, else the one found to put the most cards up."""
    came_from: dict[Key, tuple[Key, Move] | None] = {_key(position): None}
    best, most, ceiling = _key(position), position.cards_up, _ceiling(position)
    frontier = _Frontier()
    frontier.add(position, best)
    proved = True
    for key in frontier:
        if most == ceiling or not proved:
            break
        here = _position(key, position)
        moves = _moves_to_try(here) if _ceiling(here) > most else ()
        for move in moves:
            child = after_move(here, move)
            child_key = _key(child)
            if child_key in came_from:
                continue
            if budget.spent:
                proved = False
                break
            budget.used += 1
            came_from[child_key] = key, move
            frontier.add(child, child_key)
            if child.cards_up > most:
                best, most = child_key, child.cards_up
        yield
    line: list[Move] = []
    while step := came_from[best]:
        best, move = step
        line.insert(0, move)
    referee = _Referee()
    line = yield from trimming.trim(referee, position, line)
    moves = referee.replay(position, line) or []
    return Outcome(tuple(moves), proved or most == ceiling, lost=ceiling < len(DECK))


def ever_up(start: Position, budget: Budget) -> Job[int | None]:
    """The set of the cards that some line puts up. None unless the ending is small."""
    known = 0
    for position, met in walk(start):
        if budget.spent or met > _MOST_POSITIONS_WALKED:
            return None
        known |= cards_up_at(position)
        if known == ALL:
            break
        yield
    return known


def walk(start: Position) -> Iterator[tuple[Position, int]]:
    """Each position that shortcuts 1 and 2 leave in reach, with how many have been met so far."""
    stack, seen = [start], {_key(start)}
    while stack:
        position = stack.pop()
        yield position, len(seen)
        for move in _moves_to_try(position):
            child = after_move(position, move)
            if (key := _key(child)) not in seen:
                seen.add(key)
                stack.append(child)


def _moves_to_try(position: Position) -> Sequence[Move]:
    """The card moves, less those that shortcuts 1 and 2 make needless."""
    moves = position.card_moves
    if not position.rules.build_any_suit:
        for move in moves:
            if move.goes_up and not move.draw:
                return [move]
    first_gap = _first_gap(position)
    return [move for move in moves if move.gap in (None, first_gap)]


def _first_gap(position: Position) -> int:
    """The number of the first gap; with none, 0, which is the number of no fan."""
    return position.fans.index(()) + 1 if () in position.fans else 0


def _ceiling(position: Position) -> int:
    """A number of cards up that no line can pass.

    The kernel's easier game gives one where a card builds once. A fan limit only takes moves away.
    """
    if position.can_draw or not builds_once(position.rules):
        return len(DECK)
    setup = setup_of(position)
    return kernel.in_reach(setup, setup[MOVED], setup[FREE], ALL).bit_count()


def _key(position: Position) -> Key:
    return bytes([position.merci_spent]) + _BREAK.join(sorted(map(_packed, position.fans)))


@lru_cache(_FANS_REMEMBERED)
def _packed(fan: Fan) -> bytes:
    return bytes(map(DECK.index, fan))


def _position(key: Key, start: Position) -> Position:
    """The position that a key stands for, in the pass that began at `start`."""
    fans = tuple(tuple(DECK[n] for n in fan) for fan in key[1:].split(_BREAK))
    return unchecked(fans, heights_of(fans), start.rules, start.redeals_left, bool(key[0]))


class _Frontier:
    """The positions yet to be expanded."""

    def __init__(self) -> None:
        self._queues: dict[int, list[tuple[int, Key]]] = defaultdict(list)

    def add(self, position: Position, key: Key) -> None:
        heappush(self._queues[position.cards_up], (_rating(position), key))

    def __iter__(self) -> Iterator[Key]:
        """Take out the best of each queue in turn, while more are being added."""
        while any(self._queues.values()):
            for cards_up in range(min(self._queues), len(DECK) + 1):
                if queue := self._queues[cards_up]:
                    _, key = heappop(queue)
                    yield key


def _rating(position: Position) -> int:
    """A guess at the work that is left: the lower, the more promising."""
    rating = sum(map(_work_in, position.fans))
    heights = position.foundations
    for fan in position.fans:
        for place, card in enumerate(fan, 1):
            if card.rank == heights[card.suit] + 1:
                rating += _ON_WANTED * (len(fan) - place)
    return rating + _DRAW_SPENT if position.merci_spent else rating


@lru_cache(_FANS_REMEMBERED)
def _work_in(fan: Fan) -> int:
    work = _NO_GAP if fan else 0
    for place, card in enumerate(fan[1:], 1):
        lower = [other for other in fan[:place] if other.rank < card.rank]
        if lower:
            work += _ON_LOWER
        if any(other.suit == card.suit for other in lower):
            work += _ON_OWN_SUIT
        if fan[place - 1].rank != card.rank + 1:
            work += _UNBUILT
    return work


class _Referee:
    """Judges lines in which any gap will do, and a card is drawn only if it is buried."""

    def after(self, position: Position, step: Move) -> Position:
        move = _as_legal(position, step)
        assert move is not None
        return after_move(position, move)

    def without_first(self, position: Position, line: list[Move]) -> list[Move] | None:
        return None if line[0].goes_up else self.replay(position, line[1:])

    def replay(self, position: Position, line: list[Move]) -> list[Move] | None:
        """The steps that can be made, as legal moves. None if a card fails to go up."""
        made = []
        for step in line:
            if move := _as_legal(position, step):
                made.append(move)
                position = after_move(position, move)
            elif step.goes_up:
                return None
        return made


def _as_legal(position: Position, step: Move) -> Move | None:
    """The move that a step comes to here, if there is one."""
    if step.gap is not None:
        step = replace(step, gap=_first_gap(position))
    if step.draw and any(fan[-1] == step.card for fan in position.fans if fan):
        step = replace(step, draw=False)
    return None if why_not(position, step) else step

"""Making a counterexample small: take cards away, or play on, for as long as the fault stays."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from lucie_widget.classroom.checks.faults import Fault, Judge
from lucie_widget.classroom.checks.truth import Truth, UndecidedError
from lucie_widget.core.cards import KING, SUITS, Card
from lucie_widget.core.errors import FunctionError
from lucie_widget.core.fans import Fans, with_kings_at_bottom
from lucie_widget.core.position import Position, after_move, unchecked

_EFFORT_A_STEP, _EFFORT_TO_CONFIRM = 150, 5000


def smallest_fault(judge: Judge, found: Fault) -> Fault:
    """Shrink a counterexample, and judge the result afresh."""
    best = found

    def fails(position: Position) -> bool:
        nonlocal best
        with suppress(UndecidedError):
            fault = judge(position, Truth(_EFFORT_A_STEP))
            best = fault or best
            return fault is not None
        return False

    _shrink(found.position, fails)
    truth = Truth(_EFFORT_TO_CONFIRM)
    if best.win:
        best.position.play(*best.win)  # which checks every move against the rules
        truth.follow(best.position, best.win)
    try:
        confirmed = judge(best.position, truth)
    except UndecidedError:  # it was decided before, with the help of its neighbours
        return best
    if confirmed is None:
        raise FunctionError("the function does not always give the same answer", best.position)
    return confirmed


def smallest_error(judge: Judge, position: Position, error: FunctionError) -> FunctionError:
    """The same kind of error, from as small a board as gives it."""

    def fails(position: Position) -> bool:
        nonlocal error
        try:
            with suppress(UndecidedError):
                judge(position, Truth(_EFFORT_A_STEP))
        except FunctionError as other:
            if type(other.__cause__) is type(error.__cause__):
                error = other
                return True
        return False

    _shrink(position, fails)
    return error


def _shrink(position: Position, fails: Callable[[Position], bool]) -> None:
    """Step to a simpler position that `fails`, until there is none."""
    while simpler := next(filter(fails, _simpler(position)), None):
        position = simpler


def _simpler(position: Position) -> Iterator[Position]:
    """Positions with fewer cards, or else fewer gaps; the boldest steps first."""
    cards = sorted(card for fan in position.fans for card in fan)
    suits = [[card for card in cards if card.suit == suit] for suit in SUITS]
    halves = [suit[: len(suit) // 2] for suit in suits]
    for gone in filter(None, [*suits, *halves, *position.fans, *([card] for card in cards)]):
        smaller = _without(position, gone)
        if _has_kings_in_place(smaller) or not _has_kings_in_place(position):
            yield smaller
    for move in position.card_moves:
        after = after_move(position, move)
        if move.goes_up:
            yield after
        else:
            yield from (after_move(after, up) for up in after.card_moves if up.goes_up)
    if () in position.fans and len(position.fans) > 1:
        gap = position.fans.index(())
        yield _with_fans(position, position.fans[:gap] + position.fans[gap + 1 :])


def _without(position: Position, gone: Collection[Card]) -> Position:
    """The board without these cards. Lower cards of their suits rise, to close up the ranks."""

    def risen(card: Card) -> Card:
        above = sum(other.suit == card.suit and other.rank > card.rank for other in gone)
        return Card(card.rank + above, card.suit) if above else card

    fans = tuple(tuple(risen(card) for card in fan if card not in gone) for fan in position.fans)
    return _with_fans(position, fans)


def _with_fans(position: Position, fans: Fans) -> Position:
    heights = tuple(KING - sum(card.suit == suit for fan in fans for card in fan) for suit in SUITS)
    return unchecked(fans, heights, position.rules, position.redeals_left, position.merci_spent)


def _has_kings_in_place(position: Position) -> bool:
    """Whether its Kings lie where its rules would have dealt them."""
    if not position.rules.kings_to_bottom:
        return True
    return all(list(fan) == with_kings_at_bottom(fan) for fan in position.fans)

"""Small positions from a seed. Full deals drown breadth-first search and A*."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from lucie_widget.core.cards import DECK, KING, SUITS
from lucie_widget.core.deals import Shuffler, checked_seed
from lucie_widget.core.errors import ArgumentError, LucieError, quoted, several, whole_number
from lucie_widget.core.fans import lay_out
from lucie_widget.core.formatting import counted
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Rules

_FIRST_SEED = 10**6  # clear of the small deal numbers, whose neighbours shuffle alike


def ending(cards: int, seed: int = 0, *, rules: Rules | str = "classic") -> Position:
    """A last pass under `rules`, with this many `cards` dealt in threes.

    The same `seed` always gives the same cards.

    >>> import lucie_widget as lucie
    >>> lucie.classroom.ending(9, seed=893)
    <Position classic, 43 up, 0 redeals left, playing>
    """
    if whole_number(cards, "cards", 1) > len(DECK):
        raise ArgumentError(f"a deck has {len(DECK)} cards, not {cards}")
    deck, shuffler = Shuffler(_FIRST_SEED + checked_seed(seed, "seed")).shuffle(DECK)
    # The first shuffle decides how many cards each suit has left: its highest, of course.
    left = {suit: sum(card.suit == suit for card in deck[:cards]) for suit in SUITS}
    shuffled, _ = shuffler.shuffle([card for card in DECK if card.rank > KING - left[card.suit]])
    rules = Rules.parse(rules)
    return Position(lay_out(shuffled, rules.kings_to_bottom), rules=rules, redeals_left=0)


def find_ending(
    condition: Callable[[Position], object],
    cards: int,
    *,
    rules: Rules | str = "classic",
    seeds: range = range(2000),
) -> Position:
    """The first ending for which `condition(position)` is true.

    It tries each of the `seeds` in turn, for an ending of so many `cards` under these `rules`.
    """
    if not callable(condition):
        raise ArgumentError(f"a condition is a function of a position, not {quoted(condition)}")
    tried = 0
    for seed in several(seeds, "seeds, such as range(2000)"):
        tried += 1
        if condition(position := ending(cards, seed, rules=rules)):
            return position
    endings = f"{counted(tried, 'ending')} of {counted(cards, 'card')}"
    raise LucieError(f"none of {endings} meets the condition")


# Each makes one point, which a test in tests/classroom asserts.
POSITIONS: Mapping[str, Position] = MappingProxyType(
    {
        "tempting-build": ending(9, 893),
        "transpositions": ending(9, 323),
        "greedy-detour": ending(12, 219),
        "overestimate": ending(11, 80),
        "thousandfold": ending(26, 51),
        "hold-back": Position([["QC", "KS", "KC"], ["KD"]], redeals_left=1),
    }
)

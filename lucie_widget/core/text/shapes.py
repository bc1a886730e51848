"""Whether a deal and play could give fans of this shape and, if not, what was likelier meant."""

from collections.abc import Sequence
from itertools import pairwise

from lucie_widget.core.cards import Card
from lucie_widget.core.fans import Fans, fan_text, fans_text

MOST_FANS = 18
_DEALT = 3  # cards to a fan
_FANS_SHOWN = 3


def is_possible(fans: Fans) -> bool:
    """False only if no deal and play could lead here, under any rules."""
    return len(fans) <= MOST_FANS and all(map(_could_be_built, fans))


def is_freshly_dealt(fans: Fans) -> bool:
    """Whether there are several fans, and each but the last has three cards."""
    return len(fans) > 1 and fans == in_threes([card for fan in fans for card in fan])


def in_threes(cards: Sequence[Card]) -> Fans:
    return tuple(tuple(cards[n : n + _DEALT]) for n in range(0, len(cards), _DEALT))


def fault(fans: Fans) -> str:
    """Why an impossible shape is so."""
    for fan in fans:
        if not _could_be_built(fan):
            return f"no deal and play lead to the fan {fan_text(fan)}"
    return f"no deal has {len(fans)} fans"


def likelier(fans: Fans) -> str:
    """What a text that reads as an impossible shape may mean, and how to say so."""
    guesses = []
    sizes = [len(fan) for fan in fans]
    if len(fans) > 1 and sizes == sorted(sizes, reverse=True):
        columns = tuple(tuple(row[n] for row in fans if n < len(row)) for n in range(sizes[0]))
        if is_possible(columns):
            guesses.append(f"{sample(columns)} (put the line 'Fans in columns' above them)")
    reverse = tuple(fan[::-1] for fan in fans)
    if is_possible(reverse):
        guesses.append(f"{sample(reverse)} (put the line 'Top card first' above them)")
    if not guesses or all(size % _DEALT == 0 for size in sizes[:-1]):
        threes = in_threes([card for fan in fans for card in fan])
        guesses.append(f"{sample(threes)} (fans of three: give one fan a line)")
    return ", or ".join(guesses)


def sample(fans: Fans) -> str:
    """The first few fans, for a message."""
    more = " | ..." if len(fans) > _FANS_SHOWN else ""
    return f"'{fans_text(fans[:_FANS_SHOWN])}{more}'"


def _could_be_built(fan: Sequence[Card]) -> bool:
    """Above the dealt cards a fan runs down in suit, though a merci may have drawn one out."""
    return all(
        over.suit is under.suit and under.rank - over.rank in (1, 2)
        for under, over in pairwise(fan[_DEALT - 1 :])
    )

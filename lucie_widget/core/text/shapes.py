"""Whether a deal and play could give fans of this shape and, if not, what was likelier meant."""

from collections.abc import Sequence
from itertools import pairwise

from lucie_widget.core.cards import Card
from lucie_widget.core.fans import Fans, fan_text, fans_text
from lucie_widget.core.rules import CLASSIC, Rules

MOST_FANS = 18
_DEALT = 3  # cards to a fan
_FANS_SHOWN = 3


def is_possible(fans: Fans, rules: Rules = CLASSIC) -> bool:
    """False only if no deal and play could lead here, under these rules or any named ones."""
    return len(fans) <= MOST_FANS and all(_could_be_built(fan, rules) for fan in fans)


def is_freshly_dealt(fans: Fans) -> bool:
    """Whether there are several fans, and each but the last has three cards."""
    return len(fans) > 1 and fans == in_threes([card for fan in fans for card in fan])


def in_threes(cards: Sequence[Card]) -> Fans:
    return tuple(tuple(cards[n : n + _DEALT]) for n in range(0, len(cards), _DEALT))


def fault(fans: Fans, rules: Rules) -> str:
    """Why an impossible shape is so."""
    for fan in fans:
        if not _could_be_built(fan, rules):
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


def _could_be_built(fan: Sequence[Card], rules: Rules) -> bool:
    """Above the dealt cards each was built on the last, though a merci may have drawn one out."""
    builds = pairwise(fan[_DEALT - 1 :])
    if rules.build_any_suit and len(fan) <= (rules.fan_limit or len(fan)):
        return all(abs(under.rank - over.rank) <= 2 for under, over in builds)
    return all(
        over.suit is under.suit and under.rank - over.rank in (1, 2) for under, over in builds
    )

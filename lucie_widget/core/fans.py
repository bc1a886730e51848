"""What makes a set of fans a possible board."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from lucie_widget.core.cards import DECK, KING, SUITS, Card, builds_in_suit
from lucie_widget.core.errors import IllegalMoveError, ParseError

Fans = tuple[tuple[Card, ...], ...]
Heights = tuple[int, ...]  # of the four foundations, in the order of SUITS

# A fan in play is out of sequence in two places at most. So many mean fans that have run together.
_MOST_BREAKS = 15


def heights_of(fans: Fans, lines: Sequence[int] = ()) -> Heights:
    """The foundations that the absent cards make. `lines` places each fan in its text."""
    if not 1 <= len(fans) <= len(DECK):
        raise ParseError(f"a board has 1 to {len(DECK)} fans, not {len(fans)}")
    seen: dict[Card, int] = {}
    for n, fan in enumerate(fans):
        if sum(not builds_in_suit(over, under) for under, over in pairwise(fan)) >= _MOST_BREAKS:
            reason = f"no game leads to this fan of {len(fan)} cards; give one fan a line"
            raise ParseError(reason, _at(lines, n))
        for card in fan:
            if card in seen:
                first = f"on line {lines[seen[card]]}" if lines else f"in fan {seen[card] + 1}"
                raise ParseError(f"{card} appears twice, first {first}", _at(lines, n))
            seen[card] = n
    heights = []
    for suit in (DECK[KING * n : KING * (n + 1)] for n in range(len(SUITS))):
        lowest = next((card for card in suit if card in seen), None)
        heights.append(lowest.rank - 1 if lowest else KING)
        missing = [str(card) for card in suit[heights[-1] :] if card not in seen]
        if lowest and missing:
            subject = f"{', '.join(missing)} {'are' if missing[1:] else 'is'}"
            reason = f"{subject} missing, and cannot be on a foundation while {lowest} is in a fan"
            raise ParseError(reason, _at(lines, seen[lowest]))
    return tuple(heights)


def check_foundations(stated: Mapping[str, int], heights: Heights, line: int | None = None) -> None:
    """Refuse a text whose foundations do not match the cards that its fans lack."""
    for suit, height in zip(SUITS, heights, strict=True):
        said = stated.get(suit, 0)
        if said > height:
            raise ParseError(f"{Card(height + 1, suit)} is on a foundation and in a fan", line)
        if said < height:
            raise ParseError(f"{Card(said + 1, suit)} is on no foundation and in no fan", line)


def check_redeal(before: Fans, after: Fans) -> None:
    """Refuse a layout that no redeal of the cards in `before` could give."""
    old, new = ({card for fan in fans for card in fan} for fans in (before, after))
    sizes = [len(fan) for fan in after]
    if new - old:
        reason = f"{min(new - old)} is already on its foundation"
    elif old - new:
        reason = f"the new board lacks {fan_text(sorted(old - new))}"
    elif odd := [n for n, size in enumerate(sizes, 1) if size != 3 and n < len(sizes)]:
        reason = f"fan {odd[0]} has {sizes[odd[0] - 1]} cards, but a redeal makes fans of three"
    elif not 1 <= sizes[-1] <= 3:
        reason = f"the last fan has {sizes[-1]} cards, but a redeal gives it one to three"
    else:
        return
    raise IllegalMoveError(reason, "redeal")


def fan_text(fan: Sequence[Card]) -> str:
    return " ".join(map(str, fan)) or "-"


def _at(lines: Sequence[int], fan: int) -> int | None:
    return lines[fan] if lines else None

"""The fans of a board: how they are laid out and written, and which sets of them are possible."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from lucie_widget.core.cards import DECK, KING, SUITS, Card
from lucie_widget.core.errors import IllegalMoveError, ParseError, several
from lucie_widget.core.formatting import counted
from lucie_widget.core.rules import CLASSIC, Rules

Fan = tuple[Card, ...]  # bottom card first
Fans = tuple[Fan, ...]
Heights = tuple[int, ...]  # of the four foundations, in the order of SUITS

MOST_FANS = 18  # in a deal
# A fan in play skips a rank in three places at most. So many mean fans that have run together.
_MOST_BREAKS = 15
_FANS_TO_A_ROW = 6


def checked_fans(fans: Iterable[Iterable[Card | str]]) -> Fans:
    """Fans from a user's lists of cards."""
    wanted = "fans like [['KS', 'QH'], ['KH']] (Position.parse reads text; Game deals a number)"
    checked = (() if fan == "" else several(fan, wanted) for fan in several(fans, wanted))
    return tuple(tuple(map(Card.parse, fan)) for fan in checked)


def heights_of(fans: Fans, lines: Sequence[int] = ()) -> Heights:
    """The foundations that the absent cards make. `lines` places each fan in its text."""
    if not 1 <= len(fans) <= len(DECK):
        raise ParseError(f"a board has 1 to {len(DECK)} fans, not {len(fans)}")
    fan_of = _fan_of_each_card(fans, lines)
    heights = []
    for start in range(0, len(DECK), KING):
        suit = DECK[start : start + KING]
        lowest = next((card for card in suit if card in fan_of), None)
        if lowest is None:
            heights.append(KING)
            continue
        missing = [str(card) for card in suit[lowest.rank :] if card not in fan_of]
        if missing:
            verb = "is" if len(missing) == 1 else "are"
            fault = f"{', '.join(missing)} {verb} missing"
            reason = f"{fault}, and cannot be on a foundation while {lowest} is in a fan"
            raise ParseError(reason, _line_of(lines, fan_of[lowest]))
        heights.append(lowest.rank - 1)
    return tuple(heights)


def why_impossible(fans: Sequence[Fan], rules: Rules = CLASSIC) -> str | None:
    """Why no deal and play lead to these fans, under these rules or any named ones; or None."""
    for fan in fans:
        # Above the three dealt cards each was built on the last, though a merci may have drawn one.
        builds = pairwise(fan[2:])
        if rules.build_any_suit and len(fan) <= (rules.fan_limit or len(fan)):
            is_built = all(abs(under.rank - over.rank) <= 2 for under, over in builds)
        else:
            is_built = all(a.suit is b.suit and a.rank - b.rank in (1, 2) for a, b in builds)
        if not is_built:
            return f"no deal and play lead to the fan {fan_text(fan)}"
    return f"no deal has {len(fans)} fans" if len(fans) > MOST_FANS else None


def _fan_of_each_card(fans: Fans, lines: Sequence[int]) -> dict[Card, int]:
    """The index of each card's fan. It refuses a repeated card, and fans run together."""
    fan_of: dict[Card, int] = {}
    for n, fan in enumerate(fans):
        if sum(abs(over.rank - under.rank) != 1 for under, over in pairwise(fan)) >= _MOST_BREAKS:
            reason = f"no game leads to this fan of {len(fan)} cards; give one fan a line"
            raise ParseError(reason, _line_of(lines, n))
        for card in fan:
            if card in fan_of:
                first = f"on line {lines[fan_of[card]]}" if lines else f"in fan {fan_of[card] + 1}"
                raise ParseError(f"{card} appears twice, first {first}", _line_of(lines, n))
            fan_of[card] = n
    return fan_of


def lay_out(cards: Sequence[Card], kings_to_bottom: bool = False) -> Fans:
    """Deal from the end of `cards` into fans of three, the remainder as a short last fan."""
    stock = list(cards)
    fans: list[list[Card]] = [[] for _ in range((len(cards) + 2) // 3)]
    for round_ in range(3):  # a short fan of one card joins the last round; of two, the last two
        for fan in fans[: (len(cards) + round_) // 3]:
            fan.append(stock.pop())
    if kings_to_bottom:
        fans = [with_kings_at_bottom(fan) for fan in fans]
    return tuple(map(tuple, fans))


def with_kings_at_bottom(fan: Sequence[Card]) -> list[Card]:
    """The Kings first, and then the others. Each group keeps its order."""
    return sorted(fan, key=lambda card: card.rank != KING)


def check_foundations(stated: Mapping[str, int], heights: Heights, line: int | None = None) -> None:
    """Refuse a text whose foundations do not match the cards that its fans lack."""
    for suit, height in zip(SUITS, heights, strict=True):
        said = stated.get(suit, 0)
        if said > height:
            raise ParseError(f"{Card(height + 1, suit)} is on a foundation and in a fan", line)
        if said < height:
            raise ParseError(f"{Card(said + 1, suit)} is on no foundation and in no fan", line)


def check_redeal(before: Fans, after: Fans, kings_to_bottom: bool) -> None:
    """Refuse a layout that no redeal of the cards in `before` could give."""
    old = {card for fan in before for card in fan}
    new = {card for fan in after for card in fan}
    sizes = [len(fan) for fan in after]
    if new - old:
        reason = f"{min(new - old)} is already on its foundation"
    elif old - new:
        reason = f"the new board lacks {fan_text(sorted(old - new))}"
    elif odd := [n for n, size in enumerate(sizes[:-1], 1) if size != 3]:
        size = counted(sizes[odd[0] - 1], "card")
        reason = f"fan {odd[0]} has {size}, but a redeal makes fans of three"
    elif not 1 <= sizes[-1] <= 3:
        reason = f"the last fan has {sizes[-1]} cards, but a redeal gives it one to three"
    elif kings_to_bottom and (wrong := [f for f in after if list(f) != with_kings_at_bottom(f)]):
        reason = f"these rules put Kings at the bottom of their fans, unlike {fan_text(wrong[0])}"
    else:
        return
    raise IllegalMoveError(reason, "redeal")


def fan_text(fan: Sequence[Card]) -> str:
    """A fan's cards, bottom first; "-" for a gap."""
    return " ".join(map(str, fan)) or "-"


def fans_text(fans: Fans) -> str:
    """Fans on one line, with bars between them."""
    return " | ".join(map(fan_text, fans))


def fans_in_rows(fans: Fans) -> list[str]:
    """Fans on a few short lines."""
    starts = range(0, len(fans), _FANS_TO_A_ROW)
    return [fans_text(fans[n : n + _FANS_TO_A_ROW]) for n in starts]


def _line_of(lines: Sequence[int], fan: int) -> int | None:
    return lines[fan] if lines else None

"""A second opinion on the tables of chances. It imports nothing from the package.

It has its own shuffle and layout, and a plain search that is written from the rules. A card is
16 * suit + rank, a fan is the bytes of its cards from the bottom up, and a layout is a sorted tuple
of fans. The cards that a layout lacks are on the foundations.
"""

import random
from typing import NamedTuple

KING = 13
SUIT = 16


class Pass(NamedTuple):
    """What a pass allows, beyond sending cards up and building down in suit."""

    draw: bool = False  # one buried card may be played
    open_gaps: bool = False  # any card may move into an emptied fan
    until_stuck: bool = False  # the pass may end only when no card can move


def shuffles(heights, count, seed):
    """Layouts of the cards that are not up: in threes, with the odd ones in a last fan."""
    rng = random.Random(f"second opinion {seed} {heights}")
    cards = [SUIT * suit + rank for suit in range(4) for rank in range(heights[suit] + 1, KING + 1)]
    for _ in range(count):
        rng.shuffle(cards)
        yield tuple(sorted(bytes(cards[n : n + 3]) for n in range(0, len(cards), 3)))


def moves(fans, heights, rules, may_draw):
    """Each move as the fan that it leaves, the card's place there, and the fan that it joins.

    A card that goes up joins None.
    """
    tops = {fan[-1]: n for n, fan in enumerate(fans) if fan}
    has_gap = rules.open_gaps and b"" in fans
    for source in tops.values():
        fan = fans[source]
        for place in range(len(fan)) if may_draw else [len(fan) - 1]:
            card = fan[place]
            if card % SUIT == heights[card // SUIT] + 1:
                yield source, place, None
            if card + 1 in tops:
                yield source, place, tops[card + 1]
            if has_gap and len(fan) > 1:
                yield source, place, fans.index(b"")


def after(fans, heights, may_draw, move):
    """The layout, the heights and whether a draw is left, after a move."""
    source, place, target = move
    fans, heights = list(fans), list(heights)
    fan = fans[source]
    fans[source] = fan[:place] + fan[place + 1 :]
    if target is None:
        heights[fan[place] // SUIT] += 1
    else:
        fans[target] += fan[place : place + 1]
    return tuple(sorted(fans)), tuple(heights), may_draw and place == len(fan) - 1


def reachable(fans, heights, rules, hold_back):
    """The heights of each layout that the pass can reach, and whether it is stuck there.

    Unless cards may be held back, a top card goes up as soon as it can. That never spoils a win,
    since the only card that could be built on it is up already.
    """
    start = fans, heights, rules.draw
    waiting, seen = [start], {start}
    while waiting:
        fans, heights, may_draw = waiting.pop()
        choices = list(moves(fans, heights, rules, may_draw))
        yield heights, not choices
        if not hold_back:
            for source, place, target in choices:
                if target is None and place == len(fans[source]) - 1:
                    choices = [(source, place, target)]
                    break
        for move in choices:
            state = after(fans, heights, may_draw, move)
            if state not in seen:
                seen.add(state)
                waiting.append(state)


def chance(fans, heights, rules, worth=None):
    """The chance to win from a layout. If a redeal follows, `worth` rates the heights then."""
    for reached, _ in reachable(fans, heights, rules, hold_back=False):
        if min(reached) == KING:
            return 1.0
    if worth is None:
        return 0.0
    ends = {
        reached
        for reached, is_stuck in reachable(fans, heights, rules, hold_back=True)
        if is_stuck or not rules.until_stuck
    }
    return max(map(worth, ends))

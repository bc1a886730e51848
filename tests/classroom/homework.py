"""Heuristics and pruning rules as students hand them in: wrong ones, and right ones."""

from fractions import Fraction
from itertools import combinations
from math import inf

import numpy

from lucie_widget.classroom import cards_left, must_build


def cards(position):
    return [card for fan in position.fans for card in fan]


def pairs(position):
    """Each two cards of a fan, the one underneath first."""
    return [pair for fan in position.fans for pair in combinations(fan, 2)]


def blocks(under, over):
    return under.suit == over.suit and under.rank < over.rank


def blockers(fan):
    return [card for n, card in enumerate(fan) if any(blocks(under, card) for under in fan[:n])]


def all_blockers(position):
    return [card for fan in position.fans for card in blockers(fan)]


def fan_of(position, card):
    return next(fan for fan in position.fans if card in fan)


def ups(position):
    return [move for move in position.card_moves if move.goes_up]


def builds(position):
    return [move for move in position.card_moves if move.onto]


def plus(extra, base=must_build):
    return lambda position: base(position) + extra(position)


def dead_if(pattern):
    return lambda position: inf if pattern(position) else must_build(position)


def is_stuck(card, under):
    ranks = [other.rank for other in under if other.suit == card.suit]
    return any(rank < card.rank for rank in ranks) and (card.rank == 13 or card.rank + 1 in ranks)


def has_stuck_card(position):
    return any(is_stuck(card, fan[:n]) for fan in position.fans for n, card in enumerate(fan))


def crossings(position):
    """Pairs of cards, not blockers, that each cover a lower card of the other's suit."""
    counted = set(all_blockers(position))
    free = [(under, over) for under, over in pairs(position) if over not in counted]
    return sum(blocks(a, d) and blocks(c, b) for (a, b), (c, d) in combinations(free, 2))


OVERESTIMATES = {
    "100 for each Ace": plus(lambda p: 100 * sum(c.rank == 1 for c in cards(p)), cards_left),
    "minus five": lambda p: -5,
    "negated": lambda p: -cards_left(p),
    "negative on large boards": lambda p: min(cards_left(p), 45 - cards_left(p)),
    "one at a win": lambda p: max(cards_left(p), 1),
    "cards up, not left": lambda p: p.cards_up,
    "one more on a full deal": plus(lambda p: cards_left(p) == 52, cards_left),
    "rounded up from 2% more": lambda p: cards_left(p) + cards_left(p) // 50,
    "one more for over 15 fans": plus(lambda p: sum(map(bool, p.fans)) > 15),
    "blockers twice on large boards": plus(lambda p: len(all_blockers(p)) * (cards_left(p) > 40)),
    "a covered Ace": plus(lambda p: any(under.rank == 1 for under, _ in pairs(p))),
    "a covered Ace of hearts": plus(lambda p: any(str(under) == "AH" for under, _ in pairs(p))),
    "four Aces left": plus(lambda p: not any(p.foundations.values())),
    "a King on any card": plus(lambda p: sum(over.rank == 13 for _, over in pairs(p))),
    "diamonds block twice": plus(lambda p: sum(c.suit == "D" for c in all_blockers(p))),
    "a blocking 2 twice": plus(lambda p: sum(c.rank == 2 for c in all_blockers(p))),
    "pairs, not cards": plus(lambda p: sum(blocks(*pair) for pair in pairs(p)), cards_left),
    "two blockers in a fan": plus(lambda p: sum(len(blockers(fan)) > 1 for fan in p.fans)),
    "suits forgotten": plus(lambda p: len({b for a, b in pairs(p) if a.rank < b.rank}), cards_left),
    "the wrong way up": plus(lambda p: len({b for a, b in pairs(p) if blocks(b, a)}), cards_left),
    "a sum of two heuristics": plus(lambda p: len(all_blockers(p))),
    "one more when nothing can go up": plus(lambda p: bool(cards(p)) and not ups(p)),
    "every crossing": plus(crossings),
    "a long fan": plus(lambda p: any(len(fan) > 4 for fan in p.fans)),
    "a very long fan": plus(lambda p: any(len(fan) > 11 for fan in p.fans)),
    "a thousandth too much": lambda p: Fraction(1001, 1000) * cards_left(p),
    "dead with any blocker": dead_if(all_blockers),
    "dead with four blockers": dead_if(lambda p: len(all_blockers(p)) >= 4),
    "dead with a Queen over her suit": dead_if(lambda p: 12 in [c.rank for c in all_blockers(p)]),
}

INCONSISTENT = {  # but admissible
    "forgetful": lambda p: must_build(p) if cards_left(p) % 2 == 0 else 0,
    "blockers only on large boards": lambda p: (must_build if cards_left(p) > 44 else cards_left)(
        p
    ),
    "blockers only while an Ace is left": lambda p: (
        must_build(p) if 0 in p.foundations.values() else cards_left(p)
    ),
    "nothing once all clubs are up": lambda p: cards_left(p) * (p.foundations["C"] < 13),
}


def by_loops(position):
    total = 0
    for fan in position.fans:
        for n in range(len(fan)):
            total += 2 if any(blocks(fan[m], fan[n]) for m in range(n)) else 1
    return total


CONSISTENT = {
    "from the foundations": lambda p: sum(13 - height for height in p.foundations.values()),
    "by loops": by_loops,
    "a Fraction": lambda p: Fraction(2, 3) * must_build(p),
    "numpy's small integers": lambda p: numpy.uint8(cards_left(p)),
    "floats that round": lambda p: sum(0.1 for _ in range(10 * cards_left(p))),
    "the longest suit": lambda p: 13 - numpy.min(list(p.foundations.values())),
    "infinite when dead": dead_if(has_stuck_card),
}

ADMISSIBLE = {  # and above must_build, so that only a search can tell
    "one crossing": plus(lambda p: crossings(p) > 0),
    "1000 with no move": lambda p: 1000 if p.status == "lost" else cards_left(p),
    "a build when nothing can go up": lambda p: cards_left(p) + (bool(cards(p)) and not ups(p)),
}


def up_first(position, move):
    return bool(ups(position)) and move != ups(position)[0]


def only(choose):
    """Foundation moves first; else, if `choose` picks some builds, drop the others."""

    def rule(position, move):
        chosen = ups(position)[:1] or choose(position)
        return bool(chosen) and move not in chosen

    return rule


def first_build(test):
    return only(lambda p: [move for move in builds(p) if test(p, move)][:1])


def never(test):
    return lambda position, move: bool(move.onto and test(position, move))


UNSAFE = {
    "never an Ace": lambda p, move: move.card.rank == 1,
    "never the Ace of spades": lambda p, move: str(move.card) == "AS",
    "only the first move": lambda p, move: move != p.card_moves[0],
    "only the last move": lambda p, move: move != p.card_moves[-1],
    "only the first three moves": lambda p, move: move not in p.card_moves[:3],
    "inverted": lambda p, move: not up_first(p, move),
    "no builds": lambda p, move: not move.goes_up,
    "builds before foundations": lambda p, move: move.goes_up and bool(builds(p)),
    "never a 2 on a 3": never(lambda p, move: move.card.rank == 2),
    "never the 5 of clubs": never(lambda p, move: str(move.card) == "5C"),
    "never onto a King": never(lambda p, move: move.onto.rank == 13),
    "never a fifth card": never(lambda p, move: len(fan_of(p, move.onto)) >= 4),
    **{
        f"never onto a fan of {n} or more": never(
            lambda p, move, n=n: len(fan_of(p, move.onto)) >= n
        )
        for n in (7, 10, 13)
    },
    "nothing leaves a fan of 12": lambda p, move: len(fan_of(p, move.card)) == 12,
    "no builds on a full deal": never(lambda p, move: p.cards_up == 0),
    "only blockers build": never(lambda p, move: move.card not in all_blockers(p)),
    "never bury a lower card": never(
        lambda p, move: any(card.rank < move.card.rank for card in fan_of(p, move.onto))
    ),
    "only builds that free a card to go up": never(lambda p, move: not ups(p.play(move))),
    "the first build": first_build(lambda p, move: True),
    "a blocker's build is forced": first_build(lambda p, move: move.card in all_blockers(p)),
    "a build onto a Queen is forced": first_build(lambda p, move: move.onto.rank == 12),
    "the lowest build": only(lambda p: sorted(builds(p), key=lambda move: move.card.rank)[:1]),
}

SAFE = {
    "nothing": lambda p, move: None,
    "up first": up_first,
    "the last card that can go up": lambda p, move: numpy.any([move != m for m in ups(p)[-1:]]),
    "a list for False": lambda p, move: ups(p) and move != ups(p)[0],
    "with a reason": lambda p, move: "a card can go up" if ups(p) and move.onto else "",
    "a build onto a King is forced": first_build(lambda p, move: move.onto.rank == 13),
    "a lone card stays": never(lambda p, move: len(fan_of(p, move.card)) == 1),
    "no dead ends": lambda p, move: has_stuck_card(p.play(move)),
}

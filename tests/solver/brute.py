"""A brute force that prunes nothing, and small random positions to try it on."""

from collections.abc import Iterator
from random import Random

from lucie_widget import Card, Position, Rules, Suit

FAN_LENGTHS = (1, 2, 2, 3, 3, 3, 3, 4, 5)
GAP_COUNTS = (0, 0, 0, 1, 1, 2)


def reachable(position: Position) -> set[Position]:
    """Every position that card moves can reach, this one included."""
    seen, waiting = {position}, [position]
    while waiting:
        here = waiting.pop()
        for move in here.card_moves:
            there = here.play(move)
            if there not in seen:
                seen.add(there)
                waiting.append(there)
    return seen


def most_up(position: Position) -> int:
    """The most cards that can be on the foundations in this pass."""
    return max(there.cards_up for there in reachable(position))


def small_positions(
    rules: Rules | str, count: int, cards: int, seed: int = 0, redeals_left: int = 0
) -> Iterator[Position]:
    """Random endings of up to `cards` cards, with uneven foundations and fans, and some gaps."""
    random = Random(seed)
    for _ in range(count):
        left = _last_cards(random, random.randint((cards + 1) // 2, cards))
        fans: list[list[Card]] = [[] for _ in range(random.choice(GAP_COUNTS))]
        while left:
            length = random.choice(FAN_LENGTHS)
            fans.append(left[:length])
            del left[:length]
        random.shuffle(fans)
        yield Position(fans, rules=rules, redeals_left=redeals_left)


def _last_cards(random: Random, count: int) -> list[Card]:
    """`count` cards taken back off full foundations, shuffled."""
    heights = dict.fromkeys(Suit, 13)
    weights = {suit: random.random() + 0.1 for suit in Suit}
    cards = []
    for _ in range(count):
        suits = [suit for suit in Suit if heights[suit]]
        [suit] = random.choices(suits, [weights[suit] for suit in suits])
        cards.append(Card(heights[suit], suit))
        heights[suit] -= 1
    random.shuffle(cards)
    return cards

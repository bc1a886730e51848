"""Random house rules, and small positions under them."""

from dataclasses import replace
from random import Random

from lucie_widget import Rules
from tests.solver.brute import small_positions


def random_rules(random):
    return Rules(
        redeals=random.choice((0, 0, 1, 2, 3, 9)),
        redeal_only_when_stuck=random.random() < 0.3,
        merci=random.random() < 0.5,
        aces_start_up=random.random() < 0.3,
        gaps=random.choice(("none", "kings", "any")),
        build_any_suit=random.random() < 0.35,
        fan_limit=random.choice((None, None, 3, 3, 4, 5)),
        kings_to_bottom=random.random() < 0.3,
    )


def mixed_positions(count, cards, seed=0):
    """Each has its own rules. A merci may be yet to come, at hand, or spent.

    Where cards move freely there are fewer than `cards`, so that a brute force stays quick.
    """
    random = Random(seed)
    for _ in range(count):
        rules = random_rules(random)
        freedoms = [rules.build_any_suit, rules.gaps == "any", rules.merci]
        most = max(cards - 2 * freedoms.count(True), 5)
        left = random.choice((0, 0, 0, rules.redeals))
        [position] = small_positions(rules, 1, most, random.getrandbits(32), left)
        if position.can_draw and random.random() < 0.2:
            position = replace(position, merci_spent=True)
        yield position


def with_all_in_reach(positions, most=600):
    """Each position with the set of all that it can reach, by any moves; unless that is large."""
    for position in positions:
        seen, waiting = {position}, [position]
        while waiting and len(seen) <= most:
            here = waiting.pop()
            fresh = {here.play(move) for move in here.card_moves} - seen
            seen |= fresh
            waiting += fresh
        if not waiting:
            yield position, seen

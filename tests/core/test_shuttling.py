"""A game in which cards can only move to and fro is over."""

from random import Random

import pytest

import lucie_widget as lucie
from tests.mixes import mixed_positions

DEAL_55 = "AD 2D 9H-8S 3D 3C-2H 5H-6C 8D-9H 2S-3H 3C-2S"


def shuttle(**changes):
    end = lucie.Game(55, rules="shamrocks").position.play(*DEAL_55.split())
    return lucie.Position(end.fans, rules=end.rules.but(**changes))


def test_deal_55_of_shamrocks_is_lost_though_a_card_can_move():
    game = lucie.Game(55, rules="shamrocks")
    assert game.status == "playing"
    game.play(*DEAL_55.split())
    assert (game.status, list(map(str, game.legal_moves))) == ("lost", ["3C-2H"])


def test_a_redeal_or_a_draw_helps_only_if_it_can_be_taken():
    assert shuttle(redeals=1).status == "stuck"
    assert shuttle(redeals=1, redeal_only_when_stuck=True).status == "lost"
    assert shuttle(merci=True).status == "playing"


@pytest.mark.slow
def test_careless_games_end():
    ends = []
    for number in range(1, 31):
        position, random = lucie.Game(number, rules="shamrocks").position, Random(number)
        for _ in range(1000):
            if position.status != "playing":
                break
            moves = position.card_moves
            position = position.play(random.choice([m for m in moves if m.goes_up] or moves))
        ends.append(position)
    assert all(end.status != "playing" for end in ends)
    assert sum(end.can_only_shuttle for end in ends) > 10


def never_changes_for_good(start):
    """By brute force: whether all that can be reached leads back to the start."""
    leads_to, waiting = {}, [start]
    while waiting:
        here = waiting.pop()
        if any(move.goes_up or move.draw for move in here.card_moves):
            return False
        if here not in leads_to:
            leads_to[here] = {here.play(move) for move in here.card_moves}
            waiting += leads_to[here]
    back = {start}
    while more := {here for here, nexts in leads_to.items() if nexts & back} - back:
        back |= more
    return bool(start.card_moves) and back == set(leads_to)


@pytest.mark.slow
def test_it_agrees_with_brute_force_under_any_rules():
    random, found = Random(0), 0
    for position in mixed_positions(700, 12):
        for _ in range(8):
            assert position.can_only_shuttle == never_changes_for_good(position), position
            found += position.can_only_shuttle
            if moves := position.card_moves:
                position = position.play(random.choice(moves))
    assert found > 20

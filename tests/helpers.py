"""Games and positions that many tests use."""

from hypothesis import strategies as st

import lucie_widget as lucie
from lucie_widget.observed import state_of

# Deal 2784, won in the second pass.
WIN = """AS AH 2H 3H 8H-9H 7C-8C JS-QS JH-QH AC 8D-9D 7D-8D 5C-6C 3S-4S 4H 5H 2C 3C 5S-6S 2S 6H 3S
4S 5S 6S 2D-3D JC-QC AD 2D 3D redeal 4C 7H 8H 9H 4D 5D 6D 7D TH 5C JH 8D 9D QH KH TD 6C 7C 8C 7S 9C
TC JC JD QD QS-KS 8S 9S TS QC KC JS QS KS KD"""
WON_DEAL, WINNING_MOVES = 2784, WIN.split()
# Deal 13, lost. Its first move is the costliest error, and each redeal is another.
LOSS = """TD-JD redeal redeal 4H-5H QD-KD 2C-3C TH-JH 7S-8S 9C-TC AH JD-QD JS-QS TD-JD AD 3H-4H
QC-KC"""
LOSING_MOVES = LOSS.split()

deal_numbers = st.one_of(st.integers(1, 31_999), st.integers(32_000, 10**21))
choices = st.lists(st.integers(0, 999), max_size=80)


def board(text, rules="classic", redeals_left=0):
    return lucie.Position.parse(text, rules=rules, redeals_left=redeals_left)


def wander(game, picks):
    """Play the moves that `picks` choose, yielding after each one."""
    for pick in picks:
        if game.legal_moves:
            game.play(game.legal_moves[pick % len(game.legal_moves)])
            yield game


def by_hand(game, *moves):
    """Play as the board's clicks do."""
    with state_of(game).by_hand():
        game.play(*moves)


# A last pass of six cards, a way to win it, and a way to lose it.
SMALL = board("KH TS QS|JS|KS|QH")
SMALL_WIN, LOSS = ["QH", "QS-KS", "TS", "JS", "QS", "KS", "KH"], ["QH", "JS-QS"]

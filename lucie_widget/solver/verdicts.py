"""Whether each of many deals can be won in its first pass, by the fastest engine there is."""

from collections.abc import Iterable
from itertools import islice

from lucie_widget.core import deals
from lucie_widget.core.cards import DECK
from lucie_widget.core.deals import congruential_picks, swap
from lucie_widget.core.fans import lay_out
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.solver import engines
from lucie_widget.solver.acyclic import can_win
from lucie_widget.solver.card_sets import BIT
from lucie_widget.solver.kernel import ACES, KINGS, SETUP_SIZE, Floats, Ints, encode
from lucie_widget.solver.tables import after_pass

BATCH = 4096  # deals at a time, so that memory stays small and an interrupt is soon obeyed
LARGE = 0  # stands for a deal number that needs Python's generator, which Numba cannot run


def winnable(numbers: Iterable[int], rules: Rules) -> list[bool]:
    """Judge numbered deals, under rules that the kernel serves."""
    engine = engines.fastest()
    refill, wins = rules.gaps is Gaps.KINGS, after_pass(0, engine).values
    setup = engine.ints([0] * SETUP_SIZE)
    checked = map(deals.checked_deal_number, numbers)
    answers: list[bool] = []
    while batch := list(islice(checked, BATCH)):
        cards, sizes = dealt(batch, rules, engine)
        won = engine.ints([0] * len(batch))
        engine.compile(judge_all)(cards, sizes, refill, wins, setup, won)
        answers += map(bool, won)
    return answers


def dealt(numbers: list[int], rules: Rules, engine: engines.Engine) -> tuple[Ints, Ints]:
    """The cards of these deals, end to end and fan by fan, and the sizes of one deal's fans."""
    left_out = ACES if rules.aces_start_up else 0
    stock = [card for card in DECK if not BIT[card] & left_out]
    pattern = lay_out(stock)  # any other order of the stock is dealt to the same places
    places = engine.ints(stock.index(card) for fan in pattern for card in fan)
    sizes = engine.ints(len(fan) for fan in pattern)
    small_deck = engine.ints(BIT[card] for card in deals.SMALL_DECK)
    large_deck = engine.ints(BIT[card] for card in deals.LARGE_DECK)
    seeds, large_picks = [], []
    for number in numbers:
        if number in deals.SMALL_DEALS:
            seeds.append(number)
        else:
            seeds.append(LARGE)
            large_picks += deals.twister_picks(number, 0, len(DECK))
    cards = engine.ints([0] * (len(stock) * len(numbers)))
    engine.compile(_deal_all)(
        engine.ints(seeds),
        engine.ints(large_picks),
        (small_deck, large_deck),
        left_out,
        places,
        sizes,
        rules.kings_to_bottom,
        cards,
    )
    return cards, sizes


# The rest uses only integers and arrays, so Numba can compile it.


def judge_all(cards: Ints, sizes: Ints, refill: bool, wins: Floats, setup: Ints, out: Ints) -> None:
    """Judge deals of one shape, whose cards lie end to end, and write a 1 or 0 for each."""
    each = len(cards) // len(out)
    for n in range(len(out)):
        encode(cards[n * each : (n + 1) * each], sizes, refill, setup)
        out[n] = can_win(setup, wins)


def _deal_all(
    numbers: Ints,
    large_picks: Ints,
    decks: tuple[Ints, Ints],
    left_out: int,
    places: Ints,
    sizes: Ints,
    kings_to_bottom: bool,
    out: Ints,
) -> None:
    """Write the deals end to end in `out`, each fan by fan from the bottom up.

    The shuffle is the very code that deals a Game, and the pattern of the fans is from `lay_out`.
    Only the rule that Kings go to the bottom is said again here.

    Args:
        numbers: Each a small deal number, or `LARGE`.
        large_picks: The picks that shuffle the `LARGE` deals, end to end.
        decks: The cards before the shuffle, for a small number and for a large one.
        left_out: The set of the cards that are taken out after the shuffle.
        places: Where each card of the fans lay among those that were left.
        sizes: The number of cards in each fan.
        kings_to_bottom: Whether Kings then go to the bottom of their fans.
        out: Room for all the cards.
    """
    small_deck, large_deck = decks
    picks_each = len(large_deck) - 1
    picked = dealt = 0
    for number in numbers:
        if number == LARGE:
            deck = list(large_deck)
            swap(deck, large_picks[picked : picked + picks_each])
            picked += picks_each
        else:
            deck = list(small_deck)
            swap(deck, congruential_picks(number, 0, len(deck)))
        stock = [card for card in deck if not card & left_out]
        for n, place in enumerate(places):
            out[dealt + n] = stock[place]
        for size in sizes:
            if kings_to_bottom:
                _sink_kings(out, dealt, dealt + size)
            dealt += size


def _sink_kings(cards: Ints, bottom: int, end: int) -> None:
    """Move each King of one fan down, past every card but a King."""
    for start in range(bottom + 1, end):
        for place in range(start, bottom, -1):
            if (cards[place] & KINGS) and not (cards[place - 1] & KINGS):
                cards[place - 1], cards[place] = cards[place], cards[place - 1]

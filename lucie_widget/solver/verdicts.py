"""Whether each of many deals can be won in its first pass, by the fastest engine there is."""

from collections.abc import Iterable
from itertools import islice

from lucie_widget.core import deals
from lucie_widget.core.cards import DECK
from lucie_widget.core.fans import lay_out
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.solver import engines, kernel
from lucie_widget.solver.dealing import LARGE
from lucie_widget.solver.tables import after_pass
from lucie_widget.solver.translation import BIT

BATCH = 4096  # deals at a time, so that memory stays small and an interrupt is soon obeyed


def winnable(numbers: Iterable[int], rules: Rules) -> list[bool]:
    """Judge numbered deals, under rules that the kernel serves."""
    engine = engines.fastest()
    refill, wins = rules.gaps is Gaps.KINGS, after_pass(0, engine).values
    setup = engine.ints([0] * kernel.SETUP_SIZE)
    checked = map(deals.checked_deal_number, numbers)
    answers: list[bool] = []
    while batch := list(islice(checked, BATCH)):
        cards, sizes = dealt(batch, rules, engine)
        won = engine.ints([0] * len(batch))
        engine.verdicts(cards, sizes, refill, wins, setup, won)
        answers += map(bool, won)
    return answers


def dealt(
    numbers: list[int], rules: Rules, engine: engines.Engine
) -> tuple[kernel.Ints, kernel.Ints]:
    """The cards of these deals, end to end and fan by fan, and the sizes of one deal's fans."""
    left_out = kernel.ACES if rules.aces_start_up else 0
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
    engine.deal_all(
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

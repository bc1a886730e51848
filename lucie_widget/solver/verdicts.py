"""Whether each of many deals can be won in its first pass, by the fastest engine there is."""

from collections.abc import Iterable

from lucie_widget.core.position import Position
from lucie_widget.core.rules import Gaps
from lucie_widget.solver import engines, kernel
from lucie_widget.solver.tables import after_pass
from lucie_widget.solver.translation import BIT


def winnable(starts: Iterable[Position]) -> list[bool]:
    """Judge positions that the kernel serves. All must have the same rules and sizes of fans."""
    cards: list[int] = []
    last, count = None, 0
    for last in starts:
        cards += [BIT[card] for fan in last.fans for card in fan]
        count += 1
    if last is None:
        return []
    engine = engines.fastest()
    sizes = engine.ints(len(fan) for fan in last.fans)
    refill, wins = last.rules.gaps is Gaps.KINGS, after_pass(0, engine).values
    setup, won = engine.ints([0] * kernel.SETUP_SIZE), engine.ints([0] * count)
    engine.verdicts(engine.ints(cards), sizes, refill, wins, setup, won)
    return [bool(flag) for flag in won]

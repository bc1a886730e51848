"""What foundations are worth at a redeal, and why the tables fit some rules and not others."""

from collections.abc import Iterable, Mapping

from lucie_widget.core.cards import KING, SUITS
from lucie_widget.core.errors import ArgumentError, quoted, several, whole_number
from lucie_widget.core.prose import counted
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.solver import tables
from lucie_widget.solver.translation import cards_at


def worth(heights: Iterable[int], rules: Rules | str = "classic", redeals_left: int = 0) -> float:
    """The chance to win from a fresh shuffle of the cards that are not up, under best play.

    It is read from a table that was made by sampling. Where none fits, the error says why.

    Args:
        heights: How many cards of each suit are up, in any order; or a Position's `foundations`.
        rules: A rule set, or its name.
        redeals_left: How many redeals are still to follow that shuffle.

    >>> import lucie_widget as lucie
    >>> round(lucie.worth((11, 12, 12, 13)), 2)
    0.75
    """
    rules, left = Rules.parse(rules), whole_number(redeals_left, "redeals_left")
    up = cards_at(_checked(heights))
    if left > rules.redeals:
        raise ArgumentError(f"{rules} rules allow {counted(rules.redeals, 'redeal')}, not {left}")
    columns = tables.columns_for(rules)
    if left >= len(columns):
        instead = "lucie.simulate can sample it"
        raise ArgumentError(f"that chance is not known, as {why_no_table(rules)}; {instead}")
    return tables.column(columns[left]).at(up).chance


def why_no_table(rules: Rules) -> str:
    """What it is about these rules that the tables do not cover."""
    if columns := tables.columns_for(rules):
        passes = "pass" if len(columns) == 1 else f"{len(columns)} passes"
        return f"the tables cover a shuffle only for the last {passes}"
    if rules.kings_to_bottom:
        return "no table covers a shuffle with Kings to the bottom"
    if rules.build_any_suit:
        return "no table covers a shuffle with builds in any suit"
    if rules.fan_limit:
        return "no table covers a shuffle with a limit on fans"
    if rules.gaps is Gaps.KINGS:
        return "no table covers a shuffle with gaps for Kings"
    other = "a merci" if rules.merci else "redeals only when stuck"
    return f"no table covers a shuffle with both open gaps and {other}"


def _checked(heights: Iterable[int]) -> list[int]:
    wanted = "four heights from 0 to 13, such as (3, 3, 3, 3)"
    given = heights.values() if isinstance(heights, Mapping) else several(heights, wanted)
    numbers = [whole_number(height, "a height") for height in given]
    if len(numbers) != len(SUITS) or max(numbers) > KING:
        raise ArgumentError(f"expected {wanted}, not {quoted(tuple(numbers))}")
    return numbers

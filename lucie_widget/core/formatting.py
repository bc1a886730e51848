"""Numbers and lists as they stand in a sentence."""

from collections.abc import Iterable


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 card", "1,000 cards"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Items in a sentence: "a, b and c"."""
    *rest, last = map(str, items)
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def ranges(numbers: Iterable[int]) -> str:
    """Rising numbers in a sentence: "1 to 4 and 7"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return listed(f"{run[0]} to {run[-1]}" if len(run) > 1 else run[0] for run in runs)


def percent(chance: float) -> str:
    """A chance that reads as 0% or 100% only if it is exactly that."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    shown = min(max(chance, 0.001), 0.999)
    return f"{shown:.1%}"


def signed(number: float) -> str:
    """To one decimal place, with its sign unless that makes it zero."""
    return f"{number:+.1f}".replace("-", "\N{MINUS SIGN}") if round(number, 1) else "0.0"

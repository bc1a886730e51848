"""From rows of cards to fans.

A row is one fan, unless the text shows another layout. Where it only hints at one, the plain
reading stands, with a doubt for the user to see.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from lucie_widget.core.cards import DECK, Card
from lucie_widget.core.errors import ParseError
from lucie_widget.core.fans import Fans
from lucie_widget.core.formatting import counted
from lucie_widget.core.rules import CLASSIC, Gaps
from lucie_widget.core.text import headings, shapes, tables
from lucie_widget.core.text.lines import SEPARATORS, Lines, Row
from lucie_widget.core.text.settings import Settings

# How strongly each character parts two cards. A joint is as strong as its characters together.
_STRENGTH = {" ": 1, ",": 100, ";": 200, "\t": 400}
_UNPADDED = re.compile(r"(?<!10)[CDHS] (?!10)\w", re.IGNORECASE)  # one space, and no 10 beside it


class Layout(NamedTuple):
    """Fans, the line on which each begins, and any doubt that they are what was meant."""

    fans: Fans
    lines: Sequence[int] = ()
    doubt: str | None = None


def a_fan_to_a_row(rows: Sequence[Row]) -> Layout:
    """The plain reading."""
    for row in rows:
        if None in row.cards:
            raise ParseError("'-' is not a card, and a gap stands alone", row.line)
    fans = tuple(tuple(filter(None, row.cards)) for row in rows)
    return Layout(fans, [row.line for row in rows])


def find(lines: Lines, settings: Settings) -> Layout:
    """The fans that these lines show."""
    rows, titles = lines.rows, [title.text for title in lines.titles]
    rules = settings.rules or CLASSIC

    def is_possible(fans: Fans) -> bool:
        return shapes.is_possible(as_headed(Layout(fans), lines).fans, rules)

    if all(row.is_vouched_for for row in rows):
        return as_headed(a_fan_to_a_row(rows), lines)
    if any(map(headings.puts_fans_in_columns, titles)):
        layout = Layout(tables.columns(rows))
    else:
        layout = (
            _several_fans_to_a_row(rows, is_possible)
            or _blank_lines_as_gaps(lines, settings)
            or _a_card_to_a_row(lines)
            or a_fan_to_a_row(rows)
        )
    layout = as_headed(layout, lines)
    if shapes.is_possible(layout.fans, rules):
        return layout
    advice = "If it is meant as it stands, put ':' before each fan"
    fault = shapes.fault(layout.fans, rules)
    doubt = f"{fault}. Likelier is {shapes.likelier(layout.fans)}. {advice}"
    return layout._replace(doubt=doubt)


def as_headed(layout: Layout, lines: Lines) -> Layout:
    """The fans bottom card first, even if a heading says that they are listed the other way."""
    if any(headings.puts_top_first(title.text) for title in lines.titles):
        return layout._replace(fans=tuple(fan[::-1] for fan in layout.fans))
    return layout


def _in_doubt(layout: Layout, other: Layout) -> Layout:
    """One reading, with a doubt that names another."""
    taken, named = shapes.sample(layout.fans), shapes.sample(other.fans)
    return layout._replace(
        doubt=f"this was read as {counted(len(layout.fans), 'fan')}, {taken}, but may mean"
        f" {len(other.fans)}, {named}. Give one fan a line, with the same mark between its cards"
    )


def _several_fans_to_a_row(
    rows: Sequence[Row], is_possible: Callable[[Fans], bool]
) -> Layout | None:
    """As in "KS QH, KH QS", where fans are parted more strongly than their cards."""
    splits = list(_splits(rows))
    possible = [split for split in splits if is_possible(split.fans)]
    if not any(None in row.cards for row in rows):
        plain = a_fan_to_a_row(rows)
        if is_possible(plain.fans):
            is_hinted = any(map(_mixes_marks, rows))
            return _in_doubt(plain, possible[0]) if possible and is_hinted else None
    if dealt := [split for split in possible if shapes.is_freshly_dealt(split.fans)]:
        return dealt[0]
    if others := [split for split in possible if split.fans != possible[0].fans]:
        return _in_doubt(possible[0], others[0])
    return possible[0] if possible else None


def _splits(rows: Sequence[Row]) -> Iterator[Layout]:
    """Each way to take some kinds of joint as lying within fans, and the others between them."""
    joints = _joints(rows)
    every = [joint for in_row in joints for joint in in_row]
    kinds = sorted(set(every))
    choices = [kinds[:n] for n in range(1, len(kinds))]
    marked = [joint for joint in every if joint >= _STRENGTH[","]]
    if len(every) / 2 < len(marked) < len(every):  # as in "KS,QH KH,QS"
        choices.append(marked)
    for within in choices:
        groups = [
            Row(row.line, row.text, None, cards)
            for row, in_row in zip(rows, joints, strict=True)
            for cards in _groups(row, [joint not in within for joint in in_row])
        ]
        if not any(None in group.cards for group in groups):
            yield a_fan_to_a_row(groups)


def _groups(row: Row, cuts: Sequence[bool]) -> list[tuple[Card | None, ...]]:
    """A row's cards, cut at those of its joints for which `cuts` is true."""
    edges = [0, *(n for n, is_cut in enumerate(cuts, 1) if is_cut), len(row.cards)]
    groups = [row.cards[start:end] for start, end in pairwise(edges)]
    return [() if group == (None,) else group for group in groups]


def _typed_joints(row: Row) -> list[str]:
    """What stands between each two cards of a row."""
    inner = [m[0] for m in SEPARATORS.finditer(row.text) if m.start() and m.end() < len(row.text)]
    return inner[len(inner) - len(row.cards) + 1 :] if row.cards else []


def _joints(rows: Sequence[Row]) -> list[list[int]]:
    """The strength of each joint of each row."""
    text = "\n".join(row.text for row in rows)
    is_padded = "10" in text and not _UNPADDED.search(text)

    def strength(joint: str) -> int:
        if is_padded and joint == "  ":  # one of these spaces only makes a card as wide as a 10
            return _STRENGTH[" "]
        return sum(_STRENGTH.get(character, 0) for character in joint)

    return [[strength(joint) for joint in _typed_joints(row)] for row in rows]


def _mixes_marks(row: Row) -> bool:
    """Whether its cards are parted in several ways: by bare spaces, commas, semicolons or tabs."""
    ways = {frozenset(joint).intersection(",;\t") for joint in _typed_joints(row)}
    return len(ways) > 1


def _blank_lines_as_gaps(lines: Lines, settings: Settings) -> Layout | None:
    """PySolFC writes a gap as a blank line. That matters only where a gap can be refilled."""
    rules, plain = settings.rules or CLASSIC, a_fan_to_a_row(lines.rows)
    shows_its_gaps = () in plain.fans or lines.rows[0].label is not None
    room = shapes.MOST_FANS - len(plain.fans)
    if rules.gaps is Gaps.NONE or shows_its_gaps or room <= 0 or not lines.blanks:
        return None
    gaps = [Row(line, "", None, ()) for line in lines.blanks[:room]]
    with_gaps = a_fan_to_a_row(sorted([*lines.rows, *gaps], key=lambda row: row.line))
    steps = {after - before for before, after in pairwise(plain.lines)}
    is_double_spaced = len(steps) == 1 and 1 not in steps
    is_a_whole_deal = sum(map(len, plain.fans)) == len(DECK) and not is_double_spaced
    if len(gaps) == room and (lines.foundations or is_a_whole_deal):
        return with_gaps
    if lines.foundations or (len(steps - {0}) > 1 and max(map(len, plain.fans)) > 1):
        gaps_meant = f"likelier is {counted(len(gaps), 'gap')}: write each as '-'"
        return plain._replace(
            doubt=f"blank lines were skipped, but under {rules} rules {gaps_meant}"
        )
    return None


def _a_card_to_a_row(lines: Lines) -> Layout | None:
    """Single cards that blank lines group into fans; or bars part them, and line ends the fans."""
    plain = a_fan_to_a_row(lines.rows)
    is_numbered = lines.rows[0].label is not None
    if any(len(fan) > 1 for fan in plain.fans) or is_numbered or lines.foundations:
        return None
    has_bars = len(set(plain.lines)) < len(plain.lines)

    def group_of(numbered: tuple[int, Row]) -> int:
        n, row = numbered
        return row.line if has_bars else row.line - n  # the second rises at each blank line

    groups = [[row for _, row in group] for _, group in groupby(enumerate(lines.rows), group_of)]
    if any(len(group) > 1 and not row.cards for group in groups for row in group):
        return None  # a gap is no part of a fan
    fans = tuple(tuple(card for row in group for card in row.cards if card) for group in groups)
    if len(fans) in (1, len(plain.fans)) or not shapes.is_possible(fans):
        return None
    grouped = Layout(fans, [group[0].line for group in groups])
    looks_dealt = not has_bars and sum(len(fan) == 3 for fan in fans) > 1
    if looks_dealt or not shapes.is_possible(plain.fans):
        return grouped
    return _in_doubt(plain, grouped)

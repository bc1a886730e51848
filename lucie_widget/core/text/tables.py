"""Boards that are laid out as a table: in Markdown, or with a column to each fan."""

import re
from collections.abc import Sequence

from lucie_widget.core.cards import Card, read_card
from lucie_widget.core.errors import ParseError
from lucie_widget.core.fans import Fans
from lucie_widget.core.text.lines import SEPARATORS, Row, read_card_or_gap

_RULE = re.compile(r"(?=.*\|)(?=.*(--|:-))[|:\s-]+")  # under a table's header
_FENCE = re.compile(r"\s*```\w*\s*")  # round a block of code
_DELIMITERS = "\t;,"


def without_markdown(text: str) -> str:
    """The same lines, with tabs for any bars that part a table's cells rather than fans."""
    lines = ["" if _FENCE.fullmatch(line) else line for line in text.split("\n")]
    is_ruled = any(map(_RULE.fullmatch, lines))
    lines = ["," if _RULE.fullmatch(line) else line for line in lines]  # an empty row is no gap
    framed = [line for line in lines if line.strip().startswith("|")]
    if (is_ruled or len(framed) > 1) and not any(map(_has_several_fans, lines)):
        lines = [_with_tabs(line) for line in lines]
    return "\n".join(lines)


def _has_several_fans(line: str) -> bool:
    """Whether several cells hold cards, and one of them more than a card."""
    cells = (SEPARATORS.split(cell) for cell in line.split("|"))
    counts = [sum(1 for word in words if read_card(word)) for words in cells]
    return 1 < max(counts) < sum(counts)


def _with_tabs(line: str) -> str:
    if "|" not in line:
        return line
    cells = line.strip().removeprefix("|").removesuffix("|").split("|")
    return "\t".join(cell.strip() for cell in cells)


def columns(rows: Sequence[Row]) -> Fans:
    """The fans that run down these rows. The first row holds their bottom cards."""
    fans: list[list[Card]] = []
    for depth, row in enumerate(rows):
        try:
            cells = [read_card_or_gap(cell) if cell else None for cell in _cells(row, rows[0])]
        except ParseError as error:
            raise ParseError(error.reason, row.line) from None
        if depth == 0:
            fans = [[] for _ in cells]
        for n, card in enumerate(cells):
            if card is None:
                continue
            if n >= len(fans) or len(fans[n]) != depth:
                raise ParseError(f"{card} has no card above it in its column", row.line)
            fans[n].append(card)
    return tuple(map(tuple, fans))


def _cells(row: Row, first: Row) -> list[str]:
    """A row's text by columns, with "" where it has nothing."""
    text = row.text.rstrip(" " + _DELIMITERS)
    if delimiter := next((each for each in _DELIMITERS if each in first.text), None):
        cells = [SEPARATORS.sub(" ", cell).strip() for cell in text.split(delimiter)]
    else:
        cells = _aligned_cells(text, first.text)
    return cells if row.label is None else cells[1:]


def _aligned_cells(text: str, first: str) -> list[str]:
    """Cells that only spaces part. In a short row, each must stand under one of the first row."""
    heads, words = list(re.finditer(r"\S+", first)), list(re.finditer(r"\S+", text))
    if len(words) >= len(heads) or text == " ".join(text.split()):
        return text.split()
    cells = [""] * len(heads)
    for word in words:
        over = [
            n for n, h in enumerate(heads) if h.start() == word.start() or h.end() == word.end()
        ]
        if not over:
            raise ParseError(f"{word[0]} is under no column; line the cards up, or use tabs")
        cells[over[0]] = word[0]
    return cells

"""Sorting the lines of a board: titles, settings, foundations and rows of cards."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from lucie_widget.core.cards import RANKS, SUITS, Card, read_card
from lucie_widget.core.errors import ArgumentError, ParseError, quoted
from lucie_widget.core.rules import Rules
from lucie_widget.core.text import headings
from lucie_widget.core.text.settings import Settings, Title

SEPARATORS = re.compile(r"[\s,;\"'\u2018\u2019\u201c\u201d]+")
# What may stand before a fan's cards: "Fan 3:", "3.", "[ 3]", "(3)", or a bare colon.
_LABEL = re.compile(
    r"(?:fan ?|pile ?|\[ ?|\()?#?(?P<number>[0-9]{1,2})(?: ?[.):\]]+|(?= |$)) ?|: ?", re.IGNORECASE
)
_GAP = re.compile(r"--?|_|\[ ?\]|[(\[<]?(empty|gap|space|blank|none)( fan| pile)?[)\]>]?", re.I)
_FOUNDATIONS = ("FOUNDATIONS", "FOUNDATION", "FOUNDS")


@dataclass(frozen=True)
class Row:
    """A line of cards, or the part of one between bars. Most often it is one fan."""

    line: int
    text: str  # as it was typed
    label: int | None  # the number before it
    cards: tuple[Card | None, ...]  # None is a gap

    @property
    def is_vouched_for(self) -> bool:
        """Whether a bare colon stands before it, which says that it is one fan just as it is."""
        return self.text.lstrip().startswith(":")


@dataclass
class Lines:
    """All that a board's text holds."""

    rows: list[Row] = field(default_factory=list)
    titles: list[Title] = field(default_factory=list)
    settings: Settings = field(default_factory=Settings)
    settings_line: int = 0  # the last that stated any
    foundations: list[tuple[int, dict[str, int]]] = field(default_factory=list)  # by line
    blanks: list[int] = field(default_factory=list)  # the empty lines below the last heading

    def take(self, typed: str, line: int) -> None:
        """Read one line: foundations, settings, a row or, above the first row, a title."""
        text = SEPARATORS.sub(" ", typed).strip()
        heading, _, rest = text.upper().partition(":")
        if not text or (heading == "FREECELLS" and not rest.strip(" -")):
            return
        if heading == "FREECELLS":
            raise ParseError("this game has no free cells, but cards are in them")
        if heading.strip() in _FOUNDATIONS:
            self.foundations.append((line, read_foundations(rest)))
        elif self.settings.take(text):
            self.settings_line = line
        elif self.rows or _is_a_row(typed, text):
            self.rows.append(_row(typed, text, line))
            if len(self.rows) > 52:
                raise ParseError("a board has at most 52 fans")
        else:
            headings.check_order(text, is_comment=False)
            headings.check_numbers(text)
            self.titles.append(Title(line, text))
        if not self.rows:
            self.blanks.clear()

    def take_comment(self, typed: str, line: int) -> None:
        text = SEPARATORS.sub(" ", typed).strip()
        headings.check_order(text, is_comment=True)
        self.titles.append(Title(line, text))
        self.blanks.clear()


def read(text: str, rules: Rules | None = None) -> Lines:
    """Sort a text's lines, or raise a ParseError that names the line and the cause.

    `rules` are those that a caller gives, for a text that states none.
    """
    lines = Lines()
    for number, line in enumerate(text.splitlines(), 1):
        is_comment = not lines.rows and headings.is_comment(line)
        try:
            if not line.strip():
                lines.blanks.append(number)
            elif is_comment:
                lines.take_comment(line, number)
            else:
                for part in line.split("|"):
                    lines.take(part, number)
        except (ParseError, ArgumentError) as error:
            may_be_a_title = not lines.rows and "is not a card" in str(error)
            advice = "; if this line is a title, put '# ' before it" if may_be_a_title else ""
            raise ParseError(f"{error}{advice}", number) from None
    lines.settings.check(rules, lines.settings_line)
    if not lines.rows:
        raise ParseError(
            "no line is a fan of cards" if text.strip(" \t\n,;") else "the text is empty"
        )
    _check_labels(lines.rows)
    return lines


def read_foundations(text: str) -> dict[str, int]:
    """The height of each suit, from words like "S-Q" or from cards that are up."""
    heights: dict[str, int] = {}
    for word in text.upper().split():
        if not _GAP.fullmatch(word):
            suit, height = _foundation(word)
            heights[suit] = max(height, heights.get(suit, 0))
    return heights


def read_card_or_gap(word: str) -> Card | None:
    """The card that a word names; None if it names a gap."""
    return None if _GAP.fullmatch(word) else Card.parse(word)


def _foundation(word: str) -> tuple[str, int]:
    if card := read_card(word):
        return card.suit, card.rank
    suit, _, rank = word.replace("10", "T").partition("-")
    if suit not in SUITS or rank not in [*"0", *RANKS]:
        raise ParseError(f"{quoted(word)} is not a foundation; they look like QS, S-Q or H-0")
    return suit, RANKS.find(rank) + 1


def _is_a_row(typed: str, text: str) -> bool:
    rest = _without_label(text)
    is_parted = typed.strip() != text  # by more than spaces: "- - -" is an underline
    if is_parted and all(map(_GAP.fullmatch, rest.split())):
        return True
    return bool(_GAP.fullmatch(rest)) or not headings.is_title(text, rest)


def _row(typed: str, text: str, line: int) -> Row:
    label, rest = _LABEL.match(text), _without_label(text)
    number = int(label["number"]) if label and label["number"] else None
    cards = () if _GAP.fullmatch(rest) else tuple(map(read_card_or_gap, rest.split()))
    return Row(line, typed, number, cards)


def _without_label(text: str) -> str:
    label = _LABEL.match(text)
    return text[label.end() :] if label else text


def _check_labels(rows: list[Row]) -> None:
    """Fans are numbered in order or not at all: any other number may be a card with no suit."""
    labelled = [row for row in rows if row.label is not None]
    unlabelled = [row for row in rows if row.label is None]
    if unlabelled and len(labelled) > len(unlabelled):
        raise ParseError("this fan has no number, but the others have", unlabelled[0].line)
    has_cards = any(row.cards for row in rows)
    if labelled and (unlabelled or not has_cards):
        odd = labelled[0]
        raise ParseError(f"'{odd.label}' is not a card, and the fans are not numbered", odd.line)
    first = 0 if rows[0].label == 0 else 1
    for expected, row in enumerate(labelled, first):
        if row.label != expected:
            raise ParseError(f"expected fan {expected}, but found the number {row.label}", row.line)

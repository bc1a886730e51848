"""A board as text: one fan a line, read as people, spreadsheets and other solvers write it."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lucie_widget.core.cards import RANKS, SUITS, Card, plain
from lucie_widget.core.errors import ArgumentError, ParseError, quoted, unknown
from lucie_widget.core.fans import Fans, check_foundations, fan_text, heights_of
from lucie_widget.core.rules import CLASSIC, Rules
from lucie_widget.core.text import headings, solvitaire
from lucie_widget.core.text.decoding import decode

if TYPE_CHECKING:
    from lucie_widget.core.position import Position

_SEPARATORS = re.compile(r"[\s,;\"'\u2018\u2019\u201c\u201d]+")
# What may stand before a fan's cards: "Fan 3:", "3.", "[ 3]", "(3)", or a bare colon.
_LABEL = re.compile(
    r"(?:fan ?|pile ?|\[ ?|\()?#?(?P<number>[0-9]{1,2})(?: ?[.):\]]+|(?= |$)) ?|: ?", re.IGNORECASE
)
_SETTINGS = re.compile(
    r"(?:rules ?[:=]? ?(?P<rules>[\w-]+) ?)?"
    r"(?:redeals[ _]left ?[:=]? ?(?P<left>[0-9]) ?)?"
    r"(?P<merci>merci ?[:=]? ?spent)?",
    re.IGNORECASE,
)
# Settings that are spelt wrongly must be refused: skipped as a title, they would be lost.
_MEANT_AS_SETTINGS = re.compile(
    r"\b(rules|variant|redeals([ _]\w+)?|merci) ?[:=]|\bredeals( \w+)? \d|\b(\d|no) redeals\b", re.I
)
_MOST_CHARACTERS = 100_000


@dataclass
class ParsedBoard:
    """What a text says. A setting that it does not state is None."""

    fans: Fans = ()
    rules: Rules | None = None
    redeals_left: int | None = None
    merci_spent: bool = False


def write(position: Position) -> str:
    """Our own text: the settings that differ from a fresh classic game, then the fans."""
    settings = []
    if position.rules != CLASSIC:
        settings.append(f"Rules: {position.rules}")
    if position.redeals_left != position.rules.redeals:
        settings.append(f"Redeals left: {position.redeals_left}")
    if position.merci_spent:
        settings.append("Merci: spent")
    lines = [fan_text(fan) for fan in position.fans]
    if settings:
        lines.insert(0, ", ".join(settings))
    return "\n".join(lines)


def write_for(program: str, position: Position) -> str:
    """A board file for one of the programs in `_WRITERS`. Only our own states the rules."""
    if not isinstance(program, str) or program not in _WRITERS:
        raise unknown("format", program, _WRITERS)
    return _WRITERS[program](position) + "\n"


def _for_lblsolve(position: Position) -> str:
    """That program has no way to write a gap."""
    return "\n".join(fan_text(fan).replace("T", "10") for fan in position.fans if fan)


def _for_freecell_solver(position: Position) -> str:
    """That program wants the foundations first, and a colon before each fan."""
    piles = (f"{suit}-{('0' + RANKS)[height]}" for suit, height in position.foundations.items())
    fans = (" ".join([":", *map(str, fan)]) for fan in position.fans)
    return "\n".join([f"Foundations: {' '.join(piles)}", *fans])


_WRITERS: dict[str, Callable[[Position], str]] = {
    "lucie": write,
    "lblsolve": _for_lblsolve,
    "freecell-solver": _for_freecell_solver,
    "solvitaire": lambda position: solvitaire.write(
        position.fans, tuple(position.foundations.values())
    ),
}


def read(source: str | bytes) -> ParsedBoard:
    """Read a board, or raise a ParseError that names the line and the cause."""
    text = decode(source)
    if len(text) > _MOST_CHARACTERS:
        raise ParseError(
            f"this is no record, and a board has at most {_MOST_CHARACTERS:,} characters"
        )
    text = plain(text)
    if text.lstrip().startswith("{"):
        return ParsedBoard(solvitaire.read(text))
    reader = _Reader()
    for number, line in enumerate(text.splitlines(), 1):
        if not reader.rows and headings.is_comment(line):
            continue
        for part in line.split("|"):
            try:
                reader.take(_SEPARATORS.sub(" ", part).strip(), number)
            except (ParseError, ArgumentError) as error:
                advice = "" if reader.rows else "; if this line is a title, put '# ' before it"
                raise ParseError(f"{error}{advice}", number) from None
    return reader.finish()


@dataclass
class _Row:
    """One fan as it was read: its line in the text, the number before it, and its cards."""

    line: int
    label: int | None
    cards: tuple[Card, ...]


@dataclass
class _Reader:
    """Gathers a board from its lines, and checks it as a whole at the end."""

    board: ParsedBoard = field(default_factory=ParsedBoard)
    rows: list[_Row] = field(default_factory=list)
    foundations: tuple[int, dict[str, int]] | None = None  # as stated, with their line

    def take(self, text: str, line: int) -> None:
        """Read one line: foundations, settings, a fan or, above the first fan, a title."""
        heading, _, rest = text.upper().partition(":")
        if not text or (heading == "FREECELLS" and not rest.strip(" -")):
            return
        if heading == "FREECELLS":
            raise ParseError("this game has no free cells, but cards are in them")
        if heading in ("FOUNDATIONS", "FOUNDS"):
            self.foundations = line, dict(map(_foundation, rest.split()))
        elif settings := _SETTINGS.fullmatch(text):
            self._take_settings(settings)
        elif _MEANT_AS_SETTINGS.search(text):
            example = "Rules: three-shuffles, Redeals left: 0, Merci: spent"
            raise ParseError(f"cannot read the settings {quoted(text)}; they look like '{example}'")
        elif self.rows or not headings.is_title(text, _without_label(text)):
            self.rows.append(_row(text, line))
            if len(self.rows) > 52:
                raise ParseError("a board has at most 52 fans")
        elif headings.puts_top_first(text):
            raise ParseError(
                "this heading puts top cards first; list each fan from its bottom card"
            )

    def _take_settings(self, found: re.Match[str]) -> None:
        board = self.board
        if (found["rules"] and board.rules) or (found["left"] and board.redeals_left is not None):
            raise ParseError("a setting is given twice")
        if found["rules"]:
            board.rules = Rules.parse(found["rules"])
        if found["left"]:
            board.redeals_left = int(found["left"])
        if found["merci"]:
            board.merci_spent = True
        rules = board.rules or CLASSIC
        if (board.redeals_left or 0) > rules.redeals:
            raise ParseError(f"{rules} rules allow {rules.redeals} redeals")
        if board.merci_spent and not (rules.merci and board.redeals_left == 0):
            raise ParseError("a merci can be spent only in the last pass, if the rules allow one")

    def finish(self) -> ParsedBoard:
        """The board, provided that its fans are numbered in order and hold the right cards."""
        if not self.rows:
            raise ParseError("the text is empty: it holds no fan of cards")
        _check_labels(self.rows)
        self.board.fans = tuple(row.cards for row in self.rows)
        heights = heights_of(self.board.fans, [row.line for row in self.rows])
        if self.foundations:
            line, stated = self.foundations
            check_foundations(stated, heights, line)
        return self.board


def _row(text: str, line: int) -> _Row:
    label = _LABEL.match(text)
    words = _without_label(text).split()
    cards = () if words == ["-"] else tuple(map(Card.parse, words))
    return _Row(line, int(label["number"]) if label and label["number"] else None, cards)


def _check_labels(rows: list[_Row]) -> None:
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


def _foundation(word: str) -> tuple[str, int]:
    """The suit and height of a foundation that is written like "S-Q"."""
    suit, _, rank = word.replace("10", "T").partition("-")
    if suit not in SUITS or rank not in [*"0", *RANKS]:
        raise ParseError(f"{quoted(word)} is not a foundation; they look like H-0 or S-Q")
    return suit, RANKS.find(rank) + 1


def _without_label(text: str) -> str:
    label = _LABEL.match(text)
    return text[label.end() :] if label else text

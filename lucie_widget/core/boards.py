"""A board as text: how it is read and written.

    board = (title | setting)* row+
    row   = label? (card | gap)*        a label is "3.", "Fan 3:", "[ 3]" or a bare ":"

A row is a line, or the part of one between bars, and is usually one fan. Where the separators allow
another grouping, as in "KS QH, KH QS", each grouping is a *reading*. If play could lead to exactly
one of them, that is the board. Otherwise the text is refused.

The files of lblsolve, Freecell Solver and PySolFC fit this grammar. Solvitaire's have a module.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise, zip_longest
from typing import NamedTuple

from lucie_widget.core import solvitaire
from lucie_widget.core.board_headings import Headings, is_title
from lucie_widget.core.cards import DECK, RANKS, Card, plain, read_card
from lucie_widget.core.decoding import decode
from lucie_widget.core.errors import ArgumentError, ParseError, quoted, unknown
from lucie_widget.core.fans import (
    MOST_FANS,
    Fan,
    Fans,
    check_foundations,
    fan_text,
    fans_text,
    heights_of,
    why_impossible,
)
from lucie_widget.core.legality import PositionLike
from lucie_widget.core.rules import CLASSIC, Gaps, Rules, full_name

_MOST_CHARACTERS = 100_000
_DELIMITERS = "\t;,"  # the strongest first
_SEPARATORS = re.compile(r"[\s,;\"'\u2018\u2019\u201c\u201d]+")
_LABEL = re.compile(r"(?:fan ?|pile ?|\[ ?|\()?#?([0-9]{1,2})(?: ?[.):\]]+|(?= |$)) ?|: ?", re.I)
_GAP = re.compile(r"--?|_|\[ ?\]|[(\[<]?(empty|gap|space|blank|none)( fan| pile)?[)\]>]?", re.I)
_FILE_NAME = re.compile(r"[^\n|]*\.[A-Za-z]\w{1,7}|(~|\.{1,2}|[A-Za-z]:)?[/\\][^\n|]*")


class ParsedBoard(NamedTuple):
    """The arguments of the Position that a text describes."""

    fans: Fans
    rules: Rules
    redeals_left: int | None
    merci_spent: bool


class _Row(NamedTuple):
    line: int
    text: str  # as it was typed
    number: int | None  # in its label
    cards: tuple[Card | None, ...]  # None is a gap


_Reading = list[_Row]  # in which each row is one fan


def read(source: str | bytes, rules: Rules | None, redeals_left: int | None) -> ParsedBoard:
    """The board in a text. `rules` and `redeals_left`, unless None, override what it says."""
    text = decode(source)
    if text.lstrip().lower().startswith("lucie record"):
        raise ParseError("this is a record, which Game.parse reads")
    if len(text) > _MOST_CHARACTERS:
        raise ParseError(
            f"this is no record, and a board has at most {_MOST_CHARACTERS:,} characters"
        )
    if _FILE_NAME.fullmatch(text.strip()):
        raise ParseError(f"this is no board; if {quoted(text)} is a file, lucie.load reads it")
    text = re.sub(r"(?m)^[ \t]*```\w*[ \t]*$", "", plain(text))  # Markdown's block of code
    if solvitaire.is_json(text):
        return ParsedBoard(solvitaire.read(text), rules or CLASSIC, redeals_left, False)
    headings, rows, blanks = _parse(solvitaire.without_frames(text))
    played_by, left, spent = headings.game(rules, redeals_left)
    headings.check_titles(rules, left, shows_gaps=any(None in row.cards for row in rows))
    if all(row.text.lstrip().startswith(":") for row in rows):
        reading = rows
    elif headings.stated.get("columns"):
        reading = _only_possible([_columns(rows)], headings, played_by)
    else:
        readings = list(_readings(rows))
        if played_by.gaps is not Gaps.NONE:
            readings = _with_blank_gaps(readings, blanks, bool(headings.foundations))
        reading = _only_possible(readings, headings, played_by)
    return ParsedBoard(_checked(reading, headings), played_by, left, spent)


def read_fans(text: str) -> Fans:
    """The fans of a board within a record. There each row is one fan, whatever its shape."""
    headings, rows, _ = _parse(plain(text))
    if headings.last_line:
        raise ParseError("in a record, the rules and the redeals have fields of their own")
    return _checked(rows, headings)


# From lines to rows


def _parse(text: str) -> tuple[Headings, list[_Row], list[int]]:
    """The headings, the rows, and the numbers of the blank lines below the headings."""
    headings = Headings()
    rows: list[_Row] = []
    blanks: list[int] = []
    for line, typed in _split_at_bars(text.splitlines()):
        words = _SEPARATORS.sub(" ", typed).strip()
        if not words:
            blanks.append(line)  # or a spreadsheet's empty row
            continue
        try:
            if not rows and _is_comment(words):
                headings.take_title(words, line)
            elif headings.take_setting(words, line):
                pass
            elif row := _row(line, typed, may_be_title=not rows):
                rows.append(row)
            else:
                headings.take_title(words, line)
        except (ParseError, ArgumentError) as error:
            may_be_title = not rows and "is not a card" in str(error)
            advice = "; if this line is a title, put '# ' before it" if may_be_title else ""
            raise ParseError(f"{error}{advice}", line) from None
        if not rows:
            blanks.clear()
        elif len(rows) > len(DECK) or len(rows[-1].cards) > 2 * len(DECK):
            raise ParseError(f"a board has at most {len(DECK)} fans and {len(DECK)} cards", line)
    if not rows:
        raise ParseError(
            "no line is a fan of cards" if text.strip(" \t\n,;") else "the text is empty"
        )
    _check_numbering(rows)
    return headings, rows, blanks


def _split_at_bars(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each row with its line. In a Markdown table of single cards, bars part cells and not rows."""
    underlines = {line for line in lines if "|" in line and re.fullmatch(r"[|:\s-]+", line)}
    underlines = {line for line in underlines if "--" in line or ":-" in line}
    is_table = bool(underlines) or sum(line.lstrip().startswith("|") for line in lines) > 1
    is_table &= not any(1 < max(counts) < sum(counts) for counts in map(_cards_by_cell, lines))
    for number, line in enumerate(lines, 1):
        if line in underlines:
            continue
        cells = line.strip().removeprefix("|").removesuffix("|").split("|")
        holds_fans = any(_cards_by_cell(line)) or any(_GAP.fullmatch(c.strip()) for c in cells)
        if "|" not in line or _is_comment(line):
            yield number, line
        elif is_table or not holds_fans:
            yield number, "\t".join(cell.strip() for cell in cells) + ","
        else:
            yield from ((number, cell) for cell in cells if cell.strip())


def _cards_by_cell(line: str) -> list[int]:
    return [sum(1 for w in _SEPARATORS.split(cell) if read_card(w)) for cell in line.split("|")]


def _is_comment(text: str) -> bool:
    """Whether it starts with "# ", and is no numbered fan such as "# 1 KS QH"."""
    words = text.split()
    return words[0] == "#" and any(len(word) > 3 and not word.isdigit() for word in words)


def _row(line: int, typed: str, may_be_title: bool) -> _Row | None:
    """A row of cards and gaps; None for a title."""
    text = _SEPARATORS.sub(" ", typed).strip()
    label = _LABEL.match(text)
    number = int(label[1]) if label and label[1] else None
    rest = text[label.end() :] if label else text
    if not rest or _GAP.fullmatch(rest):
        return _Row(line, typed, number, (None,))
    is_gaps = typed.strip() != text and all(map(_GAP.fullmatch, rest.split()))  # not "- - -"
    if may_be_title and not is_gaps and is_title(text if len(rest) == 1 else rest):
        return None
    return _Row(line, typed, number, tuple(map(_card_or_gap, rest.split())))


def _card_or_gap(word: str) -> Card | None:
    return None if _GAP.fullmatch(word) else Card.parse(word)


def _check_numbering(rows: list[_Row]) -> None:
    """Fans are numbered in order or not at all: any other number may be a card with no suit."""
    numbered = [row for row in rows if row.number is not None]
    others = [row for row in rows if row.number is None]
    if others and len(numbered) > len(others):
        raise ParseError("this fan has no number, but the others have", others[0].line)
    if numbered and (others or not any(any(row.cards) for row in rows)):
        odd = numbered[0]
        raise ParseError(f"'{odd.number}' is not a card, and the fans are not numbered", odd.line)
    for expected, row in enumerate(numbered, 0 if rows[0].number == 0 else 1):
        if row.number != expected:
            raise ParseError(
                f"expected fan {expected}, but found the number {row.number}", row.line
            )


# From rows to fans


def _readings(rows: list[_Row]) -> Iterator[_Reading]:
    """Each way to group these rows' cards into fans, a fan to a row first."""
    yield rows
    if all(len(row.cards) == 1 for row in rows) and rows[0].number is None:
        # A card to a row: line ends may part the fans, if bars part the cards; or blank lines may.
        has_bars = len({row.line for row in rows}) < len(rows)
        runs = groupby(enumerate(rows), lambda pair: pair[1].line - (0 if has_bars else pair[0]))
        groups = [[row for _, row in run] for _, run in runs]
        if len(groups) > 1:
            yield [rs[0]._replace(cards=tuple(row.cards[0] for row in rs)) for rs in groups]
    for separator in _separators_between_fans(rows):
        parts = [_parts(row, _cells(row.text, separator)) for row in rows]
        fans = [fan for in_row in parts for fan in in_row]
        # Mixed separators are a slip, unless they divide each line alike, or set off a group.
        is_regular = len(parts[0]) > 1 and len(set(map(len, parts[:-1]))) <= 1
        has_groups = any(1 < len(p) < len(row.cards) for row, p in zip(rows, parts, strict=True))
        is_meant = is_regular or (has_groups and " " not in separator)
        if any(len(fan.cards) > 1 for fan in fans) and (is_meant or not _could_be(rows)):
            yield fans


def _separators_between_fans(rows: list[_Row]) -> list[str]:
    """The strongest delimiter, an empty cell, and wide spaces: any of them may part fans."""
    text = "\n".join(row.text.strip(" " + _DELIMITERS) for row in rows)
    delimiter = _delimiter(text)
    wide_spaces = sorted(set(re.findall(" +", text)))[1:]
    if delimiter == ",":  # in "KS,QH KH,QS" even one space may
        return [",", ",,", *wide_spaces, *([] if ", " in text else [" "])]
    return [delimiter, delimiter * 2] if delimiter else wide_spaces


def _delimiter(text: str) -> str | None:
    return next((each for each in _DELIMITERS if each in text), None)


def _could_be(rows: _Reading) -> bool:
    return not why_impossible(_fans(rows))


def _cells(text: str, separator: str) -> list[str]:
    if separator not in _DELIMITERS:
        return text.split(separator)
    return next(csv.reader([text], delimiter=separator, skipinitialspace=True))


def _parts(row: _Row, pieces: Iterable[str]) -> list[_Row]:
    """A row's cards, divided as its text is into these pieces. Its label stays with none."""
    parts, cards = [], row.cards
    for piece in reversed(list(pieces)):
        count = sum(map(bool, _SEPARATORS.split(piece)))
        if count and cards:
            parts.append(row._replace(cards=cards[-count:]))
            cards = cards[:-count]
    return parts[::-1]


def _with_blank_gaps(
    readings: list[_Reading], blanks: list[int], is_export: bool
) -> list[_Reading]:
    """PySolFC writes a gap as a blank line, which matters under rules that refill gaps."""
    rows = readings[0]
    room = MOST_FANS - len(rows)
    if room <= 0 or rows[0].number is not None or any(None in row.cards for row in rows):
        return readings

    def with_gaps(lines: list[int]) -> _Reading:
        gaps = [_Row(line, "", None, (None,)) for line in lines]
        return sorted(rows + gaps, key=lambda row: row.line)

    steps = {after.line - before.line for before, after in pairwise(rows)}
    is_double_spaced = steps == {2} and len(rows) > 2
    is_whole_deal = sum(len(row.cards) for row in rows) == len(DECK) and not is_double_spaced
    if len(blanks) >= room and (is_export or is_whole_deal) and _could_be(rows):
        return [with_gaps(blanks[:room])]
    between = [line for line in blanks if rows[0].line < line < rows[-1].line]
    return readings if is_double_spaced else [*readings, with_gaps(between[:room])]


def _columns(rows: list[_Row]) -> _Reading:
    """The fans that run down these rows. The first row holds their bottom cards."""
    table = [_cells_by_column(row, rows[0]) for row in rows]
    fans = []
    for column in zip_longest(*table):
        for row, (above, card) in zip(rows[1:], pairwise(column), strict=True):
            if card and not above:
                raise ParseError(f"{card} has no card above it in its column", row.line)
        fans.append(rows[0]._replace(cards=tuple(filter(None, column))))
    return fans


def _cells_by_column(row: _Row, first: _Row) -> list[Card | None]:
    """A row's cards, with None where a column has none."""
    text = row.text.rstrip(" " + _DELIMITERS)
    heads, words = list(re.finditer(r"\S+", first.text)), list(re.finditer(r"\S+", text))
    if delimiter := _delimiter(first.text):
        cells = [_SEPARATORS.sub(" ", cell).strip() for cell in _cells(text, delimiter)]
    elif len(words) >= len(heads) or text == " ".join(text.split()):
        return list(row.cards)
    else:  # a short row, whose cards must each stand under one of the first row
        cells = [""] * len(heads)
        for word in words:
            over = (h.start() == word.start() or h.end() == word.end() for h in heads)
            column = next((n for n, is_over in enumerate(over) if is_over), None)
            if column is None:
                raise ParseError(f"{word[0]} is under no column; line the cards up", row.line)
            cells[column] = word[0]
    try:
        return [_card_or_gap(cell or "-") for cell in cells[row.number is not None :]]
    except ParseError as error:
        raise ParseError(error.reason, row.line) from None


def _only_possible(readings: list[_Reading], headings: Headings, rules: Rules) -> _Reading:
    """The one reading to which play could lead."""
    # A gap stands alone, so a reading that puts one among cards is none.
    whole = [r for r in readings if all(row.cards == (None,) or all(row.cards) for row in r)]
    distinct = {_fans(reading, headings): reading for reading in whole}
    possible = [fans for fans in distinct if not why_impossible(fans, rules)]
    if len(possible) == 1:
        return distinct[possible[0]]
    if possible:
        one, other = possible[:2]
        at = next(n for n, (a, b) in enumerate(zip_longest(one, other)) if a != b)
        raise ParseError(
            f"this can be read as {_sample(one, at)} or as {_sample(other, at)}; to say which, give"
            " one fan a line, with '-' for a gap, no blank lines, and one space between cards",
            min(row.line for fans in (one, other) for row in distinct[fans][at:]),
        )
    reading = (whole or readings)[0]
    fans = _fans(reading, headings)
    if not whole or max(map(len, fans)) <= len(RANKS):
        _checked(reading, headings)  # a wrong card is the likelier cause
    at = next((n for n, fan in enumerate(fans) if why_impossible((fan,), rules)), 0)
    raise ParseError(
        f"{why_impossible(fans, rules)}. For {_sample(fans, at)} as it stands, put ':' before each"
        f" fan{''.join(f'; for {_sample(other)}, {how}' for other, how in _guesses(fans))}",
        reading[at].line,
    )


def _guesses(fans: Fans) -> Iterator[tuple[Fans, str]]:
    """Other boards that an impossible one may stand for, each with the way to say so."""
    cards = [card for fan in fans for card in fan]
    columns = tuple(tuple(filter(None, column)) for column in zip_longest(*fans))
    threes = tuple(tuple(cards[n : n + 3]) for n in range(0, len(cards), 3))
    reverse = tuple(fan[::-1] for fan in fans)
    if len(fans) > 1 and not why_impossible(columns):
        yield columns, "put the line 'Fans in columns' above them"
    if not why_impossible(reverse):
        yield reverse, "put the line 'Top card first' above them"
    yield threes, "give one fan a line"


def _sample(fans: Fans, at: int = 0) -> str:
    """Three fans for a message, from about the index `at`."""
    start = max(min(at, len(fans) - 3), 0)
    before, after = "... | " * (start > 0), " | ..." * (start + 3 < len(fans))
    return f"'{before}{fans_text(fans[start : start + 3])}{after}'"


def _fans(reading: _Reading, headings: Headings | None = None) -> Fans:
    """A reading's fans, each bottom card first."""
    step = -1 if headings and headings.stated.get("order") == "top" else 1
    return tuple(tuple(filter(None, row.cards))[::step] for row in reading)


def _checked(reading: _Reading, headings: Headings) -> Fans:
    """A reading's fans, provided that they hold the right cards."""
    for row in reading:
        if None in row.cards and len(row.cards) > 1:
            raise ParseError("'-' is not a card, and a gap stands alone", row.line)
    fans = _fans(reading, headings)
    heights = heights_of(fans, [row.line for row in reading])
    for line, stated in headings.foundations.items():
        check_foundations(stated, heights, line)
    return fans


# Writing


def write(position: PositionLike, format: str) -> str:
    """A board in one of the formats of `_WRITERS`. Only our own states the rules."""
    if not isinstance(format, str) or format not in _WRITERS:
        raise unknown("format", format, _WRITERS)
    return _WRITERS[format](position)


def _write_lucie(position: PositionLike) -> str:
    """The settings that differ from a fresh classic game, then the fans."""
    settings = []
    if position.rules != CLASSIC:
        settings.append(f"Rules: {full_name(position.rules)}")
    if position.redeals_left != position.rules.redeals:
        settings.append(f"Redeals left: {position.redeals_left}")
    if position.merci_spent:
        settings.append("Merci: spent")
    rows = _write_rows(position.fans)
    return f"{', '.join(settings)}\n{rows}" if settings else rows


def _write_lblsolve(position: PositionLike) -> str:
    """That program has no way to write a gap. It skips whatever is not a card."""
    return _write_rows([fan for fan in position.fans if fan]).replace("T", "10")


def _write_freecell_solver(position: PositionLike) -> str:
    """That program wants the foundations first, and a colon before each fan."""
    piles = (f"{suit}-{('0' + RANKS)[height]}" for suit, height in position.foundations.items())
    fans = (" ".join([":", *map(str, fan)]) for fan in position.fans)
    return "\n".join([f"Foundations: {' '.join(piles)}", *fans])


def _write_rows(fans: Sequence[Fan]) -> str:
    """A line to each fan. If no game could lead to them, colons say that they are meant so."""
    before = ": " if why_impossible(fans) else ""
    return "\n".join(before + fan_text(fan) for fan in fans)


_WRITERS: dict[str, Callable[[PositionLike], str]] = {
    "lucie": _write_lucie,
    "lblsolve": _write_lblsolve,
    "freecell-solver": _write_freecell_solver,
    "solvitaire": lambda position: solvitaire.write(position.fans),
}

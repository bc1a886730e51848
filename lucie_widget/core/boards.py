"""A board as text: one fan a line, read as people, spreadsheets and other solvers write it.

`lines` sorts a text's lines, `settings` and `headings` read those that are not cards, `layout`
finds the fans among those that are, and `shapes` says whether a game could lead to them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lucie_widget.core.cards import RANKS, plain
from lucie_widget.core.decoding import decode
from lucie_widget.core.errors import ParseError, unknown, warn
from lucie_widget.core.fans import Fans, check_foundations, fan_text, has_run_together, heights_of
from lucie_widget.core.rules import CLASSIC, Gaps, Rules, full_name
from lucie_widget.core.text import layout, lines, mixups, shapes, solvitaire, tables
from lucie_widget.core.text.settings import Settings, check_mentions

if TYPE_CHECKING:
    from lucie_widget.core.position import Position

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
        settings.append(f"Rules: {full_name(position.rules)}")
    if position.redeals_left != position.rules.redeals:
        settings.append(f"Redeals left: {position.redeals_left}")
    if position.merci_spent:
        settings.append("Merci: spent")
    rows = _rows(position.fans)
    return f"{', '.join(settings)}\n{rows}" if settings else rows


def _rows(fans: Fans) -> str:
    """A line to each fan. If no game could lead to them, colons say that they are meant so."""
    before = "" if shapes.is_possible(fans) else ": "
    return "\n".join(before + fan_text(fan) for fan in fans)


def write_for(program: str, position: Position) -> str:
    """A board file for one of the programs in `_WRITERS`. Only our own states the rules."""
    if not isinstance(program, str) or program not in _WRITERS:
        raise unknown("format", program, _WRITERS)
    return _WRITERS[program](position) + "\n"


def _for_lblsolve(position: Position) -> str:
    """That program has no way to write a gap. It skips whatever is not a card."""
    return _rows(tuple(fan for fan in position.fans if fan)).replace("T", "10")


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
    """A board within a record. There each row is one fan, whatever its shape."""
    text = _plain_text(source)
    if solvitaire.is_json(text):
        return ParsedBoard(solvitaire.read(text))
    found = lines.read(text)
    return _checked(
        layout.as_headed(layout.a_fan_to_a_row(found.rows), found), found, found.settings
    )


def read_fans(text: str) -> Fans:
    """The fans of a board within a record, which may state nothing else."""
    board = read(text)
    if board != ParsedBoard(board.fans):
        raise ParseError("a board in a record holds only fans")
    return board.fans


def interpret(source: str | bytes, rules: Rules | None, redeals_left: int | None) -> ParsedBoard:
    """A board as a user brings it, in any layout. The two keywords override what it says.

    What cannot be read raises a ParseError, and what may have been misread gives a warning.
    """
    try:
        return _interpret(_plain_text(source), rules, redeals_left)
    except ParseError as error:
        raise ParseError(error.reason + mixups.advice_on_text(source), error.line) from None


def _interpret(text: str, rules: Rules | None, redeals_left: int | None) -> ParsedBoard:
    text = tables.without_markdown(solvitaire.without_frames(text))
    if solvitaire.is_json(text):
        return ParsedBoard(solvitaire.read(text), rules, redeals_left)
    found = lines.read(text, rules)
    settings = found.settings.overridden(rules, redeals_left)
    shown = layout.find(found, settings)
    lacks_gaps = (settings.rules or CLASSIC).gaps is not Gaps.NONE and all(shown.fans)
    for title in found.titles:
        check_mentions(title, settings, lacks_gaps)
    board = _checked(shown, found, settings)
    if shown.doubt:
        warn(f"check this board: {shown.doubt}.")
    return board


def _plain_text(source: str | bytes) -> str:
    text = decode(source)
    if len(text) > _MOST_CHARACTERS:
        raise ParseError(
            f"this is no record, and a board has at most {_MOST_CHARACTERS:,} characters"
        )
    return plain(text)


def _checked(shown: layout.Layout, found: lines.Lines, settings: Settings) -> ParsedBoard:
    """The board, provided that its fans hold the right cards."""
    try:
        heights = heights_of(shown.fans, shown.lines)
    except ParseError as error:
        if not any(map(has_run_together, shown.fans)):
            raise
        likelier = f"{error.reason}; likelier is {shapes.likelier(shown.fans)}"
        raise ParseError(likelier, error.line) from None
    for line, stated in found.foundations:
        check_foundations(stated, heights, line)
    return ParsedBoard(shown.fans, settings.rules, settings.redeals_left, settings.merci_spent)

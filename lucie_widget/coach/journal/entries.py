"""What a journal takes from one record."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256
from sys import intern

from lucie_widget.core.errors import ParseError
from lucie_widget.core.position import Status
from lucie_widget.core.rules import Rules
from lucie_widget.core.text.decoding import decode
from lucie_widget.records import reader
from lucie_widget.records.header import is_record
from lucie_widget.records.node import Node, path_to
from lucie_widget.records.occasion import Occasion
from lucie_widget.records.played import credits_moves, first_ending, has_won, own_ends, players_line
from lucie_widget.records.tree import Place


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    UNFINISHED = "unfinished"  # left for another game
    IN_PROGRESS = "in progress"  # an autosave would resume it
    NOT_BEGUN = "not begun"


@dataclass(frozen=True, slots=True)
class Entry:
    """A game in brief. It holds the record's text, since a thousand trees would be heavy."""

    record: str
    name: str  # "deal 13"
    title: str
    deal: int | None
    rules: Rules
    occasion: Occasion
    result: Result
    is_second_try: bool  # it was lost before it was won
    has_doubtful_win: bool  # a winning line that may be the solver's, and is not counted
    start: str  # the cards at the deal, the rules and the seed
    moves: tuple[str, ...]  # of the line that is judged
    fingerprint: bytes  # the same for two games only if a review of them would be
    file: str = ""

    @property
    def counts(self) -> bool:
        """Whether the player is done with it, so that it is tallied and reviewed."""
        return self.result not in (Result.IN_PROGRESS, Result.NOT_BEGUN)

    @property
    def unaided(self) -> bool | None:
        return None if self.occasion.aids is None else not self.occasion.aids

    @property
    def is_unaided_win(self) -> bool:
        return self.result is Result.WON and self.unaided is True and not self.is_second_try

    @property
    def label(self) -> str:
        """Such as "Deal 13, classic, 2026-01-31"."""
        parts = self.title or self.name.capitalize(), self.rules, self.occasion.date
        return ", ".join(str(part) for part in parts if part)

    def place(self) -> Place:
        """The game as it was saved, on a tree of its own."""
        return reader.read(self.record)


def judged_line(place: Place) -> Sequence[Node]:
    """The player's first line to reach an end, so that a later try does not hide its errors."""
    if _has_doubtful_win(place):
        losses = (end for end in own_ends(place.tree) if end.position.status is Status.LOST)
        return path_to(next(losses, place.node))
    end = first_ending(place.tree)
    return path_to(end) if end else players_line(place)


def _has_doubtful_win(place: Place) -> bool:
    """Version 1 wrote the solver's lines as any others, so there the player must stand at a win."""
    if credits_moves(place.tree) or place.node.position.status is Status.WON:
        return False
    return has_won(place.tree)


def read_entry(contents: bytes) -> Entry:
    """The entry for a file's contents, or a ParseError that says what is wrong with them."""
    record = decode(contents)
    if not is_record(record):
        raise ParseError("it is not a game's record" if record.strip() else "it is empty")
    place = reader.read(record)
    tree, line = place.tree, judged_line(place)
    is_lost = line[-1].position.status is Status.LOST
    has_doubtful_win = _has_doubtful_win(place)
    if has_won(tree) and not has_doubtful_win:
        result = Result.WON
    elif is_lost:
        result = Result.LOST
    else:
        result = Result.UNFINISHED if tree.root.children else Result.NOT_BEGUN
    start = f"{tree.root.position}\n{tree.seed}"
    moves = tuple(map(_spelt, line[1:]))
    return Entry(
        record=record,
        name=tree.name,
        title=tree.title,
        deal=tree.deal,
        rules=tree.root.position.rules,
        occasion=tree.occasion,
        result=result,
        is_second_try=result is Result.WON and is_lost,
        has_doubtful_win=has_doubtful_win,
        start=start,
        moves=moves,
        fingerprint=sha256(repr((start, moves)).encode()).digest(),
    )


def _spelt(node: Node) -> str:
    """A card move as it is written; a redeal as the board that fell, which may have been typed."""
    return intern(str(node.move)) if node.move and node.move.card else str(node.position)

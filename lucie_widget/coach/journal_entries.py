"""From a folder of records to a journal's games, and how each counts.

Each file is read as a `JournalEntry`. Copies of a game are dropped, and the rest are put in the
order played. What a file held is kept in memory, so running the cell again does not parse it again.
"""

from __future__ import annotations

import datetime
import os
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import sha256
from math import inf
from pathlib import Path
from sys import intern
from typing import NamedTuple

from lucie_widget.coach.solve import Verdict, solve_job
from lucie_widget.core import files
from lucie_widget.core.decoding import decode
from lucie_widget.core.errors import ArgumentError, ParseError
from lucie_widget.core.jobs import Job, OnProgress
from lucie_widget.core.position import Position
from lucie_widget.records.format import is_record, read
from lucie_widget.records.node import Node, is_own, is_own_win, path_to
from lucie_widget.records.numbered_files import split_number
from lucie_widget.records.tree import Aid, Header, Result, Tree
from lucie_widget.solver.budget import Budget

_POSITIONS_FOR_A_PROOF = 200_000  # that a game was left beyond winning

# How a game counts. The first three are tallied and reviewed.
WON, LOST, UNFINISHED = "won", "lost", "unfinished"
IN_PROGRESS, NOT_BEGUN = "in progress", "not begun"


@dataclass(frozen=True, slots=True)
class JournalEntry:
    """A game in brief. It holds the record's text, since a thousand trees would be heavy."""

    record: str
    header: Header
    name: str  # "deal 13"
    deal: int | None
    start: tuple[Position, int]  # with the seed
    result: str
    is_retry: bool  # it was lost before it was won
    has_doubtful_win: bool  # a winning line that may be the solver's, and is not counted
    moves: tuple[str, ...]  # of the line that is judged
    own_moves: int  # how many of them are the player's
    end: Position  # of that line
    fingerprint: bytes  # the same for two games only if a review of them would be
    file: str = ""

    @property
    def rules(self) -> str:
        return str(self.end.rules)

    @property
    def counts(self) -> bool:
        """Whether the player is done with it, so that it is tallied and reviewed."""
        return self.result in (WON, LOST, UNFINISHED)

    @property
    def unaided(self) -> bool | None:
        return None if self.header.aids is None else not self.header.aids

    @property
    def is_unaided_win(self) -> bool:
        return self.result == WON and self.unaided is True and not self.is_retry

    @property
    def label(self) -> str:
        """Such as "Deal 13, classic, 2026-01-31"."""
        parts = self.header.title or self.name.capitalize(), self.rules, self.header.date
        return ", ".join(str(part) for part in parts if part)

    def goes_on_from(self, other: JournalEntry) -> bool:
        return self.moves[: len(other.moves)] == other.moves


class Contents(NamedTuple):
    """A folder's games, oldest first, and why each of its other records was skipped."""

    entries: tuple[JournalEntry, ...]
    skipped: dict[str, str]


# For each folder, what its files held when it was last read.
_ENTRIES: dict[Path, dict[bytes, JournalEntry]] = {}
_IS_HOPELESS: dict[Position, bool] = {}


def contents_job(folder: Path, on_progress: OnProgress = lambda done, total: None) -> Job[Contents]:
    """Read a folder. A file that has not changed since the last time is not parsed again."""
    known, seen = _ENTRIES.setdefault(folder, {}), {}
    entries, skipped, paths = [], {}, _files_in(folder)
    for done, path in enumerate(paths):
        on_progress(done, len(paths))
        yield
        try:
            if path.suffix.lower() == ".lucie" or _begins_as_a_record(path):
                data = files.read(path)
                # Noted at once, so that a reading that is broken off has not been in vain.
                seen[data] = known[data] = known.get(data) or _read_entry(data)
                entries.append(replace(seen[data], file=path.name))
        except (ParseError, OSError) as error:
            skipped[path.name] = getattr(error, "strerror", None) or str(error)
    _ENTRIES[folder] = seen
    games = _in_order(_without_copies(entries))
    in_progress = _files_in_progress(folder, entries)
    for n, game in enumerate(games):
        if game.result == UNFINISHED and game.file in in_progress and any(game.end.fans):
            games[n] = replace(game, result=IN_PROGRESS)
        elif game.result == UNFINISHED and (yield from _is_hopeless_job(game.end)):
            games[n] = replace(game, result=LOST)
    return Contents(tuple(games), skipped)


def _files_in(folder: Path) -> list[Path]:
    """One listing, and no look at each file: in JupyterLite every access is slow."""
    try:
        with os.scandir(folder) as listing:
            names = [each.name for each in listing if each.is_file()]
    except FileNotFoundError:
        return []
    except NotADirectoryError:
        raise ArgumentError(
            f"a journal is a folder of records, and {folder} is not a folder; load reads one file"
        ) from None
    return [folder / name for name in sorted(names) if not name.startswith(".")]


def _begins_as_a_record(path: Path) -> bool:
    """An autosave may have any suffix. Other files are none of our business, readable or not."""
    try:
        with path.open("rb") as file:
            letters = re.sub(rb"[^A-Za-z]", b"", file.read(80))
    except OSError:
        return False
    return letters.lower().startswith(b"lucierecord")


def _read_entry(data: bytes) -> JournalEntry:
    """The entry for a file's bytes, or a ParseError that says what is wrong with them."""
    if not is_record(record := decode(data)):
        raise ParseError("it is not a game's record" if record.strip() else "it is empty")
    tree = read(record).tree
    line, is_won = judged_line(tree), tree.result in (Result.WON, Result.WON_ON_RETRY)
    # A redeal is spelt as the board that fell, which may have been typed in.
    moves = tuple(
        intern(str(node.move)) if node.move and node.move.card else str(node.position)
        for node in line[1:]
    )
    whose, may_hide_win = [is_own(node) for node in line[1:]], not (is_won or tree.labels_solver)
    result = UNFINISHED if any(map(is_own, tree.root.children)) or tree.is_played else NOT_BEGUN
    return JournalEntry(
        record=record,
        header=tree.header,
        name=tree.name,
        deal=tree.deal,
        start=(tree.root.position, tree.seed),
        result=WON if is_won else LOST if tree.result else result,
        is_retry=tree.result is Result.WON_ON_RETRY,
        has_doubtful_win=may_hide_win and any(map(is_own_win, tree.nodes.values())),
        moves=moves,
        own_moves=sum(whose),
        end=line[-1].position,
        fingerprint=sha256(
            repr((str(line[0].position), tree.seed, moves, whose)).encode()
        ).digest(),
    )


def judged_line(tree: Tree) -> list[Node]:
    """The player's first line to reach an end, so that a later try does not hide its errors."""
    return path_to(tree.first_ending or tree.last_played)


def _is_hopeless_job(position: Position) -> Job[bool]:
    """Whether it is proved that no play can win. While a redeal is left, a shuffle might."""
    if position.redeals_left:
        return False
    if position not in _IS_HOPELESS:
        solution = yield from solve_job(position, Budget(_POSITIONS_FOR_A_PROOF))
        _IS_HOPELESS[position] = solution.verdict is Verdict.UNWINNABLE
    return _IS_HOPELESS[position]


def _main_and_number(entry: JournalEntry) -> tuple[str, float]:
    """The main file that an entry's would belong to, and its number. A main file comes last."""
    main, number = split_number(Path(entry.file))
    return main.name, number or inf


def _main_of(entry: JournalEntry) -> str:
    return _main_and_number(entry)[0]


def _main_files(entries: Iterable[JournalEntry]) -> set[str]:
    """Those that have numbered files, and so are an autosave's."""
    return {_main_of(entry) for entry in entries if _main_of(entry) != entry.file}


def _files_in_progress(folder: Path, entries: list[JournalEntry]) -> set[str]:
    """The files whose game the player has not left, and that a cell would resume or a board has.

    Version 2 marks an autosave's file only by its `Time:`, and version 1 not at all.
    """
    mains, names = _main_files(entries), {entry.file for entry in entries}

    def can_go_on(entry: JournalEntry) -> bool:
        header, main = entry.header, _main_of(entry)
        if main == entry.file or entry.file in mains:
            return bool(header.opened_as or entry.file in mains or (header.time and not header.id))
        # A main file's own name may end in a number. And where use cannot be seen, it is assumed.
        if header.id and header.opened_as and not (main in names and files.CAN_MARK_USE):
            return True
        return files.is_in_use(folder / entry.file)

    left_open = (e for e in entries if e.result == UNFINISHED and not e.header.is_set_aside)
    return {entry.file for entry in left_open if can_go_on(entry)}


def _without_copies(entries: list[JournalEntry]) -> list[JournalEntry]:
    """Of the files that hold one game, keep the autosave's own, or else the fullest."""

    def rank(entry: JournalEntry) -> tuple[object, ...]:
        header = entry.header
        fullness = len(entry.moves), entry.result == WON, len(header.aids or ())
        is_autosaves = bool(header.opened_as) or _main_of(entry) in mains
        return bool(header.id and header.opened_as), fullness, is_autosaves

    mains, by_start = _main_files(entries), defaultdict[object, list[JournalEntry]](list)
    for entry in sorted(entries, key=rank, reverse=True):
        kept = by_start[entry.start]
        if not any(_is_copy(entry, other, mains) for other in kept):
            kept.append(entry)
    return [entry for kept in by_start.values() for entry in kept]


def _is_copy(entry: JournalEntry, other: JournalEntry, mains: set[str]) -> bool:
    """Whether a record is a copy of another that has the same start, perhaps made part-way."""
    ours, theirs = entry.header, other.header
    if ours.id and theirs.id:  # two games can go on from one saved opening, and have its Id
        is_saved_by_hand = bool(theirs.opened_as) and not ours.opened_as
        return ours.id == theirs.id and (is_saved_by_hand or other.goes_on_from(entry))
    if (ours.date, ours.time) != (theirs.date, theirs.time) or (ours.date and not ours.time):
        return False
    if ours.time:  # but a cell can play the same game twice in a second
        is_repeat = Aid.CODE in (ours.aids or ()) and _main_of(entry) == _main_of(other)
        return not is_repeat and other.goes_on_from(entry)
    return entry.moves == other.moves and _main_of(entry) not in mains and _main_of(other) in mains


def _in_order(entries: list[JournalEntry]) -> list[JournalEntry]:
    """Undated games come first. One with no time is first in its day, unless it is an autosave's.

    Then it follows the file before it.
    """
    keys, latest = {}, defaultdict[object, float](lambda: -inf)
    for entry in sorted(entries, key=_main_and_number):
        date, time = entry.header.date or datetime.date.min, entry.header.time
        day = _main_of(entry), date
        if time:
            latest[day] = datetime.datetime.combine(date, time).timestamp()
        is_autosaved = time or entry.header.opened_as
        keys[entry.file] = date, latest[day] if is_autosaved else -inf, _main_and_number(entry)
    return sorted(entries, key=lambda entry: keys[entry.file])

"""Reading a folder of records. Nothing here writes to it."""

from __future__ import annotations

import codecs
import datetime
import re
from collections import defaultdict
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import NamedTuple

from lucie_widget.analysis.journal.entries import Entry, Result, read_entry
from lucie_widget.core import files
from lucie_widget.core.errors import ArgumentError, ParseError
from lucie_widget.core.jobs import Job

_NUMBERED = re.compile(r"(.*)-([1-9][0-9]{0,8})")  # the stem of an autosave's earlier game
_READ: dict[Path, dict[bytes, Entry]] = {}  # for each folder, what its files held at the last look


class Contents(NamedTuple):
    """A folder's games, oldest first, and why each of its other records was skipped."""

    entries: tuple[Entry, ...]
    skipped: dict[str, str]


def contents_job(folder: Path) -> Job[Contents]:
    """Read a folder. A file that has not changed since the last time is not parsed again."""
    before, now = _READ.get(folder, {}), {}
    entries, skipped = [], {}
    for path in _files_in(folder):
        try:
            if path.suffix.lower() == ".lucie" or _begins_as_a_record(path):
                contents = files.read(path)
                now[contents] = before.get(contents) or read_entry(contents)
                entries.append(replace(now[contents], file=path.name))
        except ParseError as error:
            skipped[path.name] = str(error)
        except OSError as error:
            skipped[path.name] = error.strerror or str(error)
        yield
    _READ[folder] = now
    games = _without_copies(_with_games_in_progress(entries))
    return Contents(tuple(sorted(games, key=_when)), skipped)


def _files_in(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except FileNotFoundError:
        return []
    except NotADirectoryError:
        raise ArgumentError(
            f"a journal is a folder of records, and {folder} is not a folder; load reads one file"
        ) from None
    return [path for path in paths if not path.name.startswith(".") and path.is_file()]


def _begins_as_a_record(path: Path) -> bool:
    """An autosave may have any suffix. Other files are none of our business, readable or not."""
    try:
        with path.open("rb") as file:
            return file.read(20).removeprefix(codecs.BOM_UTF8).lower().startswith(b"lucie record")
    except OSError:
        return False


def _series(entry: Entry) -> tuple[str, float]:
    """The autosave that a file would belong to, and its turn there. The main file comes last."""
    stem = Path(entry.file).stem
    found = _NUMBERED.fullmatch(stem)
    return (found[1], int(found[2])) if found else (stem, inf)


def _with_games_in_progress(entries: list[Entry]) -> list[Entry]:
    """An unfinished game in an autosave's main file is still being played.

    Such a file is known by its numbered siblings, or by the time, which only an autosave notes.
    """
    with_siblings = {stem for stem, turn in map(_series, entries) if turn != inf}

    def is_in_progress(entry: Entry) -> bool:
        stem, turn = _series(entry)
        is_autosave = stem in with_siblings or entry.occasion.time is not None
        return entry.result is Result.UNFINISHED and turn == inf and is_autosave

    return [replace(e, result=Result.IN_PROGRESS) if is_in_progress(e) else e for e in entries]


def _without_copies(entries: list[Entry]) -> list[Entry]:
    """Of the files that hold one game, keep the one that has most of it."""
    kept: dict[object, list[Entry]] = defaultdict(list)
    for entry in sorted(entries, key=_fullness, reverse=True):
        time, moves = entry.occasion.time, entry.moves
        # Only the time of the first move can tell a copy made part-way from another try.
        alike = kept[entry.start, entry.occasion.date, moves if time is None else time]
        if not any(fuller.moves[: len(moves)] == moves for fuller in alike):
            alike.append(entry)
    return [entry for alike in kept.values() for entry in alike]


def _fullness(entry: Entry) -> tuple[int, bool, int, bool]:
    aids = len(entry.occasion.aids or ())
    return len(entry.moves), entry.result is Result.WON, aids, _series(entry)[1] != inf


def _when(entry: Entry) -> tuple[datetime.date, float, tuple[str, float]]:
    """Undated games come first. Where dates and times cannot decide, the files' numbers do."""
    date, time = entry.occasion.date or datetime.date.min, entry.occasion.time
    if time is None:
        return date, -inf, _series(entry)
    return date, datetime.datetime.combine(date, time).timestamp(), _series(entry)

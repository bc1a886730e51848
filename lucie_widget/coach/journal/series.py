"""From files to games: which are still in progress, which are copies, and in what order."""

import datetime
import re
from collections import defaultdict
from dataclasses import replace
from math import inf
from pathlib import Path

from lucie_widget.coach.journal.entries import Entry, Result
from lucie_widget.records.occasion import Aid

_NUMBERED = re.compile(r"(.*)-([1-9][0-9]{0,8})")  # the stem of an autosave's earlier game


def games_among(entries: list[Entry]) -> tuple[Entry, ...]:
    """Given an entry for each file of a folder, one for each game, the oldest first."""
    games = _without_saved_copies(_without_copies_by_time(_with_games_in_progress(entries)))
    return tuple(sorted(games, key=_when))


def _series(entry: Entry) -> tuple[str, float]:
    """The autosave that a file would belong to, and its turn there. The main file comes last."""
    stem = Path(entry.file).stem
    found = _NUMBERED.fullmatch(stem)
    return (found[1], int(found[2])) if found else (stem, inf)


def _stems_with_siblings(entries: list[Entry]) -> set[str]:
    return {stem for stem, turn in map(_series, entries) if turn != inf}


def _with_games_in_progress(entries: list[Entry]) -> list[Entry]:
    """An unfinished game in an autosave's main file is still being played.

    Such a file is known by its numbered siblings, or by the time, which only an autosave notes.
    """
    with_siblings = _stems_with_siblings(entries)

    def is_in_progress(entry: Entry) -> bool:
        stem, turn = _series(entry)
        is_autosave = stem in with_siblings or entry.occasion.time is not None
        return entry.result is Result.UNFINISHED and turn == inf and is_autosave

    return [replace(e, result=Result.IN_PROGRESS) if is_in_progress(e) else e for e in entries]


def _without_copies_by_time(entries: list[Entry]) -> list[Entry]:
    """Of the files that hold one autosaved game, keep the one that has most of it.

    The time of its first move tells a copy from another try. But a cell can play the same game
    twice in a second, and then each has its own file in the same autosave.
    """
    kept: dict[object, list[Entry]] = defaultdict(list)
    for entry in sorted(entries, key=_fullness, reverse=True):
        alike = kept[entry.file if entry.occasion.time is None else (entry.start, _when(entry)[:2])]
        if not any(_is_copy(entry, fuller) for fuller in alike):
            alike.append(entry)
    return [entry for alike in kept.values() for entry in alike]


def _is_copy(entry: Entry, fuller: Entry) -> bool:
    if Aid.CODE in (entry.occasion.aids or ()) and _series(entry)[0] == _series(fuller)[0]:
        return False
    return fuller.moves[: len(entry.moves)] == entry.moves


def _without_saved_copies(entries: list[Entry]) -> list[Entry]:
    """Version 1 noted no time. There a copy is a file that repeats a game of an autosave's."""
    stems = _stems_with_siblings(entries)
    autosaved = {entry.fingerprint for entry in entries if _series(entry)[0] in stems}

    def is_copy(entry: Entry) -> bool:
        is_apart = _series(entry)[0] not in stems
        return entry.occasion.date is None and is_apart and entry.fingerprint in autosaved

    return [entry for entry in entries if not is_copy(entry)]


def _fullness(entry: Entry) -> tuple[int, bool, int, bool]:
    aids = len(entry.occasion.aids or ())
    return len(entry.moves), entry.result is Result.WON, aids, _series(entry)[1] != inf


def _when(entry: Entry) -> tuple[datetime.date, float, tuple[str, float]]:
    """Undated games come first. Where dates and times cannot decide, the files' numbers do."""
    date, time = entry.occasion.date or datetime.date.min, entry.occasion.time
    if time is None:
        return date, -inf, _series(entry)
    return date, datetime.datetime.combine(date, time).timestamp(), _series(entry)

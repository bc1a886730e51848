"""Reading a folder of records. Nothing here writes to it."""

from __future__ import annotations

import codecs
import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lucie_widget.coach.journal.entries import Entry, read_entry
from lucie_widget.coach.journal.series import games_among
from lucie_widget.core.errors import ArgumentError, ParseError
from lucie_widget.core.jobs import Job, OnProgress
from lucie_widget.core.text.decoding import MAX_BYTES

_READ: dict[Path, dict[bytes, Entry]] = {}  # for each folder, what its files held at the last look


class Contents(NamedTuple):
    """A folder's games, oldest first, and why each of its other records was skipped."""

    entries: tuple[Entry, ...]
    skipped: dict[str, str]


def contents_job(folder: Path, on_progress: OnProgress = lambda done, total: None) -> Job[Contents]:
    """Read a folder. A file that has not changed since the last time is not parsed again."""
    known, now = _READ.setdefault(folder, {}), {}
    entries, skipped = [], {}
    paths = _files_in(folder)
    for done, path in enumerate(paths):
        on_progress(done, len(paths))
        yield
        try:
            if path.suffix.lower() == ".lucie" or _begins_as_a_record(path):
                contents = _bytes_of(path, MAX_BYTES + 1)  # enough to see that it is too large
                # Noted at once, so that a reading that is broken off has not been in vain.
                now[contents] = known[contents] = known.get(contents) or read_entry(contents)
                entries.append(replace(now[contents], file=path.name))
        except ParseError as error:
            skipped[path.name] = str(error)
        except OSError as error:
            skipped[path.name] = error.strerror or str(error)
    _READ[folder] = now
    return Contents(games_among(entries), skipped)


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


def _bytes_of(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        return file.read(most)


def _begins_as_a_record(path: Path) -> bool:
    """An autosave may have any suffix. Other files are none of our business, readable or not."""
    try:
        return _bytes_of(path, 20).removeprefix(codecs.BOM_UTF8).lower().startswith(b"lucie record")
    except OSError:
        return False

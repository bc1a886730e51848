"""The files of an autosave: `today.lucie` for the game in progress, `today-1.lucie` and so on.

A file is only ever overwritten or removed if it still holds just what we last saw in it.
"""

import re
from pathlib import Path
from typing import NamedTuple

from lucie_widget.core import files


class Saved(NamedTuple):
    """A file, and what it held when we last read or wrote it."""

    path: Path
    contents: bytes

    @staticmethod
    def read(path: Path) -> "Saved":
        """The file as it is now. One that does not exist is empty."""
        try:
            return Saved(path, files.read(path))
        except (FileNotFoundError, NotADirectoryError):
            return Saved(path, b"")

    @property
    def is_unchanged(self) -> bool:
        return Saved.read(self.path) == self


def siblings(main: Path) -> dict[int, Path]:
    """The numbered files beside the main one, oldest first."""
    name = re.compile(rf"{re.escape(main.stem)}-([1-9][0-9]{{0,8}}){re.escape(main.suffix)}")
    try:
        matches = [name.fullmatch(path.name) for path in main.parent.iterdir()]
    except (FileNotFoundError, NotADirectoryError):
        return {}
    return dict(sorted((int(found[1]), main.with_name(found[0])) for found in matches if found))


def next_sibling(main: Path) -> Path:
    """A free name, numbered after all the others."""
    return main.with_stem(f"{main.stem}-{max(siblings(main), default=0) + 1}")


def save(path: Path, text: str, keep_old_as: Path | None = None) -> Saved:
    """Write a record, making its folder if need be."""
    try:
        files.write(path, text, keep_old_as)
    except FileNotFoundError:
        path.parent.mkdir(parents=True, exist_ok=True)
        files.write(path, text, keep_old_as)
    return Saved(path, text.encode())

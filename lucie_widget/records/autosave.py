"""Keeping a game in a file at every change, without ever losing what the file held."""

from __future__ import annotations

import warnings
from functools import partial
from itertools import count
from pathlib import Path
from weakref import WeakValueDictionary

from lucie_widget.core import files
from lucie_widget.core.errors import LucieError
from lucie_widget.records.cursor import Cursor
from lucie_widget.records.tree import Place, Tree
from lucie_widget.records.writer import write_for_keeping

_LATEST: WeakValueDictionary[Path, Autosave] = WeakValueDictionary()  # the last to claim each file


class Autosave:
    def __init__(self, path: files.PathLike) -> None:
        self.path = files.resolved(path)
        self.moved = ""  # the latest news of a record that was moved aside
        self.failure = ""  # why the latest save failed, if it did
        self._ousted = False
        self._known: tuple[Tree, bytes] | None = None  # whose record the file is, and its bytes

    @property
    def notice(self) -> str:
        """What the board should say about the file, if anything."""
        return f"{self.failure} {self.moved}".strip()

    def contents(self) -> bytes:
        try:
            return files.read(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return b""

    def adopt(self, tree: Tree, contents: bytes) -> None:
        """Note that the file, while it holds `contents`, is this tree's to overwrite."""
        self._known = tree, contents

    def follow(self, cursor: Cursor) -> None:
        """Save now, and after each change. An older game on this file must go elsewhere."""
        if older := _LATEST.get(self.path):
            older.give_way()
        _LATEST[self.path] = self
        self._cursor = cursor
        with cursor.lock:
            cursor.changed.subscribe(self._on_change)
            self._on_change()

    def give_way(self) -> None:
        """Leave the file to a newer game in this process, as when a cell runs again."""
        self._ousted = True

    def _on_change(self) -> None:
        for news in self._save(self._cursor.place):
            self._cursor.lock.after_release(partial(warnings.warn, news, stacklevel=1))

    def _save(self, place: Place) -> list[str]:
        """Save, or fail quietly. Return whatever the user has not yet been told."""
        before = self.moved, self.failure
        try:
            if self._ousted:
                taken, self.path, self._ousted = self.path, self._free_sibling(), False
                self.moved = (
                    f"A newer game has {taken.name}; this one now saves to {self.path.name}."
                )
            text, found = write_for_keeping(place), self.contents()
            if found != text.encode():
                if found and self._known != (place.tree, found):
                    self._move_aside()
                files.write(self.path, text)
            self.adopt(place.tree, text.encode())
            self.failure = ""
        except (OSError, LucieError) as error:
            cause = getattr(error, "strerror", None) or error
            self.failure = f"Could not save to {self.path}: {cause}. The game goes on, unsaved."
        return [news for news in (self.moved, self.failure) if news and news not in before]

    def _move_aside(self) -> None:
        sibling = self._free_sibling()
        self.path.rename(sibling)
        self.moved = f"The game that {self.path.name} held is now in {sibling.name}."

    def _free_sibling(self) -> Path:
        siblings = (self.path.with_stem(f"{self.path.stem}-{number}") for number in count(1))
        return next(path for path in siblings if not path.exists())

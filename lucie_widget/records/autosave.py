"""Keeping every game that is played on a board, each in one file, at every change."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakSet

from lucie_widget.core import files
from lucie_widget.core.errors import LucieError
from lucie_widget.records import shelf
from lucie_widget.records.request import Request
from lucie_widget.records.shelf import Saved
from lucie_widget.records.tree import Place, Tree
from lucie_widget.records.writer import write_for_keeping

if TYPE_CHECKING:
    from lucie_widget.records.state import GameState


class Autosave:
    """The main file holds the latest game that was played, and its siblings the earlier ones.

    A game that nobody has touched gets no file. One that could not be saved is tried again at each
    later change, even after another has taken its place on the board.
    """

    def __init__(self, path: Path, request: Request, state: GameState) -> None:
        self.path, self.request, self.state = path, request, state
        self.failure = ""  # why the latest save failed, if it did
        self._surprise = ""  # the latest news of a game that is not where it would be looked for
        self._files: dict[Tree, Saved] = {}
        self._versions: dict[Tree, object] = {}  # of each game, when it was last saved
        self._latest: Tree | None = None  # the game that belongs in the main file
        self._has_main_file = True
        self._heard: WeakSet[GameState] = WeakSet()  # the games that it has subscribed to

    @property
    def notice(self) -> str:
        """What the board should say about the files, if anything."""
        return f"{self.failure} {self._surprise}".strip()

    @property
    def is_undisturbed(self) -> bool:
        """Whether the main file is as this autosave left it."""
        found = Saved.read(self.path)
        return not found.contents or self._owner_of(found) is not None

    def adopt(self, place: Place, saved: Saved) -> None:
        """Note that a game was read from this file, which is therefore its own."""
        self._files[place.tree] = saved
        self._versions[place.tree] = _version(place)

    def unsaved_games(self) -> list[tuple[Place, Saved | None]]:
        """Each game that could not be saved, oldest first, and any file that has part of it."""
        places = (game.cursor.place for game in (*self.state.earlier, self.state))
        return [(place, self._files.get(place.tree)) for place in places if self._is_due(place)]

    def take_over(self, place: Place, behind: Saved | None) -> None:
        """Note that a game is still to be saved, and which file, if any, is its own."""
        if behind:
            self._files[place.tree] = behind

    def start(self, clear_main_file: bool) -> None:
        """Save now, and after each change. If asked, first move the main file's record aside."""
        with self.state.lock, self._telling_news():
            if clear_main_file:
                with self._noting_failure():
                    sibling = shelf.next_sibling(self.path)
                    found = Saved.read(self.path)
                    self.path.rename(sibling)
                    self._note_move(found, sibling)
                    self._tell_of_move(sibling)
            self._save_all()

    def keeps(self, path: Path) -> bool:
        """Whether this is the file for the game in progress."""
        return self._has_main_file and path == self.path

    def save_now(self) -> None:
        """Write the game on the board to the main file, even if it is untouched, or raise."""
        self._latest = self.state.cursor.tree
        self._save(self.state.cursor.place)

    def give_way(self) -> None:
        """Leave the main file to a newer game in this process, as when a cell runs again."""
        self._has_main_file = False

    def _on_change(self) -> None:
        if files.IN_BROWSER:  # its storage is slower than a click, so the board is drawn first
            self.state.lock.after_release(self._save_late)
            return
        with self._telling_news():
            self._save_all()

    def _save_late(self) -> None:
        with self.state.lock:
            shown = self.notice
            with self._telling_news():
                self._save_all()
            if self.notice != shown:
                self.state.changed.announce()

    @contextmanager
    def _telling_news(self) -> Iterator[None]:
        """Warn of whatever comes up in here that the user has not been told already."""
        told = self._surprise, self.failure
        self.failure = ""
        yield
        for news in self._surprise, self.failure:
            if news and news not in told:
                self.state.lock.after_release(partial(warnings.warn, news, stacklevel=1))

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except (OSError, LucieError) as error:
            cause = getattr(error, "strerror", None) or error
            self.failure = f"Could not save to {self.path}: {cause}. The game goes on, unsaved."

    def _save_all(self) -> None:
        present = self.state.cursor.tree
        if present is not self._latest:
            with self._noting_failure():
                self._check_latest_is_on_disk()
        # A hint before the first move must outlast the kernel too.
        is_begun = not present.is_untouched or present.occasion.aids
        if is_begun and present is not self._latest:
            self._latest = present
            self._versions.pop(present, None)  # so that it is written to the main file
        for game in (*self.state.earlier, self.state):
            if game not in self._heard:
                game.changed.subscribe(self._on_change)
                self._heard.add(game)
            place = game.cursor.place
            if self._is_due(place):
                with self._noting_failure():
                    self._save(place)

    def _check_latest_is_on_disk(self) -> None:
        """A game that is being left must be saved again if its file has gone or been changed."""
        if self._latest in self._files and not self._files[self._latest].is_unchanged:
            self._versions.pop(self._latest, None)

    def _is_due(self, place: Place) -> bool:
        tree = place.tree
        is_worth_a_file = tree in self._files or tree is self._latest or not tree.is_untouched
        return is_worth_a_file and self._versions.get(tree) != _version(place)

    def _save(self, place: Place) -> None:
        if place.tree is self._latest and self._has_main_file:
            self._save_to_main_file(place)
        else:
            self._save_elsewhere(place)
        self._versions[place.tree] = _version(place)

    def _save_to_main_file(self, place: Place) -> None:
        tree, found = place.tree, Saved.read(self.path)
        text = write_for_keeping(place, self.request.label_for(tree))
        owner, before = self._owner_of(found), self._files.get(tree)
        if found.contents == text.encode():
            self._files[tree] = found
        elif not found.contents or owner is tree or (owner and owner.is_untouched):
            self._files[tree] = shelf.save(self.path, text)
        else:
            sibling = shelf.next_sibling(self.path)
            self._files[tree] = shelf.save(self.path, text, keep_old_as=sibling)
            self._note_move(found, sibling)
            if owner is None:
                self._tell_of_move(sibling)
        if before and before.path != self.path and before.is_unchanged:
            before.path.unlink()  # an earlier game was taken up again, and must not be there twice

    def _save_elsewhere(self, place: Place) -> None:
        """Save to the game's own file, if it still has one, or else to a new sibling."""
        before = self._files.get(place.tree)
        may_use = before and (self._has_main_file or before.path != self.path)
        if before and may_use and before.is_unchanged:
            path = before.path
        else:
            path = shelf.next_sibling(self.path)
        self._files[place.tree] = shelf.save(path, write_for_keeping(place))
        if place.tree is self._latest:
            self._surprise = (
                f"A newer game has {self.path.name}; this one now saves to {path.name}."
            )

    def _owner_of(self, found: Saved) -> Tree | None:
        return next((tree for tree, saved in self._files.items() if saved == found), None)

    def _note_move(self, found: Saved, sibling: Path) -> None:
        if owner := self._owner_of(found):
            self._files[owner] = Saved(sibling, found.contents)

    def _tell_of_move(self, sibling: Path) -> None:
        self._surprise = f"The game that {self.path.name} held is now in {sibling.name}."


def _version(place: Place) -> object:
    """A value that differs whenever the game's record would."""
    return place.tree.edits, len(place.tree.nodes), place.node, place.tip

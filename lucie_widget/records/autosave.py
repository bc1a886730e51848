"""Autosave: every game that is played on a board is kept in one file, at every change.

With `autosave="today.lucie"`, that is the *main file*, and holds the latest game. Earlier games are
in *numbered files* beside it: `today-1.lucie` and so on. Three rules keep them safe.

- A game is known by its record's `Id:`, and never by a file's name. A save first finds the file
  that holds the game, and takes in anything that another process has added to it.
- A file has one writer at a time. In a process, all boards of a game share its tree, through the
  one `Autosave` of its main file. Between processes, a save holds the folder's lock.
- A rename replaces nothing: a numbered file's name is first claimed from the file system.

The *latest* game is the one that the cell would resume. A game is *in play* from when a board here
resumes it or moves in it until the player leaves it. Its file then bears a `UseMark`, so that
nobody takes it for left when a newer game pushes it to a numbered file.
"""

from __future__ import annotations

import json
import os
import warnings
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import chain
from pathlib import Path
from weakref import WeakValueDictionary
from zlib import crc32

from lucie_widget.core import files
from lucie_widget.core.changes import Action, ChangeLock
from lucie_widget.core.decoding import decode
from lucie_widget.core.errors import LucieError, ParseError
from lucie_widget.core.rules import RULES, Rules, full_name, name_from
from lucie_widget.records.format import is_record, read, read_game, write_for_file, write_undated
from lucie_widget.records.numbered_files import (
    contents_of,
    find_game,
    new_numbered_file,
    numbered_files,
    split_number,
)
from lucie_widget.records.tree import Deletion, Place, Start, Tree, new_game

# The browser's storage. JupyterLite can offer it only through a service worker, which needs https
# and is refused by some private windows. Any other file there is in memory, and goes with the page.
BROWSER_STORAGE = Path("/drive")
_EARLIER_GAMES_READ = 8

_AUTOSAVES: WeakValueDictionary[Path, Autosave] = WeakValueDictionary()  # by main file
# By main file and Id. No record holds deleted moves, and Bring back outlasts any one Game.
_DELETIONS: dict[tuple[Path, str], deque[Deletion]] = {}


class GameCall:
    """What a call of `Game` asks for. `going_on` is a game to go on with, if it names one.

    `label` is the same for the same arguments: "deal 13", say. It is a record's `Opened as:`.
    """

    def __init__(
        self, start: Start, rules: Rules | str | None, seed: int | None, going_on: Place | None
    ) -> None:
        self.place = going_on or new_game(start, rules, seed)  # the game, if none is resumed
        self._rules = None if rules is None else Rules.parse(rules)
        self._seed, self._is_going_on = seed, going_on is not None
        self._is_for_any_deal = start is None and seed is None
        self._records = [write_undated(going_on, version) for version in (1, 2)] if going_on else []
        self.label = next(self._labels())

    def _labels(self) -> Iterator[str]:
        """This call's label, and then those that an earlier release may have given it.

        A record's checksum may be that of its version 2 text. And house rules are named after the
        nearest named set, which may have been added since.
        """
        start = self.place.tree.root.position
        name = full_name(start.rules)
        other_names = (name_from(base, start.rules) for base in RULES)
        for then in chain([name], other_names):
            options = [f"rules {then}"] if self._rules else []
            options += [] if self._seed is None else [f"seed {self._seed}"]
            for game in self._games(f"Rules: {name}", f"Rules: {then}"):
                yield ", ".join([game, *options])

    def _games(self, rules_line: str, written_as: str) -> Iterator[str]:
        """The ways to name the game itself, if the line of its rules is written so."""
        tree = self.place.tree
        if self._is_going_on:
            for record in self._records:
                yield "record " + _checksum(record.replace(f"\n{rules_line}", f"\n{written_as}", 1))
        elif tree.deal is None:
            yield "board " + _checksum(str(tree.root.position).replace(rules_line, written_as))
        else:
            yield "any deal" if self._is_for_any_deal else tree.name

    def resumes(self, saved: Place) -> bool:
        """Whether a saved game is the one named, or followed it by New deal on the same board."""
        asked, tree = self.place.tree, saved.tree
        if tree.header.opened_as in self._labels():
            return True
        if self._is_going_on:
            return write_undated(saved) == write_undated(self.place)
        if self._rules not in (None, tree.root.position.rules):
            return False
        if self._is_for_any_deal:
            return True
        if asked.deal is not None or tree.deal is not None:
            return asked.deal == tree.deal
        return asked.root.position == tree.root.position and self._seed in (None, tree.seed)


class _SavedGame:
    """A game, and what we know of its file."""

    def __init__(self, place: Place, path: Path | None = None, contents: bytes = b"") -> None:
        self.tree, self.place = place.tree, place
        self.path, self.contents = path, contents  # as we last read or wrote them
        self.is_saved, self.is_in_play = path is not None, False
        self.mark: files.UseMark | None = None
        self.id = self.tree.header.id or (
            _derived_id(path, decode(contents)) if path else _random_id()
        )
        self.tree.changed.subscribe(self._note_change)

    def _note_change(self) -> None:
        self.is_saved = False

    def set_in_play(self, is_in_play: bool) -> None:
        self.is_in_play = is_in_play
        self.mark = files.UseMark(self.path) if is_in_play and self.path else None


class Autosave:
    """The games of one main file. Get it from `Autosave.of`, and hold its `lock` to use it.

    A game that nobody has touched gets no file. One that could not be saved is tried again at each
    later change, even after another has taken its place on the board.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.lock = path, ChangeLock()
        self._games: dict[Tree, _SavedGame] = {}
        self._label = ""  # of the latest call. If there is none, no game goes to the main file
        self._latest: _SavedGame | None = None  # the game that this call would resume
        self._wants_main_file = False  # the latest game has yet to be put there
        self._failure = self._news = ""

    @staticmethod
    def of(path: Path) -> Autosave:
        """This process's one Autosave for a main file."""
        return _AUTOSAVES.setdefault(path, Autosave(path))

    @staticmethod
    def holding(path: Path) -> Autosave:
        """The Autosave to which a file belongs. A main file's own name may end in a number."""
        main, _ = split_number(path)
        is_numbered = path not in _AUTOSAVES and (main in _AUTOSAVES or main.exists())
        return Autosave.of(main if is_numbered else path)

    @property
    def notice(self) -> str:
        """What the board should say about the files, if anything."""
        return f"{self._failure} {self._news}".strip()

    # Opening.

    def resume(self, call: GameCall) -> tuple[Place, list[Place]]:
        """The game in progress if this call led to it, else a new one; and the games before it."""
        known, latest = list(self._games.values()), self._latest
        main = self._read(self.path)
        earlier = [*self._read_latest_numbered(), *([main] if main else [])]
        earlier += [game for game in known if game not in earlier and self._needs_saving(game)]
        self._news = ""
        if latest:
            latest.set_in_play(False)
        is_undisturbed = main is None or main in known
        if latest and not latest.is_saved and call.label == self._label and is_undisturbed:
            game = latest  # only this process has it
        elif main and call.resumes(main.place.up_to_date()):
            game = main
        else:
            game = self._add(_SavedGame(call.place))
            if main and not (main.path and main.tree.is_untouched):
                self._clear_main_file(main)
        self._label = call.label
        self._make_latest(game)
        game.set_in_play(True)
        self._save_all()
        return game.place, [each.place for each in earlier if each is not game]

    def open(self, path: Path, game_id: str, record: str) -> Place:
        """The game whose `record` a journal read at `path`, wherever it has gone since."""
        found = find_game(self.path, game_id or _derived_id(path, record), record, path)
        if not (game := found and self._read(found)):
            raise LucieError(f"that game has gone from {path.name}; refresh the journal")
        self._label = self._label or self._label_on_disk()
        return game.place.up_to_date()

    def _label_on_disk(self) -> str:
        """That of the call which resumes the main file. It must resume a new deal made here too."""
        with suppress(OSError, ParseError):
            if main := self._read(self.path):
                header = main.tree.header
                is_older_autosave = not header.id and (header.time or numbered_files(self.path))
                return header.opened_as or (main.tree.name if is_older_autosave else "")
        return ""

    def _read(self, path: Path) -> _SavedGame | None:
        """The game in a file. If we last wrote that, it is the very game that we hold."""
        if not (contents := contents_of(path)):
            return None
        for game in self._games.values():
            if (game.path, game.contents) == (path, contents):
                return game
        place = read_game(contents, file_name=path.name)
        is_ours = is_record(decode(contents))  # a bare board is never written over
        return self._add(_SavedGame(place, path, contents) if is_ours else _SavedGame(place))

    def _read_latest_numbered(self) -> Iterator[_SavedGame]:
        """Oldest first. A file that is no record, or is another main file's, is left alone."""
        ours = [path for path in numbered_files(self.path) if path.name.startswith(self.path.stem)]
        for path in ours[-_EARLIER_GAMES_READ:]:
            with suppress(OSError, ParseError):
                if game := self._read(path):
                    yield game

    def _add(self, game: _SavedGame) -> _SavedGame:
        self._games[game.tree] = game
        game.tree.deletions = _DELETIONS.setdefault((self.path, game.id), game.tree.deletions)
        return game

    # What the player does.

    def note_place(self, place: Place, *, has_played: bool = False) -> None:
        """The player stands here. A move makes it the latest game, unless a new call has come."""
        game = self._games[place.tree]
        if place != game.place:
            game.place, game.is_saved = place, False
        if has_played:
            game.is_in_play = True
            game.tree.set_header(is_set_aside=False)
            if game.tree.header.opened_as in ("", self._label):
                self._make_latest(game)

    def note_switch(self, old: Tree, new: Place) -> None:
        """The player has left one game for another, which is new or an earlier one."""
        old.set_header(is_set_aside=True)
        self._games[old].set_in_play(False)
        new.tree.set_header(is_set_aside=False)
        game = self._games.get(new.tree) or self._add(_SavedGame(new))
        game.is_saved, game.is_in_play = False, True
        self._make_latest(game)

    def _make_latest(self, game: _SavedGame) -> None:
        if game is not self._latest and self._label:
            self._latest, self._wants_main_file = game, True

    # Saving.

    def save(self, on_notice: Action) -> None:
        """Save what has changed. `on_notice` is called if `notice` changes after this returns.

        A browser's storage is slower than a click. So there the board is drawn first, and the page
        is given the record, to write if a reload should come before we have.
        """
        due = list(filter(self._needs_saving, self._games.values()))
        if due and _is_in_browser_storage(self.path) and all(map(self._stays_in_its_file, due)):
            for game in due:
                with suppress(LucieError):  # which the save itself will report
                    _tell_page(game.path, self._record(game), game.contents)
            self.lock.after_release(partial(self._save_late, due, on_notice))
        elif due:
            self._save_all()

    def save_to_main_file(self, place: Place) -> None:
        """Save a game at once, even an untouched one, as the latest. A failure is raised."""
        game = self._games[place.tree]
        self._label = self._label or game.tree.name
        game.place, self._latest, self._wants_main_file = place, game, True
        self._save(game)

    def _save_late(self, games: list[_SavedGame], on_notice: Action) -> None:
        with self.lock:
            shown, paths = self.notice, [game.path for game in games]
            self._save_all()
            for path in paths:
                _tell_page(path, None, b"")
            if self.notice != shown:
                on_notice()

    def _needs_saving(self, game: _SavedGame) -> bool:
        if game.is_saved:
            return False
        # A hint before the first move must outlast the kernel too.
        has_hint = game is self._latest and game.tree.header.aids
        return bool(game.path or has_hint or not game.tree.is_untouched)

    def _stays_in_its_file(self, game: _SavedGame) -> bool:
        """Once pushed out of the main file, a game stays out, or two would take turns for ever."""
        moves = game is self._latest and self._wants_main_file and game.path != self.path
        return game.path is not None and not moves

    def _save_all(self) -> None:
        """Save each game that needs it. A failure goes into the notice, and is not raised."""
        failure, due = "", filter(self._needs_saving, self._games.values())
        for game in sorted(due, key=lambda game: game is self._latest):
            try:
                self._save(game)
            except (OSError, LucieError) as error:
                cause = getattr(error, "strerror", None) or error
                failure = f"Could not save to {self.path}: {cause}. The game goes on, unsaved."
        self._warn_if_new(failure)
        self._failure = failure

    def _save(self, game: _SavedGame) -> None:
        """Write a game to its own file, to the main file if it is the latest, or to a new one."""
        with files.locked(self.path.parent):
            self._update_path(game)
            text = self._record(game)
            game.mark = None  # some network drives cannot replace a file that is open
            if game.path and self._stays_in_its_file(game):
                files.write(game.path, text)
            elif game is self._latest:
                self._take_main_file(game, text)
            else:
                with new_numbered_file(self.path) as path:
                    files.write(path, text)
                game.path = path
            game.set_in_play(game.is_in_play)
        game.contents, game.is_saved = text.encode(), True
        if game is self._latest:
            self._wants_main_file = False
            if game.path and game.path != self.path:
                self._announce(
                    f"A newer game has {self.path.name}; this one now saves to {game.path.name}."
                )

    def _record(self, game: _SavedGame) -> str:
        label = self._label if game is self._latest else game.tree.header.opened_as
        game.tree.set_header(id=game.id, opened_as=label)
        game.place = game.place.up_to_date()
        return write_for_file(game.place, for_autosave=True)

    def _update_path(self, game: _SavedGame) -> None:
        """Bring `game.path` up to date. Another process may have moved the file or added to it."""
        if game.path and contents_of(game.path) == game.contents:
            return
        if not game.path and not game.tree.header.id:
            return  # it has never been saved
        path = find_game(self.path, game.id, decode(game.contents), game.path or self.path)
        if path and (contents := contents_of(path)) != game.contents:
            try:
                path = path if self._merge(game, read(decode(contents))) else None
            except ParseError:  # someone has spoilt it by hand, and it is theirs to mend
                path = None
        game.path = path

    def _merge(self, game: _SavedGame, found: Place) -> bool:
        """Merge another writer's version of a game, unless each has moves that the other lacks.

        Then they are two games, and ours gets an Id of its own. So does an early copy of that game,
        which a cell has loaded in order to play it again.
        """
        ours, theirs = game.tree, found.tree
        if (ours.root.position, ours.seed) == (theirs.root.position, theirs.seed):
            if ours.has_all_moves_of(theirs):
                ours.merge(found)
                return True
            if game.contents and theirs.has_all_moves_of(ours):
                game.place = ours.merge(found)
                return True
        game.id = _random_id()
        _DELETIONS[self.path, game.id] = ours.deletions
        return False

    def _take_main_file(self, game: _SavedGame, text: str) -> None:
        """Write a game to the main file, and move what that holds to a numbered one."""
        found = contents_of(self.path)
        others = (each for each in self._games.values() if each.path == self.path)
        holder = next((each for each in others if each.contents == found), None)
        if holder and holder.tree.is_untouched:
            files.write(self.path, text)
            holder.path = None
        elif found:
            with new_numbered_file(self.path) as path:
                files.write(self.path, text, keep_old_as=path)
            self._note_move(path, announce=holder is None)
        else:
            files.write(self.path, text)
        old_path, game.path = game.path, self.path
        if old_path:
            old_path.unlink()  # an earlier game was taken up again, and must not be there twice

    def _clear_main_file(self, game: _SavedGame) -> None:
        """Move away the game of an earlier call. If that fails, the new game's first save does."""
        if game.tree.header.id and not files.is_in_use(self.path):
            game.tree.set_header(is_set_aside=True)
        with suppress(OSError), files.locked(self.path.parent):
            with new_numbered_file(self.path) as path:
                self.path.replace(path)
            self._note_move(path, announce=True)

    def _note_move(self, path: Path, *, announce: bool) -> None:
        for game in self._games.values():
            if game.path == self.path:
                game.path = path
        if announce:
            self._announce(f"The game that {self.path.name} held is now in {path.name}.")

    def _announce(self, news: str) -> None:
        self._warn_if_new(news)
        self._news = news

    def _warn_if_new(self, message: str) -> None:
        if message not in self.notice:
            self.lock.after_release(partial(warnings.warn, message, stacklevel=1))


def _derived_id(path: Path, record: str) -> str:
    """An Id for a record that has none. Every process that reads the file gives it the same."""
    return _checksum(str(path)) + _checksum(record)


def _random_id() -> str:
    return os.urandom(8).hex()


def _checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"


# Where Python runs in a web page, as in JupyterLite.


def where_kept(path: Path) -> str:
    """What a visitor should know about games that are kept at this path. Empty on a real disk."""
    if _is_in_browser_storage(path):
        return (
            "Your games are kept in this browser only. To download them, select them in the file"
            " browser, right-click and choose Download."
        )
    if files.IN_BROWSER:
        return (
            "This browser is not keeping your games: they go when the page is closed or reloaded."
            " To keep them, open the site by https, and not in a private window."
        )
    return ""


def _is_in_browser_storage(path: Path) -> bool:
    return files.IN_BROWSER and path.is_relative_to(BROWSER_STORAGE)


def _tell_page(path: Path | None, text: str | None, was: bytes) -> None:
    """Tell js/site/ what is about to replace `was` in a file or, with no text, that it has."""
    message = {"lucieWrite": str(path), "text": text, "was": was.decode(errors="replace")}
    import_module("js").postMessage(json.dumps(message))

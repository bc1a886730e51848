"""Opening a game that has an autosave: resuming what the files hold, and the games before it."""

from pathlib import Path
from weakref import WeakValueDictionary

from lucie_widget.core.errors import ParseError
from lucie_widget.core.text.decoding import decode
from lucie_widget.records import reader, shelf
from lucie_widget.records.autosave import Autosave
from lucie_widget.records.header import is_record
from lucie_widget.records.request import Request
from lucie_widget.records.shelf import Saved
from lucie_widget.records.start import from_file
from lucie_widget.records.state import GameState
from lucie_widget.records.tree import Place

_EARLIER_GAMES_READ = 8
_NEWEST: WeakValueDictionary[Path, Autosave] = WeakValueDictionary()  # for each main file


def open_with_autosave(request: Request, path: Path) -> GameState:
    """The game in progress, if this request led to it; else the game that it asks for."""
    main = Saved.read(path)
    kept = from_file(main.contents, path) if main.contents else None
    is_resumed = kept is not None and request.is_answered_by(kept)
    games = _earlier_games(path)
    if kept and is_record(decode(main.contents)):
        games.append((kept, main))

    older = _NEWEST.get(path)
    present = _not_on_disk(older, request) or (kept if is_resumed else None) or request.place
    state = GameState(present)
    state.remember([place for place, _ in games if place is not present])
    state.autosave = _NEWEST[path] = Autosave(path, request, state)
    for place, saved in games:
        state.autosave.adopt(place, saved)
    if older:
        older.give_way()
    is_in_the_way = kept is not None and not is_resumed and not _is_blank_record(kept, main)
    state.autosave.start(clear_main_file=is_in_the_way)
    return state


def _earlier_games(path: Path) -> list[tuple[Place, Saved]]:
    """The latest siblings, oldest first. One that is no record of ours is left alone."""
    games = []
    for sibling in list(shelf.siblings(path).values())[-_EARLIER_GAMES_READ:]:
        try:
            saved = Saved.read(sibling)
            games.append((reader.read(decode(saved.contents)), saved))
        except (OSError, ParseError):
            continue
    return games


def _not_on_disk(older: Autosave | None, request: Request) -> Place | None:
    """The game that the same call has on its board in this process, if no file holds it."""
    if older is None or older.request.label != request.label or not older.is_undisturbed:
        return None
    with older.state.lock:
        place = older.state.cursor.place
        return place.copy() if place.tree.is_untouched or older.failure else None


def _is_blank_record(kept: Place, main: Saved) -> bool:
    return kept.tree.is_untouched and is_record(decode(main.contents))

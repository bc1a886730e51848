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
    holds_record = kept is not None and is_record(decode(main.contents))  # not a bare board
    if kept and holds_record:
        games.append((kept, main))

    older = _NEWEST.get(path)
    on_board, unsaved = _not_on_disk(older, request) if older else (None, [])
    for place, behind in unsaved:  # each is newer than what its file holds
        games = [game for game in games if game[1] != behind]
        if behind == main:
            kept = place
    present = on_board or (kept if is_resumed else None) or request.place
    state = GameState(present)
    state.remember([place for place, _ in (*games, *unsaved) if place is not present])
    state.autosave = _NEWEST[path] = Autosave(path, request, state)
    for place, saved in games:
        state.autosave.adopt(place, saved)
    for place, behind in unsaved:
        state.autosave.take_over(place, behind)
    if older:
        older.give_way()
    is_blank_record = kept is not None and holds_record and kept.tree.is_untouched
    is_in_the_way = kept is not None and not is_resumed and not is_blank_record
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


def _not_on_disk(
    older: Autosave, request: Request
) -> tuple[Place | None, list[tuple[Place, Saved | None]]]:
    """Copies of what only this process holds: the same call's game, and all unsaved games."""
    with older.state.lock:
        place, unsaved = older.state.cursor.place, older.unsaved_games()
        copies = {game.tree: game.copy() for game, _ in unsaved}
        on_board = None
        if older.request.label == request.label and older.is_undisturbed:
            on_board = copies.get(place.tree) or (place.copy() if place.tree.is_untouched else None)
        return on_board, [(copies[game.tree], behind) for game, behind in unsaved]

"""From the arguments of `Game` to its state: a new game, or the one that autosave has kept."""

from lucie_widget.core import files
from lucie_widget.core.rules import Rules
from lucie_widget.core.text.decoding import decode
from lucie_widget.records.autosave import Autosave
from lucie_widget.records.header import is_record
from lucie_widget.records.start import Start, begin, from_file, is_asked_for
from lucie_widget.records.state import GameState


def open_game(
    start: Start, rules: Rules | str | None, seed: int | None, path: files.PathLike | None
) -> GameState:
    place = begin(start, rules, seed)
    if path is None:
        return GameState(place)
    autosave = Autosave(path)
    if contents := autosave.contents():
        kept = from_file(contents, autosave.path)
        if is_asked_for(kept.tree, start, rules, seed):
            place = kept
            if is_record(decode(contents)):
                autosave.adopt(kept.tree, contents)
    state = GameState(place)
    state.autosave = autosave
    autosave.follow(state.cursor)
    return state

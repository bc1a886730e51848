"""What a call of `Game` asks for, and whether a kept game is the answer to it."""

from zlib import crc32

from lucie_widget.core.rules import Rules, full_name
from lucie_widget.records.start import Start, begin, is_position
from lucie_widget.records.tree import Place, Tree
from lucie_widget.records.writer import write_undated


class Request:
    """The arguments of `Game`. `going_on` is a game to go on with, if they name one."""

    def __init__(
        self,
        start: Start,
        rules: Rules | str | None,
        seed: int | None,
        going_on: Place | None = None,
    ) -> None:
        self.place = going_on or begin(start, rules, seed)  # the game, if none is resumed
        self._rules = None if rules is None else Rules.parse(rules)
        self._seed = seed
        self._is_for_any_deal = start is None and seed is None
        self._record = write_undated(going_on) if going_on else None
        self.label = self._in_words(start)

    def is_answered_by(self, kept: Place) -> bool:
        """Whether a kept game is the one named, or followed it by New deal on the same board."""
        if self._record is not None and write_undated(kept) == self._record:
            return True
        return self._names(kept.tree) or kept.tree.opened_as == self.label

    def label_for(self, tree: Tree) -> str:
        """What a game's record must say, if anything, for the same call to resume it."""
        return "" if self._names(tree) else self.label

    def _names(self, tree: Tree) -> bool:
        """Whether the arguments name this game. What they leave out may be the game's own."""
        asked, kept = self.place.tree, tree.root.position
        if self._record is not None or self._rules not in (None, kept.rules):
            return False
        if self._is_for_any_deal:
            return True
        if asked.deal is not None:
            return asked.deal == tree.deal
        is_same_board = tree.deal is None and asked.root.position == kept
        return is_same_board and self._seed in (None, tree.seed)

    def _in_words(self, start: Start) -> str:
        """A short text that is the same for the same arguments: "deal 13", say."""
        tree = self.place.tree
        if self._record is not None:
            words = [f"record {_checksum(self._record)}"]
        elif is_position(start):
            words = [f"board {_checksum(str(tree.root.position))}"]
        else:
            words = ["any deal" if self._is_for_any_deal else tree.name]
        if self._rules:
            words.append(f"rules {full_name(self._rules)}")
        if self._seed is not None:
            words.append(f"seed {self._seed}")
        return ", ".join(words)


def _checksum(text: str) -> str:
    return f"{crc32(text.encode()):08x}"

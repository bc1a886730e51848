"""Collections of moves and cards that can be asked in notation: `"TD-JD" in game.legal_moves`.

A Move does not equal its text. Equal things must hash alike, and one move has many spellings; and
every search would pay for the slower comparison. So it is these collections that read the text.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, SupportsIndex, TypeVar

from lucie_widget.core.cards import Card, read_card
from lucie_widget.core.errors import ParseError
from lucie_widget.core.moves import FIRST_GAP, Move

T = TypeVar("T")


class _Spelt(tuple[T, ...]):
    """A tuple whose `in`, `index` and `count` also take an item's text."""

    __slots__ = ()

    def _meant_by(self, item: object) -> object:
        raise NotImplementedError

    def __contains__(self, item: object) -> bool:
        return super().__contains__(self._meant_by(item))

    def index(self, item: Any, start: SupportsIndex = 0, stop: SupportsIndex = sys.maxsize) -> int:
        return super().index(self._meant_by(item), start, stop)

    def count(self, item: Any) -> int:
        return super().count(self._meant_by(item))

    def __getitem__(self, where: Any) -> Any:
        found = tuple.__getitem__(self, where)
        return type(self)(found) if isinstance(where, slice) else found


class Moves(_Spelt[Move]):
    """A tuple of moves."""

    __slots__ = ()

    def _meant_by(self, item: object) -> object:
        return _move_meant_by(item, self)


class Cards(_Spelt[Card]):
    """A tuple of cards."""

    __slots__ = ()

    def _meant_by(self, item: object) -> object:
        return read_card(item) if isinstance(item, str) else item


class ByMove(dict[Move, T]):
    """A dict whose keys are moves, and can be looked up by their text."""

    def __missing__(self, key: object) -> T:
        if key not in self:
            raise KeyError(key)
        return self[_move_meant_by(key, self)]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(_move_meant_by(key, self))

    def get(self, key: Any, default: Any = None) -> Any:
        return super().get(_move_meant_by(key, self), default)


def _move_meant_by(item: object, among: Iterable[Move]) -> Any:
    """The Move that `play` would take `item` for. What spells no move is left as it is."""
    if isinstance(item, str | Card):
        try:
            item = Move.parse(str(item))
        except ParseError:
            return item
    if isinstance(item, Move) and item.gap == FIRST_GAP:
        into_gaps = (move for move in among if move.gap)
        return next((move for move in into_gaps if replace(move, gap=FIRST_GAP) == item), item)
    return item

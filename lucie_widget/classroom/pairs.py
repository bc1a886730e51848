"""Two searches that step together."""

from __future__ import annotations

from weakref import WeakSet

import traitlets

from lucie_widget.classroom.search import Search
from lucie_widget.core.display import Widget, viewer
from lucie_widget.core.errors import ArgumentError, quoted

_LINKS: WeakSet[traitlets.link] = WeakSet()  # each lives as long as its searches do


def side_by_side(left: Search, right: Search) -> Widget:
    """A widget with the steppers of `left` and `right`. A step in either is a step in both.

    `right` begins by going to the step of `left`. The one that ends first waits at its end.

    >>> import lucie_widget as lucie
    >>> position = lucie.classroom.POSITIONS["greedy-detour"]
    >>> blind, informed = lucie.Search(position, "bfs"), lucie.Search(position, "astar")
    >>> both = lucie.classroom.side_by_side(blind, informed)
    >>> blind.step(20)
    >>> informed.steps
    20
    """
    for search in left, right:
        if not isinstance(search, Search):
            raise ArgumentError(f"side_by_side takes two Searches, not {quoted(search)}")
    if left is right:
        raise ArgumentError("side_by_side takes two different Searches")
    # With a second link, the search that has ended would pull the other back.
    if not any({link.source[0], link.target[0]} == {left, right} for link in _LINKS):
        _LINKS.add(traitlets.link((left, "steps"), (right, "steps")))
    return viewer("widgets.side_by_side.SideBySide")([left.widget, right.widget])

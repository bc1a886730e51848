"""Writing a tree as a record."""

from collections.abc import Iterator
from typing import NamedTuple

from lucie_widget.core.errors import LucieError
from lucie_widget.core.fans import Fans, fan_text
from lucie_widget.core.rules import full_name, is_house
from lucie_widget.core.text.decoding import MAX_BYTES
from lucie_widget.records.node import Node
from lucie_widget.records.occasion import Occasion
from lucie_widget.records.played import is_own
from lucie_widget.records.syntax import MAX_NESTING, escape_comment, escape_title
from lucie_widget.records.tree import Place, Tree

_MOVES_TO_A_LINE, _FANS_TO_A_LINE, _DEEPEST_INDENT = 8, 6, 10


def write(place: Place, opened_as: str = "") -> str:
    return _record(place, [*_occasion(place.tree.occasion)], opened_as)


def write_undated(place: Place) -> str:
    """The record without its date and aid: the same text whenever the same game is built."""
    return _record(place, [], "")


def _record(place: Place, occasion: list[str], opened_as: str) -> str:
    tree = place.tree
    later_fields = [*occasion, f"Opened as: {opened_as}"] if opened_as else occasion
    body = _Body(place)
    moves = body.lines()
    is_later = later_fields or body.has_solvers_moves or is_house(tree.root.position.rules)
    lines = [f"Lucie record {2 if is_later else 1}", *_header(tree), *later_fields, "", *moves]
    return "".join(f"{line}\n" for line in lines)


def write_for_keeping(place: Place, opened_as: str = "") -> str:
    """The record, provided that it lies within the limits of what can be read back."""
    text = write(place, opened_as)
    if len(text.encode()) > MAX_BYTES:
        raise LucieError(f"the record would be larger than the limit of {MAX_BYTES // 10**6} MB")
    if len(place.tree.nodes) > MAX_NESTING and _nesting(place.tree) > MAX_NESTING:
        raise LucieError(
            f"variations nest deeper than {MAX_NESTING}; promote the line being played"
        )
    return text


def _nesting(tree: Tree) -> int:
    depths = {tree.root: 0}
    for node in tree.nodes.values():
        for n, child in enumerate(node.children):
            depths[child] = depths[node] if n == 0 else depths[node] + 1
    return max(depths.values())


def _header(tree: Tree) -> Iterator[str]:
    start = tree.root.position
    if tree.title:
        yield f"Title: {escape_title(tree.title)}"
    yield f"Rules: {full_name(start.rules)}"
    if tree.deal is None:
        yield f"Board: {_fans(start.fans)}"
        yield f"Seed: {tree.seed}"
    else:
        yield f"Deal: {tree.deal}"
    if start.redeals_left != start.rules.redeals:
        yield f"Redeals left: {start.redeals_left}"
    if start.merci_spent:
        yield "Merci: spent"


def _occasion(occasion: Occasion) -> Iterator[str]:
    if occasion.date is not None:
        yield f"Date: {occasion.date}"
    if occasion.time is not None:
        yield f"Time: {occasion.time}"
    if occasion.aids is not None:
        yield f"Aid: {', '.join(sorted(occasion.aids)) or 'none'}"


def _fans(fans: Fans) -> str:
    return " | ".join(map(fan_text, fans))


class _Item(NamedTuple):
    """A move that waits to be written."""

    node: Node
    opens_variation: bool


class _Body:
    """Writes the moves, each followed by its variations and then by the rest of its line."""

    def __init__(self, place: Place) -> None:
        self.tree, self.here, self.tip = place
        self.written: list[str] = []
        self.room = 0  # for more moves on the last line
        self.depth = 0  # how many variations are open
        onward = self.here
        while onward.children:
            onward = onward.children[0]
        self.tip_needs_saying = onward is not self.tip
        self.has_solvers_moves = not all(map(is_own, self.tree.nodes.values()))

    def lines(self) -> list[str]:
        if tags := self._tags(self.tree.root):
            self.written.append(" ".join(tags))
        # A stack, as lines may nest deeper than Python's calls may. None closes a variation.
        pending = _next_move(self.tree.root)
        while pending:
            item = pending.pop()
            if item is None:
                self._close_variation()
                continue
            self._move(item)
            if item.opens_variation:
                pending += [None, *_next_move(item.node)]
            else:
                pending += [*_next_move(item.node), *reversed(_variations_on(item.node))]
        moves = len(self.tree.nodes) - 1
        return [*self.written, "end of 1 move" if moves == 1 else f"end of {moves} moves"]

    def _move(self, item: _Item) -> None:
        node, opens = item
        assert node.move is not None
        if opens:
            self.depth += 1
        indent = "  " * min(self.depth, _DEEPEST_INDENT)
        words = [f"{node.move}{node.mark}"]
        if node.move.is_redeal:
            fans = node.position.fans
            rows = (fans[n : n + _FANS_TO_A_LINE] for n in range(0, len(fans), _FANS_TO_A_LINE))
            board = "".join(f"\n{indent}    {_fans(row)}" for row in rows)
            words.append(f"[board{board}]")
        text = " ".join(words + self._tags(node))
        alone = node.move.is_redeal or _has_notes(node)
        if opens or alone or _changes_hands(node) or not self.room:
            bracket = "(" if opens else ""
            self.written.append(f"{indent}{bracket}{node.ply}. {text}")
            self.room = 0 if alone else _MOVES_TO_A_LINE - 1
        else:
            self.written[-1] += f" {text}"
            self.room -= 1

    def _close_variation(self) -> None:
        self.written[-1] += ")"
        self.depth -= 1
        self.room = 0

    def _tags(self, node: Node) -> list[str]:
        tags = []
        if _changes_hands(node):
            tags.append("[player]" if is_own(node) else "[solver]")
        if node is self.tree.left_line and self.has_solvers_moves:
            tags.append("[left]")
        if node is self.here:
            tags.append("[here]")
        if node is self.tip and self.tip_needs_saying:
            tags.append("[redo]")
        if node.arrows:
            tags.append(f"[arrows {' '.join(map(str, node.arrows))}]")
        if node.highlights:
            tags.append(f"[highlights {' '.join(map(str, node.highlights))}]")
        if node.comment:
            tags.append("{" + escape_comment(node.comment) + "}")
        return tags


def _changes_hands(node: Node) -> bool:
    """Whether the solver takes over from the player at this move, or the player from the solver."""
    return node.parent is not None and is_own(node) != is_own(node.parent)


def _has_notes(node: Node) -> bool:
    return bool(node.comment or node.mark or node.arrows or node.highlights)


def _next_move(node: Node) -> list[_Item | None]:
    return [_Item(child, False) for child in node.children[:1]]


def _variations_on(main_move: Node) -> list[_Item]:
    others = main_move.parent.children[1:] if main_move.parent else ()
    return [_Item(other, True) for other in others]

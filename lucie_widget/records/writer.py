"""Writing a tree as a record."""

from collections.abc import Iterator

from lucie_widget.core.errors import LucieError
from lucie_widget.core.fans import Fans, fan_text
from lucie_widget.core.text.decoding import MAX_BYTES
from lucie_widget.records.syntax import MAX_NESTING, VERSION, escape_comment, escape_title
from lucie_widget.records.tree import NO_NOTES, Node, Place, Tree

_MOVES_TO_A_LINE, _FANS_TO_A_LINE, _DEEPEST_INDENT = 8, 6, 10


def write(place: Place) -> str:
    return "".join(f"{line}\n" for line in [*_header(place.tree), "", *_Body(place).lines()])


def write_for_keeping(place: Place) -> str:
    """The record, provided that it lies within the limits of what can be read back."""
    text = write(place)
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
        depths.update((child, depths[node] + (n > 0)) for n, child in enumerate(node._children))
    return max(depths.values())


def _header(tree: Tree) -> Iterator[str]:
    start = tree.root.position
    yield f"Lucie record {VERSION}"
    if tree.title:
        yield f"Title: {escape_title(tree.title)}"
    yield f"Rules: {start.rules}"
    if tree.deal is None:
        yield f"Board: {_fans(start.fans)}"
        yield f"Seed: {tree.seed}"
    else:
        yield f"Deal: {tree.deal}"
    if start.redeals_left != start.rules.redeals:
        yield f"Redeals left: {start.redeals_left}"
    if start.merci_spent:
        yield "Merci: spent"


def _fans(fans: Fans) -> str:
    return " | ".join(map(fan_text, fans))


class _Body:
    def __init__(self, place: Place) -> None:
        self.tree, self.here, self.tip = place
        self.written: list[str] = []
        self.room = 0  # for more moves on the last line
        self.depth = 0
        onward = self.here
        while onward._children:
            onward = onward._children[0]
        self.tip_needs_saying = onward is not self.tip

    def lines(self) -> list[str]:
        if tags := self._tags(self.tree.root):
            self.written.append(" ".join(tags))
        pending = self._after(self.tree.root)  # a stack, as lines may nest deeper than Python may
        while pending:
            item = pending.pop()
            if isinstance(item, str):
                self._close()
            else:
                self._move(*item)
                node, opens = item
                pending += [")", *self._after(node)] if opens else self._onward(node)
        moves = len(self.tree.nodes) - 1
        return [*self.written, f"end of {moves} move{'s' * (moves != 1)}"]

    @staticmethod
    def _after(node: Node) -> list[tuple[Node, bool] | str]:
        return [(node._children[0], False)] if node._children else []

    def _onward(self, node: Node) -> list[tuple[Node, bool] | str]:
        """After a main move come the variations on it, and then the rest of its line."""
        others = node._parent._children[1:] if node._parent else []
        return [*self._after(node), *((other, True) for other in reversed(others))]

    def _move(self, node: Node, opens: bool) -> None:
        assert node.move is not None
        self.depth += opens
        indent = "  " * min(self.depth, _DEEPEST_INDENT)
        words = [f"{node.move}{node.mark}"]
        if node.move.is_redeal:
            fans = node.position.fans
            rows = (fans[n : n + _FANS_TO_A_LINE] for n in range(0, len(fans), _FANS_TO_A_LINE))
            board = "".join(f"\n{indent}    {_fans(row)}" for row in rows)
            words.append(f"[board{board}]")
        text = " ".join(words + self._tags(node))
        alone = node.move.is_redeal or node._notes is not NO_NOTES
        if opens or alone or not self.room:
            self.written.append(f"{indent}{'(' * opens}{node.ply}. {text}")
            self.room = 0 if alone else _MOVES_TO_A_LINE - 1
        else:
            self.written[-1] += f" {text}"
            self.room -= 1

    def _close(self) -> None:
        self.written[-1] += ")"
        self.depth -= 1
        self.room = 0

    def _tags(self, node: Node) -> list[str]:
        tags = []
        if node is self.here:
            tags.append("[here]")
        if node is self.tip and self.tip_needs_saying:
            tags.append("[redo]")
        if node._notes is not NO_NOTES:
            for name, items in ("arrows", node.arrows), ("highlights", node.highlights):
                tags += [f"[{name} {' '.join(map(str, items))}]"] * bool(items)
            tags += [f"{{{escape_comment(node.comment)}}}"] * bool(node.comment)
        return tags

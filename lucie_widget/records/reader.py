"""Reading a record. Whatever is doubtful is refused with its line; nothing is skipped."""

import re

from lucie_widget.core.cards import plain
from lucie_widget.core.errors import IllegalMoveError, ParseError, quoted
from lucie_widget.core.moves import Move
from lucie_widget.core.overlays import read_arrows, read_highlights
from lucie_widget.core.rules import Rules
from lucie_widget.core.text import boards
from lucie_widget.records.header import at_line, read_header
from lucie_widget.records.node import Node, checked_mark, details_of, successor
from lucie_widget.records.syntax import MAX_NESTING, unescape
from lucie_widget.records.tree import Place, Tree

_TOKEN = re.compile(
    r"""[\s,;\u200b\ufeff]*+(?:
        (?P<comment>\{(?:[^{}\\]++|\\.)*+\})
      | (?P<tag>\[[^][{}]*+\])
      | (?P<open>\()
      | (?P<close>\))
      | (?P<number>[0-9]{1,9})\.
      | (?P<end>end(?:\s+of\s+(?P<count>[0-9]{1,9})\s+moves?)?)\b
      | (?P<move>(?P<notation>(?:draw\s+)?[^][\s,;{}()!?]++)(?P<mark>[!?]*+)
            (?:\s*+\[board\b(?P<board>[^][{}]*+)\])?)
      | (?P<stray>.)
    )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_END = re.compile(r"\bend\b", re.IGNORECASE)
_CUT_SHORT = "the record stops here with no 'end': it may have been cut short"
_BARE_TAGS = {1: ("here", "redo"), 2: ("here", "redo", "left", "solver", "player")}  # by version
_STRAYS = {
    "{": "unclosed comment: it needs a }, and a brace inside it is written \\{ or \\}",
    "[": "unclosed tag: it needs a ]",
}


def read(text: str, rules: Rules | None = None, redeals_left: int | None = None) -> Place:
    tree, version, offset = read_header(text, rules, redeals_left)
    if not _END.search(text, offset):  # known at once, however long the text
        unclosed = text.rfind("{") > text.rfind("}")
        reason = f"{_CUT_SHORT}, inside an unclosed comment" if unclosed else _CUT_SHORT
        raise ParseError(reason, text.rstrip().count("\n") + 1)
    reader = _Reader(tree, version)
    line, counted = 1, 0
    while token := _TOKEN.match(text, offset):
        kind, offset = str(token.lastgroup), token.end()
        line += text.count("\n", counted, token.start(kind))
        counted = token.start(kind)
        with at_line(line):
            if reader.ended:
                raise ParseError(f"{quoted(token[kind])} comes after the record's end")
            getattr(reader, f"on_{kind}")(token)
    if not reader.ended:
        raise ParseError(_CUT_SHORT, line)
    return reader.place()


class _Reader:
    """Has one method for each kind of token."""

    def __init__(self, tree: Tree, version: int) -> None:
        self.tree = tree
        self.bare_tags = _BARE_TAGS[version]
        self.node = tree.root  # the last move read on this line, or the one before a variation
        self.outer: list[Node] = []  # for each open variation, the move that it replaces
        self.just_opened = False
        self.places: dict[str, Node] = {}
        self.comments: dict[Node, list[str]] = {}
        self.credits: dict[Node, str] = {}
        self.ended = False

    def on_move(self, token: re.Match[str]) -> None:
        move = Move.parse(token["notation"])
        if token["board"] is not None and not move.is_redeal:
            raise ParseError(f"a [board ...] follows a redeal, not {move}")
        fans = None if token["board"] is None else boards.read(token["board"]).fans
        try:
            node = successor(self.node, move, fans)
        except IllegalMoveError as error:
            raise ParseError(
                f"move {self.node.ply + 1}, {move}, is illegal: {error.reason}"
            ) from None
        if node in self.tree:
            raise ParseError(f"the variation {node.ply}. {move} repeats a move already given there")
        details_of(node).by_solver = details_of(self.node).by_solver  # until a tag says otherwise
        self.tree.attach(node)
        self.node, self.just_opened = node, False
        if token["mark"]:
            self.tree.annotate(node, mark=checked_mark(token["mark"], node))

    def on_number(self, token: re.Match[str]) -> None:
        if int(token["number"]) != self.node.ply + 1:
            raise ParseError(f"move {self.node.ply + 1} comes next, not move {token['number']}")

    def on_comment(self, token: re.Match[str]) -> None:
        self.comments.setdefault(self._annotated(), []).append(unescape(token["comment"][1:-1]))

    def on_tag(self, token: re.Match[str]) -> None:
        node, (name, *words) = self._annotated(), plain(token["tag"][1:-1]).lower().split() or [""]
        if name == "arrows":
            arrows = read_arrows([*node.arrows, *words], node.position)
            self.tree.annotate(node, arrows=arrows)
        elif name == "highlights":
            self.tree.annotate(node, highlights=read_highlights([*node.highlights, *words]))
        elif name == "board":
            raise ParseError("a [board ...] comes straight after its redeal")
        elif name not in self.bare_tags or words:
            raise ParseError(f"unknown tag {quoted(token['tag'])}")
        elif name in ("solver", "player"):
            self._credit(node, name)
        elif self.places.setdefault(name, node) is not node:
            raise ParseError(f"[{name}] is given twice")

    def on_open(self, token: re.Match[str]) -> None:
        if self.just_opened or self.node.parent is None:
            raise ParseError("a variation follows the move that it replaces")
        if len(self.outer) == MAX_NESTING:
            raise ParseError(f"variations nest deeper than the limit of {MAX_NESTING}")
        self.outer.append(self.node)
        self.node, self.just_opened = self.node.parent, True

    def on_close(self, token: re.Match[str]) -> None:
        if self.just_opened or not self.outer:
            raise ParseError("this ) closes no variation, or an empty one")
        self.node = self.outer.pop()

    def on_end(self, token: re.Match[str]) -> None:
        if self.outer:
            raise ParseError(f"unclosed variation on move {self.outer[-1].ply}: it needs a )")
        held = len(self.tree.nodes) - 1
        if held < int(token["count"] or 0):
            raise ParseError(
                f"the record had {token['count']} moves and now holds {held};"
                " if you took some out, make this line just 'end'"
            )
        self.ended = True

    def on_stray(self, token: re.Match[str]) -> None:
        raise ParseError(_STRAYS.get(token["stray"], f"unexpected {token['stray']!r}"))

    def _credit(self, node: Node, name: str) -> None:
        if node.move is None:
            raise ParseError(f"[{name}] follows a move, and the deal is not one")
        if self.credits.setdefault(node, name) != name:
            raise ParseError("a move is the [solver]'s or the [player]'s, not both")
        details_of(node).by_solver = name == "solver"

    def _annotated(self) -> Node:
        if self.just_opened:
            raise ParseError("a variation begins with a move; notes follow the move they are about")
        return self.node

    def place(self) -> Place:
        for node, parts in self.comments.items():
            self.tree.annotate(node, comment="\n".join(parts))
        self.tree.left_line = self.places.get("left")
        here = self.places.get("here", self.node)
        tip = ancestor = self.places.get("redo", here)
        while ancestor.parent and ancestor is not here:
            ancestor = ancestor.parent
        if ancestor is not here:
            raise ParseError("[redo] does not lie on a line that goes on from [here]")
        return Place(self.tree, here, tip)

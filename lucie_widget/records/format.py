"""The record: a game's tree as text. docs/records.md is the specification.

A record is a first line with its version, a header of `FIELDS`, and the moves. The writer writes
the latest version, and the reader reads them all. Whatever is doubtful is refused with its line;
nothing is skipped.
"""

import datetime
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields
from typing import Any, NamedTuple

from lucie_widget.core import deals
from lucie_widget.core.arrows import read_arrows, read_highlights
from lucie_widget.core.boards import read_fans
from lucie_widget.core.cards import plain
from lucie_widget.core.decoding import MAX_BYTES, decode
from lucie_widget.core.errors import IllegalMoveError, LucieError, ParseError, quoted
from lucie_widget.core.fans import fans_in_rows, fans_text
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, Status, under_rules
from lucie_widget.core.rules import CLASSIC, Rules, full_name
from lucie_widget.records.node import (
    NO_NOTES,
    Node,
    checked_mark,
    details_of,
    is_own,
    is_own_win,
    own_children,
    successor,
    walk,
)
from lucie_widget.records.tree import Aid, Header, Place, Result, Tree, new_game, players_line

MAX_NESTING = 1000

# Escapes. These are the characters that a file would not keep: control characters, surrogates,
# other line ends, and spaces at the end of a line, which editors trim.
_FRAGILE = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff]|[^\S\n](?=\n)"
_TO_ESCAPE_IN_COMMENT = re.compile(rf"[\\{{}}]|{_FRAGILE}")
_TO_ESCAPE_IN_TITLE = re.compile(rf"[\\\n]|^\s|\s\Z|{_FRAGILE}")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.?)", re.DOTALL)


def _escaped(found: re.Match[str]) -> str:
    """A backslash or a brace gets a backslash before it; any other character, its code."""
    return f"\\{found[0]}" if found[0] in "\\{}" else f"\\u{ord(found[0]):04x}"


def _unescaped(found: re.Match[str]) -> str:
    if len(found[1]) == len("u0000"):
        return chr(int(found[1][1:], 16))
    if found[1] not in ("\\", "{", "}"):
        raise ParseError(f"{quoted(found[0])} is not an escape; write a backslash as two")
    return found[1]


def _read_text(text: str) -> str:
    """A comment or a title. Bare spaces at line ends are dropped."""
    *lines, last = text.split("\n")
    return _ESCAPE.sub(_unescaped, "\n".join([*(line.rstrip() for line in lines), last]))


# The fields of the header.


def _reader(pattern: str, expected: str, convert: Callable[[str], Any]) -> Callable[[str], Any]:
    """Reads a value that must match a pattern, in any letter case."""

    def read_value(text: str) -> Any:
        if re.fullmatch(pattern, value := plain(text).lower()):
            with suppress(ValueError):
                return convert(value)
        raise ParseError(f"expected {expected}, not {quoted(text)}")

    return read_value


_read_number = _reader(rf"\d{{1,{deals.MAX_DIGITS}}}", "a whole number", int)
_read_date = _reader(r"\d{4}-\d\d-\d\d", "a date such as 2026-01-31", datetime.date.fromisoformat)
_read_time = _reader(
    r"\d\d:\d\d:\d\d[+-]\d\d:[0-5]\d", "a time such as 18:30:00+01:00", datetime.time.fromisoformat
)
_read_aids = _reader(
    r"[a-z][a-z,\s]*",
    f"'none', or any of {', '.join(Aid)}",
    lambda text: frozenset(map(Aid, [] if text == "none" else text.replace(",", " ").split())),
)
_read_result = _reader(
    ".+",
    f"'none', or one of {', '.join(Result)}",
    lambda text: None if text == "none" else Result(text),
)


class Field(NamedTuple):
    """A line of the header. It is left out where its value is None, False or empty text."""

    name: str
    key: str  # an attribute of `Header`, or a key of `_values_of`
    since: int  # the first version that has it
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str


FIELDS = (
    Field("Title", "title", 1, _read_text, lambda title: _TO_ESCAPE_IN_TITLE.sub(_escaped, title)),
    Field("Rules", "rules", 1, lambda text: Rules.parse(plain(text)), full_name),
    Field("Deal", "deal", 1, _read_number),
    Field("Board", "board", 1, read_fans, fans_text),
    Field("Seed", "seed", 1, _read_number),
    Field("Redeals left", "redeals_left", 1, _read_number),
    Field("Merci", "merci_spent", 1, _reader("spent", "'spent'", bool), lambda _: "spent"),
    Field("Date", "date", 2, _read_date),
    Field("Time", "time", 2, _read_time),
    Field("Aid", "aids", 2, _read_aids, lambda aids: ", ".join(sorted(aids)) or "none"),
    Field("Result", "result", 3, _read_result),
    Field("Id", "id", 3, _reader("[0-9a-f]{16}", "16 hexadecimal digits", str)),
    Field("Opened as", "opened_as", 2, str),
    Field("Set aside", "is_set_aside", 3, _reader("yes", "'yes'", bool), lambda _: "yes"),
)
VERSION = max(field.since for field in FIELDS)  # the latest, which is the one written
_HEADER_KEYS = [field.name for field in fields(Header)]
# The tags that stand alone, each with the versions that have it.
_TAGS = {
    **dict.fromkeys(("here", "redo"), range(1, VERSION + 1)),
    **dict.fromkeys(("solver", "player"), range(2, VERSION + 1)),
    **dict.fromkeys(("last", "ended"), range(3, VERSION + 1)),
    "left": range(2, 3),  # as [last], but only where the solver took over
}


def _values_of(tree: Tree) -> dict[str, Any]:
    """The value of every field. `_read_header` turns them back into a tree."""
    start, is_dealt = tree.root.position, tree.deal is not None
    return {
        "rules": start.rules,
        "deal": tree.deal,
        "board": None if is_dealt else start.fans,
        "seed": None if is_dealt else tree.seed,
        "redeals_left": None if start.redeals_left == start.rules.redeals else start.redeals_left,
        "merci_spent": start.merci_spent,
        "result": tree.result or "none",
        **{key: getattr(tree.header, key) for key in _HEADER_KEYS},
    }


# Writing.

_MOVES_TO_A_LINE, _DEEPEST_INDENT = 8, 10


def write(place: Place, *, for_autosave: bool = False) -> str:
    """The record of a game. What only its autosave needs is left out of any other copy."""
    tree, values = place.tree, _values_of(place.tree)
    if not for_autosave:
        values |= {"opened_as": "", "is_set_aside": False}
    tagged = {"ended": tree.first_ending}
    if tree.is_played and tree.last_played is not place.tip:
        tagged["last"] = tree.last_played
    return _write(VERSION, values, _MoveWriter(place, tagged).lines())


def write_undated(place: Place, version: int = VERSION) -> str:
    """Only the start, moves and notes: the same text whenever the same game is built."""
    values = _values_of(place.tree)
    first_values = {field.key: values[field.key] for field in FIELDS if field.since == 1}
    return _write(version, first_values, _MoveWriter(place, {}).lines())


def write_for_file(place: Place, *, for_autosave: bool = False) -> str:
    """The record, provided that it lies within the limits of what can be read back."""
    text = write(place, for_autosave=for_autosave)
    if len(text.encode()) > MAX_BYTES:
        raise LucieError(f"the record would be larger than the limit of {MAX_BYTES // 10**6} MB")
    if text.count("(") > MAX_NESTING and _nesting(place.tree) > MAX_NESTING:
        raise LucieError(f"variations nest deeper than {MAX_NESTING}; promote the line in play")
    return text


def _write(version: int, values: dict[str, Any], moves: list[str]) -> str:
    lines = [f"Lucie record {version}"]
    for field in FIELDS:
        value = values.get(field.key)
        if value is not None and value is not False and value != "":
            lines.append(f"{field.name}: {field.write(value)}")
    return "\n".join([*lines, "", *moves, ""])


def _nesting(tree: Tree) -> int:
    depths = {tree.root: 0}
    for node in tree.nodes.values():
        for n, child in enumerate(node.children):
            depths[child] = depths[node] if n == 0 else depths[node] + 1
    return max(depths.values())


class _MoveWriter:
    """Writes the moves, each followed by its variations and then by the rest of its line."""

    def __init__(self, place: Place, tagged: dict[str, Node | None]) -> None:
        self.tree, here, tip = place
        is_main_tip = Place(self.tree, here, here).up_to_date().tip is tip
        self.tags: dict[Node | None, list[str]] = {}
        for name, node in {**tagged, "here": here, "redo": None if is_main_tip else tip}.items():
            self.tags.setdefault(node, []).append(f"[{name}]")
        self.written: list[str] = []
        self.room = 0  # for more moves on the last line
        self.depth = 0  # how many variations are open

    def lines(self) -> list[str]:
        root = self.tree.root
        if notes := self._notes(root):
            self.written.append(" ".join(notes))
        # A stack, as lines may nest deeper than Python's calls may. It holds each move with
        # whether it opens a variation, and None where a variation closes.
        pending: list[tuple[Node, bool] | None] = [(main, False) for main in root.children[:1]]
        while pending:
            if (item := pending.pop()) is None:
                self.written[-1] += ")"
                self.depth, self.room = self.depth - 1, 0
                continue
            node, opens = item
            assert node.parent is not None
            self._move(node, opens, is_own(node) != is_own(node.parent))
            if opens:
                pending.append(None)
            if children := details_of(node).children:
                pending.append((children[0], False))
            if not opens:
                pending += [(other, True) for other in details_of(node.parent).children[:0:-1]]
        moves = len(self.tree.nodes) - 1
        return [*self.written, "end of 1 move" if moves == 1 else f"end of {moves} moves"]

    def _move(self, node: Node, opens: bool, changes_hands: bool) -> None:
        assert node.move is not None
        self.depth += opens
        indent = "  " * min(self.depth, _DEEPEST_INDENT)
        words = [f"{node.move}{node.mark}"]
        if node.move.is_redeal:
            board = "".join(f"\n{indent}    {row}" for row in fans_in_rows(node.position.fans))
            words.append(f"[board{board}]")
        if changes_hands:
            words.append("[player]" if is_own(node) else "[solver]")
        text = " ".join(words + self._notes(node))
        is_alone = node.move.is_redeal or details_of(node).notes != NO_NOTES
        if opens or is_alone or changes_hands or not self.room:
            self.written.append(f"{indent}{'(' if opens else ''}{node.ply}. {text}")
            self.room = 0 if is_alone else _MOVES_TO_A_LINE - 1
        else:
            self.written[-1] += f" {text}"
            self.room -= 1

    def _notes(self, node: Node) -> list[str]:
        words, notes = [*self.tags.get(node, ())], details_of(node).notes
        if notes.arrows:
            words.append(f"[arrows {' '.join(map(str, notes.arrows))}]")
        if notes.highlights:
            words.append(f"[highlights {' '.join(map(str, notes.highlights))}]")
        if notes.comment:
            words.append("{" + _TO_ESCAPE_IN_COMMENT.sub(_escaped, notes.comment) + "}")
        return words


# Reading.

# The first line as it may look after a spreadsheet or a mail program has been at it. Such a text
# is still taken for a record, so that the error can say what has happened to it.
_SIGNATURE = re.compile(r"^[^\w\n]{0,9}lucie[^\w\n]record[^\w\n]{1,9}\d", re.I | re.M)
# The first line as it must be: "Lucie record 1". `[^\S\n]` is any space but a line end.
_FIRST_LINE = re.compile(r"\s*+lucie[^\S\n]+record[^\S\n]+([0-9]{1,9})[^\S\n]*(?=\n|\Z)", re.I)
# A line such as "Redeals left: 1": a name, a colon and a value.
_FIELD = re.compile(r"\s*+([a-z][a-z \xa0]{0,20}):(.*)", re.I)
_TOKEN = re.compile(
    r"""[\s,;\u200b\ufeff]*+(?:
        (?P<comment>\{(?>[^{}\\]++|\\.)*+\})
      | (?P<tag>\[[^][{}]*+\])
      | (?P<open>\()
      | (?P<close>\))
      | (?P<number>[0-9]{1,9})\.
      | (?P<end>end(?:\s+of\s+(?P<count>[0-9]{1,9})\s+moves?)?)\b
      | (?P<move>(?P<notation>(?:draw\s+)?[^][\s,;{}()!?]++(?:\ [-→]\ [^][\s,;{}()!?]++)?)
            (?P<mark>[!?]*+)(?:\s*+\[board\b(?P<board>[^][{}]*+)\])?)
      | (?P<stray>.)
    )""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_END = re.compile(r"\bend\b", re.IGNORECASE)
_CUT_SHORT = "the record stops here with no 'end': it may have been cut short"
_STRAYS = {
    "{": "unclosed comment: it needs a }, and a brace inside it is written \\{ or \\}",
    "[": "unclosed tag: it needs a ]",
}


def is_record(text: str) -> bool:
    """Whether a text is meant as a record, rather than as a bare board."""
    return bool(_SIGNATURE.search(text))


def read_game(
    source: str | bytes,
    rules: Rules | str | None = None,
    redeals_left: int | None = None,
    file_name: str = "",
) -> Place:
    """The game in a record, or one that begins at a board. An error gives any `file_name`."""
    try:
        if is_record(text := decode(source)):
            return read(text, None if rules is None else Rules.parse(rules), redeals_left)
        return new_game(Position.parse(text, rules=rules, redeals_left=redeals_left))
    except ParseError as error:
        if not file_name:
            raise
        raise ParseError(f"{error.reason} (in {file_name})", error.line) from None


def read(text: str, rules: Rules | None = None, redeals_left: int | None = None) -> Place:
    """The game in a record. The other arguments, if given, override the record's own."""
    version, values, lines, offset = _read_fields(text)
    reader = _MoveReader(_read_header(values, lines, rules, redeals_left), version)
    if not _END.search(text, offset):  # known at once, however long the text
        unclosed = text.rfind("{") > text.rfind("}")
        reason = f"{_CUT_SHORT}, inside an unclosed comment" if unclosed else _CUT_SHORT
        raise ParseError(reason, text.rstrip().count("\n") + 1)
    start = offset  # of the latest token
    try:
        while token := _TOKEN.match(text, offset):
            kind, offset = str(token.lastgroup), token.end()
            start = token.start(kind)
            if reader.has_ended:
                raise ParseError(f"{quoted(token[kind])} comes after the record's end")
            getattr(reader, f"on_{kind}")(token)
        if not reader.has_ended:
            raise ParseError(_CUT_SHORT)
    except LucieError:
        with _at_line(text.count("\n", 0, start) + 1):
            raise
    place = reader.place()
    if "result" in values:
        place.tree.set_result(values["result"], reader.tagged.get("ended"))
    else:
        _infer_result(place)
    return place


@contextmanager
def _at_line(line: int | None) -> Iterator[None]:
    """Report any of our errors as a ParseError at this line."""
    try:
        yield
    except LucieError as error:
        reason = error.reason if isinstance(error, ParseError) else str(error)
        raise ParseError(reason, line) from None


def _read_fields(text: str) -> tuple[int, dict[str, Any], dict[str, int], int]:
    """The version, each field's value and line by its key, and the offset of the moves."""
    if not (first := _FIRST_LINE.match(text)):
        raise ParseError(
            f"a record begins with a line such as 'Lucie record {VERSION}' and nothing else;"
            " keep it as plain text, since a spreadsheet alters it",
            1,
        )
    version, offset = int(first[1]), first.end()
    if not 1 <= version <= VERSION:
        advice = "; upgrade lucie-widget to read this newer version" if version > VERSION else ""
        raise ParseError(f"the record's format is version {version}, not 1 to {VERSION}{advice}", 1)
    known = {field.name.lower(): field for field in FIELDS if field.since <= version}
    values, lines = {}, {}
    while found := _FIELD.match(text, offset):
        name, offset = plain(found[1]).strip().lower(), found.end()
        line = text.count("\n", 0, found.start(1)) + 1
        if not (field := known.get(name)):
            raise ParseError(f"unknown field {name!r}; the fields are {', '.join(known)}", line)
        if field.key in values:
            raise ParseError(f"the field {name!r} is given twice", line)
        with _at_line(line):
            values[field.key], lines[field.key] = field.read(found[2].strip()), line
    return version, values, lines, offset


def _read_header(
    values: dict[str, Any], lines: dict[str, int], rules: Rules | None, redeals_left: int | None
) -> Tree:
    """The tree that these fields begin."""
    if ("deal" in values) == ("board" in values):
        raise ParseError("a record names either a 'Deal:' or a 'Board:'")
    if "deal" in values and "seed" in values:
        raise ParseError("a numbered deal has no separate seed", lines["seed"])
    if "time" in values and "date" not in values:
        raise ParseError("a 'Time:' needs a 'Date:'", lines["time"])
    stated = values.get("rules", CLASSIC)
    with _at_line(lines.get("deal") or lines["board"]):
        if "deal" in values:
            dealt, shuffler = deals.deal(values["deal"], rules or stated)
            fans = dealt.fans
        else:
            fans, shuffler = values["board"], deals.Shuffler(values.get("seed", 0))
    left, is_spent = values.get("redeals_left"), "merci_spent" in values
    with _at_line(lines.get("merci_spent") or lines.get("redeals_left")):
        start = Position(fans, rules=stated, redeals_left=left, merci_spent=is_spent)
    header = Header(**{key: values[key] for key in _HEADER_KEYS if key in values})
    start = under_rules(start, rules or stated, redeals_left)
    return Tree(start, shuffler, values.get("deal"), header)


def _infer_result(place: Place) -> None:
    """A record with no 'Result:' does not say in what order it was played. Take the main line."""
    tree = place.tree
    ends = [node for node in walk(tree.root) if node.move and is_own(node)]
    ends = [node for node in ends if not own_children(node)]
    wins = set(filter(is_own_win, ends))
    if wins and not tree.labels_solver and any(place.node.position.fans):
        wins = set()  # they may be the solver's, unless the player stands at one
        tree.last_played = place.node
    first = next((end for end in ends if end in wins or end.position.status is Status.LOST), None)
    if wins:
        tree.set_result(Result.WON if first in wins else Result.WON_ON_RETRY, first)
    elif first:
        tree.set_result(Result.LOST, first)


class _MoveReader:
    """Has one method for each kind of token."""

    def __init__(self, tree: Tree, version: int) -> None:
        self.tree = tree
        self.known_tags = [name for name, versions in _TAGS.items() if version in versions]
        self.node = tree.root  # the last move read on this line, or the one before a variation
        self.outer: list[Node] = []  # for each open variation, the move that it replaces
        self.just_opened = self.has_ended = False
        self.tagged: dict[str, Node] = {}
        self.comments: dict[Node, list[str]] = {}
        self.owners: dict[Node, str] = {}

    def on_move(self, token: re.Match[str]) -> None:
        move = Move.parse(token["notation"])
        if token["board"] is not None and not move.is_redeal:
            raise ParseError(f"a [board ...] follows a redeal, not {move}")
        fans = None if token["board"] is None else read_fans(token["board"])
        try:
            node = successor(self.node, move, fans)
        except IllegalMoveError as error:
            ply = self.node.ply + 1
            raise ParseError(f"move {ply}, {move}, is illegal: {error.reason}") from None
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
        self.comments.setdefault(self._annotated(), []).append(_read_text(token["comment"][1:-1]))

    def on_tag(self, token: re.Match[str]) -> None:
        node, (name, *words) = self._annotated(), plain(token["tag"][1:-1]).lower().split() or [""]
        if name == "arrows":
            self.tree.annotate(node, arrows=read_arrows([*node.arrows, *words], node.position))
        elif name == "highlights":
            self.tree.annotate(node, highlights=read_highlights([*node.highlights, *words]))
        elif name == "board":
            raise ParseError("a [board ...] comes straight after its redeal")
        elif name not in self.known_tags or words:
            raise ParseError(f"unknown tag {quoted(token['tag'])}")
        elif node.move is None and name in ("solver", "player", "last", "ended"):
            raise ParseError(f"[{name}] follows a move, and the deal is not one")
        elif name in ("solver", "player"):
            if self.owners.setdefault(node, name) != name:
                raise ParseError("a move is the [solver]'s or the [player]'s, not both")
            details_of(node).by_solver = name == "solver"
        elif self.tagged.setdefault(name, node) is not node:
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
        if (held := len(self.tree.nodes) - 1) < int(token["count"] or 0):
            raise ParseError(
                f"the record had {token['count']} moves and now holds {held};"
                " if you took some out, make this line just 'end'"
            )
        self.has_ended = True

    def on_stray(self, token: re.Match[str]) -> None:
        raise ParseError(_STRAYS.get(token["stray"], f"unexpected {token['stray']!r}"))

    def _annotated(self) -> Node:
        if self.just_opened:
            raise ParseError("a variation begins with a move; notes follow the move they are about")
        return self.node

    def place(self) -> Place:
        """Finish the tree, and return the place that its tags mark."""
        tree, tagged = self.tree, self.tagged
        for node, parts in self.comments.items():
            tree.annotate(node, comment="\n".join(parts))
        here = tagged.get("here", self.node)
        tip = ancestor = tagged.get("redo", here)
        while ancestor.parent and ancestor is not here:
            ancestor = ancestor.parent
        if ancestor is not here:
            raise ParseError("[redo] does not lie on a line that goes on from [here]")
        if not all(is_own(tagged.get(name, tree.root)) for name in ("last", "ended")):
            raise ParseError("[last] and [ended] follow a move of the player's, not the solver's")
        place = Place(tree, here, tip).up_to_date()
        own = tagged.get("left", place.tip)
        while own.parent and not is_own(own):
            own = own.parent
        tree.last_played = own  # from which `players_line` goes on, if the tip is the solver's
        tree.last_played = tagged.get("last") or players_line(place)[-1]
        return place

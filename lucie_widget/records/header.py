"""Reading the lines of a record that come before its moves."""

import datetime
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from lucie_widget.core.cards import plain
from lucie_widget.core.deals import Shuffler, deal, read_number
from lucie_widget.core.errors import LucieError, ParseError, quoted
from lucie_widget.core.position import Position, under_rules
from lucie_widget.core.rules import CLASSIC, Rules
from lucie_widget.core.text import boards
from lucie_widget.records.occasion import Aid, Occasion
from lucie_widget.records.syntax import VERSION, unescape
from lucie_widget.records.tree import Tree

# The first line as it may look after a spreadsheet or a mail program has been at it. Such a text
# is still taken for a record, so that the error can say what has happened to it.
_SIGNATURE = re.compile(r"^[^\w\n]{0,9}lucie[^\w\n]record[^\w\n]{1,9}\d", re.I | re.M)
# The first line as it must be: "Lucie record 1". `[^\S\n]` is any space but a line end.
_FIRST_LINE = re.compile(r"\s*+lucie[^\S\n]+record[^\S\n]+([0-9]{1,9})[^\S\n]*(?=\n|\Z)", re.I)
# A line such as "Redeals left: 1": a name, a colon and a value.
_FIELD = re.compile(r"\s*+([a-z][a-z \xa0]{0,20}):(.*)", re.I)
_FIRST_FIELDS = ("title", "rules", "deal", "board", "seed", "redeals left", "merci")
_FIELDS_BY_VERSION = {1: _FIRST_FIELDS, 2: (*_FIRST_FIELDS, "opened as", "date", "time", "aid")}
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_TIME = re.compile(r"[0-9]{2}:[0-9]{2}:[0-9]{2}[+-][0-9]{2}:[0-5][0-9]")


def is_record(text: str) -> bool:
    """Whether a text is meant as a record, rather than as a bare board."""
    return bool(_SIGNATURE.search(text))


@contextmanager
def at_line(line: int | None) -> Iterator[None]:
    """Report any of our errors as a ParseError at this line."""
    try:
        yield
    except LucieError as error:
        reason = error.reason if isinstance(error, ParseError) else str(error)
        raise ParseError(reason, line) from None


def read_header(text: str, rules: Rules | None, redeals_left: int | None) -> tuple[Tree, int, int]:
    """The tree with no moves yet, the format's version, and the offset at which the moves begin."""
    first = _FIRST_LINE.match(text)
    if not first:
        raise ParseError(
            "a record begins with a line such as 'Lucie record 1' and nothing else;"
            " keep it as plain text, since a spreadsheet alters it",
            1,
        )
    version = int(first[1])
    if version not in _FIELDS_BY_VERSION:
        reason = f"the record's format is version {version}, not 1 to {VERSION}"
        if version > VERSION:
            reason += "; upgrade lucie-widget to read this newer version"
        raise ParseError(reason, 1)
    names = _FIELDS_BY_VERSION[version]
    fields, offset = _Fields(), first.end()
    while found := _FIELD.match(text, offset):
        name = plain(found[1]).strip().lower()
        line = text.count("\n", 0, found.start(1)) + 1
        if name not in names:
            raise ParseError(f"unknown field {name!r}; the fields are {', '.join(names)}", line)
        if name in fields.values:
            raise ParseError(f"the field {name!r} is given twice", line)
        fields.values[name] = found[2].strip()
        fields.lines[name] = line
        offset = found.end()
    return fields.tree(rules, redeals_left), version, offset


class _Fields:
    """A header's fields by name: the value of each, and the line that it is on."""

    def __init__(self) -> None:
        self.values: dict[str, str] = {}
        self.lines: dict[str, int] = {}

    def tree(self, rules: Rules | None, redeals_left: int | None) -> Tree:
        """The tree that these fields begin. The arguments, if given, override the record's own."""
        values, lines = self.values, self.lines
        if ("deal" in values) == ("board" in values):
            raise ParseError("a record names either a 'Deal:' or a 'Board:'")
        if "deal" in values and "seed" in values:
            raise ParseError("a numbered deal has no separate seed", lines["seed"])
        with at_line(lines.get("rules")):
            stated = Rules.parse(plain(values.get("rules", CLASSIC.name)))
        number, seed = self._number("deal"), self._number("seed")
        with at_line(lines.get("deal") or lines["board"]):
            if number is None:
                board, shuffler = boards.read(values["board"]), Shuffler(seed or 0)
                fans = board.fans
                if board != boards.ParsedBoard(fans):  # it states more than its fans
                    raise ParseError("rules and redeals have fields of their own")
            else:
                start, shuffler = deal(number, rules or stated)
                fans = start.fans
        if values.get("merci", "spent").lower() != "spent":
            raise ParseError("the only value of 'Merci:' is 'spent'", lines["merci"])
        left, spent = self._number("redeals left"), "merci" in values
        with at_line(lines.get("merci") or lines.get("redeals left")):
            start = Position(fans, rules=stated, redeals_left=left, merci_spent=spent)
        tree = Tree(under_rules(start, rules or stated, redeals_left), shuffler, number)
        with at_line(lines.get("title")):
            tree.retitle(unescape(values.get("title", "")))
        tree.opened_as = values.get("opened as", "")
        tree.set_occasion(Occasion(self._date(), self._time(), self._aids()))
        return tree

    def _date(self) -> datetime.date | None:
        if (text := self.values.get("date")) is None:
            return None
        if _DATE.fullmatch(text):
            with suppress(ValueError):
                return datetime.date.fromisoformat(text)
        raise ParseError(f"a date is written as 2026-01-31, not {quoted(text)}", self.lines["date"])

    def _time(self) -> datetime.time | None:
        if (text := self.values.get("time")) is None:
            return None
        line = self.lines["time"]
        if "date" not in self.values:
            raise ParseError("a 'Time:' needs a 'Date:'", line)
        if _TIME.fullmatch(text):
            with suppress(ValueError):
                return datetime.time.fromisoformat(text)
        raise ParseError(f"a time is written as 18:30:00+01:00, not {quoted(text)}", line)

    def _aids(self) -> frozenset[Aid] | None:
        if (text := self.values.get("aid")) is None:
            return None
        words = plain(text).lower().replace(",", " ").split()
        if words == ["none"]:
            return frozenset()
        if words and set(words) <= set(Aid):
            return frozenset(map(Aid, words))
        reason = f"'Aid:' is 'none', or any of {', '.join(Aid)}; not {quoted(text)}"
        raise ParseError(reason, self.lines["aid"])

    def _number(self, name: str) -> int | None:
        """A field's value as a whole number; None if the field is absent."""
        if (text := self.values.get(name)) is None:
            return None
        if (number := read_number(text)) is None:
            raise ParseError(f"{name} must be a whole number, not {quoted(text)}", self.lines[name])
        return number

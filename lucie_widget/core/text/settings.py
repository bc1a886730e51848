"""What a board's text says about its rules, its redeals and its merci.

A line that is nothing but settings *states* them. A title or a comment only *mentions* them: it may
as well say "not Trefoil". A mention is never obeyed, and never lost: if it could make this another
game, the text is refused.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

from lucie_widget.core.errors import ParseError, quoted
from lucie_widget.core.formatting import counted
from lucie_widget.core.rule_fields import CHANGES
from lucie_widget.core.rules import CLASSIC, RULES, Rules

_NUMBER_WORDS = {"no": 0, "none": 0, "zero": 0, "one": 1, "two": 2, "three": 3}
_NUMBER = rf"(?:[0-9]|{'|'.join(_NUMBER_WORDS)})"
_THREE_SHUFFLES = r"three[ _-]?shuffles(?:[ -]and[ -]a[ -]draw)?"
_NAME = rf"(?:{_THREE_SHUFFLES}|{'|'.join(RULES)})(?:{CHANGES})?"
_REDEALS = r"re-?deals?"
_IS = r" ?[:=-]? ?"


def _patterns(*rows: tuple[str, str]) -> list[tuple[str, re.Pattern[str]]]:
    """Each pattern with its topic. A pattern's group, if it has one, is the value."""
    return [(topic, re.compile(rf"(?<!\w)(?:{text})(?![\w-])")) for topic, text in rows]


_STATEMENTS = _patterns(
    ("rules", rf"(?:rules?|rule ?set|variant|variation|game){_IS}({_NAME})"),
    ("rules", rf"({_NAME}) (?:rules|variant)"),
    ("rules", rf"((?:{_THREE_SHUFFLES}|trefoil|shamrocks)(?:{CHANGES})?)"),  # no everyday words
    ("redeals", rf"{_REDEALS}[ _-]?(?:left|remaining){_IS}({_NUMBER})"),
    ("redeals", rf"({_NUMBER}) (?:more )?{_REDEALS} (?:left|remain|remains|remaining|to go)"),
    ("redeals", rf"(?:no|0) (?:more )?{_REDEALS}(?! \w)|(?:last|final) pass"),
    ("merci", rf"(?:merci|draw){_IS}(?:is |was |already )*(?:spent|used|taken)"),
)
# "Redeals: 1" may count those left or those used, so it is only a mention.
_MENTIONS = _STATEMENTS + _patterns(
    ("rules", r"\( ?(fan|open|strict) ?\)"),
    ("rules", r"^\W*(open|strict)\W*$"),
    ("rules", r"(fan) (?:solitaire|patience)"),
    ("rules", r"^\W*(fan)\W+(?:(?:game|deal|seed) #?|#)[0-9]+"),
    ("rules", r"(?:rules?|rule ?set|variant) ?[:=] ?\S+"),
    ("rules", r"(?:kings?|any card) .{0,40}(?:gap|space|empty \w+)s?"),
    ("rules", r"kings? (?:\w+ )?(?:to|at|on) (?:the )?bottom|at most [0-9]+ (?:cards )?to a fan"),
    ("rules", r"(?:gap|space)s? .{0,40}(?:filled|kings?)"),
    ("rules", r"(?:with|one|allow) (?:a |the )?merci|merci (?:rule|allowed|available)|any suit"),
    ("redeals", rf"{_REDEALS} ?[:=]? ?({_NUMBER})(?! \w)"),
    ("redeals", rf"(?:after|used) (?:\w+ ){{0,2}}{_REDEALS}|[1-9] {_REDEALS} (?:used|done|made)"),
    ("redeals", rf"({_NUMBER}) {_REDEALS}(?! (?:used|done|made|needed))"),
    ("redeals", rf"(?:second|2nd|last|final) {_REDEALS}|redealt|{_REDEALS}(?: \w+)? ?[:=] ?\S+"),
    (
        "redeals",
        r"(?:second|third|2nd|3rd) pass|pass ?[:=#]? ?[2-9]|(?:round|deal) [23](?: of |/)3",
    ),
    ("redeals", r"(?:second|third|2nd|3rd|last|final) (?:deal|shuffle|round|layout)"),
    ("redeals", r"after (?:\w+ ){0,2}(?:re-?)?shuffl\w+|re-?shuffled|shuffles? left"),
    ("merci", r"no (?:merci|draw) left|used (?:the |my )?(?:merci|draw)"),
    ("gaps", r"(?:gaps?|spaces|empty (?:fan|pile)s?) ?[:=] ?[1-9]\w*"),
    ("gaps", r"(?:[1-9]|one|two|three) (?:gap|empty fan|empty pile)s?"),
)
# These are surely meant as settings, so they are refused even where they would change nothing.
_MISSPELT = re.compile(
    r"\b(rules|variant|redeals([ _]\w+)?|merci) ?[:=]|\bredeals( \w+)? \d|\b(\d|no) redeals\b", re.I
)
_ANY_RULES = re.compile(r"rules ?[:=]? ?([\w-]+)(?: redeals.*| merci.*)?", re.IGNORECASE)
_EXAMPLE = "Rules: three-shuffles, Redeals left: 0, Merci: spent"


@dataclass
class Settings:
    """A setting that has not been stated is None."""

    rules: Rules | None = None
    redeals_left: int | None = None
    merci_spent: bool = False

    def take(self, text: str) -> bool:
        """Take what a line states. Return whether it is a line of settings."""
        said, rest = _said(text, _STATEMENTS)
        if not said or rest.strip(" .!()/-"):
            if named := _ANY_RULES.fullmatch(text):
                Rules.parse(named[1])  # this refuses a name that it does not know
            if _MISSPELT.search(text):
                raise ParseError(_cannot_read(text))
            return False
        for topic, value in said:
            self._set(topic, value)
        return True

    def check(self, given: Rules | None, line: int) -> None:
        """Refuse settings that the stated rules cannot have; with none, the `given` ones."""
        rules = self.rules or given or CLASSIC
        # A board that states no rules may be a classic one, now tried with fewer redeals.
        most = rules.redeals if self.rules else max(rules.redeals, CLASSIC.redeals)
        if (self.redeals_left or 0) > most:
            raise ParseError(f"{rules} rules allow {counted(rules.redeals, 'redeal')}", line)
        left = rules.redeals if self.redeals_left is None else self.redeals_left
        if self.merci_spent and (left or not rules.merci):
            reason = "a merci can be spent only in the last pass, if the rules allow one"
            raise ParseError(reason, line)

    def _set(self, topic: str, value: str | None) -> None:
        if topic == "rules":
            self.rules, old = _rules_named(value or ""), self.rules
            conflicts = old not in (None, self.rules)
        elif topic == "redeals":
            self.redeals_left, left = _number(value or "0"), self.redeals_left
            conflicts = left not in (None, self.redeals_left)
        else:
            self.merci_spent, conflicts = True, False
        if conflicts:
            raise ParseError("a setting is given twice")

    def overridden(self, rules: Rules | None, redeals_left: int | None) -> Settings:
        """These settings, but for what a caller's keywords say."""
        rules = rules or self.rules
        allowed = rules or CLASSIC
        if redeals_left is None and self.redeals_left is not None:
            redeals_left = min(self.redeals_left, allowed.redeals)
        is_last_pass = redeals_left == 0 or not allowed.redeals
        spent = self.merci_spent and allowed.merci and is_last_pass
        return Settings(rules, redeals_left, spent)


class Title(NamedTuple):
    """A title, a header or a comment above the fans."""

    line: int
    text: str


def check_mentions(title: Title, settings: Settings, lacks_gaps: bool) -> None:
    """Refuse a title that speaks of a setting which nothing states, unless it is the usual one."""
    rules = settings.rules or CLASSIC
    for topic, value in _said(title.text, _MENTIONS)[0]:
        if topic == "rules":
            is_usual = value is not None and _rules_named(value) == CLASSIC
            is_harmless = settings.rules is not None or is_usual
        elif topic == "redeals":
            is_usual = not rules.redeals or (value is not None and _number(value) == rules.redeals)
            is_harmless = settings.redeals_left is not None or is_usual
        elif topic == "merci":
            is_harmless = settings.merci_spent or (settings.rules is not None and not rules.merci)
        elif lacks_gaps:
            raise ParseError("this line speaks of gaps; write each as '-' on a line", title.line)
        else:
            is_harmless = True
        if not is_harmless:
            advice = "with no '#', on a line of their own"
            raise ParseError(f"{_cannot_read(title.text)}, {advice}", title.line)


def _said(
    text: str, patterns: list[tuple[str, re.Pattern[str]]]
) -> tuple[list[tuple[str, str | None]], str]:
    """The topics and values that these patterns find in a line, and what is left of the line."""
    said: list[tuple[str, str | None]] = []
    rest = text.lower()
    for topic, pattern in patterns:
        said += [(topic, found[1] if pattern.groups else None) for found in pattern.finditer(rest)]
        rest = pattern.sub("", rest)
    return said, rest


def _rules_named(name: str) -> Rules:
    return Rules.parse(re.sub(_THREE_SHUFFLES, "three-shuffles", name))


def _number(word: str) -> int:
    return int(word) if word.isdigit() else _NUMBER_WORDS[word]


def _cannot_read(text: str) -> str:
    return f"cannot read the settings {quoted(text)}; they look like '{_EXAMPLE}'"

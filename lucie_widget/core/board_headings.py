"""The lines of a board's text that are not fans: settings, and titles.

A *setting* is one of a few fixed phrases, and is obeyed. A *title* is free text, and is skipped.
No English is interpreted: a title that has a word such as "redeal" or "top" is refused, unless a
setting decides that matter.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from lucie_widget.core.cards import RANKS, SUITS, read_card
from lucie_widget.core.errors import ParseError, quoted
from lucie_widget.core.formatting import counted
from lucie_widget.core.rules import CLASSIC, RULES, Gaps, Rules, rules_named

# The patterns see a line in lower case, with one space between its words and no punctuation.
_NUMBERS = {"no": 0, "none": 0, "zero": 0, "one": 1, "two": 2, "three": 3}
_NUMBER = rf"(\d|{'|'.join(_NUMBERS)})"
_REDEALS_LEFT = (
    rf"\bredeals? (?:left|remaining) {_NUMBER}\b|\b{_NUMBER} (?:more )?redeals? (?:left|remaining)"
    r"|(?<!with )\bno (?:more )?redeals?\b|\b(?:last|final) pass\b"
)
_MERCI_SPENT = r"\b(?:merci|draw) (?:spent|used)\b"
_RULES = r"(?:rules?|rule ?set|variant|game) (.+)|(.+) (?:rules|variant)|(?!(?:fan|open)$)(.+)"
# These may stand anywhere in a title, or in a table's header.
_LAYOUTS = {
    ("order", "top"): r"top (cards? )?(first|on the left)|top (card )?middle (card )?bottom"
    r"|(each|every) fan (\w+ ){,3}top to bottom",
    ("order", "bottom"): r"bottom (cards? )?first|top (cards? )?(last|on the right)"
    r"|bottom (card )?(to|middle|next) (card )?top",
    ("columns", True): r"(fans|piles) in columns|^((fan|pile) ?\d+ ?){2,}$",
    ("columns", False): r"fans in rows|(one|a) fan (a|per) (line|row)",
}
# For each matter: the words that bear on it, and how to decide it.
_RESERVED = {
    "rules": (
        rf"{'|'.join(name for name in RULES if name not in ('classic', 'fan'))}"
        r"|^fan (deal|game|seed|solitaire|patience)|\bfan$(?<!^fan)|(?<!classic )(rules?|variant)"
        r"(?! classic)|merci|any suit|kings? .{,40}(gap|space|empty|bottom)s?|to a fan",
        "'Rules: NAME'",
    ),
    "redeals": (
        r"redeal\w*|reshuffl\w+|shuffles? left|after .{,40}shuffl\w+|pass [2-9]"
        r"|(round|deal) [23] (of )?3"
        r"|(second|third|2nd|3rd|last|final) (deal|pass|shuffle|round|layout)",
        "'Redeals left: N'",
    ),
    "merci": (r"merci|draw|drawn", "'Merci: spent'"),
    "gaps": (r"gaps?|spaces|empty (fan|pile)s?", "'-' for each gap"),
    "order": (
        r"top|bottom|topmost|reversed?|backwards|right to left|(exposed|playable|free) cards?",
        "'Top card first' or 'Bottom card first'",
    ),
    "columns": (r"columns?(?! ?\d)|vertical\w*", "'Fans in columns' or 'Fans in rows'"),
}
_RANK, _SUIT = "(10|[1-9TJQKA])", "[CDHS]"
_MISTYPED_CARD = re.compile(
    rf"""
      [TJQK] | {_RANK} .{{1,2}} | .{{1,2}} {_SUIT}   # Q, 9X, XD
    | {_SUIT} {_RANK}                                # D9
    | ({_RANK} {_SUIT} \W?)+ .{{0,3}}                # 9D8D
    | (ACE|TEN|JACK|QUEEN|KING) {_SUIT}              # KINGH
    | [\U0001f0a0-\U0001f0ff]+                       # Unicode's pictures of cards
    """,
    re.VERBOSE,
)
_CARD_IN_WORDS = rf"\b(CLUB|DIAMOND|HEART|SPADE)S?\b|\b{_RANK}( OF |[ -]){_SUIT}\b"


@dataclass
class Headings:
    """What the lines that are not fans say."""

    stated: dict[str, Any] = field(default_factory=dict)  # by matter: "rules", "order" and so on
    last_line: int = 0  # that stated the rules, the redeals or the merci
    foundations: dict[int, dict[str, int]] = field(default_factory=dict)  # heights, by line
    titles: dict[int, str] = field(default_factory=dict)  # their words, by line

    def take_setting(self, text: str, line: int) -> bool:
        """Take a line that is nothing but settings. Return whether it was one."""
        key, _, value = text.upper().partition(":")
        if key.strip() in ("FOUNDATIONS", "FOUNDATION", "FOUNDS"):
            self.foundations[line] = _heights(value)
            return True
        if key == "FREECELLS":
            if value.strip(" -"):
                raise ParseError("this game has no free cells, but cards are in them")
            return True
        words = _words(text)
        rest = re.sub(f"{_REDEALS_LEFT}|{_MERCI_SPENT}", "", words).strip()
        name = re.fullmatch(_RULES, rest)
        rules = name and rules_named(name[name.lastindex or 0])
        if name and not rules and key in ("RULE", "RULES", "VARIANT"):
            Rules.parse(name[name.lastindex or 0])  # raises the error that lists the names
        if not words or (rest and not rules):
            return False
        if rules:
            self._state("rules", rules)
        for found in re.finditer(_REDEALS_LEFT, words):
            number = found[1] or found[2] or "0"
            self._state("redeals", _NUMBERS[number] if number in _NUMBERS else int(number))
        if re.search(_MERCI_SPENT, words):
            self._state("merci", True)
        self.last_line = line
        return True

    def take_title(self, text: str, line: int) -> None:
        """Take a title, a comment or a table's header."""
        words = _words(text)
        numbers = [int(n) for n in re.findall(r"\b(?:fan|pile|card) ?(\d\d?)\b", words)]
        if numbers != sorted(numbers):
            raise ParseError("the columns are numbered out of order")
        for (matter, value), phrase in _LAYOUTS.items():
            if re.search(rf"\b({phrase})\b", words) and not re.search(r"\b(not|never)\b", words):
                self._state(matter, value)
        self.titles[line] = words

    def _state(self, matter: str, value: object) -> None:
        if self.stated.setdefault(matter, value) != value:
            raise ParseError("a setting is given twice")

    def game(self, rules: Rules | None, left: int | None) -> tuple[Rules, int | None, bool]:
        """The rules, the redeals left and whether the merci is spent. Arguments override."""
        own: Rules = self.stated.get("rules") or rules or CLASSIC
        own_left, spent = self.stated.get("redeals"), "merci" in self.stated
        # A board that states no rules may be a classic one, tried here with fewer redeals.
        most = own.redeals if "rules" in self.stated else max(own.redeals, CLASSIC.redeals)
        if (own_left or 0) > most:
            raise ParseError(f"{own} rules allow {counted(own.redeals, 'redeal')}", self.last_line)
        usual_left = own.redeals if left is None else left
        if spent and (not own.merci or (usual_left if own_left is None else own_left)):
            reason = "a merci can be spent only with 'Redeals left: 0', if the rules allow one"
            raise ParseError(reason, self.last_line)
        rules = rules or own
        if left is None and own_left is not None:
            left = min(own_left, rules.redeals)
        return rules, left, spent and rules.merci and (left == 0 or not rules.redeals)

    def check_titles(self, given: Rules | None, left: int | None, shows_gaps: bool) -> None:
        """Refuse a title that bears on a matter which nothing decides."""
        rules: Rules = given or self.stated.get("rules", CLASSIC)
        is_decided = {
            "rules": given is not None,
            "redeals": left is not None or not rules.redeals,
            "merci": not rules.merci or bool(rules.redeals if left is None else left),
            "gaps": shows_gaps or rules.gaps is Gaps.NONE,
        }
        for matter, (pattern, setting) in _RESERVED.items():
            if matter in self.stated or is_decided.get(matter):
                continue
            for line, words in self.titles.items():
                if found := re.search(rf"\b({pattern})\b", words):
                    raise ParseError(
                        f"this title says {quoted(found[0])}, which may change the board; remove"
                        f" it, or add a line such as {setting}, with no '#'",
                        line,
                    )


def is_title(text: str) -> bool:
    """Whether a line above the fans is plainly not meant as cards.

    To skip a mistyped fan would lose its cards in silence, for absent cards count as being up.
    """
    words = text.upper().split()
    cards = [word for word in words if read_card(word)]
    card_like = [word for word in words if _MISTYPED_CARD.fullmatch(word) and not word.isdigit()]
    ordinary = [w for w in words if len(w) > 2 and any(map(str.isalpha, w)) and w not in card_like]
    if re.search(_CARD_IN_WORDS, text.upper()):
        return False
    if cards:  # "As dealt on Monday" is a title, though it begins with the Ace of spades
        return cards in (["AS"], ["AD"], ["AH"]) and len(ordinary) > len(card_like)
    if ordinary or card_like:
        return len(ordinary) >= len(card_like)
    # Column numbers, a date or an underline; but one short word may be a card with no suit.
    return len(words) > 1 or len(text) > 4 or text.startswith("==")


def _words(text: str) -> str:
    words = " ".join(re.findall(r"[^\W_]+", text.lower())).replace("re deal", "redeal")
    return re.sub("three ?shuffles( and a draw)?", "three-shuffles", words)


def _heights(text: str) -> dict[str, int]:
    """The height of each foundation, from words like "S-Q", or from cards that are up."""
    heights: dict[str, int] = {}
    for word in text.replace("10", "T").split():
        if word in ("-", "--", "[]", "EMPTY", "NONE"):
            continue
        suit, rank = (word[0], word[2:]) if word[1:2] == "-" else (word[-1], word[:-1])
        if suit not in SUITS or rank not in ["0", *RANKS]:
            raise ParseError(f"{quoted(word)} is not a foundation; they look like QS, S-Q or H-0")
        heights[suit] = max(RANKS.find(rank) + 1, heights.get(suit, 0))
    return heights

"""Telling a title or a header above a board from a first fan that is mistyped."""

import re

from lucie_widget.core.cards import read_card

_RANK = "(10|[1-9TJQKA])"
_SLIP = re.compile(
    rf"[TJQK]|{_RANK}.{{1,2}}|.{{1,2}}[CDHS]|[CDHS]{_RANK}|({_RANK}[CDHS]\W?)+.{{0,3}}"
    r"|(ACE|TEN|JACK|QUEEN|KING)[CDHS]|[\U0001f0a0-\U0001f0ff]+"
)
_SPELT_OUT = re.compile(rf"\b((club|diamond|heart|spade)s?|{_RANK}( of |[ -])[CDHS])\b", re.I)
_TOP_FIRST = re.compile(
    r"^(fan )?top\b(?!.*\b(last|right))|\btop (card )?first|\bmiddle bottom\b", re.I
)


def is_marked(line: str) -> bool:
    """Whether a line is marked as a title, and is more than a fan behind the mark."""
    words = line.split()
    return words[:1] == ["#"] and any(len(word) > 3 and not word.isdigit() for word in words)


def is_title(text: str, after_label: str) -> bool:
    """Whether a line is safe to skip. `after_label` is the line without any fan number."""
    if after_label in ("", "-") or _SPELT_OUT.search(text):
        return False
    tokens = after_label.upper().split()
    cards = [token for token in tokens if read_card(token)]
    slips = [t for t in tokens if _SLIP.fullmatch(t) and not t.isdigit()]
    words = [t for t in tokens if t not in slips and len(t) > 2 and any(map(str.isalpha, t))]
    if cards:  # "As dealt on Monday"
        return cards in (["AS"], ["AD"], ["AH"]) and len(words) > len(slips)
    if words:
        return len(words) >= len(slips)
    return not slips and (len(text.split()) > 1 or len(text) > 4)  # column names, a date, a rule


def puts_top_first(title: str) -> bool:
    return bool(_TOP_FIRST.search(title))

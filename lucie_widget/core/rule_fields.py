"""The fields of Rules: the values that they may take, and the names that each mix goes by."""

import re
from enum import StrEnum
from typing import Any

from lucie_widget.core.errors import ArgumentError, quoted, unknown, whole_number
from lucie_widget.core.formatting import counted, listed

Fields = dict[str, Any]
MOST_REDEALS = 9
_FAN_LIMITS = range(3, 53)  # a deal lays out three cards to a fan, and a deck has 52


class Gaps(StrEnum):
    """Which cards may move into an emptied fan."""

    NONE = "none"
    KINGS = "kings"
    ANY = "any"


# Each value that each field may take, as a name says it. The classic value comes first.
_PHRASES: dict[str, dict[Any, str]] = {
    "redeals": {n: counted(n, "redeal") for n in (2, *range(MOST_REDEALS + 1))} | {0: "no redeal"},
    "redeal_only_when_stuck": {False: "redeals at will", True: "redeals only when stuck"},
    "merci": {False: "no merci", True: "the merci"},
    "aces_start_up": {False: "Aces dealt", True: "Aces up"},
    "gaps": {Gaps.NONE: "empty gaps", Gaps.KINGS: "Kings in gaps", Gaps.ANY: "any card in gaps"},
    "build_any_suit": {False: "builds in suit", True: "builds in any suit"},
    "fan_limit": {None: "no fan limit"} | {n: f"at most {n} to a fan" for n in _FAN_LIMITS},
    "kings_to_bottom": {False: "Kings as dealt", True: "Kings to the bottom"},
}
_MEANINGS = {
    phrase.lower(): (field, value)
    for field, phrases in _PHRASES.items()
    for value, phrase in phrases.items()
}
_ANY_PHRASE = "|".join(_MEANINGS)
_NEXT_PHRASE = re.compile(rf"(?:and )?({_ANY_PHRASE})(?: |$)")
# A pattern for what follows a named set in the name of house rules, in lower case with no commas.
CHANGES = rf" with(?: (?:and )?(?:{_ANY_PHRASE})\b)+"

CLASSIC_FIELDS: Fields = {field: next(iter(phrases)) for field, phrases in _PHRASES.items()}
NAMED: dict[str, Fields] = {
    "classic": CLASSIC_FIELDS,
    "strict": CLASSIC_FIELDS | {"redeal_only_when_stuck": True},
    "three-shuffles": CLASSIC_FIELDS | {"merci": True},
    "trefoil": CLASSIC_FIELDS | {"aces_start_up": True},
    "fan": CLASSIC_FIELDS | {"redeals": 0, "gaps": Gaps.KINGS},
    "open": CLASSIC_FIELDS | {"gaps": Gaps.ANY},
    "shamrocks": CLASSIC_FIELDS | {"redeals": 0, "build_any_suit": True, "fan_limit": 3},
}


def checked(field: str, value: object) -> object:
    """Return a field's value in its proper type, provided that a game could be played by it."""
    if field == "redeals":
        if whole_number(value, field) > MOST_REDEALS:
            raise ArgumentError(f"rules allow 0 to {MOST_REDEALS} redeals, not {quoted(value)}")
        return whole_number(value, field)
    if field == "fan_limit":
        if value is not None and whole_number(value, field) not in _FAN_LIMITS:
            raise ArgumentError(
                f"fan_limit is None or from 3 to 52, not {value}: fans are dealt in threes"
            )
        return None if value is None else whole_number(value, field)
    if field == "gaps":
        if not isinstance(value, str) or value not in tuple(Gaps):
            raise unknown("gaps", value, Gaps)
        return Gaps(value)
    if value not in (True, False):
        raise ArgumentError(f"{field} is True or False, not {quoted(value)}")
    return bool(value)


def name_of(fields: Fields) -> str:
    """The nearest named set, and how these fields differ from it: "fan with 1 redeal"."""

    def differences(name: str) -> list[str]:
        changed = (field for field in fields if fields[field] != NAMED[name][field])
        return [_PHRASES[field][fields[field]] for field in changed]

    nearest = min(NAMED, key=lambda name: len(differences(name)))
    phrases = differences(nearest)
    return f"{nearest} with {listed(phrases)}" if phrases else nearest


def fields_named(name: str) -> Fields | None:
    """The fields that a name stands for, if it is such a one as `name_of` gives."""
    words = " ".join(name.lower().replace(",", " ").split())
    base, _, rest = words.partition(" with ")
    if base not in NAMED:
        return None
    changes: Fields = {}
    while rest:
        found = _NEXT_PHRASE.match(rest)
        if not found:
            return None
        field, value = _MEANINGS[found[1]]
        if changes.setdefault(field, value) != value:
            return None
        rest = rest[found.end() :]
    return NAMED[base] | changes

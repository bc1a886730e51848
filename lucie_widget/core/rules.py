"""Rules as a value: the named sets, and any other mix of their fields.

To add a rule set, give it a line in `_NAMED`, and one in `DIFFERENCES` of `widgets/words.py` for
the board's menu. Any mix of the fields is solved as it stands, and has odds if a column in
`solver/tables` fits it. Records hold the names, so none may be removed or changed.

To add a kind of rule, give `Rules` a field and `_PHRASES` its words, and make `legality.py` or
`deals.py` obey it. If it changes which moves are legal, each solver must learn it or decline it.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import Any

from lucie_widget.core.errors import ArgumentError, quoted, unknown, warn, whole_number
from lucie_widget.core.formatting import counted, listed

Fields = dict[str, Any]
MOST_REDEALS = 9
_FAN_LIMITS = range(3, 53)  # a deal lays out three cards to a fan, and a deck has 52


class Gaps(StrEnum):
    """Which cards may move into an emptied fan."""

    NONE = "none"
    KINGS = "kings"
    ANY = "any"


# Each named set, by how it differs from the classic game. The names are in lower case.
_NAMED: dict[str, Fields] = {
    "classic": {},
    "strict": {"redeal_only_when_stuck": True},
    "three-shuffles": {"merci": True},
    "trefoil": {"aces_start_up": True},
    "fan": {"redeals": 0, "gaps": Gaps.KINGS},
    "open": {"gaps": Gaps.ANY},
    "shamrocks": {"redeals": 0, "build_any_suit": True, "fan_limit": 3},
}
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
CLASSIC_FIELDS: Fields = {field: next(iter(phrases)) for field, phrases in _PHRASES.items()}


class _DerivedName(str):
    """A name that nobody typed. `dataclasses.replace` passes it back, whatever else it changes."""


@dataclass(frozen=True, slots=True, repr=False)
class Rules:
    """One variant of the game. `RULES` holds the named ones, and `but` makes house rules.

    - `redeals`: how many times the fans may be gathered, shuffled and dealt again; 0 to 9.
    - `redeal_only_when_stuck`: a redeal must wait until no card can move.
    - `merci`: once, in the last pass, a buried card may be drawn out and played.
    - `aces_start_up`: the Aces begin on the foundations.
    - `gaps`: which cards may move into an emptied fan: "none", "kings" or "any".
    - `build_any_suit`: a card builds on any suit, one rank up or down.
    - `fan_limit`: the most cards that a fan may hold, from 3 up; None for no limit.
    - `kings_to_bottom`: at each deal and redeal, Kings go to the bottom of their fans.

    Rules are equal if these fields are. `name` is worked out from them, unless you give a label of
    your own; a record keeps the fields, and not the label.

    >>> import lucie_widget as lucie
    >>> lucie.RULES["classic"].but(redeals=3, kings_to_bottom=True).name
    'classic with 3 redeals and Kings to the bottom'
    >>> lucie.Rules(redeals=0, gaps="kings") == lucie.RULES["fan"]
    True
    """

    name: str = field(default="", compare=False)
    redeals: int = 2
    redeal_only_when_stuck: bool = False
    merci: bool = False
    aces_start_up: bool = False
    gaps: Gaps = Gaps.NONE
    build_any_suit: bool = False
    fan_limit: int | None = None
    kings_to_bottom: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise ArgumentError(f"the name of rules is text, not {quoted(self.name)}")
        for name in CLASSIC_FIELDS:
            object.__setattr__(self, name, _checked(name, getattr(self, name)))
        label = "" if isinstance(self.name, _DerivedName) else self.name
        named = _fields_named(label)
        if named not in (None, CLASSIC_FIELDS) and _fields_of(self) == CLASSIC_FIELDS:
            warn(f"these are the classic rules: to look {self.name!r} up, use Rules.parse")
        if named is not None or not label:  # a name of ours must never say what is not so
            object.__setattr__(self, "name", _DerivedName(full_name(self)))

    @staticmethod
    def parse(name: str | Rules) -> Rules:
        """The rules of this `name`: a key of `RULES`, or such as "classic with 3 redeals"."""
        if isinstance(name, Rules):
            return name
        rules = (RULES.get(name) or rules_named(name)) if isinstance(name, str) else None
        if rules is None:
            raise unknown("rules", name, [*RULES, "or such as 'classic with 3 redeals'"])
        return rules

    def but(self, **fields: Any) -> Rules:
        """These rules with some `fields` changed, as in `but(redeals=3, gaps="kings")`."""
        for name in fields:
            if name != "name" and name not in CLASSIC_FIELDS:
                raise unknown("field", name, CLASSIC_FIELDS)
        return Rules(**{**_fields_of(self), **fields})

    def __str__(self) -> str:
        return str(self.name)

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"


def builds_once(rules: Rules) -> bool:
    """Whether a card that has left its dealt place can move again only to its foundation.

    If not, cards can go to and fro, and positions come round again.
    """
    return not rules.build_any_suit and rules.gaps is not Gaps.ANY


def full_name(rules: Rules) -> str:
    """The nearest named set, and how these rules differ from it: "fan with 1 redeal".

    It says all the fields, whatever the label, and `Rules.parse` reads it back.
    """
    nearest = min(_NAMED, key=lambda base: len(_differences(rules, base)))
    return name_from(nearest, rules)


def name_from(base: str, rules: Rules) -> str:
    """A name for these rules that begins with this named set."""
    phrases = _differences(rules, base)
    return f"{base} with {listed(phrases)}" if phrases else base


def _differences(rules: Rules, base: str) -> list[str]:
    named = CLASSIC_FIELDS | _NAMED[base]
    return [_PHRASES[f][value] for f, value in _fields_of(rules).items() if value != named[f]]


def rules_named(name: str) -> Rules | None:
    """The rules that a name stands for, if it is such a one as `full_name` gives."""
    fields = _fields_named(name)
    if fields is None:
        return None
    rules = Rules(**fields)
    return RULES.get(rules.name, rules)


def _fields_named(name: str) -> Fields | None:
    words = " ".join(name.lower().replace(",", " ").split())
    base, _, rest = words.partition(" with ")
    if base not in _NAMED:
        return None
    changes: Fields = {}
    while rest:
        found = re.match(rf"(?:and )?({'|'.join(_MEANINGS)})(?: |$)", rest)
        if not found:
            return None
        field, value = _MEANINGS[found[1]]
        if changes.setdefault(field, value) != value:
            return None
        rest = rest[found.end() :]
    return CLASSIC_FIELDS | _NAMED[base] | changes


def _checked(field: str, value: object) -> object:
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


def _fields_of(rules: Rules) -> Fields:
    return {name: getattr(rules, name) for name in CLASSIC_FIELDS}


RULES = MappingProxyType({name: Rules(**fields) for name, fields in _NAMED.items()})
CLASSIC = RULES["classic"]

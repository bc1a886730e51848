"""Rules as a value: the seven named sets, and any other mix of their fields."""

from __future__ import annotations

import warnings
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from lucie_widget.core import rule_fields
from lucie_widget.core.errors import ArgumentError, quoted, unknown
from lucie_widget.core.rule_fields import CLASSIC_FIELDS, NAMED, Fields
from lucie_widget.core.rule_fields import Gaps as Gaps


class _WorkedOut(str):
    """A name that nobody typed. `dataclasses.replace` passes it back, whatever else it changes."""


@dataclass(frozen=True, slots=True, repr=False)
class Rules:
    """One variant of the game. `RULES` holds the seven named ones, and `but` makes house rules.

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
            object.__setattr__(self, name, rule_fields.checked(name, getattr(self, name)))
        label = "" if isinstance(self.name, _WorkedOut) else self.name
        named = rule_fields.fields_named(label)
        if named not in (None, CLASSIC_FIELDS) and _fields_of(self) == CLASSIC_FIELDS:
            warnings.warn(
                f"these are the classic rules: to look {self.name!r} up, use Rules.parse",
                stacklevel=3,
            )
        if named is not None or not label:  # a name of ours must never say what is not so
            object.__setattr__(self, "name", _WorkedOut(full_name(self)))

    @staticmethod
    def parse(name: str | Rules) -> Rules:
        """The rules of this `name`: one of the seven, or such as "classic with 3 redeals"."""
        if isinstance(name, Rules):
            return name
        if isinstance(name, str) and name in RULES:
            return RULES[name]
        fields = rule_fields.fields_named(name) if isinstance(name, str) else None
        if fields is None:
            raise unknown("rules", name, [*RULES, "or such as 'classic with 3 redeals'"])
        rules = Rules(**fields)
        return RULES.get(rules.name, rules)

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


def is_house(rules: Rules) -> bool:
    """Whether these are none of the seven named sets."""
    return rules not in RULES.values()


def full_name(rules: Rules) -> str:
    """The name that says all the fields, whatever the label. `Rules.parse` reads it back."""
    return rule_fields.name_of(_fields_of(rules))


def _fields_of(rules: Rules) -> Fields:
    return {name: getattr(rules, name) for name in CLASSIC_FIELDS}


RULES = MappingProxyType({name: Rules(**fields) for name, fields in NAMED.items()})
CLASSIC = RULES["classic"]

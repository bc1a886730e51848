"""The seven rule sets."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType

from lucie_widget.core.errors import unknown


class Gaps(StrEnum):
    """Which cards may move into an emptied fan."""

    NONE = "none"
    KINGS = "kings"
    ANY = "any"


@dataclass(frozen=True, slots=True, repr=False)
class Rules:
    """One variant of the game. `Rules.parse` looks one up by `name`; `RULES` holds all seven.

    - `redeals`: how many times the fans may be gathered, shuffled and dealt again.
    - `redeal_only_when_stuck`: a redeal must wait until no card can move.
    - `merci`: once, in the last pass, a buried card may be drawn out and played.
    - `aces_start_up`: the Aces begin on the foundations.
    - `gaps`: which cards may move into an emptied fan.
    - `build_any_suit`: a card builds on any suit, one rank up or down.
    - `fan_limit`: the most cards that a fan may hold, if there is a limit.

    >>> import lucie_widget as lucie
    >>> rules = lucie.Rules.parse("fan")
    >>> rules.redeals, rules.gaps.value
    (0, 'kings')
    """

    name: str
    redeals: int = 2
    redeal_only_when_stuck: bool = False
    merci: bool = False
    aces_start_up: bool = False
    gaps: Gaps = Gaps.NONE
    build_any_suit: bool = False
    fan_limit: int | None = None

    @staticmethod
    def parse(name: str | Rules) -> Rules:
        """The rule set of this `name`."""
        found = RULES.get(str(name).strip().lower())
        if found is None or (not isinstance(name, str) and name != found):
            raise unknown("rules", name, RULES)
        return found

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Rules {self.name}>"


def builds_once(rules: Rules) -> bool:
    """Whether a card that has left its dealt place can move again only to its foundation.

    If not, cards can go to and fro, and positions come round again.
    """
    return not rules.build_any_suit and rules.gaps is not Gaps.ANY


_RULES = {
    rules.name: rules
    for rules in (
        Rules("classic"),
        Rules("strict", redeal_only_when_stuck=True),
        Rules("three-shuffles", merci=True),
        Rules("trefoil", aces_start_up=True),
        Rules("fan", redeals=0, gaps=Gaps.KINGS),
        Rules("open", gaps=Gaps.ANY),
        Rules("shamrocks", redeals=0, build_any_suit=True, fan_limit=3),
    )
}
RULES = MappingProxyType(_RULES)
CLASSIC = RULES["classic"]

"""Where the games of an experiment begin, and what decides their redeals."""

from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import count
from numbers import Integral
from typing import NamedTuple

from lucie_widget.core import deals
from lucie_widget.core.deals import Shuffler, checked_deal_number
from lucie_widget.core.errors import ArgumentError, quoted
from lucie_widget.core.fans import fans_text
from lucie_widget.core.position import Position
from lucie_widget.core.rules import CLASSIC, Rules
from lucie_widget.game import Game

Deal = int | Position
Deals = Iterable[Deal] | Mapping[str, Deal] | Position


class Start(NamedTuple):
    """A `deal`, what messages call it, and the seed of its redeals if it has none of its own."""

    deal: Deal
    name: str  # "deal 13"; or "board 2", for the second Position given
    seed: int | None

    def begin(self, rules: Rules) -> tuple[Position, Shuffler]:
        """The first position, and the generator for the redeals."""
        if isinstance(self.deal, Position):
            return self.deal, Shuffler(self.seed or 0)
        position, shuffler = deals.deal(self.deal, rules)
        return position, shuffler if self.seed is None else Shuffler(self.seed)

    def game(self, rules: Rules) -> Game:
        """A Game with the same first position and the same redeals."""
        if self.seed is None:
            return Game(self.deal, rules=rules)
        return Game(self.begin(rules)[0], seed=self.seed)


def key_of(deal: Deal) -> str:
    """The text from which a deal's random numbers follow, wherever it stands among the others."""
    return fans_text(deal.fans) if isinstance(deal, Position) else str(deal)


def starts_of(given: Deals, seed: int, secret: int | str | None) -> list[Start]:
    """The deals that a user gave. The secret goes no further than this function."""
    if isinstance(secret, bool) or not isinstance(secret, Integral | str | None) or secret == "":
        raise ArgumentError("a secret is a whole number, or a text that is not empty")
    source = f"seed {seed}" if secret is None else f"secret {secret}"
    starts, boards = [], count(1)
    for deal in _checked(given):
        name = f"board {next(boards)}" if isinstance(deal, Position) else f"deal {deal}"
        has_own_redeals = secret is None and not isinstance(deal, Position)
        starts.append(Start(deal, name, None if has_own_redeals else _seed(source, deal)))
    return starts


def rules_of(starts: Iterable[Start], rules: Rules) -> Rules:
    """The one set of rules for all the games. Positions bring their own, in place of classic."""
    found = {s.deal.rules if isinstance(s.deal, Position) else rules for s in starts}
    if rules != CLASSIC:
        found.add(rules)
    if len(found) > 1:
        names = " and ".join(sorted(map(str, found)))
        raise ArgumentError(
            f"an experiment has one set of rules, but these deals mix {names}:"
            " a Position keeps its own, so give rules= the same"
        )
    return found.pop()


def _checked(given: Deals) -> list[Deal]:
    if isinstance(given, Position):
        return [given]
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        wanted = "numbers, such as range(1, 1001), or Positions"
        raise ArgumentError(f"deals are {wanted}, not {quoted(given)}")
    checked: list[Deal] = []
    for deal in given.values() if isinstance(given, Mapping) else given:
        if hasattr(deal, "position") and not isinstance(deal, Position):
            raise ArgumentError("a deal is a number or a Position: of a Game, give its .position")
        checked.append(deal if isinstance(deal, Position) else checked_deal_number(deal))
    if not checked or len(set(checked)) < len(checked):
        raise ArgumentError("give at least one deal, and each only once: the intervals assume so")
    return checked


def _seed(source: str, deal: Deal) -> int:
    """A seed of 128 bits. It tells nothing of another deal's, short of guessing `source`."""
    text = f"{source}\n{key_of(deal)}".encode(errors="backslashreplace")
    return int.from_bytes(sha256(text).digest()[:16])

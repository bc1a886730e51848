"""Checks a reason's claims by trying every line. It uses no solver, and takes no shortcut.

It does treat layouts as one if they differ only in the order of their fans.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import lucie_widget as lucie
from lucie_widget import Card, Move, Position
from lucie_widget.coach.reasons import Claim, Fact, Reason
from lucie_widget.core.position import after_move

RISING = Fact.CAN_GO_UP, Fact.MUST_GO_UP


class TooLargeError(Exception):
    """There are more lines than the checker was allowed to try."""


def never(move):
    return False


def is_up(position, card):
    return position.foundations[card.suit] >= card.rank


def fan_of(position, card):
    return next((fan for fan in position.fans if card in fan), ())


class Checker:
    """Judges claims about one move from one position."""

    def __init__(self, before: Position, move: Move, most_positions: int = 10**6):
        self.before, self.move, self.most_positions = before, move, most_positions
        self.after = None if move.is_redeal else before.play(move)

    def faults(self, reason: Reason) -> list[object]:
        """The claims that are false, and the cards and counts that no claim stands behind."""
        backed = {self.move.card, self.move.onto}
        for claim in reason.claims:
            backed.update(claim.cards)
        named = {Card.parse(text) for text in re.findall(r"\b[A2-9TJQK][CDHS]\b", reason.text)}
        unbacked = sorted((named | set(reason.cards)) - backed)
        false = [claim for claim in reason.claims if not self.holds(claim)]
        return false + unbacked + self.wrong_numbers(reason)

    def wrong_numbers(self, reason: Reason) -> list[str]:
        """The counts in the text that do not follow from its claims."""
        ends = [len(c.cards) for c in reason.claims if c.fact is Fact.BEST_END]
        rising = [len(c.cards) for c in reason.claims if c.fact in RISING]
        left = [52 - up for up in ends or [self.before.cards_up + more for more in rising]]
        allowed = {
            r"stop at (\d+)": ends,
            r"(\d+) more cards": [count - 2 for count in rising],
            r"(\d+) cards are redealt with a free": [count for count in left if count % 3 == 1],
            r"(\d+) cards are redealt with a short": [count for count in left if count % 3 == 2],
        }
        return [
            found[0]
            for pattern, numbers in allowed.items()
            for found in re.finditer(pattern, reason.text)
            if int(found[1]) not in numbers
        ]

    def holds(self, claim: Claim) -> bool:
        return getattr(self, claim.fact.name.lower())(claim, *claim.cards)

    def reach(self, start, is_barred=never, lifts_bar=never) -> Iterator[Position]:
        """Every position of the lines that make no barred move until the bar is lifted."""
        waiting, seen = [(start, True)], set()
        while waiting:
            here, has_bar = waiting.pop()
            yield here
            for move in here.card_moves:
                if has_bar and is_barred(move):
                    continue
                there, bar_stays = after_move(here, move), has_bar and not lifts_bar(move)
                key = frozenset(there.fans), there.merci_spent, bar_stays
                if key not in seen:
                    seen.add(key)
                    waiting.append((there, bar_stays))
            if len(seen) > self.most_positions:
                raise TooLargeError

    @cached_property
    def all_after(self):
        return list(self.reach(self.after))

    @cached_property
    def moves_after(self):
        return {move for position in self.all_after for move in position.card_moves}

    @cached_property
    def best_value(self):
        return max(map(self.value, self.reach(self.before)))

    def value(self, position):
        """What it is worth to end the pass here; -1 if the rules do not allow that."""
        if self.table_fits and position.rules.redeal_only_when_stuck and position.card_moves:
            return -1
        return self.worth(tuple(position.foundations.values()))

    @cached_property
    def table_fits(self):
        with suppress(lucie.LucieError):
            lucie.worth(
                (0,) * 4, rules=self.before.rules, redeals_left=self.before.redeals_left - 1
            )
            return True
        return False

    def worth(self, heights):
        if not self.table_fits:
            return sum(heights)
        if heights not in self.worths:
            rules, left = self.before.rules, self.before.redeals_left - 1
            self.worths[heights] = lucie.worth(heights, rules=rules, redeals_left=left)
        return self.worths[heights]

    @cached_property
    def worths(self):
        return {}

    def is_good(self, claim, position):
        if claim.target:
            return all(is_up(position, card) for card in claim.target)
        return self.value(position) >= self.best_value

    def is_good_line(self, claim):
        with suppress(lucie.IllegalMoveError):
            return self.is_good(claim, self.before.play(*claim.line))
        return False

    def has_good_line(self, claim, is_barred, lifts_bar=never):
        return any(self.is_good(claim, p) for p in self.reach(self.before, is_barred, lifts_bar))

    def is_best(self, positions, cards):
        heights = tuple(sum(card.suit == suit for card in cards) for suit in lucie.Suit)
        ends = [p for p in positions if tuple(p.foundations.values()) == heights]
        return max(map(self.value, ends), default=-1) == max(map(self.value, positions))

    # One method for each kind of claim.

    def can_go_up(self, claim, *cards):
        with suppress(lucie.IllegalMoveError):
            end = self.before.play(*claim.line)
            return all(is_up(end, card) and not is_up(self.before, card) for card in cards)
        return False

    def first_up(self, claim, card):
        return self.is_good_line(claim) and [m.card for m in claim.line if m.goes_up][:1] == [card]

    def first_into_gap(self, claim, card):
        return self.is_good_line(claim) and [m.card for m in claim.line if m.gap][:1] == [card]

    def builds_on(self, claim, card, onto):
        return self.is_good_line(claim) and (card, onto) in [(m.card, m.onto) for m in claim.line]

    def no_draw(self, claim):
        return self.is_good_line(claim) and not any(move.draw for move in claim.line)

    def best_end(self, claim, *cards):
        return self.is_best(list(self.reach(self.before)), cards)

    def moves_before(self, claim, first, second, onto=None):
        def is_that_move(move):
            return move.card == first and onto in (None, move.onto)

        return not self.has_good_line(claim, is_that_move, lambda move: move.card == second)

    def stays_down(self, claim, card):
        return not any(is_up(p, card) and self.is_good(claim, p) for p in self.reach(self.before))

    def receives(self, claim, card):
        return not self.has_good_line(claim, lambda move: move.onto == card)

    def other_king_first(self, claim, king):
        def is_other_king(move):
            return move.gap and move.card.rank == 13 and move.card != king

        return not self.has_good_line(claim, is_other_king, lambda move: move.card == king)

    def draws(self, claim, *cards):
        def wins_by(card):
            return self.has_good_line(claim, lambda move: move.draw and move.card != card)

        wins_without = self.has_good_line(claim, lambda move: move.draw and move.card in cards)
        return not wins_without and all(map(wins_by, cards))

    def alone(self, claim, card):
        return fan_of(self.before, card) == (card,)

    def covers(self, claim, card, *others, position=None):
        fan = fan_of(position or self.before, card)
        return bool(fan) and set(others) <= set(fan[: fan.index(card)])

    def falls_short(self, claim):
        return not any(self.is_good(claim, position) for position in self.all_after)

    def best_end_after(self, claim, *cards):
        return self.is_best(self.all_after, cards)

    def never_move(self, claim, *cards):
        return not any(move.card in cards for move in self.moves_after)

    def only_move(self, claim, *cards):
        return all(move.card in cards for move in self.moves_after)

    def never_up(self, claim, *cards):
        return not any(is_up(position, card) for position in self.all_after for card in cards)

    def must_go_up(self, claim, *cards):
        ends = [position for position in self.all_after if not position.card_moves]
        return bool(ends) and all(is_up(end, card) for end in ends for card in cards)

    def leaves_only_up(self, claim, card):
        return all(move.goes_up for move in self.moves_after if move.card == card)

    def no_gap(self, claim):
        return all(all(position.fans) for position in self.all_after)

    def covers_after(self, claim, *cards):
        return self.covers(claim, *cards, position=self.after)

    def full(self, claim, card):
        return len(fan_of(self.after, card)) == self.after.rules.fan_limit

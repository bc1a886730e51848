"""Games, wins and streaks by rule set."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lucie_widget.coach.journal.entries import Entry, Result
from lucie_widget.core.rules import Rules


class Streak(NamedTuple):
    """Wins in a row: up to the latest game, and at most."""

    now: int
    best: int


class Tally(NamedTuple):
    rules: Rules
    played: int
    won: int
    lost: int
    unfinished: int
    streak: Streak
    unaided: int  # wins
    unaided_streak: Streak


def tallies(entries: Iterable[Entry]) -> list[Tally]:
    """One for each rule set, the most played first. The entries come oldest first."""
    by_rules = defaultdict(list)
    for entry in entries:
        if entry.counts:
            by_rules[entry.rules].append(entry)
    return [_tally(games) for games in sorted(by_rules.values(), key=len, reverse=True)]


def _tally(games: Sequence[Entry]) -> Tally:
    results = [game.result for game in games]
    unaided = [game.is_unaided_win for game in games]
    return Tally(
        rules=games[0].rules,
        played=len(games),
        won=results.count(Result.WON),
        lost=results.count(Result.LOST),
        unfinished=results.count(Result.UNFINISHED),
        streak=_streak(result is Result.WON for result in results),
        unaided=sum(unaided),
        unaided_streak=_streak(unaided),
    )


def _streak(wins: Iterable[bool]) -> Streak:
    now = best = 0
    for is_win in wins:
        now = now + 1 if is_win else 0
        best = max(best, now)
    return Streak(now, best)

"""How one strategy fared in an experiment."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from lucie_widget.core.errors import ArgumentError, quoted
from lucie_widget.core.rules import Rules
from lucie_widget.experiments.playing import Ending, Forfeit, Played, Report
from lucie_widget.experiments.starts import Deal, Start
from lucie_widget.experiments.statistics import Interval, rate_interval
from lucie_widget.game import Game
from lucie_widget.game_view import Replay


@dataclass(frozen=True, repr=False)
class Score:
    """One strategy's `games`, with its `name` and the `rules` that it played by.

    `forfeits` says why each game was stopped by an error or the time limit. Neither those words nor
    `seconds_per_game`, a mean, count when scores are compared.
    """

    name: str
    rules: Rules
    games: tuple[Played, ...]
    forfeits: tuple[Forfeit, ...] = field(compare=False)
    seconds_per_game: float = field(compare=False)
    _starts: tuple[Start, ...]

    @property
    def wins(self) -> int:
        """How many games were won."""
        return sum(game.won for game in self.games)

    @property
    def win_rate(self) -> float:
        """The share of games won, from 0 to 1."""
        return self.wins / max(len(self.games), 1)

    @property
    def interval(self) -> Interval:
        """The 95% interval of the win rate."""
        return rate_interval(self.wins, len(self.games))

    @property
    def wins_by_pass(self) -> tuple[int, ...]:
        """How many games were won in the first pass, in the second, and so on."""
        passes = Counter(game.passes for game in self.games if game.won)
        return tuple(passes[n + 1] for n in range(self.rules.redeals + 1))

    @property
    def mean_cards_up(self) -> float:
        """The mean number of cards on the foundations at the end of a game."""
        return sum(game.cards_up for game in self.games) / max(len(self.games), 1)

    @property
    def at_move_limit(self) -> int:
        """How many games were stopped. They count as losses."""
        return sum(game.ending is Ending.MOVE_LIMIT for game in self.games)

    @property
    def gave_up(self) -> int:
        """How many games the strategy left, by returning None, while it still had a move."""
        return sum(game.ending is Ending.GAVE_UP for game in self.games)

    @property
    def lost(self) -> int:
        """How many games were played until no move was left, and not won."""
        return sum(game.ending is Ending.LOST for game in self.games)

    def game(self, deal: Deal | str) -> Game:
        """The Game played on this `deal`: a number, a Position, or a name such as "board 2"."""
        for start, played in zip(self._starts, self.games, strict=True):
            if deal in (start.deal, start.name):
                return self._game_of(start, played)
        raise ArgumentError(f"deal {quoted(deal)} was not played")

    def _game_of(self, start: Start, played: Played) -> Game:
        game = start.game(self.rules)
        game.title = f"{start.name.capitalize()}, played by {self.name}"
        for choice in array("H", played.choices):
            game.play(game.legal_moves[choice])
        return game

    def replay(self, deal: Deal | str) -> Replay:
        """The game on this `deal`, in the viewer."""
        return self.game(deal).replay()

    def __repr__(self) -> str:
        return f"<Score {self.name}: {self.wins:,} of {len(self.games):,} won, {self.win_rate:.2%}>"


def score_of(
    name: str, rules: Rules, starts: tuple[Start, ...], reports: Sequence[Report]
) -> Score:
    """The score for these games, one from each start."""
    games = tuple(report.played for report in reports)
    forfeits = tuple(report.forfeit for report in reports if report.forfeit)
    seconds = sum(report.seconds for report in reports) / max(len(reports), 1)
    return Score(name, rules, games, forfeits, seconds, starts)

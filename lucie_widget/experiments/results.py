"""What an experiment found."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from lucie_widget.core.errors import ArgumentError, LucieError, quoted
from lucie_widget.core.prose import counted
from lucie_widget.core.rules import Rules
from lucie_widget.drawing import html
from lucie_widget.experiments import plots
from lucie_widget.experiments.extras import MissingExtraError, require
from lucie_widget.experiments.playing import Ending, Played
from lucie_widget.experiments.statistics import (
    Difference,
    Interval,
    paired_difference,
    rate_interval,
)
from lucie_widget.game import Game
from lucie_widget.game_view import Replay


class UnknownStrategyError(LucieError, KeyError):
    """The results hold no strategy of this name."""

    __str__ = Exception.__str__  # KeyError's own would put the message in quotes


@dataclass(frozen=True, repr=False)
class Score:
    """One strategy's `games`, with its `name` and the `rules` that it played by."""

    name: str
    rules: Rules
    games: tuple[Played, ...]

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

    def game(self, deal: int) -> Game:
        """The Game that this strategy played on the `deal` of this number."""
        played = next((game for game in self.games if game.deal == deal), None)
        if played is None:
            raise ArgumentError(f"deal {quoted(deal)} was not played")
        game = Game(played.deal, rules=self.rules)
        game.title = f"Deal {deal}, played by {self.name}"
        for choice in array("H", played.choices):
            game.play(game.legal_moves[choice])
        return game

    def replay(self, deal: int) -> Replay:
        """The game on this `deal`, in the viewer."""
        return self.game(deal).replay()

    def __repr__(self) -> str:
        return f"<Score {self.name}: {self.wins:,} of {len(self.games):,} won, {self.win_rate:.2%}>"


class Results(Mapping[str, Score]):
    """A Score for each strategy, by name. All played the same deals."""

    def __init__(
        self, games: Mapping[str, tuple[Played, ...]], rules: Rules, interrupted: bool
    ) -> None:
        self._scores = {name: Score(name, rules, played) for name, played in games.items()}
        self.rules, self.interrupted = rules, interrupted

    def __getitem__(self, name: str) -> Score:
        if not isinstance(name, Hashable) or name not in self._scores:
            raise UnknownStrategyError(f"no strategy {quoted(name)}; there are {list(self)}")
        return self._scores[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def deals(self, *, won: str | None = None, lost: str | None = None) -> list[int]:
        """The deals played; or only those that strategy `won` won and strategy `lost` lost."""
        deals = [game.deal for game in next(iter(self.values())).games]
        if won is not None:
            wins = {game.deal for game in self[won].games if game.won}
            deals = [deal for deal in deals if deal in wins]
        if lost is not None:
            losses = {game.deal for game in self[lost].games if not game.won}
            deals = [deal for deal in deals if deal in losses]
        return deals

    def difference(self, first: str, second: str) -> Difference:
        """The win rate of strategy `first` less that of `second`, with a paired 95% interval."""
        first_won = [game.won for game in self[first].games]
        second_won = [game.won for game in self[second].games]
        return paired_difference(first_won, second_won)

    def to_frame(self) -> Any:
        """A pandas DataFrame with one row for each strategy and deal."""
        columns = "deal", "won", "ending", "cards_up", "passes", "moves"
        rows = [
            (name, g.deal, g.won, g.ending.value, g.cards_up, g.passes, g.moves)
            for name, score in self.items()
            for g in score.games
        ]
        return require("pandas", "a DataFrame").DataFrame(rows, columns=["strategy", *columns])

    def plot(self, axes: Any = None) -> Any:
        """Plot win rates by pass, on these matplotlib `axes` or new ones. Return the figure."""
        if axes is not None and not hasattr(axes, "barh"):
            raise ArgumentError(f"expected matplotlib's Axes, not {quoted(axes)}")
        bars = []
        for name, score in self.items():
            rates = [wins / max(len(score.games), 1) for wins in score.wins_by_pass]
            bars.append(plots.Bar(name, rates, score.interval))
        return plots.win_rates(bars, self._title(), axes)

    def _title(self) -> str:
        deals = counted(len(self.deals()), "deal")
        title = f"{deals}, {self.rules} rules"
        return f"{title}, interrupted" if self.interrupted else title

    def _table(self) -> tuple[list[str], list[list[str]], str]:
        """The header, the rows, and a note on anything that had to be left out."""
        try:
            intervals, note = [str(score.interval) for score in self.values()], ""
        except MissingExtraError as error:
            intervals, note = [""] * len(self), str(error)
        header = [
            "strategy",
            "won",
            "95% interval",
            "wins by pass",
            "mean cards up",
            "at move limit",
        ]
        rows = [
            [
                name,
                f"{s.win_rate:.2%}",
                interval,
                " / ".join(f"{wins:,}" for wins in s.wins_by_pass),
                f"{s.mean_cards_up:.1f}",
                f"{s.at_move_limit:,}",
            ]
            for (name, s), interval in zip(self.items(), intervals, strict=True)
        ]
        return header, rows, note

    def __str__(self) -> str:
        header, rows, note = self._table()
        return f"{self._title()}\n{html.text_table(header, rows)}\n{note}".strip()

    def __repr__(self) -> str:
        rates = ", ".join(f"{name} {score.win_rate:.2%}" for name, score in self.items())
        return f"<Results of {self._title()}: {rates}>"

    def _repr_html_(self) -> str:
        header, rows, _ = self._table()
        try:
            picture = plots.as_html(self.plot(), f"Win rates over {self._title()}")
        except MissingExtraError as error:
            picture = html.paragraph(str(error))
        return html.paragraph(self._title()) + html.table(header, rows) + picture

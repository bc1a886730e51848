"""What an experiment found: a Score for each strategy, and their table and plot."""

from __future__ import annotations

import textwrap
from array import array
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO, StringIO
from typing import Any

from lucie_widget.core.errors import ArgumentError, LucieError, MissingExtraError, quoted, require
from lucie_widget.core.formatting import counted
from lucie_widget.core.position import Position
from lucie_widget.core.rules import Rules
from lucie_widget.experiments.playing import Deal, Ending, Forfeit, NamedDeal, Played, TimedGame
from lucie_widget.experiments.statistics import (
    Difference,
    Interval,
    paired_difference,
    rate_interval,
)
from lucie_widget.game import Game, Replay
from lucie_widget.svg import html
from lucie_widget.svg.document import as_img

_PASS_COLOURS = ("#17603f", "#4fa37a", "#b3dcc5")
_TITLE_WIDTH = 60  # in characters
_LONGEST_NOTE = 300  # characters
_FORFEITS = {Ending.ERROR: "First error", Ending.TIME_LIMIT: "First time-out"}
_HEADINGS = {
    Ending.LOST: "lost",
    Ending.GAVE_UP: "gave up",
    Ending.MOVE_LIMIT: "at move limit",
    Ending.TIME_LIMIT: "out of time",
    Ending.ERROR: "errors",
}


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
    _starts: tuple[NamedDeal, ...]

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
                game = start.game(self.rules)
                game.title = f"{start.name.capitalize()}, played by {self.name}"
                for choice in array("H", played.choices):
                    game.play(game.legal_moves[choice])
                return game
        raise ArgumentError(f"deal {quoted(deal)} was not played")

    def replay(self, deal: Deal | str) -> Replay:
        """The game on this `deal`, in the viewer."""
        return self.game(deal).replay()

    def __repr__(self) -> str:
        return f"<Score {self.name}: {self.wins:,} of {len(self.games):,} won, {self.win_rate:.2%}>"


def score_of(
    name: str, rules: Rules, starts: tuple[NamedDeal, ...], reports: Sequence[TimedGame]
) -> Score:
    """The score for these games, one from each start."""
    games = tuple(report.played for report in reports)
    forfeits = tuple(report.forfeit for report in reports if report.forfeit)
    seconds = sum(report.seconds for report in reports) / max(len(reports), 1)
    return Score(name, rules, games, forfeits, seconds, starts)


class UnknownStrategyError(LucieError, KeyError):
    """The results hold no strategy of this name."""

    __str__ = Exception.__str__  # KeyError's own would put the message in quotes


class Results(Mapping[str, Score]):
    """A Score for each strategy, by name. All played the same deals."""

    def __init__(
        self, scores: Iterable[Score], starts: Sequence[NamedDeal], rules: Rules, interrupted: bool
    ) -> None:
        self._scores, self._starts = {score.name: score for score in scores}, starts
        self.rules, self.interrupted = rules, interrupted

    def __getitem__(self, name: str) -> Score:
        if not isinstance(name, Hashable) or name not in self._scores:
            raise UnknownStrategyError(f"no strategy {quoted(name)}; there are {list(self)}")
        return self._scores[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._scores)

    def __len__(self) -> int:
        return len(self._scores)

    def deals(self, *, won: str | None = None, lost: str | None = None) -> list[Deal]:
        """The deals played; or only those that strategy `won` won and strategy `lost` did not."""
        deals = [start.deal for start in self._starts]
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
        """A pandas DataFrame with one row for each strategy and deal. A Position is "board 1"."""
        labels = [s.name if isinstance(s.deal, Position) else s.deal for s in self._starts]
        columns = "deal", "won", "ending", "cards_up", "passes", "moves"
        rows = [
            (name, label, g.won, g.ending.value, g.cards_up, g.passes, g.moves)
            for name, score in self.items()
            for label, g in zip(labels, score.games, strict=True)
        ]
        return require("pandas", "a DataFrame").DataFrame(rows, columns=["strategy", *columns])

    def plot(self, axes: Any = None) -> Any:
        """Plot win rates by pass, on these matplotlib `axes` or new ones. Return the figure."""
        if axes is not None and not hasattr(axes, "barh"):
            raise ArgumentError(f"expected matplotlib's Axes, not {quoted(axes)}")
        return _plot(self._ranked(), self._title(), axes)

    def _title(self) -> str:
        deals = counted(len(self.deals()), "deal")
        title = f"{deals}, {self.rules} rules"
        return f"{title}, interrupted" if self.interrupted else title

    def _ranked(self) -> list[Score]:
        """The most wins first; of equals, the most cards up. Time never decides."""
        return sorted(self.values(), key=lambda score: (-score.wins, -score.mean_cards_up))

    def _table(self) -> tuple[list[str], list[list[str]]]:
        """The header and the rows. A kind of forfeit has a column only if there was one."""
        scores = self._ranked()
        columns = {
            "strategy": [score.name for score in scores],
            "won": [f"{score.win_rate:.2%}" for score in scores],
            "95% interval": [str(score.interval) for score in scores],
            "wins by pass": [" / ".join(f"{n:,}" for n in score.wins_by_pass) for score in scores],
            "mean cards up": [f"{score.mean_cards_up:.1f}" for score in scores],
        }
        for ending, heading in _HEADINGS.items():
            counts = [sum(game.ending is ending for game in score.games) for score in scores]
            if any(counts) or ending not in _FORFEITS:
                columns[heading] = [f"{count:,}" for count in counts]
        columns["time per game"] = [f"{score.seconds_per_game * 1000:,.1f} ms" for score in scores]
        return list(columns), [list(row) for row in zip(*columns.values(), strict=True)]

    def _notes(self) -> list[str]:
        """Each strategy's first error and first time-out, and whether it never made a move."""
        notes = []
        for score in self._ranked():
            for ending, words in _FORFEITS.items():
                if first := next((f for f in score.forfeits if f.ending is ending), None):
                    cut = "..." if len(first.text) > _LONGEST_NOTE else ""
                    notes.append(f"{words}: {first.text[:_LONGEST_NOTE]}{cut}")
            if score.gave_up and not any(game.moves for game in score.games):
                notes.append(
                    f"Strategy {score.name!r} made no move: it returned None, which gives up."
                    " A function that ends with no `return` does that."
                )
        return notes

    def __str__(self) -> str:
        return "\n".join([self._title(), html.text_table(*self._table()), *self._notes()])

    def __repr__(self) -> str:
        rates = ", ".join(f"{name} {score.win_rate:.2%}" for name, score in self.items())
        return f"<Results of {self._title()}: {rates}>"

    def _repr_html_(self) -> str:
        try:
            svg = StringIO()
            self.plot().savefig(svg, format="svg", metadata={"Date": None})
            picture = as_img(svg.getvalue(), f"Win rates over {self._title()}")
        except MissingExtraError as error:
            picture = html.paragraph(str(error))
        notes = "".join(map(html.paragraph, self._notes()))
        return html.paragraph(self._title()) + html.table(*self._table()) + notes + picture


def _plot(scores: Sequence[Score], title: str, axes: Any) -> Any:
    """Draw a stacked bar for each strategy, and return the figure."""
    passes = len(scores[0].wins_by_pass)
    if axes is None:  # a figure of our own, which pyplot would otherwise show a second time
        figure = require("matplotlib.figure", "a plot").Figure
        height = 1.3 + 0.38 * len(scores)
        if passes > len(_PASS_COLOURS):  # the legend needs room too
            height = max(height, 1.4 + 0.22 * passes)
        axes = figure(figsize=(7.5, height), layout="constrained").subplots()
        # A notebook knows how to show a Figure only once pyplot has been used. This one tells it.
        vars(axes.figure)["_repr_png_"] = partial(_as_png, axes.figure)
    colours = _colours(passes)
    rows, totals = range(len(scores)), [0.0] * len(scores)
    for n in range(passes):
        rates = [score.wins_by_pass[n] / max(len(score.games), 1) for score in scores]
        axes.barh(rows, rates, 0.6, totals, color=colours[n], label=f"pass {n + 1}")
        totals = [total + rate for total, rate in zip(totals, rates, strict=True)]
    lows, highs = zip(*(score.interval for score in scores), strict=True)
    axes.hlines(rows, lows, highs, color="#24292f", label="95% interval")
    axes.set_yticks(rows, [str(score.name).replace("$", r"\$") for score in scores])
    axes.xaxis.set_major_formatter(require("matplotlib.ticker", "a plot").PercentFormatter(1))
    title = textwrap.fill(title, _TITLE_WIDTH).replace("$", r"\$")
    axes.set(title=title, xlabel="deals won", ylim=(len(scores) - 0.5, -0.5))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return axes.figure


def _colours(passes: int) -> Sequence[Any]:
    """A green for each pass, from dark to light."""
    if passes <= len(_PASS_COLOURS):
        return _PASS_COLOURS
    colormap = require("matplotlib.colors", "a plot").LinearSegmentedColormap
    greens = colormap.from_list("passes", _PASS_COLOURS, passes)
    return [greens(n) for n in range(passes)]


def _as_png(figure: Any) -> bytes:
    data = BytesIO()
    figure.savefig(data, format="png")
    return data.getvalue()

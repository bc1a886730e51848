"""What an experiment found."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from lucie_widget.core.errors import ArgumentError, LucieError, quoted
from lucie_widget.core.extras import MissingExtraError, require
from lucie_widget.core.position import Position
from lucie_widget.core.prose import counted
from lucie_widget.core.rules import Rules
from lucie_widget.experiments import plots
from lucie_widget.experiments.playing import Ending
from lucie_widget.experiments.scores import Score
from lucie_widget.experiments.starts import Deal, Start
from lucie_widget.experiments.statistics import Difference, paired_difference
from lucie_widget.svg import html

_LONGEST_NOTE = 300  # characters
_FORFEITS = {Ending.ERROR: "First error", Ending.TIME_LIMIT: "First time-out"}
_HEADINGS = {
    Ending.LOST: "lost",
    Ending.GAVE_UP: "gave up",
    Ending.MOVE_LIMIT: "at move limit",
    Ending.TIME_LIMIT: "out of time",
    Ending.ERROR: "errors",
}


class UnknownStrategyError(LucieError, KeyError):
    """The results hold no strategy of this name."""

    __str__ = Exception.__str__  # KeyError's own would put the message in quotes


class Results(Mapping[str, Score]):
    """A Score for each strategy, by name. All played the same deals."""

    def __init__(
        self, scores: Iterable[Score], starts: Sequence[Start], rules: Rules, interrupted: bool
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
        bars = []
        for score in self._ranked():
            rates = [wins / max(len(score.games), 1) for wins in score.wins_by_pass]
            bars.append(plots.Bar(score.name, rates, score.interval))
        return plots.win_rates(bars, self._title(), axes)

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
        """Each strategy's first error, and the first game in which it ran out of time."""
        notes = []
        for score in self._ranked():
            for ending, words in _FORFEITS.items():
                if first := next((f for f in score.forfeits if f.ending is ending), None):
                    cut = "..." if len(first.text) > _LONGEST_NOTE else ""
                    notes.append(f"{words}: {first.text[:_LONGEST_NOTE]}{cut}")
        return notes

    def __str__(self) -> str:
        return "\n".join([self._title(), html.text_table(*self._table()), *self._notes()])

    def __repr__(self) -> str:
        rates = ", ".join(f"{name} {score.win_rate:.2%}" for name, score in self.items())
        return f"<Results of {self._title()}: {rates}>"

    def _repr_html_(self) -> str:
        try:
            picture = plots.as_html(self.plot(), f"Win rates over {self._title()}")
        except MissingExtraError as error:
            picture = html.paragraph(str(error))
        notes = "".join(map(html.paragraph, self._notes()))
        return html.paragraph(self._title()) + html.table(*self._table()) + notes + picture

"""A folder of records as a player's journal: results, streaks, errors and luck.

`journal_entries.py` reads the folder. Here each game that is over gets an `ErrorSummary` from a
review, which is kept in memory, so that running the cell again does not repeat it.
"""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from threading import Lock
from time import monotonic
from types import MappingProxyType
from typing import Any, NamedTuple, overload

from lucie_widget.coach.exercises import Puzzles, Retry, retry_of
from lucie_widget.coach.journal_entries import (
    IN_PROGRESS,
    LOST,
    NOT_BEGUN,
    UNFINISHED,
    WON,
    Contents,
    JournalEntry,
    contents_job,
    judged_line,
)
from lucie_widget.coach.judging import Step, steps_job
from lucie_widget.core import files
from lucie_widget.core.changes import Announcer, ChangeLock
from lucie_widget.core.display import Widget, lazy_import
from lucie_widget.core.errors import ArgumentError, quoted, require, warn
from lucie_widget.core.formatting import counted, listed, signed
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.position import Position
from lucie_widget.game import Game, GameState
from lucie_widget.records.autosave import Autosave, where_kept
from lucie_widget.records.format import read
from lucie_widget.records.tree import Place
from lucie_widget.solver.budget import Budget
from lucie_widget.svg import html
from lucie_widget.svg.journal_chart import Point, chart_svg

_SECONDS_TO_READ_AT_ONCE = 1.0
_POSITIONS_FOR_A_MOVE, _POSITIONS_FOR_A_GAME = 200_000, 5_000_000
_FILES_NAMED = 20


class JournalState:
    """The working parts of a Journal, which it shares with its widget."""

    def __init__(self, folder: Path, contents: Contents | None = None) -> None:
        self.folder, self.is_read = folder, contents is not None
        self.contents = contents or Contents((), {})
        self.lock, self.changed = ChangeLock(), Announcer()

    def take(self, contents: Contents) -> None:
        with self.lock:
            self.contents, self.is_read = contents, True
            self.changed.announce()


class Journal(Sequence[Game]):
    """The games in a `folder` of records, such as autosave leaves, oldest first.

    As the last line of a cell, it shows wins and streaks, errors beside luck, and a list that opens
    any game. `journal[n]` is a copy to analyse, as from `load`, and `journal.open(n)` is the game
    itself. A broken file is skipped, with a warning that names it.

    >>> import lucie_widget as lucie
    >>> game = lucie.Game(lucie.Position.parse("KS QS"), autosave="won/current.lucie")
    >>> game.play("QS", "KS")
    >>> journal = lucie.Journal("won")
    >>> len(journal), journal.wins, journal[0].history
    (1, 1, (QS, KS))
    """

    def __init__(self, folder: files.PathLike) -> None:
        if not isinstance(folder, str | os.PathLike):
            raise ArgumentError(f"expected the path of a folder, not {quoted(folder)}")
        self.__setstate__((files.resolved(folder), None))
        # A large folder is left to be read behind the progress bar, or when a cell asks about it.
        job, deadline = contents_job(self.folder), monotonic() + _SECONDS_TO_READ_AT_ONCE
        try:
            next(job)
            while monotonic() <= deadline:
                next(job)
        except StopIteration as end:
            self._take(end.value)

    def __getstate__(self) -> tuple[Path, Contents]:
        """A copy holds the same games, whatever has become of the folder."""
        return self.folder, self._contents

    def __setstate__(self, state: tuple[Path, Contents | None]) -> None:
        self._state = JournalState(*state)
        self._copies: dict[JournalEntry, Game] = {}  # those that have been asked for
        self._panel: Widget | None = None

    @property
    def folder(self) -> Path:
        """Where the records are."""
        return self._state.folder

    @property
    def skipped(self) -> Mapping[str, str]:
        """The name of each file that could not be read, and why not."""
        return MappingProxyType(self._contents.skipped)

    @property
    def wins(self) -> int:
        """How many games the player won, aided or not. A line of the solver's is no win."""
        return sum(entry.result == WON for entry in self._contents.entries)

    @property
    def retries(self) -> Puzzles[Retry]:
        """The player's errors, to try again: the latest game's first, and its costliest first.

        This waits for any games that are still to be reviewed.
        """
        finish(reviews_job(self._contents.entries))
        return retries_in(self._contents.entries)

    @property
    def widget(self) -> Any:
        """The journal, with the boards that it opens, as an ipywidget to put in a box."""
        return self._open_panel().frame

    def refresh(self) -> None:
        """Read the folder again, for the games that have been played since."""
        self._take(finish(contents_job(self.folder)))

    def open(self, index: int) -> Game:
        """The game at `index` itself, as a click in the list opens it: every change is saved."""
        return open_game(self.folder, self._entry(index))

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each game. It waits for any reviews still to be made.

        `cost` is the chance to win that errors gave up, and `luck` what the shuffles added. They
        are missing where some move's chance is not known, and for a game in progress.
        """
        pandas, rows = require("pandas", "to_frame"), []
        finish(reviews_job(self._contents.entries))
        for entry in self._contents.entries:
            row = [entry.file, entry.header.date, entry.deal, entry.rules, entry.result]
            found = known_errors(entry)
            sums = [len(found.errors), found.unjudged, found.cost, found.luck] if found else []
            rows.append([*row, entry.unaided, entry.own_moves, *(sums or [None] * 4)])
        columns = ["file", "date", "deal", "rules", "result", "unaided", "moves"]
        columns += ["errors", "unjudged", "cost", "luck"]
        # As objects at first, or a deal's number would be rounded to a float.
        frame = pandas.DataFrame(rows, columns=columns, dtype=object)
        counts = dict.fromkeys(("moves", "errors", "unjudged"), "Int64")
        kinds = {"date": "datetime64[s]", "unaided": "boolean", "cost": float, "luck": float}
        return frame.astype({**counts, **kinds})

    @property
    def _contents(self) -> Contents:
        if not self._state.is_read:
            self.refresh()
        return self._state.contents

    def _take(self, contents: Contents) -> None:
        self._state.take(contents)
        if contents.skipped:
            warn(" ".join(report(self.folder, contents).skips))

    def _entry(self, index: int) -> JournalEntry:
        try:
            return self._contents.entries[index]
        except IndexError:
            games = counted(len(self), "game")
            raise IndexError(f"the journal has {games}, and none at {index}") from None
        except TypeError:
            raise ArgumentError(f"expected a whole number, not {quoted(index)}") from None

    def _open_panel(self) -> Widget:
        if self._panel is None or not self._panel.is_open:
            self._panel = lazy_import("widgets.journal.JournalPanel")(self, self._state)
        self._panel.note_request()
        return self._panel

    def __len__(self) -> int:
        return len(self._contents.entries)

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Game, ...]: ...
    def __getitem__(self, index: int | slice) -> Game | tuple[Game, ...]:
        if isinstance(index, slice):
            return tuple(self[n] for n in range(len(self))[index])
        if (entry := self._entry(index)) not in self._copies:
            self._copies[entry] = Game(GameState(read(entry.record)))
        return self._copies[entry]

    def __str__(self) -> str:
        shown = report(self.folder, self._contents)
        table = [html.text_table(TALLY_HEADER, shown.tallies)] if shown.tallies else []
        return "\n".join([shown.headline, *table, *shown.notes, *shown.skips])

    def __repr__(self) -> str:
        if not self._state.is_read:
            return f"<Journal of {self.folder.name}: not yet read>"
        skipped = f", {counted(len(self.skipped), 'file')} skipped" if self.skipped else ""
        games = f"{counted(len(self), 'game')}, {self.wins:,} won"
        return f"<Journal of {self.folder.name}: {games}{skipped}>"

    def _ipython_display_(self) -> None:
        self._open_panel().show()

    def _repr_html_(self) -> str:
        """For a host that cannot show a box of widgets, as marimo cannot."""
        shown = report(self.folder, self._contents)
        parts = [html.paragraph(shown.headline)]
        parts += [html.table(TALLY_HEADER, shown.tallies)] if shown.tallies else []
        parts += [chart_svg(shown.points), html.paragraph(shown.caption)] if shown.points else []
        return "".join([*parts, *map(html.paragraph, shown.notes + shown.skips)])


def open_game(folder: Path, entry: JournalEntry) -> Game:
    """An entry's game, with its autosave. One that is over stands at the end that is judged."""
    autosave = Autosave.holding(folder / entry.file)
    with autosave.lock:
        place = autosave.open(folder / entry.file, entry.header.id, entry.record)
        if entry.counts:
            end = judged_line(place.tree)[-1]
            place = Place(place.tree, end, end)
        return Game(GameState(place, autosave.lock, autosave))


# Reviews. Each game gets one in the life of the process, whoever asks for it.


class ErrorSummary(NamedTuple):
    """What a journal keeps of a review. The sums are None unless every move has a chance."""

    errors: tuple[tuple[Position, Step], ...]  # each with the position before it, costliest first
    cost: float | None
    luck: float | None
    unjudged: int  # moves


_REVIEWED: dict[bytes, ErrorSummary] = {}  # by fingerprint
_UNDER_REVIEW: dict[bytes, Job[ErrorSummary]] = {}
_REVIEW_LOCK = Lock()


def known_errors(entry: JournalEntry) -> ErrorSummary | None:
    """The game's errors, if it is due a review and that has been made."""
    return _REVIEWED.get(entry.fingerprint) if entry.counts else None


def reviews_job(entries: Sequence[JournalEntry]) -> Job[None]:
    """Review these games, latest first. A review that another journal has begun is shared."""
    for entry in reversed(entries):
        key = entry.fingerprint
        while entry.counts and key not in _REVIEWED:
            with _REVIEW_LOCK:
                if key in _REVIEWED:
                    break
                job = _UNDER_REVIEW.pop(key, None) or _review_job(entry)
                try:
                    next(job)  # if this fails or is interrupted, the job is not put back
                    _UNDER_REVIEW[key] = job
                except StopIteration as end:
                    _REVIEWED[key] = end.value
            yield


def _review_job(entry: JournalEntry) -> Job[ErrorSummary]:
    line = judged_line(read(entry.record).tree)
    # No limit in seconds: a review may be left, and taken up much later.
    positions = min(_POSITIONS_FOR_A_MOVE, _POSITIONS_FOR_A_GAME // len(line))
    steps = yield from steps_job(line, Budget(positions))
    # Chances and cards cannot be compared, so the errors in chances come first.
    errors = sorted((step for step in steps if step.mark), key=lambda e: (e.in_cards, -e.cost))
    kept = tuple((line[step.ply - 1].position, step) for step in errors)
    unjudged = entry.own_moves - len(steps)
    if unjudged or any(step.in_cards for step in steps):
        return ErrorSummary(kept, None, None, unjudged)
    return ErrorSummary(
        kept, sum(each.cost for each in errors), sum(each.luck for each in steps), 0
    )


def retries_in(entries: Sequence[JournalEntry]) -> Puzzles[Retry]:
    """The errors of those games that have been reviewed so far."""
    return Puzzles(
        retry_of(position, step, f"{entry.label}, move {step.ply}")
        for entry in reversed(entries)
        if (found := known_errors(entry))
        for position, step in found.errors
    )


# The journal in words, a table and a chart.

TALLY_HEADER = (
    *("Rules", "Played", "Won", "Lost", "Unfinished", "Streak"),
    *("Unaided wins", "Unaided streak"),
)


class JournalReport(NamedTuple):
    """What the widget, its picture and `print` all show."""

    headline: str  # "4 games: 1 won (1 unaided), 2 lost and 1 in progress."
    tallies: list[list[str]]  # a row for each rule set, the most played first
    points: list[Point]  # of the chart: each game whose every move has been given a chance
    caption: str  # what the chart comes to, and what it leaves out
    notes: list[str]
    skips: list[str]  # a sentence for each broken file, up to a screenful


def report(folder: Path, contents: Contents) -> JournalReport:
    entries = contents.entries
    by_rules, points, reviewed = defaultdict(list), [], 0
    for number, entry in enumerate(entries, 1):
        if entry.counts:
            by_rules[entry.end.rules].append(entry)
        if found := known_errors(entry):
            reviewed += 1
            if found.cost is not None and found.luck is not None:
                date = str(entry.header.date or "")
                points.append(Point(number, date, found.cost * 100, found.luck * 100))
    tallies = [_tally(games) for games in sorted(by_rules.values(), key=len, reverse=True)]
    skips = [f"Skipped {name}: {why}." for name, why in contents.skipped.items()]
    if more := skips[_FILES_NAMED:]:
        skips[_FILES_NAMED:] = [f"And {len(more):,} more: the journal's skipped has them."]
    caption = _caption(points, reviewed - len(points))
    return JournalReport(
        _headline(entries), tallies, points, caption, _notes(folder, entries), skips
    )


def _headline(entries: Sequence[JournalEntry]) -> str:
    if not entries:
        return "No games yet."
    counts = Counter(entry.result for entry in entries)
    results = WON, LOST, UNFINISHED, IN_PROGRESS, NOT_BEGUN
    parts = [f"{counts[result]:,} {result}" for result in results if counts[result]]
    if counts[WON]:
        parts[0] += f" ({sum(entry.is_unaided_win for entry in entries):,} unaided)"
    return f"{counted(len(entries), 'game')}: {listed(parts)}."


def _tally(games: Sequence[JournalEntry]) -> list[str]:
    results, unaided = [game.result for game in games], [game.is_unaided_win for game in games]
    counts = len(games), results.count(WON), results.count(LOST), results.count(UNFINISHED)
    streak = _streak(result == WON for result in results)
    return [
        games[0].rules,
        *map("{:,}".format, counts),
        streak,
        f"{sum(unaided):,}",
        _streak(unaided),
    ]


def _streak(wins: Iterable[bool]) -> str:
    """Wins in a row: up to the latest game, and at most."""
    now = best = 0
    for is_win in wins:
        now = now + 1 if is_win else 0
        best = max(best, now)
    return f"{now} (best {best})"


def _caption(points: list[Point], left_out: int) -> str:
    said = []
    if points:
        cost, luck = fmean(point.cost for point in points), fmean(point.luck for point in points)
        games = f"On average over {len(points):,} games" if len(points) > 1 else "In 1 game"
        said.append(
            f"{games}, errors cost {cost:.1f} points of the chance to win, and the shuffles'"
            f" luck was {signed(luck)}."
        )
    if left_out:
        games = counted(left_out, "game")
        said.append(f"The chart leaves out {games} with moves whose chance is not known.")
    return " ".join(said)


def _notes(folder: Path, entries: Sequence[JournalEntry]) -> list[str]:
    """How to begin, how the games were counted, and where they are kept."""
    said, results = [], {entry.result for entry in entries}
    if not entries:
        typed = folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder
        file = (typed / "current.lucie").as_posix()
        said.append(f"Each game that you play with lucie.Game(autosave={file!r}) is listed here.")
    if UNFINISHED in results:
        said.append("An unfinished game is not a loss, but it ends a streak.")
    if IN_PROGRESS in results:
        said.append("A game in progress is counted and reviewed once you finish or leave it.")
    if unknown := sum(entry.result == WON and entry.unaided is None for entry in entries):
        said.append(f"For {counted(unknown, 'win')}, the record does not say if there was aid.")
    if doubtful := sum(entry.has_doubtful_win for entry in entries):
        said.append(
            f"In {counted(doubtful, 'older record')}, a winning line is not counted: the game was"
            " not saved at its end, so it may be the solver's."
        )
    return [*said, kept] if (kept := where_kept(folder)) else said

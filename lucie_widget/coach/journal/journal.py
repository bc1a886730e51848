"""The journal that a user holds."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from time import monotonic
from types import MappingProxyType
from typing import Any, overload

from lucie_widget.coach.journal import report
from lucie_widget.coach.journal.appraisals import appraisal_job, known_appraisal
from lucie_widget.coach.journal.entries import Entry, Result
from lucie_widget.coach.journal.folder import Contents, contents_job
from lucie_widget.coach.puzzle_set import Puzzles
from lucie_widget.coach.retries import Retry, retry_of
from lucie_widget.core import files
from lucie_widget.core.changes import Announcer, ChangeLock
from lucie_widget.core.display import Widget, viewer
from lucie_widget.core.errors import ArgumentError, quoted, warn
from lucie_widget.core.extras import require
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.prose import counted
from lucie_widget.game import Game
from lucie_widget.records.state import GameState
from lucie_widget.svg import html
from lucie_widget.svg.journal_chart import chart_svg

_SECONDS_TO_READ_AT_ONCE = 1.0
_COLUMNS = "file", "date", "deal", "rules", "result", "unaided", "moves"
_REVIEW_COLUMNS = "errors", "unjudged", "cost", "luck"


class JournalState:
    """The working parts of a Journal, which it shares with its widget."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.contents = Contents((), {})
        self.is_read = False  # until then, `contents` is empty
        self.lock, self.changed = ChangeLock(), Announcer()

    def take(self, contents: Contents) -> None:
        with self.lock:
            self.contents, self.is_read = contents, True
            self.changed.announce()


class Journal(Sequence[Game]):
    """The games in a `folder` of records, such as autosave leaves, oldest first.

    As the last line of a cell, it shows wins and streaks, errors beside luck, and a list that opens
    any game. It only reads: a game taken from it has no autosave. A broken file is skipped, with a
    warning that names it.

    >>> import lucie_widget as lucie
    >>> game = lucie.Game(lucie.Position.parse("KS QS"), autosave="won/current.lucie")
    >>> game.play("QS", "KS")
    >>> journal = lucie.Journal("won")
    >>> len(journal), journal.wins, journal[0].history
    (1, 1, (QS, KS))
    """

    def __init__(self, folder: files.PathLike) -> None:
        try:
            self._state = JournalState(files.resolved(folder))
        except ArgumentError:
            raise ArgumentError(f"expected the path of a folder, not {quoted(folder)}") from None
        self._games: dict[Entry, Game] = {}  # those that have been asked for
        self._panel: Widget | None = None
        # A large folder is left to be read behind the progress bar, or when a cell asks about it.
        if contents := _if_quick(contents_job(self.folder)):
            self._take(contents)

    def refresh(self) -> None:
        """Read the folder again, for the games that have been played since."""
        self._take(finish(contents_job(self.folder)))

    def _take(self, contents: Contents) -> None:
        self._state.take(contents)
        if contents.skipped:
            warn(" ".join(report.skips(contents)))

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
        return sum(entry.result is Result.WON for entry in self._entries)

    @property
    def retries(self) -> Puzzles[Retry]:
        """The player's errors, to try again: the latest game's first, and its costliest first.

        This waits for any games that are still to be reviewed.
        """
        return retries_in(self._reviewed_entries())

    def to_frame(self) -> Any:
        """A pandas DataFrame with a row for each game. It waits for any reviews still to be made.

        `cost` is the chance to win that errors gave up, and `luck` what the shuffles added. They
        are missing where some move's chance is not known, and for a game in progress.
        """
        pandas = require("pandas", "to_frame")
        rows = [_row(entry) for entry in self._reviewed_entries()]
        # As objects at first, or a deal's number would be rounded to a float.
        frame = pandas.DataFrame(rows, columns=[*_COLUMNS, *_REVIEW_COLUMNS], dtype=object)
        counts = dict.fromkeys(("moves", "errors", "unjudged"), "Int64")
        kinds = {"date": "datetime64[s]", "unaided": "boolean", "cost": float, "luck": float}
        return frame.astype({**counts, **kinds})

    @property
    def widget(self) -> Any:
        """The journal, with the boards that it opens, as an ipywidget to put in a box."""
        return self._open_panel().frame

    @property
    def _contents(self) -> Contents:
        if not self._state.is_read:
            self.refresh()
        return self._state.contents

    @property
    def _entries(self) -> tuple[Entry, ...]:
        return self._contents.entries

    def _reviewed_entries(self) -> tuple[Entry, ...]:
        entries = self._entries
        for entry in entries:
            if entry.counts:
                finish(appraisal_job(entry))
        return entries

    def _open_panel(self) -> Widget:
        if self._panel is None or not self._panel.is_open:
            self._panel = viewer("widgets.journal.JournalPanel")(self, self._state)
        self._panel.note_request()
        return self._panel

    def _game(self, entry: Entry) -> Game:
        if entry not in self._games:
            self._games[entry] = Game(GameState(entry.place()))
        return self._games[entry]

    def __len__(self) -> int:
        return len(self._entries)

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Game, ...]: ...
    def __getitem__(self, index: int | slice) -> Game | tuple[Game, ...]:
        entries = self._entries
        if isinstance(index, slice):
            return tuple(map(self._game, entries[index]))
        try:
            entry = entries[index]
        except IndexError:
            games = counted(len(entries), "game")
            raise IndexError(f"the journal has {games}, and none at {index}") from None
        except TypeError:
            raise ArgumentError(
                f"expected a whole number or a slice, not {quoted(index)}"
            ) from None
        return self._game(entry)

    def __reduce__(self) -> tuple[object, ...]:
        return _journal_of, (self.folder, self._contents)

    def __str__(self) -> str:
        entries = self._entries
        rows = report.tally_rows(entries)
        table = [html.text_table(report.TALLY_HEADER, rows)] if rows else []
        notes = *report.notes(self.folder, entries), *report.skips(self._contents)
        return "\n".join([report.headline(entries), *table, *notes])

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
        entries = self._entries
        rows, points = report.tally_rows(entries), report.points(entries)
        notes = *report.notes(self.folder, entries), *report.skips(self._contents)
        parts = [html.paragraph(report.headline(entries))]
        parts += [html.table(report.TALLY_HEADER, rows)] if rows else []
        parts += [chart_svg(points), html.paragraph(report.caption(entries))] if points else []
        return "".join([*parts, *map(html.paragraph, notes)])


def _if_quick(job: Job[Contents]) -> Contents | None:
    """What the job returns; None if that would keep a cell waiting."""
    deadline = monotonic() + _SECONDS_TO_READ_AT_ONCE
    try:
        while True:
            next(job)
            if monotonic() > deadline:
                return None
    except StopIteration as end:
        contents: Contents = end.value
        return contents


def retries_in(entries: Sequence[Entry]) -> Puzzles[Retry]:
    """The errors of those games that have been reviewed so far."""
    return Puzzles(retry for entry in reversed(entries) for retry in _retries_of(entry))


def _retries_of(entry: Entry) -> Iterable[Retry]:
    appraisal = known_appraisal(entry)
    errors = appraisal.errors if appraisal else ()
    return [
        retry_of(position, step, f"{entry.label}, move {step.ply}") for position, step in errors
    ]


def _row(entry: Entry) -> list[object]:
    about = [entry.file, entry.occasion.date, entry.deal, str(entry.rules), str(entry.result)]
    found = known_appraisal(entry)
    review = [len(found.errors), found.unjudged, found.cost, found.luck] if found else [None] * 4
    return [*about, entry.unaided, len(entry.moves), *review]


def _journal_of(folder: Path, contents: Contents) -> Journal:
    """A copy holds the same games, whatever has become of the folder."""
    journal = object.__new__(Journal)
    state = JournalState(folder)
    state.take(contents)
    vars(journal).update(_state=state, _games={}, _panel=None)
    return journal

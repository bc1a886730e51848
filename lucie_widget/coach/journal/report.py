"""A journal in words, a table and a chart: what its widget, its picture and `print` all show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from lucie_widget.coach.journal.appraisals import known_appraisal
from lucie_widget.coach.journal.entries import Entry, Result
from lucie_widget.coach.journal.folder import Contents
from lucie_widget.coach.journal.tallies import Streak, tallies
from lucie_widget.core.prose import counted, listed, signed
from lucie_widget.records.browser import where_kept
from lucie_widget.svg.journal_chart import Point

TALLY_HEADER = (
    "Rules",
    "Played",
    "Won",
    "Lost",
    "Unfinished",
    "Streak",
    "Unaided wins",
    "Unaided streak",
)
_FILES_NAMED = 20


def headline(entries: Sequence[Entry]) -> str:
    """Such as "4 games: 1 won (1 unaided), 2 lost and 1 in progress."."""
    if not entries:
        return "No games yet."
    counts = Counter(entry.result for entry in entries)
    parts = [f"{counts[result]:,} {result}" for result in Result if counts[result]]
    if counts[Result.WON]:
        parts[0] += f" ({sum(entry.is_unaided_win for entry in entries):,} unaided)"
    return f"{counted(len(entries), 'game')}: {listed(parts)}."


def tally_rows(entries: Sequence[Entry]) -> list[list[str]]:
    return [[_cell(value) for value in tally] for tally in tallies(entries)]


def _cell(value: object) -> str:
    if isinstance(value, Streak):
        return f"{value.now} (best {value.best})"
    return f"{value:,}" if isinstance(value, int) else str(value)


def notes(folder: Path, entries: Sequence[Entry]) -> list[str]:
    """How to begin, how the games were counted, and where they are kept."""
    said = []
    results = {entry.result for entry in entries}
    if not entries:
        file = (_as_typed(folder) / "current.lucie").as_posix()
        said.append(f"Each game that you play with lucie.Game(autosave={file!r}) is listed here.")
    if Result.UNFINISHED in results:
        said.append("An unfinished game is not a loss, but it ends a streak.")
    if Result.IN_PROGRESS in results:
        said.append("A game in progress is counted and reviewed once you finish or leave it.")
    if unknown := sum(entry.result is Result.WON and entry.unaided is None for entry in entries):
        said.append(f"For {counted(unknown, 'win')}, the record does not say if there was aid.")
    if doubtful := sum(entry.has_doubtful_win for entry in entries):
        said.append(
            f"In {counted(doubtful, 'older record')}, a winning line is not counted: the game was"
            " not saved at its end, so it may be the solver's."
        )
    if kept := where_kept(folder):
        said.append(kept)
    return said


def _as_typed(folder: Path) -> Path:
    here = Path.cwd()
    return folder.relative_to(here) if folder.is_relative_to(here) else folder


def skips(contents: Contents) -> list[str]:
    """A sentence for each broken file, up to a screenful."""
    said = [f"Skipped {name}: {why}." for name, why in contents.skipped.items()]
    if more := said[_FILES_NAMED:]:
        return [*said[:_FILES_NAMED], f"And {len(more):,} more: the journal's skipped has them."]
    return said


def points(entries: Sequence[Entry]) -> list[Point]:
    """The chart's points: one for each game whose every move has been given a chance."""
    found = []
    for number, entry in enumerate(entries, 1):
        appraisal = known_appraisal(entry)
        if appraisal and appraisal.cost is not None and appraisal.luck is not None:
            date = str(entry.occasion.date or "")
            found.append(Point(number, date, appraisal.cost * 100, appraisal.luck * 100))
    return found


def caption(entries: Sequence[Entry]) -> str:
    """What the chart comes to, and what it leaves out."""
    shown, said = points(entries), []
    if shown:
        cost, luck = fmean(point.cost for point in shown), fmean(point.luck for point in shown)
        games = f"On average over {len(shown):,} games" if len(shown) > 1 else "In 1 game"
        said.append(
            f"{games}, errors cost {cost:.1f} points of the chance to win, and the shuffles'"
            f" luck was {signed(luck)}."
        )
    if left_out := sum(known_appraisal(entry) is not None for entry in entries) - len(shown):
        games = counted(left_out, "game")
        said.append(f"The chart leaves out {games} with moves whose chance is not known.")
    return " ".join(said)

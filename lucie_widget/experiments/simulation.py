"""`simulate`: playing strategies on the same deals, here or on many workers."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from hashlib import sha256
from itertools import count
from math import inf
from numbers import Integral, Real
from time import monotonic
from typing import TextIO

from lucie_widget.core.deals import checked_deal_number, checked_seed
from lucie_widget.core.display import lazy_import
from lucie_widget.core.errors import (
    ArgumentError,
    MissingExtraError,
    quoted,
    require,
    unknown,
    whole_number,
)
from lucie_widget.core.formatting import counted
from lucie_widget.core.limits import in_brackets, line_of
from lucie_widget.core.position import Position
from lucie_widget.core.rules import CLASSIC, Rules
from lucie_widget.experiments.playing import (
    Deal,
    NamedDeal,
    Settings,
    Strategy,
    TimedGame,
    play,
    prepared_for_games,
    seed_text,
)
from lucie_widget.experiments.results import Results, score_of

Deals = Iterable[Deal] | Mapping[str, Deal] | Position
Round = list[TimedGame]  # one deal, as each strategy played it
_FEWEST_TO_COMPILE = 500
_ON_ERROR = "raise", "forfeit"
_QUIET_SECONDS = 1  # unless it is asked for, a bar appears only after so long
_SECONDS_BETWEEN_LINES = 0.2


class SimulationInterrupt(KeyboardInterrupt):
    """An interrupt of `simulate`. Its `results` hold the deals that all strategies finished."""

    results: Results


def simulate(
    strategies: Mapping[str, Strategy] | Strategy,
    deals: Deals = range(1, 1001),
    *,
    rules: Rules | str = "classic",
    jobs: int = 1,
    seed: int = 0,
    move_limit: int = 1000,
    seconds: float | None = None,
    on_error: str = "raise",
    secret: int | str | None = None,
    progress: bool | None = None,
) -> Results:
    """Play each strategy on each deal.

    - `strategies`: a function from a Position to a move (None to give up), or a dict of them.
    - `deals`: deal numbers or Positions, each given once.
    - `rules`: a Rules, or the name of one. Positions keep their own, and all must agree.
    - `jobs`: how many joblib workers play; 1 for this process alone, -1 for every core.
    - `seed`: decides the random numbers that strategies draw, and the redeals of Positions.
    - `move_limit`: a game that reaches this many moves is stopped, and counts as a loss.
    - `seconds`: a game that lasts this long is forfeited, even in the middle of a move.
    - `on_error`: if a strategy raises or plays illegally, "raise" an error or "forfeit" that game.
    - `secret`: a number or a text that decides the redeals. Without one, a strategy that
      recognises a numbered deal can work out its shuffles.
    - `progress`: whether to show a bar; by default, if the run is slow.

    An interrupt raises KeyboardInterrupt, whose `results` hold the deals finished so far.
    None of this is a sandbox: a strategy is Python code, run with all your rights.

    >>> import lucie_widget as lucie
    >>> results = lucie.simulate({"solver": lucie.experiments.most_cards}, deals=[13])
    >>> results["solver"].wins_by_pass
    (1, 0, 0)
    >>> results = lucie.simulate({"rash": lambda position: "KS"}, [13], on_error="forfeit")
    >>> results["rash"].forfeits
    (<Forfeit: on deal 13, strategy 'rash' chose 'KS', but KS is under 6S>,)
    """
    named, seed = _named(strategies), checked_seed(seed, "seed")
    starts = _starts_of(deals, seed, secret)
    if on_error not in _ON_ERROR:
        raise unknown("on_error", on_error, _ON_ERROR)
    settings = Settings(
        rules=_rules_of(starts, Rules.parse(rules)),
        move_limit=whole_number(move_limit, "move_limit", 1),
        seed=seed,
        compiled=len(starts) >= _FEWEST_TO_COMPILE and seconds is None,  # no game could pay for it
        seconds=_time_limit(seconds),
        forfeits=on_error == "forfeit",
    )
    if jobs != -1:
        whole_number(jobs, "jobs (or -1 for every core)", 1)
    if jobs == 1:
        rounds = _play_here(named, starts, settings)
    else:
        rounds = _play_on_workers(named, starts, settings, jobs)
    finished: dict[Deal, Round] = {}

    def results() -> Results:
        kept = tuple(start for start in starts if start.deal in finished)
        scores = [
            score_of(name, settings.rules, kept, [finished[start.deal][n] for start in kept])
            for n, name in enumerate(named)
        ]
        return Results(scores, kept, settings.rules, interrupted=len(kept) < len(starts))

    try:
        with closing(rounds), _progress_bar(len(starts), progress) as count_one:
            for each in rounds:
                finished[each[0].played.deal] = each
                count_one()
    except KeyboardInterrupt as interrupt:
        place = in_brackets(line_of(interrupt))
        stopped = SimulationInterrupt(
            f"interrupted{place} after {len(finished):,} of {counted(len(starts), 'deal')};"
            " in a notebook, sys.last_value.results holds those",
        )
        stopped.results, stopped.__notes__ = results(), getattr(interrupt, "__notes__", [])
        raise stopped.with_traceback(interrupt.__traceback__) from None
    return results()


def _named(strategies: Mapping[str, Strategy] | Strategy) -> dict[str, Strategy]:
    """The strategies by name. A lone function goes by its own."""
    if callable(strategies):
        return {getattr(strategies, "__name__", "strategy"): strategies}
    if isinstance(strategies, Mapping) and strategies and all(map(callable, strategies.values())):
        return dict(strategies)
    raise ArgumentError(f"expected a dict from names to functions, not {quoted(strategies)}")


def _time_limit(seconds: object) -> float:
    if seconds is None:
        return inf
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) > 0:
        raise ArgumentError(f"seconds must be a number above 0, not {quoted(seconds)}")
    return float(seconds)


def _starts_of(given: Deals, seed: int, secret: int | str | None) -> list[NamedDeal]:
    """The deals that a user gave. The secret goes no further than this function."""
    if isinstance(secret, bool) or not isinstance(secret, Integral | str | None) or secret == "":
        raise ArgumentError("a secret is a whole number, or a text that is not empty")
    source = f"seed {seed}" if secret is None else f"secret {secret}"
    starts, boards = [], count(1)
    for deal in _checked_deals(given):
        name = f"board {next(boards)}" if isinstance(deal, Position) else f"deal {deal}"
        has_own_redeals = secret is None and not isinstance(deal, Position)
        starts.append(NamedDeal(deal, name, None if has_own_redeals else _seed(source, deal)))
    return starts


def _rules_of(starts: Iterable[NamedDeal], rules: Rules) -> Rules:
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


def _checked_deals(given: Deals) -> list[Deal]:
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
    text = f"{source}\n{seed_text(deal)}".encode(errors="backslashreplace")
    return int.from_bytes(sha256(text).digest()[:16])


def _play_here(
    strategies: Mapping[str, Strategy], starts: Sequence[NamedDeal], settings: Settings
) -> Generator[Round]:
    with prepared_for_games(settings):
        for start in starts:
            yield [play(name, strategy, start, settings) for name, strategy in strategies.items()]


def _play_one(strategies: Mapping[str, Strategy], start: NamedDeal, settings: Settings) -> Round:
    """What a worker is asked to do."""
    [played] = _play_here(strategies, [start], settings)
    return played


def _play_on_workers(
    strategies: Mapping[str, Strategy], starts: Sequence[NamedDeal], settings: Settings, jobs: int
) -> Generator[Round]:
    """Yield each round as it comes back, in any order.

    Joblib sends as many deals at a time as take about a second, so an interrupt loses few.
    """
    joblib = require("joblib", "jobs=")
    tasks = (joblib.delayed(_play_one)(strategies, start, settings) for start in starts)
    yield from joblib.Parallel(jobs, return_as="generator_unordered", batch_size="auto")(tasks)


@contextmanager
def _progress_bar(total: int, progress: bool | None) -> Iterator[Callable[[], object]]:
    """Gives a function to call after each of `total` deals. It draws tqdm's bar, if it can."""
    if progress is False:
        yield lambda: None
        return
    delay = 0 if progress else _QUIET_SECONDS
    is_in_notebook = "ipykernel" in sys.modules
    stream = lazy_import("widgets.progress.ProgressLine")() if is_in_notebook else sys.stderr
    try:
        tqdm = require("tqdm", "the progress bar").tqdm
    except MissingExtraError:
        bar = _PlainCount(total, delay, stream)
    else:
        bar = tqdm(total=total, unit="deal", leave=False, delay=delay, miniters=1, file=stream)
    with closing(bar):
        yield bar.update


class _PlainCount:
    """A count that is written over itself, and rubbed out at the end."""

    def __init__(self, total: int, delay: float, stream: TextIO) -> None:
        self._total, self._done, self._stream = total, 0, stream
        self._due, self._text = monotonic() + delay, ""

    def update(self) -> None:
        self._done += 1
        if monotonic() >= self._due:
            self._due = monotonic() + _SECONDS_BETWEEN_LINES
            self._text = f"{self._done:,} of {self._total:,} deals played"
            print(f"\r{self._text}", end="", file=self._stream, flush=True)

    def close(self) -> None:
        if self._text:
            print(f"\r{' ' * len(self._text)}\r", end="", file=self._stream, flush=True)

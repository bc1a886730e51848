"""Playing strategies on the same deals, here or on many workers."""

from __future__ import annotations

import warnings
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from math import inf
from numbers import Real

from lucie_widget.core.deals import checked_seed
from lucie_widget.core.errors import ArgumentError, quoted, unknown, whole_number
from lucie_widget.core.extras import require
from lucie_widget.core.prose import counted
from lucie_widget.core.rules import Rules
from lucie_widget.experiments.playing import Report, Strategy, Terms, play, prepared_for_games
from lucie_widget.experiments.progress import counting
from lucie_widget.experiments.results import Results
from lucie_widget.experiments.scores import score_of
from lucie_widget.experiments.starts import Deal, Deals, Start, rules_of, starts_of

Round = list[Report]  # one deal, as each strategy played it
_FEWEST_TO_COMPILE = 500
_ON_ERROR = "raise", "forfeit"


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
    """Play each strategy on each deal. An interrupt returns the deals finished so far.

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
    starts = starts_of(deals, seed, secret)
    if on_error not in _ON_ERROR:
        raise unknown("on_error", on_error, _ON_ERROR)
    terms = Terms(
        rules=rules_of(starts, Rules.parse(rules)),
        move_limit=whole_number(move_limit, "move_limit", 1),
        seed=seed,
        compiled=len(starts) >= _FEWEST_TO_COMPILE and seconds is None,  # no game could pay for it
        seconds=_time_limit(seconds),
        forfeits=on_error == "forfeit",
    )
    if jobs != -1:
        whole_number(jobs, "jobs (or -1 for every core)", 1)
    if jobs == 1:
        rounds = _play_here(named, starts, terms)
    else:
        rounds = _play_on_workers(named, starts, terms, jobs)
    finished: dict[Deal, Round] = {}
    try:
        with closing(rounds), counting(len(starts), progress) as count_one:
            for each in rounds:
                finished[each[0].played.deal] = each
                count_one()
    except KeyboardInterrupt:
        warnings.warn(
            f"interrupted: kept {len(finished):,} of {counted(len(starts), 'deal')}", stacklevel=2
        )
    kept = tuple(start for start in starts if start.deal in finished)
    scores = [
        score_of(name, terms.rules, kept, [finished[start.deal][n] for start in kept])
        for n, name in enumerate(named)
    ]
    return Results(scores, kept, terms.rules, interrupted=len(kept) < len(starts))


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


def _play_here(
    strategies: Mapping[str, Strategy], starts: Sequence[Start], terms: Terms
) -> Generator[Round]:
    with prepared_for_games(terms):
        for start in starts:
            yield [play(name, strategy, start, terms) for name, strategy in strategies.items()]


def _play_one(strategies: Mapping[str, Strategy], start: Start, terms: Terms) -> Round:
    """What a worker is asked to do."""
    [played] = _play_here(strategies, [start], terms)
    return played


def _play_on_workers(
    strategies: Mapping[str, Strategy], starts: Sequence[Start], terms: Terms, jobs: int
) -> Generator[Round]:
    """Yield each round as it comes back, in any order.

    Joblib sends as many deals at a time as take about a second, so an interrupt loses few.
    """
    joblib = require("joblib", "jobs=")
    tasks = (joblib.delayed(_play_one)(strategies, start, terms) for start in starts)
    yield from joblib.Parallel(jobs, return_as="generator_unordered", batch_size="auto")(tasks)

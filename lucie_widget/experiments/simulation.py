"""Playing strategies on the same numbered deals, here or on many workers."""

from __future__ import annotations

import warnings
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from importlib.util import find_spec

from lucie_widget.core.deals import checked_deal_number, checked_seed
from lucie_widget.core.errors import ArgumentError, quoted, whole_number
from lucie_widget.core.prose import counted
from lucie_widget.core.rules import Rules
from lucie_widget.experiments.extras import require
from lucie_widget.experiments.playing import Played, Strategy, Terms, play, prepared_for_games
from lucie_widget.experiments.results import Results

Round = list[Played]  # one deal, as each strategy played it
_FEWEST_TO_COMPILE, _LARGEST_BATCH, _BATCHES_A_WORKER = 500, 250, 8


def simulate(
    strategies: Mapping[str, Strategy] | Strategy,
    deals: Iterable[int] = range(1, 1001),
    *,
    rules: Rules | str = "classic",
    jobs: int = 1,
    seed: int = 0,
    move_limit: int = 1000,
    progress: bool | None = None,
) -> Results:
    """Play each strategy on each deal. An interrupt returns the deals finished so far.

    - `strategies`: a function from a Position to a move (None to give up), or a dict of them.
    - `deals`: deal numbers, each given once.
    - `rules`: a Rules, or the name of one.
    - `jobs`: how many joblib workers play; 1 for this process alone, -1 for every core.
    - `seed`: decides the random numbers that strategies draw.
    - `move_limit`: a game that reaches this many moves is stopped, and counts as a loss.
    - `progress`: whether to show a bar; by default, if tqdm is installed and the run is slow.

    >>> import lucie_widget as lucie
    >>> results = lucie.simulate({"solver": lucie.experiments.most_cards}, deals=[13])
    >>> results["solver"].wins_by_pass
    (1, 0, 0)
    """
    named, numbers = _named(strategies), _numbers(deals)
    move_limit = whole_number(move_limit, "move_limit", 1)
    compiled = len(numbers) >= _FEWEST_TO_COMPILE
    terms = Terms(Rules.parse(rules), move_limit, checked_seed(seed, "seed"), compiled)
    if jobs != -1:
        whole_number(jobs, "jobs (or -1 for every core)", 1)
    if jobs == 1:
        rounds = _play_here(named, numbers, terms)
    else:
        rounds = _play_on_workers(named, numbers, terms, jobs)
    finished: dict[int, Round] = {}
    try:
        with closing(rounds):
            for each in _with_bar(rounds, len(numbers), progress):
                finished[each[0].deal] = each
    except KeyboardInterrupt:
        warnings.warn(
            f"interrupted: kept {len(finished):,} of {counted(len(numbers), 'deal')}", stacklevel=2
        )
    kept = [finished[number] for number in numbers if number in finished]
    games = {name: tuple(each[n] for each in kept) for n, name in enumerate(named)}
    return Results(games, terms.rules, interrupted=len(kept) < len(numbers))


def _named(strategies: Mapping[str, Strategy] | Strategy) -> dict[str, Strategy]:
    """The strategies by name. A lone function goes by its own."""
    if callable(strategies):
        return {getattr(strategies, "__name__", "strategy"): strategies}
    if isinstance(strategies, Mapping) and strategies and all(map(callable, strategies.values())):
        return dict(strategies)
    raise ArgumentError(f"expected a dict from names to functions, not {quoted(strategies)}")


def _numbers(deals: Iterable[int]) -> list[int]:
    if not isinstance(deals, Iterable):
        raise ArgumentError(f"deals are numbers, such as range(1, 1001), not {quoted(deals)}")
    numbers = [checked_deal_number(number) for number in deals]
    if not numbers or len(set(numbers)) < len(numbers):
        raise ArgumentError("give at least one deal, and each only once: the intervals assume so")
    return numbers


def _play_here(
    strategies: Mapping[str, Strategy], numbers: Sequence[int], terms: Terms
) -> Generator[Round]:
    with prepared_for_games(terms):
        for number in numbers:
            yield [play(name, strategy, number, terms) for name, strategy in strategies.items()]


def _play_batch(
    strategies: Mapping[str, Strategy], numbers: Sequence[int], terms: Terms
) -> list[Round]:
    """What one worker does at a time."""
    return list(_play_here(strategies, numbers, terms))


def _play_on_workers(
    strategies: Mapping[str, Strategy], numbers: Sequence[int], terms: Terms, jobs: int
) -> Generator[Round]:
    """Share the deals out in batches, and yield each round as it comes back, in any order."""
    joblib = require("joblib", "jobs=")
    shares = _BATCHES_A_WORKER * joblib.effective_n_jobs(jobs)
    size = min(max(len(numbers) // shares, 1), _LARGEST_BATCH)
    task = joblib.delayed(_play_batch)
    tasks = (task(strategies, numbers[n : n + size], terms) for n in range(0, len(numbers), size))
    for batch in joblib.Parallel(jobs, return_as="generator_unordered", batch_size=1)(tasks):
        yield from batch


def _with_bar(rounds: Iterator[Round], total: int, progress: bool | None) -> Iterable[Round]:
    """The same rounds, counted on a progress bar if one is wanted."""
    if progress is False or (progress is None and not find_spec("tqdm")):
        return rounds
    tqdm = require("tqdm.auto", "the progress bar").tqdm
    bar: Iterable[Round] = tqdm(
        rounds, total=total, unit="deal", leave=False, delay=0 if progress else 1
    )
    return bar

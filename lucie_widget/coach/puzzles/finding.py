"""Finds puzzles: it plays deals to their last pass, and looks along a winning line of each.

Every limit here counts deals or positions, never time, so a seed gives the same puzzles anywhere.
"""

from collections.abc import Iterator
from random import Random

from lucie_widget.coach.puzzle_set import Puzzles
from lucie_widget.coach.puzzles.forks import Fork, fork_after, next_fork, winning_line
from lucie_widget.coach.puzzles.harmless import harmless_moves
from lucie_widget.coach.puzzles.levels import Level, level_of
from lucie_widget.coach.puzzles.puzzle import Puzzle
from lucie_widget.core import deals
from lucie_widget.core.cards import DECK
from lucie_widget.core.errors import ArgumentError, unknown, whole_number
from lucie_widget.core.jobs import finish
from lucie_widget.core.moves import REDEAL
from lucie_widget.core.position import Position, after_move, under_rules
from lucie_widget.core.prose import counted
from lucie_widget.core.rules import Rules, builds_once
from lucie_widget.solver.budget import Budget

_FEWEST_CARDS = 12  # a smaller ending is solved at a glance
_SHUFFLES_A_DEAL = 20  # of its last redeal: to shuffle costs far less than to play up to it
_POSITIONS_A_LAYOUT = 2_000
# The search for one puzzle gives up after either of these: 30 times what the named rules need.
_MOST_LAYOUTS, _MOST_POSITIONS = 30_000, 60_000


def puzzles(
    count: int, rules: Rules | str = "classic", level: str | None = None, seed: int | None = None
) -> Puzzles[Puzzle]:
    """Find puzzles, each from a game of its own. The sequence shows as one board.

    Args:
        count: How many to find.
        rules: A rule set, or its name. A card must be able to build only once, so "open" and
            "shamrocks" have no puzzles.
        level: "easy", "medium" or "hard"; None takes them as they come.
        seed: The same seed gives the same puzzles, and a longer set begins with a shorter one.
            None gives new ones each time.

    >>> import lucie_widget as lucie
    >>> found = lucie.puzzles(2, level="easy", seed=1)
    >>> found[0]
    <Puzzle classic, easy, 35 cards left>
    >>> found[0].answer in found[0].position.legal_moves
    True
    """
    count, rules = whole_number(count, "count"), Rules.parse(rules)
    if level is not None and level not in tuple(Level):
        raise unknown("level", level, Level)
    if not builds_once(rules):
        raise ArgumentError(
            f"under {rules} rules cards can move to and fro, so most moves can be taken back, and"
            " a position with just one winning move is too rare to find"
        )
    random = Random(None if seed is None else deals.checked_seed(seed, "seed"))
    found: dict[Position, Puzzle] = {}
    while len(found) < count:
        position = _find(rules, level, random).position
        found[position] = Puzzle(position)
    return Puzzles(found.values())


def _find(rules: Rules, level: str | None, random: Random) -> Fork:
    """The first fork of this level in the deals that `random` picks."""
    layouts = positions = 0
    while layouts < _MOST_LAYOUTS and positions < _MOST_POSITIONS:
        for layout in last_layouts(deals.random_number(_seed_from(random)), rules):
            budget = Budget(_POSITIONS_A_LAYOUT)
            for fork in _forks_from(layout, budget):
                if level is None or level == level_of(fork):
                    return fork
            layouts, positions = layouts + 1, positions + budget.used

    wanted = f"{level} puzzle" if level else "puzzle"
    raise ArgumentError(
        f"no {wanted} turned up in {counted(layouts, 'layout')} under these rules: {rules}."
        " They may make wins too rare, or too slow to prove; lucie.Puzzle takes a position of yours"
    )


def last_layouts(number: int, rules: Rules) -> Iterator[Position]:
    """Some of the ways in which the last pass of a numbered deal may begin.

    The two passes before it are played out. Any before those move no card, or few would be left.
    """
    position, shuffler = deals.deal(number, rules)
    if not rules.redeals:
        yield position
        return
    position = _played_out(under_rules(position, rules, left=min(rules.redeals, 2)))
    if position.redeals_left == 2 and any(position.fans):
        position, _ = shuffler.play(position, REDEAL)
        position = _played_out(position)
    if any(position.fans):
        for n in range(_SHUFFLES_A_DEAL):
            layout, _ = deals.Shuffler(number + n).play(position, REDEAL)
            yield layout


def _played_out(position: Position) -> Position:
    """Where it ends if one makes the harmless moves, and else the first move that there is."""
    _, position = harmless_moves(position)
    while position.card_moves:
        _, position = harmless_moves(after_move(position, position.card_moves[0]))
    return position


def _forks_from(layout: Position, budget: Budget) -> Iterator[Fork]:
    """The forks along one winning line, as far as the budget goes and while enough cards remain."""
    line = finish(winning_line(layout, budget))
    _, fork = finish(next_fork(layout, line or (), budget))
    while fork and len(DECK) - fork.position.cards_up >= _FEWEST_CARDS:
        yield fork
        _, fork = finish(fork_after(fork, budget))


def _seed_from(random: Random) -> int:
    return int(random.random() * 2**53)  # `random()` alone is the same in every Python

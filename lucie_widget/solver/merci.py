"""The exact search of a last pass whose one draw is still unspent: its kernel, run in stretches.

The lines with no draw are a classic pass. So is what follows each draw that `merci_kernel` finds.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move, cards_up_after, upward_moves
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.solver import acyclic, kernel, merci_kernel, trimming
from lucie_widget.solver.budget import Budget, Outcome
from lucie_widget.solver.engines import PLAIN, Engine
from lucie_widget.solver.kernel import ACES, ALL, FREE, MOVED, Ints
from lucie_widget.solver.tables import COUNTS, column
from lucie_widget.solver.translation import BUILD, bits, builds_to, choices_to, setup_of

Line = tuple[Move, ...]
_STEPS_BETWEEN_PAUSES = 64


class _Draw(NamedTuple):
    """A way to use the draw: the card, the node at which it is drawn, and the pass that is left."""

    card: int
    trail: list[int]
    node: int
    after: Ints


def serves(rules: Rules) -> bool:
    """This search needs all that the kernel does, and gaps that stay empty."""
    return acyclic.serves(rules) and rules.gaps is Gaps.NONE


def search(position: Position, budget: Budget) -> Job[Outcome]:
    """A line that wins this pass, else the one found to put the most cards up."""
    setup = setup_of(position)
    plain = yield from acyclic.search(position, budget)
    most, proved = cards_up_after(position, plain.moves), plain.proved
    steps = None
    for draw in _draws(setup, budget, lambda: most):  # noqa: B023 (it must see `most` rise)
        if draw:
            best, trail, is_over = yield from acyclic.most_up(draw.after, budget, to_beat=most)
            proved = proved and is_over
            if best[0] > most:
                most = int(best[0])
                steps = _steps_to(setup, draw) + _builds(builds_to(draw.after, best, trail))
        yield
    line = plain.moves if steps is None else (yield from _trimmed(position, steps, most))
    return Outcome(line, proved=most == 52 or (proved and not budget.spent))


def winning_steps(
    position: Position, budget: Budget, engine: Engine = PLAIN
) -> Job[tuple[list[Move], bool]]:
    """The builds and the draw that win a pass that needs one, if any do; and if that is proved.

    A compiled `engine` picks the card to draw, which is the one that would be found without it.
    """
    setup = setup_of(position)
    cards = ALL
    if engine is not PLAIN:
        wins, room = column(None, engine).values, engine.ints([0] * kernel.SETUP_SIZE)
        cards = engine.winning_draw(engine.ints(setup), wins, room)
    for draw in _draws(setup, budget, lambda: 51, cards):
        if draw:
            best, trail, _ = yield from acyclic.most_up(draw.after, budget, to_beat=51)
            if best[0] == 52:
                return _steps_to(setup, draw) + _builds(builds_to(draw.after, best, trail)), True
        yield
    return [], not budget.spent


def cards_to_draw(position: Position, budget: Budget) -> Job[int | None]:
    """In a pass that needs the draw, the set of the cards whose draw wins it, now or later.

    None if the budget is spent first.
    """
    setup, winners = setup_of(position), 0
    for card in bits(ALL & ~setup[MOVED]):
        for draw in _draws(setup, budget, lambda: 51, card):
            if draw and (yield from acyclic.most_up(draw.after, budget, to_beat=51))[0][0] == 52:
                winners |= card
                break
            yield
    return None if budget.spent else winners


def line_of(position: Position, steps: list[Move]) -> Line:
    """The whole line for these builds and draw: cards go up whenever they can."""
    opening, start = upward_moves(position)
    moves, _ = _play(start, steps)
    return (*opening, *moves)


def ever_up(position: Position, budget: Budget) -> Job[int | None]:
    """The set of the cards that some line puts up. None if the budget is spent first."""
    setup = setup_of(position)
    known = yield from acyclic.ever_up_from(setup, budget, 0)
    for draw in _draws(setup, budget, lambda: 0):
        if known is None or known == ALL:
            return known
        if draw:
            known = yield from acyclic.ever_up_from(draw.after, budget, known)
        yield
    return None if budget.spent else known


def _draws(
    setup: Ints, budget: Budget, to_beat: Callable[[], int], cards: int = ALL
) -> Iterator[_Draw | None]:
    """Each draw of `cards` that might put more up than `to_beat()`; None is a chance to pause.

    The cards that promise most are tried first, so that the others are soon ruled out.
    """
    moved, free = setup[MOVED], setup[FREE]
    promise = {
        card: merci_kernel.in_reach_with_draw(setup, moved, free, card).bit_count()
        for card in bits(cards & ~moved)
    }
    for card in sorted(promise, key=lambda card: -promise[card]):
        stack, _, trail, _ = work = kernel.begin(setup)
        while stack and promise[card] > to_beat() and not budget.spent:
            visited, steps = len(trail), budget.allowance(_STEPS_BETWEEN_PAUSES)
            found = merci_kernel.next_draw(setup, card, COUNTS, to_beat(), work, steps)
            budget.used += len(trail) - visited
            moved, free, node = found
            if node:
                after = [0] * kernel.SETUP_SIZE
                merci_kernel.draw(setup, card, moved, free, after)
                yield _Draw(card, trail, node, after)
            else:
                yield None


def _steps_to(setup: Ints, draw: _Draw) -> list[Move]:
    """Every build on the way to a draw, forced or chosen, and then the draw itself."""
    chosen = choices_to(draw.trail, draw.node)
    moved, free = setup[MOVED], setup[FREE]
    builds: list[int] = []
    while True:
        forced, _ = merci_kernel.moves_before_draw(setup, moved, free, draw.card)
        if forced & draw.card or not (forced or chosen):
            break
        cards = forced or chosen.pop()
        wanted = moved + ACES
        builds += sorted(bits(cards & ~wanted), reverse=True)  # a receiver before its builder
        moved |= cards
        free = kernel.uncover(setup, cards, free)
    build = BUILD[draw.card]
    goes_up = draw.card & (moved + ACES)
    return [*_builds(builds), Move(build.card, None if goes_up else build.onto, draw=True)]


def _builds(cards: list[int]) -> list[Move]:
    return [BUILD[card] for card in cards]


def _trimmed(position: Position, steps: list[Move], goal: int) -> Job[Line]:
    """The whole line for these builds and draw, less those that `goal` cards up can do without."""
    referee = _Referee(goal)
    _, start = upward_moves(position)
    return line_of(position, (yield from trimming.trim(referee, start, steps)))


class _Referee:
    """Judges lines that list only their builds and draw, and must end with `goal` cards up."""

    def __init__(self, goal: int) -> None:
        self._goal = goal

    def after(self, position: Position, step: Move) -> Position:
        _, end = _play(position, [step])
        return end

    def without_first(self, position: Position, line: list[Move]) -> list[Move] | None:
        _, end = _play(position, line[1:])
        return line[1:] if end.cards_up >= self._goal else None


def _play(position: Position, steps: list[Move]) -> tuple[list[Move], Position]:
    """Try each step in turn, with no draw if it needs none, and then send up all that can go."""
    line = []
    for step in steps:
        for move in replace(step, draw=False), step:
            if move in position.card_moves:
                upward, position = upward_moves(after_move(position, move))
                line += [move, *upward]
                break
    return line, position

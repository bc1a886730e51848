"""The solver for a last pass whose one draw is still unspent.

The lines with no draw are a classic pass, and so is all that follows a draw. The search here is of
what comes before one. It uses the words of kernel.py, and one more:

drawn     The one card that this search may draw. Each card that could be is tried in its turn.

A built card is never drawn, since it lies on its only receiver and under the card that must go up
before it. So `drawn` is an unmoved card. docs/how-the-solver-works.md argues why each shortcut is
sound.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move, cards_up_after, upward_moves
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.solver import acyclic, lines
from lucie_widget.solver.acyclic import Acyclic, builds_to, can_win, most_up, search_briefly
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.card_sets import BUILD, bits, setup_of
from lucie_widget.solver.engines import PLAIN
from lucie_widget.solver.interface import Goal, Outcome, no_chance, win_by
from lucie_widget.solver.kernel import (
    ACES,
    ALL,
    BOTTOMS,
    FREE,
    MOVED,
    NO_PAUSE,
    SAFE,
    SETUP_SIZE,
    SLOTS,
    Best,
    Floats,
    Ints,
    Work,
    begin,
    case_of,
    uncover,
)
from lucie_widget.solver.lines import Line
from lucie_widget.solver.tables import COUNTS, column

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


class Merci(Acyclic):
    """It serves the last pass of `three-shuffles`. The lines with no draw are `Acyclic`'s."""

    @staticmethod
    def serves(position: Position) -> bool:
        return serves(position.rules)

    def most_cards(self) -> Job[Outcome]:
        line, proved, _ = yield from super().most_cards()
        most, steps = cards_up_after(self.position, line), None
        for way in _draws(self.setup, self.budget, lambda: most):  # noqa: B023 (`most` rises)
            if way:
                best, trail, is_over = yield from most_up(way.after, self.budget, to_beat=most)
                proved = proved and is_over
                if best[0] > most:
                    most, steps = int(best[0]), self._steps(way, best, trail)
            yield
        if steps is not None:
            line = self._line_of((yield from self._trimmed(steps, most)))
        return Outcome(line, proved=most == 52 or (proved and not self.budget.spent))

    def find_win(self) -> Job[Goal]:
        without_draw = yield from super().find_win()
        if without_draw.wins:
            return without_draw
        cards = ALL
        if self.engine is not PLAIN:  # it picks the card that would be found without it
            wins, room = column(None, self.engine).values, self.engine.ints([0] * SETUP_SIZE)
            cards = self._at_once(winning_draw, wins, room)
        if found := (yield from _draw_that_wins(self.setup, self.budget, cards)):
            return win_by(partial(self._line_of, self._steps(*found)))
        return no_chance(self.position, without_draw.proved and not self.budget.spent)

    def ever_up(self) -> Job[int | None]:
        known = yield from super().ever_up()
        for way in _draws(self.setup, self.budget, lambda: 0):
            if known is None or known == ALL:
                return known
            if way:
                known = yield from acyclic.ever_up_from(way.after, self.budget, known)
            yield
        return None if self.budget.spent else known

    def _steps(self, way: _Draw, best: Best, trail: list[int]) -> list[Move]:
        """The builds before a draw, the draw, and the builds from there to `best`."""

        def until_the_draw(setup: Ints, moved: int, free: int, _: int) -> tuple[int, int]:
            forced, choices = moves_before_draw(setup, moved, free, way.card)
            return (0, 0) if forced & way.card else (forced, choices)

        before, moved = builds_to(self.setup, ALL, way.trail, way.node, until_the_draw)
        build, goes_up = BUILD[way.card], way.card & (moved + ACES)
        the_draw = Move(build.card, None if goes_up else build.onto, draw=True)
        _, up, node = best
        after, _ = builds_to(way.after, up, trail, node)
        return [*(BUILD[card] for card in before), the_draw, *(BUILD[card] for card in after)]

    def _trimmed(self, steps: list[Move], most: int) -> Job[list[Move]]:
        """These builds and draw, less those that `most` cards up can do without."""

        def without_first(position: Position, steps: list[Move]) -> list[Move] | None:
            _, end = _play(position, steps[1:])
            return steps[1:] if end.cards_up >= most else None

        _, start = upward_moves(self.position)
        return lines.trim(start, steps, lambda at, step: _play(at, [step])[1], without_first)

    def _line_of(self, steps: list[Move]) -> Line:
        """The whole line for these builds and draw: cards go up whenever they can."""
        opening, start = upward_moves(self.position)
        moves, _ = _play(start, steps)
        return (*opening, *moves)


def cards_to_draw(position: Position, budget: Budget) -> Job[int | None]:
    """In a pass that needs the draw, the set of the cards whose draw wins it, now or later.

    None if the budget is spent first.
    """
    setup, winners = setup_of(position), 0
    for card in bits(ALL & ~setup[MOVED]):
        if (yield from _draw_that_wins(setup, budget, card)):
            winners |= card
    return None if budget.spent else winners


def _draw_that_wins(
    setup: Ints, budget: Budget, cards: int
) -> Job[tuple[_Draw, Best, list[int]] | None]:
    """The first draw of one of `cards` that wins, with the end of the win and the trail to it."""
    for way in _draws(setup, budget, lambda: 51, cards):
        if way:
            best, trail, _ = yield from most_up(way.after, budget, to_beat=51)
            if best[0] == 52:
                return way, best, trail
        yield
    return None


def _draws(
    setup: Ints, budget: Budget, to_beat: Callable[[], int], cards: int = ALL
) -> Iterator[_Draw | None]:
    """Each draw of `cards` that might put more up than `to_beat()`; None is a chance to pause.

    The cards that promise most are tried first, so that the others are soon ruled out.
    """
    moved, free = setup[MOVED], setup[FREE]
    promise = {
        card: in_reach_with_draw(setup, moved, free, card).bit_count()
        for card in bits(cards & ~moved)
    }
    for card in sorted(promise, key=lambda card: -promise[card]):
        stack, _, trail, _ = work = begin(setup)
        while stack and promise[card] > to_beat() and not budget.spent:
            arguments = setup, card, COUNTS, to_beat()
            moved, free, node = search_briefly(
                next_draw, arguments, work, budget, _STEPS_BETWEEN_PAUSES
            )
            if node:
                after = [0] * SETUP_SIZE
                draw(setup, card, moved, free, after)
                yield _Draw(card, trail, node, after)
            else:
                yield None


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


# The rest uses only integers and arrays, so Numba can compile it for batches.


def in_reach_with_draw(setup: Ints, moved: int, free: int, drawn: int) -> int:
    """Like `kernel.in_reach`, but `drawn` may move even while it is buried."""
    built = moved & (moved + ACES)
    unpinned = ~(built << 1) | drawn
    while True:
        receivers = free | moved
        carried = moved + ACES
        cards = (free | drawn) & ~moved & (carried | ((receivers >> 1) & unpinned))
        moved |= cards
        before = free
        free = uncover(setup, cards & ~drawn, free)
        if drawn & moved & free:  # it has gone, and so has all that lay on it
            free |= setup[drawn % SLOTS]
        if not cards and free == before:
            return moved & ~carried & ALL


def moves_before_draw(setup: Ints, moved: int, free: int, drawn: int) -> tuple[int, int]:
    """Like `kernel.moves`. `drawn` is among the cards if it has a place, even while it is buried.

    The draw can part `drawn` from the card that builds on it, so neither is safe to cover.
    """
    unmoved = ~moved
    carried = moved + ACES
    built = moved & carried
    pinned = built << 1
    movable = free & unmoved & ~pinned
    tops = movable | (built & ~pinned)
    builds = (movable | drawn) & (tops >> 1)
    safe = (setup[SAFE] | built) & ~(drawn | (drawn >> 1))
    forced = ((movable | drawn) & carried) | (builds & (safe >> 1))
    if forced:
        return forced, 0
    return 0, builds & (drawn | ~setup[BOTTOMS])


def next_draw(
    setup: Ints, drawn: int, ceilings: Floats, to_beat: float, work: Work, steps: int
) -> tuple[int, int, int]:
    """Visit up to `steps` more nodes, for the next one from which the draw might beat a value.

    It returns the moved and free cards there, and the node (0: there is none). The search is over
    when its stack is empty. Lines in which `drawn` moves with no draw are left out, as they are
    lines of the classic pass.
    """
    stack, seen, trail, _ = work
    while stack and steps:
        moved, free, barred, came_by = stack.pop()
        forced, choices = moves_before_draw(setup, moved, free, drawn)
        while forced and not forced & drawn:
            moved |= forced
            free = uncover(setup, forced, free)
            forced, choices = moves_before_draw(setup, moved, free, drawn)
        if moved in seen:
            continue
        seen.add(moved)
        steps -= 1
        node = len(trail)
        trail.append(came_by)
        # A bar holds while the receiver stays put. This card's may move, and still not be safe.
        choices &= ~barred | (drawn >> 2)
        if not (forced or choices):
            continue
        if ceilings[case_of(in_reach_with_draw(setup, moved, free, drawn))] <= to_beat:
            continue
        can_draw = (forced | choices) & drawn
        barred |= can_draw  # the draw is tried first, so made later it would lead nowhere new
        choices &= ~drawn
        while choices:
            card = choices & -choices
            choices ^= card
            slot = card % SLOTS
            stack.append(
                (moved | card, free | setup[slot], barred | choices, (node * SLOTS) + slot)
            )
        if can_draw and is_buried(moved, free, drawn):
            return moved, free, node
    return 0, 0, 0


def is_buried(moved: int, free: int, card: int) -> bool:
    """Whether any card lies on this unmoved one."""
    pinned = (moved & (moved + ACES)) << 1
    return (card & (~free | pinned)) != 0


def draw(setup: Ints, drawn: int, moved: int, free: int, after: Ints) -> None:
    """Fill `after` with the setup of the classic pass that is left once a buried card is drawn."""
    for slot in range(SETUP_SIZE):
        after[slot] = setup[slot]
    if drawn & free:  # only built cards lie on it; the first of them takes its place, as if dealt
        above = drawn >> 1
        moved &= ~above
    else:
        above = _card_above(setup, drawn, moved)
    after[above % SLOTS] = setup[drawn % SLOTS]
    after[MOVED], after[FREE] = moved | drawn, free | drawn
    after[BOTTOMS] &= ~(above | drawn)
    after[SAFE] &= ~(drawn >> 1)  # its receiver is no longer under it
    if drawn & setup[BOTTOMS]:
        after[BOTTOMS] |= above
        after[SAFE] |= above


def _card_above(setup: Ints, card: int, moved: int) -> int:
    """The unmoved card that lies directly on this one."""
    others = ALL & ~moved
    while True:
        other = others & -others
        if setup[other % SLOTS] == card:
            return other
        others ^= other


def can_win_with_draw(setup: Ints, wins: Floats, after: Ints) -> bool:
    """Whether all the cards can go up, given one draw. `after` is room for another setup."""
    return can_win(setup, wins) or winning_draw(setup, wins, after) != 0


def winning_draw(setup: Ints, wins: Floats, after: Ints) -> int:
    """The lowest card whose draw, sooner or later, wins a pass that needs one. 0 if none does."""
    work = begin(setup)
    stack, seen, _, _ = work
    candidates = ALL & ~setup[MOVED]
    while candidates:
        drawn = candidates & -candidates
        candidates ^= drawn
        if in_reach_with_draw(setup, setup[MOVED], setup[FREE], drawn) != ALL:
            continue
        seen.clear()  # to use the containers again is quicker than to make new ones
        stack.append((setup[MOVED], setup[FREE], 0, 0))
        while stack:
            moved, free, node = next_draw(setup, drawn, wins, 0.0, work, NO_PAUSE)
            if node:
                draw(setup, drawn, moved, free, after)
                if can_win(after, wins):
                    return drawn
    return 0

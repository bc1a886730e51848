"""The search for the best dead end, where a redeal must wait until no card can move.

It uses the words of kernel.py, and needs gaps that stay empty. To hold a card back here, a player
must bury it or pin it for good. So a harmless build is no longer forced, and even a bottom card's
is worth trying. docs/how-the-solver-works.md argues why each shortcut is sound.
"""

from lucie_widget.core.position import Position, after_move, upward_moves
from lucie_widget.solver.card_sets import BUILD, choices_to
from lucie_widget.solver.kernel import (
    ACES,
    ALL,
    NO_PAUSE,
    SLOTS,
    Best,
    Floats,
    Ints,
    Work,
    begin,
    cards_up,
    case_of,
    uncover,
)
from lucie_widget.solver.lines import Line


def ups_and_builds(moved: int, free: int) -> tuple[int, int]:
    """The cards that can go up, and all those that can build."""
    carried = moved + ACES
    built = moved & carried
    pinned = built << 1
    movable = free & ~moved & ~pinned
    tops = movable | (built & ~pinned)
    return movable & carried, movable & (tops >> 1)


def might_move(setup: Ints, moved: int, free: int, held: int) -> int:
    """`moved`, and all that could join it if a build pinned nothing and `held` never built."""
    may_build = ~((moved & (moved + ACES)) << 1) & ~held
    while True:
        cards = free & ~moved & ((moved + ACES) | ((free >> 1) & may_build))
        if not cards:
            return moved
        moved |= cards
        free = uncover(setup, cards, free)


def might_wait(setup: Ints, moved: int, free: int, card: int) -> bool:
    """Whether to put off this card's build could change anything.

    It can only if meanwhile its receiver moves, or another card pins it.
    """
    neighbours = ((card << 1) | (card >> 1)) & ALL & ~moved
    return (might_move(setup, moved, free, card) & neighbours) != 0


def search_dead_ends(
    setup: Ints, values: Floats, ceilings: Floats, best: Best, enough: float, work: Work, steps: int
) -> Best:
    """Visit up to `steps` more nodes, depth first, for a dead end of a higher value than `best`.

    The search is over when its stack is empty, as it is once a value is `enough`.
    """
    stack, seen, trail, _ = work
    while stack and steps:
        moved, free, barred, came_by = stack.pop()
        ups, builds = ups_and_builds(moved, free)
        while ups:
            moved |= ups
            free = uncover(setup, ups, free)
            ups, builds = ups_and_builds(moved, free)
        if moved in seen:
            continue
        seen.add(moved)
        steps -= 1
        node = len(trail)
        trail.append(came_by)
        if not builds:
            up = cards_up(moved, ALL)
            if values[case_of(up)] > best[0]:
                best = values[case_of(up)], up, node
                if best[0] >= enough:
                    stack.clear()
            continue
        reach = might_move(setup, moved, free, 0)
        if ceilings[case_of(cards_up(reach, ALL))] <= best[0]:
            continue
        choices = _choices(setup, moved, free, builds, barred)
        while choices:
            card = choices & -choices
            choices ^= card
            # The choices that are left are searched sooner, so made after this one they would lead
            # nowhere new. But a card is offered afresh once its receiver has moved.
            tried = (barred | choices) & ~(card >> 1)
            slot = card % SLOTS
            stack.append((moved | card, free | setup[slot], tried, (node * SLOTS) + slot))
    return best


def _choices(setup: Ints, moved: int, free: int, builds: int, barred: int) -> int:
    """The builds to try. One that cannot usefully wait is made at once, unless it is barred."""
    untested = builds
    while untested:
        card = untested & -untested
        untested ^= card
        if not might_wait(setup, moved, free, card):
            return card & ~barred
    return builds & ~barred


def best_dead_end(
    setup: Ints, values: Floats, ceilings: Floats, enough: float
) -> tuple[Best, list[int]]:
    """`search_dead_ends` with no pause, for batches. It also gives the trail."""
    work = begin(setup)
    _, _, trail, _ = work
    return search_dead_ends(setup, values, ceilings, (-1.0, 0, 0), enough, work, NO_PAUSE), trail


def line_to_dead_end(position: Position, trail: list[int], node: int) -> Line:
    """The moves to the dead end at a node. Every build on the way was a choice."""
    line, position = upward_moves(position)
    for card in reversed(choices_to(trail, node)):
        upward, position = upward_moves(after_move(position, BUILD[card]))
        line += [BUILD[card], *upward]
    return tuple(line)

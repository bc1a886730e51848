"""The search of a last pass before its one draw. It uses the words of kernel.py, and one more:

drawn     The one card that this search may draw. Each card that could be is tried in its turn.

A built card is never drawn, since it lies on its only receiver and under the card that must go up
before it. So `drawn` is an unmoved card. Once it has been drawn, what is left is a classic pass.
docs/solver.md argues why each shortcut is sound.
"""

from lucie_widget.solver.kernel import (
    ACES,
    ALL,
    BOTTOMS,
    FREE,
    MOVED,
    SAFE,
    SETUP_SIZE,
    SLOTS,
    Floats,
    Ints,
    Work,
    case_of,
    uncover,
)

# A position from which to try the draw: its moved and free cards, and its node (0: there is none).
Chosen = tuple[int, int, int]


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
) -> Chosen:
    """Visit up to `steps` more nodes, for the next one from which the draw might beat a value.

    The search is over when its stack is empty. Lines in which `drawn` moves with no draw are left
    out, as they are lines of the classic pass.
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

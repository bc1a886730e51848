"""The search of one pass, for the rules under which a card builds at most once.

These functions use only integers and arrays: they run as they are, and `engines` hands the same
ones to Numba. docs/how-the-solver-works.md argues why each shortcut is sound.

Glossary
--------
card      One bit of an integer. Each suit has 16 bits, of which the Ace is the lowest.
cards     A set of cards: their bits in one integer. `a & b` is the cards in both, `a | b` those in
          either, `a & ~b` those in `a` alone, and `cards & -cards` is the lowest one.
receiver  The only card that a card may build on: the next higher of its suit. So `cards << 1` is
          the receivers of `cards`, and `cards >> 1` is the cards that would build on `cards`.
setup     An array that says how the cards lay when the search began. It never changes.
moved     The cards that have left their place in the setup. This one set is the whole position,
          since a moved card is either up or built.
up        The cards on the foundations: in each suit, the unbroken run of moved cards from the Ace.
built     The other moved cards. Each lies on its receiver, and leaves it only to go up.
free      The moved cards, and those that no unmoved card lies on. A built card may lie on them.
pinned    The cards that a built card lies on.
safe      The cards that never need to build, so that a build onto them cannot hurt.
barred    The cards whose build is not tried below this node, because another branch makes it first.
dead end  A position with no move left to try.
cap       The cards that are allowed up: `ALL`, unless some are to be held back for a redeal.
case      The four foundation heights, whichever suit has which, as a row number in a table.
node      A position that the search has visited, as a number: its place in the trail.
trail     For each node, the node before it and the card that was chosen there.

An example with four cards
--------------------------
All are up but four clubs. JC lies on TC in one fan, and QC on KC in another.

>>> from lucie_widget import Position
>>> from lucie_widget.solver.card_sets import cards_in, setup_of
>>> setup = setup_of(Position([["TC", "JC"], ["KC", "QC"]]))
>>> moved, free = setup[MOVED], setup[FREE]
>>> f"{moved & SUIT:013b}"  # the clubs, from the King down: Ace to 9 have moved
'0000111111111'
>>> cards_in(free & ~moved)
[JC, QC]

Adding an Ace carries through the run of moved cards, and stops at the card that is wanted next.

>>> f"{(moved + ACES) & SUIT:013b}"  # TC
'0001000000000'

TC is not free, so nothing can go up. But JC can build on QC, and QC is safe: its own receiver is
under it, so it could never build. That move is forced, and it frees TC.

>>> forced, choices = moves(setup, moved, free, ALL)
>>> cards_in(forced), cards_in(choices)
([JC], [])
>>> moved, free = moved | forced, uncover(setup, forced, free)
>>> f"{moved & SUIT:013b}"  # JC is not in the run from the Ace, so it is built
'0010111111111'

Now TC goes up. That joins JC to the run, so JC is up too, with no move of its own.

>>> forced, choices = moves(setup, moved, free, ALL)
>>> cards_in(forced)
[TC]
>>> cards_in(ALL & ~cards_up(moved | forced, ALL))
[QC, KC]

QC and KC follow in the same way. The pass is won, and the search never had to choose.
"""

from collections.abc import MutableSequence, Sequence
from math import comb

Ints = MutableSequence[int]
Floats = Sequence[float]
# The best foundations so far: their value, their cards, and the node that reaches them (0: none).
Best = tuple[float, int, int]
# A position to visit: its moved, free and barred cards, and what the trail will say of it.
Visit = tuple[int, int, int, int]
# A search in progress: a stack of visits, the positions seen, the trail, and the cards up at each
# dead end from which holding cards back might pay.
Work = tuple[list[Visit], set[int], list[int], list[int]]
# The caps that are still to be searched under, the present one last; and all that were ever listed.
Caps = tuple[list[int], set[int]]

SUIT_BITS = 16
SUIT = 0x1FFF  # the thirteen cards of the lowest suit
ACES = 0x0001_0001_0001_0001
KINGS = ACES << 12
ALL = ACES * SUIT

# To index an array by a card, we need a small number for its bit. The powers of two from 2**0 to
# 2**65 all leave different remainders when divided by 67. So `card % SLOTS` is a slot that no other
# card has, and in a setup that slot holds the card beneath it, or 0. Five more slots follow.
SLOTS = 67
MOVED = SLOTS  # the cards that were up at the start
FREE = SLOTS + 1  # the cards that were free at the start
SAFE = SLOTS + 2
BOTTOMS = SLOTS + 3  # the bottom card of each fan
GAPS = SLOTS + 4  # how many gaps there were at the start, or NO_REFILL
SETUP_SIZE = SLOTS + 5
NO_REFILL = -1  # Kings may not move into gaps

# The same trick gives a foundation's height. Its cards are the number 2**height - 1, and the
# fourteen such numbers all leave different remainders when divided by 19.
_HEIGHT_SLOTS = 19
_HEIGHT_BY_SLOT = {(2**height - 1) % _HEIGHT_SLOTS: height for height in range(14)}
_HEIGHT = tuple(_HEIGHT_BY_SLOT.get(slot, 0) for slot in range(_HEIGHT_SLOTS))

# For each height, the ways to choose two, three or four lower ones: in no order, repeats allowed.
_TWOS_BELOW = tuple(comb(height + 1, 2) for height in range(14))
_THREES_BELOW = tuple(comb(height + 2, 3) for height in range(14))
_FOURS_BELOW = tuple(comb(height + 3, 4) for height in range(14))
CASE_COUNT = 2380  # the ways to choose four of all fourteen heights

NO_PAUSE = 2**62  # more steps than any search takes


def encode(cards: Ints, sizes: Ints, refill: bool, setup: Ints) -> None:
    """Fill `setup` from the cards, listed fan by fan from the bottom up, and the fans' sizes."""
    present = tops = safe = bottoms = gaps = n = 0
    for size in sizes:
        fan = beneath = 0
        for _ in range(size):
            card = cards[n]
            n += 1
            setup[card % SLOTS] = beneath
            if not beneath:
                bottoms |= card
            elif fan & (card << 1):  # its own receiver lies under it, so it can never build
                safe |= card
            beneath = card
            fan |= card
        present |= fan
        tops |= beneath
        if size == 0:
            gaps += 1
    if refill:  # any other King may want a gap, and any other bottom card may have to make one
        safe |= KINGS & bottoms
    else:
        safe |= KINGS | bottoms
    setup[MOVED] = ALL & ~present
    setup[FREE] = tops | setup[MOVED]
    setup[SAFE] = safe
    setup[BOTTOMS] = bottoms
    setup[GAPS] = gaps if refill else NO_REFILL


def cards_up(moved: int, cap: int) -> int:
    """The cards on the foundations. Adding an Ace to a suit clears just its run from the Ace."""
    return moved & ~(moved + ACES) & cap


def case_of(up: int) -> int:
    """The row in a table for these foundations.

    With its heights sorted, a <= b <= c <= d, a case stands in the order of d, then c, b and a. So
    its row is the number of cases before it. Those with a lower d take any four heights below d;
    those with the same d and a lower c take any three below c; and so on.
    """
    a = _HEIGHT[(up & SUIT) % _HEIGHT_SLOTS]
    b = _HEIGHT[((up >> 16) & SUIT) % _HEIGHT_SLOTS]
    c = _HEIGHT[((up >> 32) & SUIT) % _HEIGHT_SLOTS]
    d = _HEIGHT[(up >> 48) % _HEIGHT_SLOTS]
    if a > b:  # five comparisons sort four numbers
        a, b = b, a
    if c > d:
        c, d = d, c
    if a > c:
        a, c = c, a
    if b > d:
        b, d = d, b
    if b > c:
        b, c = c, b
    return _FOURS_BELOW[d] + _THREES_BELOW[c] + _TWOS_BELOW[b] + a


def count(cards: int, most: int) -> int:
    """How many cards there are, counting no further than `most`."""
    n = 0
    while cards and n < most:
        cards &= cards - 1  # drops the lowest
        n += 1
    return n


def open_gaps(setup: Ints, moved: int, built: int) -> int:
    """How many gaps there are, as far as four Kings could care. A built King lies in one."""
    opened = count(moved & setup[BOTTOMS], 4)
    filled = count(built & KINGS, 4)
    return setup[GAPS] + opened - filled


def uncover(setup: Ints, cards: int, free: int) -> int:
    """`free`, once these cards have moved."""
    while cards:
        card = cards & -cards
        free |= setup[card % SLOTS]
        cards ^= card
    return free


def moves(setup: Ints, moved: int, free: int, cap: int) -> tuple[int, int]:
    """The cards whose move cannot hurt; and, if there are none, those whose move is a choice."""
    unmoved = ~moved
    carried = (moved + ACES) & cap
    wanted = carried & unmoved  # the next card of each suit
    built = moved & (carried | ~cap)  # the carry clears the cards that are up, and no others
    pinned = built << 1
    movable = free & unmoved & ~pinned
    tops = movable | (built & ~pinned)
    builds = movable & (tops >> 1)
    safe_builds = builds & ((setup[SAFE] | built) >> 1)
    forced = (movable & wanted) | safe_builds
    if forced:
        return forced, 0
    bottoms = setup[BOTTOMS]
    if setup[GAPS] == NO_REFILL:
        return 0, builds & ~bottoms  # moving a bottom card would uncover nothing
    waiting_kings = KINGS & unmoved & ~bottoms
    if not waiting_kings:  # then a gap is of no use, and every bottom card is safe
        return builds & (bottoms >> 1), builds & ~bottoms
    movable_kings = waiting_kings & movable
    if movable_kings:
        gaps = open_gaps(setup, moved, built)
        if gaps >= count(waiting_kings, 4):  # there is a gap for each
            return movable_kings, 0
        if gaps:
            builds |= movable_kings
    return 0, builds


def in_reach(setup: Ints, moved: int, free: int, cap: int) -> int:
    """The cards that could be up if a build pinned nothing and one gap served all the Kings.

    No real line from here puts up any other card.
    """
    built = moved & ((moved + ACES) | ~cap)
    unpinned = ~(built << 1)
    gaps, bottoms = setup[GAPS], setup[BOTTOMS]
    while True:
        with_a_place = free >> 1
        if gaps > 0 or (gaps == 0 and (moved & bottoms)):
            with_a_place |= KINGS & ~bottoms
        carried = (moved + ACES) & cap  # of the unmoved cards, this holds those wanted next
        cards = free & ~moved & (carried | (with_a_place & unpinned))
        if not cards:
            return moved & ~carried & cap
        moved |= cards
        while cards:  # `uncover`, written out for speed
            card = cards & -cards
            free |= setup[card % SLOTS]
            cards ^= card


def begin(setup: Ints) -> Work:
    """A search that has visited nothing. Each container holds an item, to tell Numba its type."""
    return [(setup[MOVED], setup[FREE], 0, 0)], {-1}, [0], [0]


def search(
    setup: Ints,
    cap: int,
    values: Floats,
    ceilings: Floats,
    best: Best,
    enough: float,
    work: Work,
    steps: int,
) -> Best:
    """Visit up to `steps` more nodes, depth first, for a dead end of a higher value than `best`.

    `values` rates each case, and `ceilings` gives the highest value of any case at or below it.
    The search is over when its stack is empty, as it is once a value is `enough`.
    """
    stack, seen, trail, ends = work
    to_beat = best[0]
    while stack and steps:
        moved, free, barred, came_by = stack.pop()
        forced, choices = moves(setup, moved, free, cap)
        while forced:
            moved |= forced
            free = uncover(setup, forced, free)
            forced, choices = moves(setup, moved, free, cap)
        if moved in seen:
            continue
        seen.add(moved)
        steps -= 1
        node = len(trail)
        trail.append(came_by)
        choices &= ~barred
        if not choices:
            up = cards_up(moved, cap)
            case = case_of(up)
            if values[case] > to_beat:
                to_beat = values[case]
                best = to_beat, up, node
                if to_beat >= enough:
                    stack.clear()
            if ceilings[case] > to_beat:
                ends.append(up)
        elif ceilings[case_of(in_reach(setup, moved, free, cap))] > to_beat:
            while choices:
                card = choices & -choices
                choices ^= card
                # The choices that are left go on the stack later, so they are searched sooner.
                # Made after this one, they would lead nowhere new.
                tried = barred | choices
                if card & KINGS:  # but it matters which King gets a gap first
                    tried &= ~KINGS
                slot = card % SLOTS
                stack.append((moved | card, free | setup[slot], tried, (node * SLOTS) + slot))
    return best


def begin_caps(setup: Ints, values: Floats) -> tuple[Best, Caps]:
    """Where `search_caps` starts: the best so far is to make no move, and the first cap is none."""
    up = setup[MOVED]
    return (values[case_of(up)], up, 0), ([ALL], {ALL})


def search_caps(
    setup: Ints,
    caps: Caps,
    values: Floats,
    ceilings: Floats,
    best: Best,
    enough: float,
    work: Work,
    steps: int,
) -> Best:
    """Like `search`, but it may hold cards back: it searches under one cap after another.

    It is over when no cap is waiting.
    """
    stack, seen, trail, ends = work
    waiting, _ = caps
    moved, free = setup[MOVED], setup[FREE]
    while waiting and steps > 0:
        cap, visited = waiting[-1], len(trail)
        bound = ceilings[case_of(in_reach(setup, moved, free, cap))]
        if bound <= best[0]:
            waiting.pop()
            steps -= 1
            continue
        best = search(setup, cap, values, ceilings, best, min(bound, enough), work, steps)
        steps -= len(trail) - visited
        if best[0] >= enough:
            waiting.clear()
        elif not stack:
            waiting.pop()
            add_lower_caps(caps, ends, moved, ceilings, best[0])
            ends.clear()
            seen.clear()
            stack.append((moved, free, 0, 0))
    return best


def add_lower_caps(caps: Caps, ends: list[int], start: int, ceilings: Floats, value: float) -> None:
    """List each dead end less one card as a cap, if something under it might beat `value`.

    Whatever foundations can be reached are those of a dead end, or lie under one of these caps.
    """
    waiting, listed = caps
    for up in ends:
        highest = up & ~(up >> 1) & ~start  # of each suit, unless it was up from the start
        while highest:
            card = highest & -highest
            highest ^= card
            cap = up ^ card
            if cap not in listed and ceilings[case_of(cap)] > value:
                listed.add(cap)
                waiting.append(cap)

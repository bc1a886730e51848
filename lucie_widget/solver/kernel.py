"""The search of one pass, for the rules under which a card builds at most once.

These functions use only integers and arrays: they run as they are, and `compiled` hands the same
ones to Numba. docs/solver.md explains why each shortcut is sound.

A set of cards is one integer with 16 bits to a suit, Ace lowest. So `cards >> 1` is the cards that
would build on `cards`, and `cards << 1` their receivers. A position is the set `moved` of cards
that have left their dealt place; `free` holds the cards that have no dealt card left on them.
"""

from collections.abc import MutableSequence, Sequence

Ints = MutableSequence[int]
Floats = Sequence[float]
# A search in progress: nodes to visit, positions seen, each visited node's parent and move, and
# the foundations of the dead ends found.
Work = tuple[list[tuple[int, int, int, int]], set[int], list[int], list[int]]

ACES = 0x0001_0001_0001_0001
KINGS = ACES << 12
ALL = ACES * 0x1FFF

# A board is an array. Every card has its own remainder modulo SLOTS, and that slot holds the card
# dealt beneath it. Five more slots follow.
SLOTS = 67
MOVED, FREE, SAFE, BOTTOMS, GAPS = range(SLOTS, SLOTS + 5)
BOARD_SIZE = GAPS + 1
NO_REFILL = -1  # in GAPS, where Kings may not move into them

_HEIGHT = tuple(next((h for h in range(14) if (2**h - 1) % 19 == n), 0) for n in range(19))
CASES = 2380  # of four foundation heights, in any order


def encode(cards: Ints, sizes: Ints, refill: bool, board: Ints) -> None:
    """Fill `board` from the cards, listed fan by fan from the bottom up, and the fans' sizes."""
    present = free = safe = bottoms = gaps = n = 0
    for size in sizes:
        beneath = under = 0
        for _ in range(size):
            card = cards[n]
            n += 1
            board[card % SLOTS] = under
            if not under:
                bottoms |= card
            elif beneath & card << 1:  # its own receiver lies below it, so it can never build
                safe |= card
            under = card
            beneath |= card
        present |= beneath
        free |= under
        gaps += size == 0
    board[MOVED] = ALL & ~present
    board[FREE] = free | board[MOVED]
    board[SAFE] = safe | (KINGS & bottoms if refill else KINGS | bottoms)
    board[BOTTOMS] = bottoms
    board[GAPS] = gaps if refill else NO_REFILL


def cards_up(moved: int, cap: int) -> int:
    """The cards on the foundations: each suit's unbroken run from the Ace, as far as `cap`."""
    return moved & ~(moved + ACES) & cap


def case_of(up: int) -> int:
    """Where the heights of these foundations stand in a table. Suits may be swapped."""
    a, b = _HEIGHT[(up & 0x1FFF) % 19], _HEIGHT[(up >> 16 & 0x1FFF) % 19]
    c, d = _HEIGHT[(up >> 32 & 0x1FFF) % 19], _HEIGHT[(up >> 48) % 19]
    if a > b:
        a, b = b, a
    if c > d:
        c, d = d, c
    if a > c:
        a, c = c, a
    if b > d:
        b, d = d, b
    if b > c:
        b, c = c, b
    return a + b * (b + 1) // 2 + c * (c + 1) * (c + 2) // 6 + d * (d + 1) * (d + 2) * (d + 3) // 24


def count(cards: int, most: int) -> int:
    """How many cards there are, counting no further than `most`."""
    n = 0
    while cards and n < most:
        cards &= cards - 1
        n += 1
    return n


def open_gaps(board: Ints, moved: int, built: int) -> int:
    """How many gaps there are, as far as four Kings could care."""
    return board[GAPS] + count(moved & board[BOTTOMS], 4) - count(built & KINGS, 4)


def uncover(board: Ints, cards: int, free: int) -> int:
    """`free`, once these cards have moved."""
    while cards:
        card = cards & -cards
        free |= board[card % SLOTS]
        cards ^= card
    return free


def moves(board: Ints, moved: int, free: int, cap: int) -> tuple[int, int]:
    """The cards whose move cannot hurt; and, if there are none, those whose move is a choice."""
    carried = moved + ACES
    built = moved & ~(cap & ~carried)
    top = (free ^ moved | built) & ~(built << 1)
    loose = top & ~moved
    builds = loose & top >> 1
    forced = loose & carried & cap | builds & (board[SAFE] | built) >> 1
    if forced:
        return forced, 0
    bottoms = board[BOTTOMS]
    if board[GAPS] == NO_REFILL:
        return 0, builds & ~bottoms  # moving a bottom card would uncover nothing
    kings = KINGS & ~(moved | bottoms)
    if not kings:  # then a gap is of no use, as under the classic rules
        return builds & bottoms >> 1, builds & ~bottoms
    if kings & loose:
        gaps = open_gaps(board, moved, built)
        if gaps >= count(kings, 4):
            return kings & loose, 0
        if gaps:
            builds |= kings & loose
    return 0, builds


def relax(board: Ints, moved: int, free: int, cap: int) -> int:
    """Every card that could move if a build covered nothing and one gap served all the Kings."""
    unpinned = ~((moved & ~(cap & ~(moved + ACES))) << 1)
    refill, bottoms = board[GAPS], board[BOTTOMS]
    while True:
        places = free >> 1
        if refill > 0 or (refill == 0 and moved & bottoms):
            places |= KINGS & ~bottoms
        cards = free & ~moved & ((moved + ACES) & cap | places & unpinned)
        if not cards:
            return moved
        moved |= cards
        while cards:  # `uncover`, in place for speed
            card = cards & -cards
            free |= board[card % SLOTS]
            cards ^= card


def begin(board: Ints) -> Work:
    return [(board[MOVED], board[FREE], 0, 0)], {-1}, [0], [0]


def search(
    board: Ints,
    cap: int,
    values: Floats,
    ceilings: Floats,
    best: float,
    enough: float,
    work: Work,
    steps: int,
) -> tuple[float, int, int]:
    """Visit up to `steps` more nodes, depth first, for the dead end of the highest value.

    Only cards in `cap` may go up. `values` rates each case of the foundations, and `ceilings` gives
    the highest value of any case at or below it. The search stops once it has `enough`. It returns
    the best value and, if that beats `best`, its node and its cards up; else those two are 0.
    """
    stack, seen, trail, ends = work
    best_node = best_up = 0
    while stack and steps:
        moved, free, barred, step = stack.pop()
        forced, choices = moves(board, moved, free, cap)
        while forced:
            moved |= forced
            free = uncover(board, forced, free)
            forced, choices = moves(board, moved, free, cap)
        if moved in seen:
            continue
        seen.add(moved)
        steps -= 1
        node = len(trail)
        trail.append(step)
        choices &= ~barred
        if not choices:
            up = cards_up(moved, cap)
            case = case_of(up)
            if values[case] > best:
                best, best_node, best_up = values[case], node, up
                if best >= enough:
                    stack.clear()
            if ceilings[case] > best:
                ends.append(up)
        elif ceilings[case_of(cards_up(relax(board, moved, free, cap), cap))] > best:
            # An earlier sibling's choice is barred: made later, it leads nowhere new.
            while choices:
                card = choices & -choices
                choices ^= card
                bars = barred | choices
                if card & KINGS:  # unless it is a King's, and another King has taken a gap since
                    bars &= ~KINGS
                stack.append(
                    (moved | card, free | board[card % SLOTS], bars, node * SLOTS + card % SLOTS)
                )
    return best, best_node, best_up


def best_heights(
    board: Ints, values: Floats, ceilings: Floats, enough: float
) -> tuple[float, int, list[int], int]:
    """The highest value of any foundations that can be reached, holding cards back if that pays.

    Also returns how: the cap to search under, the trail of that search, and the node in it.
    """
    start = board[MOVED]
    best, best_cap, best_trail, best_node = values[case_of(start)], start, [0], 0
    caps, tried = [ALL], {ALL}
    while caps and best < enough:
        cap = caps.pop()
        bound = ceilings[case_of(cards_up(relax(board, start, board[FREE], cap), cap))]
        if bound <= best:
            continue
        work = begin(board)
        best, node, up = search(board, cap, values, ceilings, best, min(bound, enough), work, -1)
        if node:
            best_cap, best_trail, best_node = up, work[2], node
        for end in work[3]:  # whatever else can be reached lies below one of these
            highest = end & ~(end >> 1) & ~start
            while highest:
                card = highest & -highest
                highest ^= card
                if end ^ card not in tried and ceilings[case_of(end ^ card)] > best:
                    tried.add(end ^ card)
                    caps.append(end ^ card)
    return best, best_cap, best_trail, best_node

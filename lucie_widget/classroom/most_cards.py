"""One pass as a problem of optimisation, and bounds on the cards that it can put up."""

from functools import cache, partial
from typing import Any

from lucie_widget.classroom.guards import Heuristic, Limited, number_from
from lucie_widget.classroom.lucie_problem import LucieProblem
from lucie_widget.core.cards import KING
from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.position import HasPosition, Position, position_of
from lucie_widget.core.rules import Gaps
from lucie_widget.game import note_analysis
from lucie_widget.solver import kernel
from lucie_widget.solver.acyclic import Acyclic
from lucie_widget.solver.blockers import Blockers
from lucie_widget.solver.card_sets import setup_of


def no_bound(position: Position | HasPosition) -> int:
    """52 for any `position`: nothing is pruned until a win is found."""
    return 52


def king_bound(position: Position | HasPosition) -> int:
    """A weak bound on the cards that this pass can put up from `position`.

    A King that lies above a lower card of its suit never moves. So no card under it goes up, nor
    does any higher card of that one's suit. Where the rules let such a King escape, this is 52.
    """
    position = position_of(position)
    rules = position.rules
    if rules.gaps is not Gaps.NONE or rules.build_any_suit or position.can_draw:
        return 52
    highest = dict.fromkeys(position.foundations, KING)
    for fan in position.fans:
        for n, card in enumerate(fan):
            if card.rank == KING and any(under.suit == card.suit for under in fan[:n]):
                for under in fan[:n]:
                    highest[under.suit] = min(highest[under.suit], under.rank - 1)
    return sum(highest.values())


def solver_bound(position: Position | HasPosition) -> int:
    """The solver's bound: the cards that could go up from `position` if no build were in the way.

    >>> import lucie_widget as lucie
    >>> position = lucie.Position.parse("KS JS QS | KH")
    >>> lucie.classroom.king_bound(position), lucie.classroom.solver_bound(position)
    (52, 49)
    """
    position = position_of(position)
    if not Acyclic.serves(position):
        return 52 - len(Blockers(position).never_up())
    setup = setup_of(position)
    return kernel.in_reach(setup, setup[kernel.MOVED], setup[kernel.FREE], kernel.ALL).bit_count()


class MostCards(LucieProblem):
    """Put up as many cards as one pass allows, from `position`. Every state is an answer.

    `bound(position)` is at least the most cards that can be up; the default is `solver_bound`.
    The `switches` are those of `Search`.

    >>> import lucie_widget as lucie
    >>> problem = lucie.classroom.MostCards(lucie.Position.parse("KS JS QS | KH"))
    >>> problem.value(problem.start), problem.bound(problem.start)
    (48, 49)
    """

    def __init__(
        self, position: Position | HasPosition, *, bound: Heuristic | None = None, **switches: Any
    ) -> None:
        if switches.get("dead_ends"):
            raise ArgumentError("dead_ends is unsound here: a lost position may put most cards up")
        if switches.get("heuristic"):
            raise ArgumentError("a search for the most cards up takes bound=, not heuristic=")
        self.position = position_of(position)
        super().__init__(self.position, **switches)
        self._made_again = partial(MostCards, self.position, bound=bound, **switches)
        bound = solver_bound if bound is None else bound
        if bound not in (no_bound, king_bound, solver_bound):
            self.complete = False
            is_free = callable(bound) and not isinstance(bound, Limited)
            bound = number_from(Limited(bound) if is_free else bound, "bound")
        self._bound = cache(bound)
        note_analysis(position)

    def value(self, state: Position) -> int:
        """The cards that are up in `state`."""
        return state.cards_up

    def bound(self, state: Position) -> float:
        """At least the best value in reach of `state`."""
        return self._bound(state)

"""The chance to win the whole game after each move, and from a fresh shuffle."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType

from lucie_widget.coach.hints import why_plan_job
from lucie_widget.core.cards import KING, SUITS
from lucie_widget.core.errors import ArgumentError, quoted, several, whole_number
from lucie_widget.core.formatting import counted, listed, percent
from lucie_widget.core.jobs import Job, finish
from lucie_widget.core.moves import ByMove, Move, Moves
from lucie_widget.core.position import HasPosition, Position, position_of
from lucie_widget.core.rules import Gaps, Rules
from lucie_widget.game import position_to_analyse
from lucie_widget.solver import tables
from lucie_widget.solver.budget import DEFAULT_POSITIONS, Budget
from lucie_widget.solver.card_sets import cards_at
from lucie_widget.solver.chances import goals_after, has_odds
from lucie_widget.solver.interface import Goal
from lucie_widget.solver.plans import Plan, next_move, plan_job
from lucie_widget.svg import html

_MOST_DRAWS_NAMED = 6


@dataclass(frozen=True, repr=False)
class Odds:
    """What `odds` returns. Chances run from 0 to 1; those that hang on a shuffle are sampled.

    Attributes:
        win: The chance to win the whole game, under best play.
        moves: The chance after each legal move.
        best: A move that keeps the chance at `win`; None where there is nothing to gain.
        reason: Why `best` is best, in a sentence or two.
        error: The standard error of `win`; 0 where no shuffle is needed.
        undecided: The moves that the budget could not judge. Their figures are lower bounds.
        is_decided: Whether `win` is known. If not, it too is only a lower bound.
    """

    win: float
    moves: Mapping[Move, float]
    best: Move | None
    reason: str
    error: float
    undecided: tuple[Move, ...] = ()
    is_decided: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "moves", MappingProxyType(ByMove(self.moves)))
        object.__setattr__(self, "undecided", Moves(self.undecided))

    def __reduce__(self) -> tuple[object, ...]:
        return Odds, tuple({**vars(self), "moves": dict(self.moves)}.values())

    def __str__(self) -> str:
        label = "Best" if self.is_decided else "Best so far"
        advice = f" {label}: {self.best}." if self.best else ""
        text = f"{headline(self)}.{advice} {self.reason}"
        if self.undecided:
            names = "every move"
            if len(self.undecided) < len(self.moves):
                names = listed(self.undecided)
            text += f" Undecided: {names}. To judge more, raise positions or seconds."
        return text

    def __repr__(self) -> str:
        more = f", {len(self.undecided)} undecided" if self.undecided else ""
        return f"<Odds {in_words(self.win, self.is_decided)}, best {self.best}{more}>"

    def _repr_html_(self) -> str:
        ranked = sorted(
            self.moves,
            key=lambda move: (-self.moves[move], move != self.best, move not in self.undecided),
        )
        rows = [(move, in_words(self.moves[move], move not in self.undecided)) for move in ranked]
        return html.paragraph(str(self)) + html.table(["move", "chance to win"], rows)


def headline(found: Odds) -> str:
    """The chance to win, as the opening of a sentence."""
    return f"Chance to win: {in_words(found.win, found.is_decided)}"


def in_words(chance: float, is_decided: bool) -> str:
    """A chance as a percentage; or, if it is only a lower bound, as that."""
    if is_decided:
        return percent(chance)
    return f"undecided, at least {percent(chance)}" if chance else "undecided"


def odds(
    source: Position | HasPosition,
    *,
    positions: int = DEFAULT_POSITIONS,
    seconds: float | None = None,
) -> Odds:
    """The chance to win after each legal move, under best play that does not know the shuffles.

    It serves every named rule set, and any last pass. Where no table fits, the error says why.

    Args:
        source: A Position, or a Game for its present position.
        positions: The most positions to search, for all the moves together.
        seconds: The most time to search for; None sets no limit.

    >>> import lucie_widget as lucie
    >>> found = lucie.odds(lucie.Position([["JS", "QS"], ["KS"]], redeals_left=0))
    >>> found.win, found.best, found.reason
    (1.0, QS-KS, 'It leads to a win in this pass.')
    """
    budget = Budget(positions, seconds)
    require_odds(position_of(source))  # before the game notes that it has had analysis
    return finish(odds_job(position_to_analyse(source), budget))


def odds_job(position: Position, budget: Budget) -> Job[Odds]:
    """`odds` as a job."""
    require_odds(position)
    plan = yield from plan_job(position, budget)
    goals = yield from goals_after(position, plan.goal, plan.line, budget)
    if not plan.goal.proved:
        plan = _with_best_of(goals, plan)
    goal = plan.goal
    undecided = tuple(move for move, then in goals.items() if not then.proved)
    best = yield from next_move(position, plan, budget)
    if plan.line and (best is None or best in undecided):
        best = plan.line[0]
    reason = yield from why_plan_job(position, plan, budget)
    if position.can_draw and goal.chance == 1 and not undecided:
        reason += _of_the_draws(goals)
    chances = {move: then.chance for move, then in goals.items()}
    return Odds(goal.chance, chances, best, reason, goal.error, undecided, goal.proved)


def worth(heights: Iterable[int], rules: Rules | str = "classic", redeals_left: int = 0) -> float:
    """The chance to win from a fresh shuffle of the cards that are not up, under best play.

    It is read from a table of solved shuffles, with a standard error of at most 0.004. Where no
    table fits the rules, the error says why.

    Args:
        heights: How many cards of each suit are up, in any order; or a Position's `foundations`.
        rules: A rule set, or its name.
        redeals_left: How many redeals are still to follow that shuffle.

    >>> import lucie_widget as lucie
    >>> round(lucie.worth((11, 12, 12, 13)), 2)
    0.75
    """
    rules, left = Rules.parse(rules), whole_number(redeals_left, "redeals_left")
    up = cards_at(_checked(heights))
    if left > rules.redeals:
        raise ArgumentError(f"{rules} rules allow {counted(rules.redeals, 'redeal')}, not {left}")
    columns = tables.columns_for(rules)
    if left >= len(columns):
        instead = "lucie.simulate can sample it"
        raise ArgumentError(f"that chance is not known, as {_why_no_table(rules)}; {instead}")
    return tables.column(columns[left]).at(up).chance


def why_no_odds(position: Position) -> str:
    """Why the chance to win is not known here; empty if it is."""
    if has_odds(position):
        return ""
    return f"the chance to win is not known yet, as {_why_no_table(position.rules)}"


def require_odds(position: Position) -> None:
    """Refuse a position that has no odds, and say why."""
    if reason := why_no_odds(position):
        raise ArgumentError(f"{reason}; lucie.hint and lucie.solve advise on this pass")


def _why_no_table(rules: Rules) -> str:
    """What it is about these rules that the tables do not cover."""
    if columns := tables.columns_for(rules):
        passes = "pass" if len(columns) == 1 else f"{len(columns)} passes"
        return f"the tables cover a shuffle only for the last {passes}"
    if rules.kings_to_bottom:
        return "no table covers a shuffle with Kings to the bottom"
    if rules.build_any_suit:
        return "no table covers a shuffle with builds in any suit"
    if rules.fan_limit:
        return "no table covers a shuffle with a limit on fans"
    if rules.gaps is Gaps.KINGS:
        return "no table covers a shuffle with gaps for Kings"
    other = "a merci" if rules.merci else "redeals only when stuck"
    return f"no table covers a shuffle with both open gaps and {other}"


def _checked(heights: Iterable[int]) -> list[int]:
    wanted = "four heights from 0 to 13, such as (3, 3, 3, 3)"
    given = heights.values() if isinstance(heights, Mapping) else several(heights, wanted)
    numbers = [whole_number(height, "a height") for height in given]
    if len(numbers) != len(SUITS) or max(numbers) > KING:
        raise ArgumentError(f"expected {wanted}, not {quoted(tuple(numbers))}")
    return numbers


def _with_best_of(goals: dict[Move, Goal], plan: Plan) -> Plan:
    """A plan that the budget cut short, bettered by what is known of each move."""
    line, goal, _ = plan
    for move, then in goals.items():
        if then.chance > goal.chance:
            line, goal = () if move.is_redeal else (move, *then.line()), then
    is_known = goal.chance == 1 or all(then.proved for then in goals.values())
    return Plan(line, replace(goal, proved=is_known), proved=is_known and goal.chance > 0)


def _of_the_draws(goals: dict[Move, Goal]) -> str:
    """Which draws win at once, and whether one can wait."""
    winning = [move for move, then in goals.items() if then.chance == 1]
    cards = list(dict.fromkeys(move.card for move in winning if move.draw))
    if not any(move.draw for move in goals):
        return ""
    if not cards:
        return " Any draw now would lose."
    names = listed(cards) if len(cards) <= _MOST_DRAWS_NAMED else f"{len(cards)} cards"
    if all(move.draw for move in winning):
        return f" The draw cannot wait, and wins only with {names}."
    return f" The draw can wait, though now it would win with {names}."

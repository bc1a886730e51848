"""Marks for an assignment. A student's notebook and the teacher's grader run this same code."""

from __future__ import annotations

import builtins
import gc
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter
from types import FrameType
from typing import Any

from lucie_widget.classroom.check_results import Check, SearchCheck
from lucie_widget.classroom.checks import check_admissible, check_bound, check_pruning
from lucie_widget.classroom.endings import POSITIONS, ending
from lucie_widget.classroom.guards import Heuristic, Limited, PruningRule
from lucie_widget.classroom.most_cards import MostCards, king_bound
from lucie_widget.classroom.redeals import WithRedeals
from lucie_widget.classroom.search import Search
from lucie_widget.classroom.search_check import check_search
from lucie_widget.coach.solve import solve
from lucie_widget.core.errors import ArgumentError, FunctionError, quoted, whole_number
from lucie_widget.core.formatting import counted
from lucie_widget.core.limits import failure_of
from lucie_widget.core.position import Position

_Endings = Sequence[Sequence[int]]

POSITIONS_TO_CHECK = 4000
LINES, PLAYER_LINES = 60_000_000, 10_000_000  # of a student's own code, for one part
_ONE_CALL_IN = 16  # has its lines counted, and stands for the others, since to count is slow
SECONDS = 300  # for what lines cannot count, such as a sleep
_NOT_ALLOWED = tuple(
    f"lucie_widget.{name}"
    for name in (
        "solver",
        "coach",
        "classroom.algorithms",
        "classroom.value_algorithms",
        "experiments.strategies",
    )
)


class Marker:
    """Each method marks one part of an assignment: it shows what it found, and returns the marks.

    An answer that fails, never returns, or calls the library's solver, searches or players is told
    so, and raises no error. What it prints is not shown.

    >>> from lucie_widget.classroom import Marker, must_build
    >>> Marker.heuristic(must_build, boards=[(28, 2, 100)], each=5)
    It looks admissible: ...
    Marks: 5 of 5
    5
    """

    @staticmethod
    def search(function: Callable[[Any], object], like: str, marks: int) -> int:
        """All the `marks` if `function` passes `check_search` with this `like`."""

        def run(problem: object) -> None:
            path = function(problem)
            if isinstance(path, Iterator):
                list(path)

        check_search(lambda problem: None, like=like)  # a wrong `like` is the teacher's error
        with _marking(run, marks) as part:
            check = check_search(function, like=like)
            part.findings.append(check)
            if check:
                with suppress(Exception):  # this call is only to see whose work it is
                    part(_small_problem(like))
                part.earned = marks
        return part.earned

    @staticmethod
    def heuristic(function: Heuristic, boards: _Endings, each: int, *, lines: int = LINES) -> int:
        """If `function` is admissible, `each` marks for each board that A* wins with it.

        Each of the `boards` is `(cards, seed, nodes)`: an `ending`, and the most nodes to expand.
        A fourth number is the length of a shortest win. The function may run so many `lines`.
        """
        _check_boards(boards)
        with _marking(function, each * len(boards), lines) as part:
            if part.passes(check_admissible):
                options = {"heuristic": part, "force_foundations": True}
                part.earned = each * part.boards_won(boards, "astar", **options)
        return part.earned

    @staticmethod
    def pruning(function: PruningRule, boards: _Endings, each: int, *, lines: int = LINES) -> int:
        """If `function` is safe, `each` marks for each board that BFS wins with it.

        `boards` and `lines` are as for `heuristic`.
        """
        _check_boards(boards)
        with _marking(function, each * len(boards), lines) as part:
            if part.passes(check_pruning):
                part.earned = each * part.boards_won(boards, "bfs", prune=part)
        return part.earned

    @staticmethod
    def bound(function: Heuristic, boards: _Endings, each: int, *, lines: int = LINES) -> int:
        """If `function` is sound, `each` marks for each board that branch and bound ends with it.

        `boards` and `lines` are as for `heuristic`, but a board need not be one that can be won.
        """
        _check_boards(boards, must_be_won=False)
        with _marking(function, each * len(boards), lines) as part:
            if part.passes(check_bound):
                part.earned = each * part.boards_won(boards, "branch_and_bound", bound=part)
        return part.earned

    @staticmethod
    def player(
        function: Callable[[Position], Any],
        games: int,
        wins_needed: Sequence[int],
        each: int,
        secret: int | str = "practice",
        *,
        lines: int = PLAYER_LINES,
    ) -> int:
        """`each` marks for each of `wins_needed` that `function` reaches in so many `games`.

        The `secret` decides the deals and their shuffles. Once the function has run so many
        `lines`, the games that are left count as lost.
        """
        from lucie_widget.experiments.simulation import simulate  # a lesson need not load it

        deals = _deals(whole_number(games, "games", 1), secret)
        with _marking(function, each * len(wins_needed), lines) as part:
            options: dict[str, Any] = {"on_error": "forfeit", "secret": secret, "progress": False}
            scores, why = [], "It forfeited the first two"
            try:
                for deal in deals:
                    scores.append(simulate({"player": part}, deal, **options)["player"])
                    if len(scores) == 2 and all(score.forfeits for score in scores):
                        break
            except _SpentError as spent:
                why = str(spent)
            wins = sum(score.wins for score in scores)
            part.findings.append(f"It won {wins} of {counted(games, 'game')}.")
            if len(scores) < games:
                part.findings.append(f"{why}, so the last {games - len(scores)} count as lost.")
            if early := sum(score.gave_up for score in scores if score.games[0].passes == 1):
                text = f"It gave up {counted(early, 'game')} before any redeal, by returning None."
                part.findings.append(text)
            if forfeits := [forfeit for score in scores for forfeit in score.forfeits]:
                failure = forfeits[0].text.partition("'player' ")[2]
                text = f"It forfeited {counted(len(forfeits), 'game')}. In the first, it {failure}."
                part.note_failure(text, forfeits[0].position)
            part.earned = each * sum(wins >= needed for needed in wins_needed)
        return part.earned


class _RefusedError(BaseException):
    """Ends a part, and says why. It is no Exception, so that it passes through the checks."""


class _SpentError(_RefusedError):
    """The part's lines or seconds are spent."""


class _Part(Limited):
    """One part of an assignment, with the `findings` to show and the marks `earned`.

    To call it is to call the student's function, within the limits of the whole part.
    """

    def __init__(self, function: Callable[..., Any], lines: int) -> None:
        super().__init__(function)
        self.earned = 0
        self.findings: list[str | Check | SearchCheck] = []
        self.last_failure: tuple[str, Any] | None = None  # what it did, and at which position
        self.calls = self.nones = 0
        self._lines, self._lines_run, self._began = lines, 0.0, perf_counter()

    def __call__(self, *arguments: Any) -> Any:
        if self._lines_run > self._lines:
            raise _SpentError(f"It went over the limit of {self._lines:,} lines")
        if perf_counter() - self._began > SECONDS:
            raise _SpentError(f"It went over the limit of {SECONDS} s")
        self.calls += 1
        is_counted = self.calls % _ONE_CALL_IN == 0
        is_watched = self.calls.bit_count() == 1  # the 1st, 2nd, 4th and so on
        self.limit.reset(counting=is_counted)
        try:
            with _refusing_the_librarys_answers() if is_watched else nullcontext():
                answer = self.limit.run(self.__wrapped__, *arguments)
        except NotImplementedError:
            raise _RefusedError("Not done yet: write your code, and run its cell") from None
        except (Exception, SystemExit) as error:
            self.last_failure = f"It {failure_of(error)}.", arguments[0]
            raise
        finally:
            if self.limit.reason:
                self._lines_run += self.limit.lines
            elif is_counted:
                self._lines_run += self.limit.lines_run * _ONE_CALL_IN
        self.nones += answer is None
        return answer

    def passes(self, check: Callable[..., Check]) -> bool:
        """Whether the function passes this check, whose finding is kept."""
        found = check(self, positions=POSITIONS_TO_CHECK)
        self.findings.append(found)
        return bool(found)

    def boards_won(self, boards: _Endings, algorithm: str, **options: Any) -> int:
        """On how many boards our search ends within the limit; 0 if any shows a fault."""
        won = 0
        self.findings.append(f"{'board':17}{'limit':>6}{'expanded':>10}")
        for cards, seed, limit, *shortest in boards:
            search = Search(ending(cards, seed), algorithm, **options)
            search.run(partial(_has_expanded_over, limit))
            row = f"{f'ending({cards}, {seed})':17}{limit:6}"
            if _has_expanded_over(limit, search):
                self.findings.append(f"{row}{'more':>10}  not earned")
                continue
            is_right, text = _judged(search, *shortest)
            self.findings.append(f"{row}{search.counts.expanded:10}  {text}")
            if not is_right:
                return 0
            won += 1
        return won

    def note_failure(self, text: str, position: Any) -> None:
        """Keep a finding that draws the position."""
        self.findings.append(Check(f"{text} The position was:", self.calls, position))

    def work(self) -> str:
        """How much of its limits the function has used, with a warning if that is near to all."""
        seconds = perf_counter() - self._began
        text = f"Your code ran about {self._lines_run:,.0f} of the {self._lines:,} lines allowed,"
        text += f" and the check took {seconds:.0f} of its {SECONDS} s."
        if seconds > SECONDS / 3 or self._lines_run > self._lines / 2:
            text += " Warning: marking may need more of either, so leave a wider margin."
        return text


@contextmanager
def _marking(function: Callable[..., Any], marks: int, lines: int = LINES) -> Iterator[_Part]:
    """Hide what is printed, make a finding of any failure, and end by showing all findings."""
    part = _Part(function, whole_number(lines, "lines", 1))
    with Path(os.devnull).open("w", encoding="utf-8", errors="replace") as nowhere:
        try:
            with (
                redirect_stdout(nowhere),
                redirect_stderr(nowhere),
                part.limit.counting_only_slow_runs(),
            ):
                yield part
        except ArgumentError as error:  # it is no function, or takes the wrong arguments
            part.findings.append(f"It cannot be marked: {error}.")
        except FunctionError as error:
            part.note_failure(f"It failed: {error.args[0]}.", error.position)
        except _RefusedError as error:
            if isinstance(error, _SpentError) and part.last_failure:  # while a board was shrunk
                part.note_failure(*part.last_failure)
            else:
                part.findings.append(f"{error}.")
    if part.calls > 1 and part.nones == part.calls:
        part.findings.append("It returned None every time, as a function with no `return` does.")
    if part.earned and part.calls > 1:
        part.findings.append(part.work())
    display = getattr(builtins, "display", None)  # IPython's, in a notebook
    for finding in part.findings:
        if display and not isinstance(finding, str):
            display({"text/plain": str(finding), "text/html": finding._repr_html_()}, raw=True)
        else:
            print(finding)
    print(f"Marks: {part.earned} of {marks}")


@contextmanager
def _refusing_the_librarys_answers() -> Iterator[None]:
    used = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and str(frame.f_globals.get("__name__")).startswith(_NOT_ALLOWED):
            used.append(frame.f_code.co_name)

    profiler, collects = sys.getprofile(), gc.isenabled()
    gc.disable()  # to free a search that an earlier cell left unfinished would run its code
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(profiler)
        if collects:
            gc.enable()
    if used:
        raise _RefusedError(
            f"This calls the library's own solver, searches or players ({used[0]}). Write your own"
        )


def _judged(search: Search, shortest: int | None = None) -> tuple[bool, str]:
    """Whether a finished search found what its board allows, and what it found."""
    moves = len(search.path)
    if search.value is not None:
        if search.value < (most := solve(search.problem.start).cards_up):
            return False, f"Not sound: {search.value} cards up, not {most}."
        return True, f"earned, with {search.value} cards up"
    if search.verdict != "winnable":
        return False, "Wrong: this board can be won, but every win was ruled out."
    if shortest is not None and moves > shortest:
        return False, f"Not admissible: {moves} moves, not {shortest}."
    return True, f"earned, with a win in {moves} moves"


def _small_problem(like: str) -> object:
    """A problem for such a search, whose own methods do not call the solver."""
    if like == "expectimax":
        return WithRedeals(POSITIONS["hold-back"])
    position = POSITIONS["tempting-build"]
    is_best = like == "branch_and_bound"
    return MostCards(position, bound=king_bound) if is_best else Search(position).problem


def _has_expanded_over(limit: int, search: Search) -> bool:
    return search.counts.expanded > limit


def _check_boards(boards: _Endings, must_be_won: bool = True) -> None:
    """Refuse a teacher's board that no answer could win."""
    for board in boards:
        if not isinstance(board, Sequence) or len(board) not in (3, 4):
            raise ArgumentError(f"a board is (cards, seed, limit of nodes), not {quoted(board)}")
        if must_be_won and solve(ending(board[0], board[1])).verdict != "winnable":
            raise ArgumentError(f"ending({board[0]}, {board[1]}) cannot be won")


def _deals(games: int, secret: int | str) -> Iterator[Position]:
    """Deals of 42 cards. Every second one can be won with no redeal."""
    rng = Random(secret)
    for number in range(games):
        board = ending(42, rng.randrange(10**9))
        while number % 2 == 0 and solve(board).verdict != "winnable":
            board = ending(42, rng.randrange(10**9))
        yield Position(board.fans)

"""Broken code costs its own part, and gets a plain message."""

import gc
import itertools
import re

import pytest

import lucie_widget as lucie
from lucie_widget.classroom import Marker, algorithms, ending, guards, marker, must_build

BOARDS = [(20, 25, 50)]
MARK = {
    "heuristic": lambda f, **limits: Marker.heuristic(f, BOARDS, each=5, **limits),
    "pruning": lambda f, **limits: Marker.pruning(f, BOARDS, each=5, **limits),
    "player": lambda f, **limits: Marker.player(f, 8, wins_needed=[1], each=5, **limits),
}


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(marker, "POSITIONS_TO_CHECK", 100)
    monkeypatch.setattr(guards, "LINES_A_CALL", 2000)


def raises(position, move=None):
    print("debugging")
    return position.fans[99]


def exits(position, move=None):
    print("debugging")
    raise SystemExit


def loops(position, move=None):
    try:
        while True: pass  # fmt: skip  # noqa: E701
    except:  # noqa: E722
        return 0


def up_first(position, move):
    ups = [each for each in position.card_moves if each.goes_up]
    return ups and move != ups[0]


def hasty(position):
    return max(position.legal_moves, key=lambda move: move.goes_up)


RIGHT = {"heuristic": lambda position: must_build(position), "pruning": up_first, "player": hasty}


@pytest.mark.parametrize("part", MARK)
@pytest.mark.parametrize(
    ("function", "facts"),
    [
        (raises, ["IndexError", "return position.fans[99]"]),
        (exits, ["SystemExit", "raise SystemExit"]),
        (loops, ["2,000 lines", "while True: pass"]),
    ],
)
def test_a_failure_earns_nothing_and_shows_the_line_and_the_position(part, function, facts, capsys):
    assert MARK[part](function) == 0
    printed = capsys.readouterr().out
    place = f"in {function.__name__}, line {function.__code__.co_firstlineno + 2}"
    assert [fact for fact in [place, *facts, "0 of 5"] if fact not in printed] == []
    assert "debugging" not in printed
    if part != "player":
        assert len(set(re.findall(r"\b[2-9TJQA][CDHS]\b", printed))) == 0  # only Kings are left


def test_a_notebook_gets_the_whole_finding_as_text_too(monkeypatch):
    shown = []
    monkeypatch.setattr("builtins.display", lambda data, raw: shown.append(data), raising=False)
    MARK["pruning"](raises)
    Marker.search(lambda problem: [], "bfs", 5)
    position, graph = shown
    assert re.search(r"(?m)^K[CDHS]$", position["text/plain"])
    assert "S→G" in graph["text/plain"]
    assert all("<img" in each["text/html"] for each in shown)


def test_a_function_that_fails_is_told_so_though_the_lines_run_out_in_shrinking(capsys):
    def heuristic(position):
        while position.cards_up < 20:
            pass
        return 0

    assert MARK["heuristic"](heuristic, lines=5000) == 0
    assert "in heuristic, line" in capsys.readouterr().out


@pytest.mark.parametrize("part", MARK)
def test_a_missing_return_is_named(part, capsys):
    assert MARK[part](lambda position, move=None: None) == 0
    assert "None" in capsys.readouterr().out


@pytest.mark.parametrize("part", MARK)
@pytest.mark.parametrize("function", [7, lambda: 0])
def test_what_cannot_be_called_earns_nothing(part, function):
    assert MARK[part](function) == 0


@pytest.mark.parametrize("part", MARK)
def test_the_limit_of_lines_is_shown_and_kept(part, capsys):
    assert MARK[part](RIGHT[part], lines=10**7) == 5
    assert "10,000,000 lines" in capsys.readouterr().out
    assert MARK[part](RIGHT[part], lines=1) == 0
    assert "1 lines" in capsys.readouterr().out


@pytest.mark.parametrize(("step", "marks", "fact"), [(0.3, 5, "Warning"), (100, 0, "300 s")])
def test_a_slow_player_is_warned_or_stopped_by_its_own_check(
    step, marks, fact, monkeypatch, capsys
):
    monkeypatch.setattr(marker, "perf_counter", itertools.count(0, step).__next__)
    assert MARK["player"](hasty) == marks
    assert fact in capsys.readouterr().out


def test_a_search_of_ours_that_is_collected_as_garbage_is_not_the_students_call():
    gc.collect()
    events = algorithms.bfs(lucie.Search(ending(9)).problem)
    cycle = [events, next(events)]
    cycle.append(cycle)
    del events, cycle
    with marker._refusing_the_librarys_answers():  # noqa: SLF001
        kept = [[] for _ in range(50_000)]
    assert (len(kept), gc.isenabled()) == (50_000, True)


def test_a_teachers_slip_is_an_error_and_no_mark():
    for boards, fact in ([(40, 0, 100)], r"ending\(40, 0\)"), ([(40, 8)], "limit"):
        with pytest.raises(lucie.LucieError, match=fact):
            Marker.heuristic(must_build, boards, each=5)
    with pytest.raises(lucie.LucieError, match="bfs"):
        Marker.search(lambda problem: None, like="bsf", marks=5)

"""A set of puzzles: the sequence, its sheets, its board with no browser, and its export."""

import base64
import copy
import json
import pickle
import re
import threading
import zlib
from dataclasses import dataclass, replace

import pytest
from IPython.core.formatters import DisplayFormatter

import lucie_widget as lucie
from lucie_widget.coach.exercises import Exercise, choice_job
from lucie_widget.core.jobs import finish
from lucie_widget.core.legality import why_not
from lucie_widget.widgets.puzzle_sheet import sheet_job
from tests.widgets.exercises import BUILD, DRAW, GAP, REDEAL
from tests.widgets.page import send, wait_for_jobs

ALL = lucie.Puzzles([BUILD, REDEAL, DRAW, GAP])


@dataclass(frozen=True)
class Scripted(Exercise):
    """An exercise whose job is the test's own."""

    job: object
    position = BUILD.position


choice_job.register(Scripted, lambda exercise: exercise.job())


def ready(exercises):
    puzzles = lucie.Puzzles(exercises)
    assert puzzles.widget.is_open
    wait_for_jobs()
    return puzzles


def test_a_set_is_a_fixed_sequence():
    assert (len(ALL), ALL[-1], ALL.index(DRAW)) == (4, GAP, 2)
    assert ALL[:1] + ALL[1:] == [BUILD] + ALL[1:] == ALL[:3] + [GAP] == ALL != ALL[::-1]  # noqa: RUF005
    assert repr(ALL[1:2]) == "<Puzzles: 1 position to solve>"
    with pytest.raises(TypeError):
        ALL[0] = GAP
    shown = ready(ALL)
    for twin in copy.copy(shown), copy.deepcopy(shown), pickle.loads(pickle.dumps(shown)):
        assert (twin, hash(twin)) == (ALL, hash(ALL))
        assert twin.widget is not shown.widget


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: lucie.Puzzles(5), "expected a list of puzzles"),
        (lambda: lucie.Puzzles([BUILD.position]), r"lucie.Puzzle\(position\) makes"),
        (lambda: ALL + BUILD, "expected a list of puzzles"),
        (lambda: ALL.export_html(5), "the path of a file"),
        (lambda: ALL.export_html("a.html", title=5), "a title is text"),
        (lambda: ALL[:0].export_html("a.html"), "no puzzle to export"),
    ],
)
def test_a_slip_is_named(slip, message):
    with pytest.raises(lucie.LucieError, match=message):
        slip()


def test_an_empty_set_shows_a_sentence():
    formatter = DisplayFormatter()
    data, _ = formatter.format(lucie.Puzzles())
    assert "Nothing to solve" in data["text/html"]
    assert data["text/plain"] == ready([]).widget.setup["ifEmpty"]


@pytest.mark.parametrize("exercise", ALL, ids=lambda exercise: exercise.answer)
def test_a_sheet_judges_each_legal_move_and_refuses_any_other_that_a_hand_can_try(exercise):
    position = exercise.position
    [choice] = finish(sheet_job(exercise))["choices"]
    assert set(choice["outcomes"]) == set(map(str, position.legal_moves))
    offered = {place["move"] for places in choice["moves"].values() for place in places}
    assert offered == set(map(str, position.card_moves))
    ends = [f"-{fan[-1]}" if fan else f"-gap{n}" for n, fan in enumerate(position.fans, 1)]
    for card in (str(card) for fan in position.fans for card in fan):
        if card not in choice["moves"]:
            assert card in choice["refusals"][card]
            continue
        start = f"draw {card}" if choice["moves"][card][0]["draw"] else card
        for move in (start + end for end in ["", *ends]):
            assert choice["refusals"].get(move) == why_not(position, lucie.Move.parse(move))
    assert choice["refusals"].get("redeal") == why_not(position, lucie.Move())


def test_a_sheet_says_when_the_draw_is_spent_and_whether_its_answer_is_the_only_one():
    [draw] = finish(sheet_job(DRAW))["choices"]
    assert draw["facts"] == "no redeal left · merci unspent: one buried card may be drawn"
    assert draw["outcomes"]["draw JH"]["facts"] == {
        "1": "no redeal left · merci spent: no draw left"
    }
    assert draw["answerText"] == "The answer is draw JH."
    assert finish(sheet_job(BUILD))["choices"][0]["answerText"] == "One answer is QS-KS."


def test_the_board_keeps_the_place_and_only_the_first_final_mark():
    puzzles = ready(ALL)
    board = puzzles.widget
    for mark in "missed", "", "later", "first":
        assert "refused" not in send(puzzles, "progress", index=0, choice=0, mark=mark)
    for by, index in (-1, 0), (1, 1), (9, 1):
        send(puzzles, "step", by=by)
        assert board.view["index"] == board.sheet["index"] == index
    assert board.view["marks"] == {"0": "later"}
    assert board.sheet["choices"][0]["answer"] == "redeal"  # it was worked out beforehand
    for fields in {"index": 9}, {"choice": 1}, {"mark": "won"}, {"index": "0"}:
        reply = send(puzzles, "progress", **{"index": 0, "choice": 0, "mark": "", **fields})
        assert "malformed" in reply["refused"]
    assert board.picture().text.startswith("Puzzle 2 of 4\n")


def test_the_picture_is_the_same_whatever_the_answer():
    pictures = [ready([replace(BUILD, answer=move)]).widget.picture() for move in ("QS", "QS-KS")]
    assert pictures[0] == pictures[1]


def test_only_the_puzzle_on_show_and_the_next_are_worked_out_and_no_click_waits():
    begun, may_end = [], threading.Event()

    def slow():
        begun.append(True)
        while not may_end.wait(0.001):
            yield
        return (yield from choice_job(BUILD))

    puzzles = lucie.Puzzles([Scripted(slow)] * 3000)
    board = puzzles.widget
    try:
        send(puzzles, "step", by=2000)
        assert (board.sheet["index"], board.sheet["choices"]) == (2000, [])
        assert board.sheet["fans"] == "QH QS|KS|JH KH"
    finally:
        may_end.set()
    wait_for_jobs()
    assert board.sheet["choices"]
    assert len(begun) in (2, 3)  # the very first may have begun before the click


def test_closing_the_board_ends_its_work():
    def endless():
        while True:
            yield

    puzzles = lucie.Puzzles([Scripted(endless)])
    puzzles.widget.close()
    wait_for_jobs()


def test_an_error_shows_and_the_puzzle_is_tried_again_on_return():
    faults = [ZeroDivisionError("oops")]

    def fails_once():
        if faults:
            raise faults.pop()
        return (yield from choice_job(BUILD))

    puzzles = ready([Scripted(fails_once), GAP])
    assert puzzles.widget.sheet["error"].endswith("ZeroDivisionError: oops")
    for by in 1, -1:
        send(puzzles, "step", by=by)
        wait_for_jobs()
        assert puzzles.widget.sheet["choices"]


def test_the_export_is_small_and_its_source_holds_no_answer(tmp_path):
    ALL.export_html(tmp_path / "set.html", title="<b>Mine</b>")
    page = (tmp_path / "set.html").read_text("utf-8")
    assert "default-src &#x27;none&#x27;" in page
    assert "<title>&lt;b&gt;Mine&lt;/b&gt;</title>" in page
    assert re.search("<noscript>.*<img .*Win by building", page)
    assert not [text for text in ("<b>", "QS-KS", "draw JH", "KH-gap4") if text in page]
    packed = re.search('id="puzzles">(.*?)<', page)[1]
    sheets = json.loads(zlib.decompress(base64.b64decode(packed)))["sheets"]
    assert [sheet["choices"][0]["answer"] for sheet in sheets] == [each.answer for each in ALL]
    assert len(page) < 120_000

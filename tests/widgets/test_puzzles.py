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
from lucie_widget.widgets.sheets import exercise_sheet_job
from tests.helpers import LOSING_MOVES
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


def turn(puzzles, index, **more):
    return send(puzzles, "puzzles", action="place", place={"index": index, **more})


def sheets_of(puzzles):
    return {int(n): sheet for n, sheet in puzzles.widget.puzzles_sheet["exercises"].items()}


def unpacked(page):
    packed = re.search('data-sheet="(.*?)"', page)[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))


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
    ("call", "message"),
    [
        (lambda: lucie.Puzzles(5), "expected a list of puzzles"),
        (lambda: lucie.Puzzles([BUILD.position]), r"lucie.Puzzle\(position\) makes"),
        (lambda: ALL + BUILD, "expected a list of puzzles"),
        (lambda: ALL.export_html(5), "the path of a file"),
        (lambda: ALL.export_html("a.html", title=5), "a title is text"),
        (lambda: ALL[:0].export_html("a.html"), "no puzzle to export"),
    ],
)
def test_a_wrong_argument_is_named(call, message):
    with pytest.raises(lucie.LucieError, match=message):
        call()


def test_an_empty_set_shows_a_sentence():
    formatter = DisplayFormatter()
    data, _ = formatter.format(lucie.Puzzles())
    assert "Nothing to solve" in data["text/html"]
    assert data["text/plain"] == ready([]).widget.setup["ifEmpty"]


@pytest.mark.parametrize("exercise", ALL, ids=lambda exercise: exercise.answer)
def test_a_sheet_judges_each_legal_move_and_refuses_any_other_that_a_hand_can_try(exercise):
    position = exercise.position
    [choice] = finish(exercise_sheet_job(exercise))["choices"]
    assert set(choice["feedback"]) == set(map(str, position.legal_moves))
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
    [draw] = finish(exercise_sheet_job(DRAW))["choices"]
    assert "merci unspent" in draw["facts"]
    assert "merci spent" in draw["feedback"]["draw JH"]["facts"]["1"]
    [build] = finish(exercise_sheet_job(BUILD))["choices"]
    assert re.match("The .*draw JH", draw["answerText"])
    assert re.match("One .*QS-KS", build["answerText"])
    assert build["feedback"]["QS"]["verdict"] == "undecided"  # JupyterLite would drop a None


def test_the_board_keeps_the_place_and_sends_the_sheets_near_it():
    puzzles = ready(ALL)
    board = puzzles.widget
    for _ in range(2):  # a repeat does no harm
        assert "refused" not in turn(puzzles, 1, results={"0": "later"})
    for index in -1, 4, "0":
        assert "index" in turn(puzzles, index)["refused"]
    assert board.puzzles["place"] == {"index": 1, "results": {"0": "later"}}
    assert list(sheets_of(puzzles)) == [0, 1, 2]
    assert sheets_of(puzzles)[1]["choices"][0]["answer"] == "redeal"  # worked out beforehand
    assert "2 of 4" in board.picture().text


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
    try:
        turn(puzzles, 2000)
        sheet = sheets_of(puzzles)[2000]
        assert (sheet["fans"], sheet["choices"]) == ("QH QS|KS|JH KH", [])
    finally:
        may_end.set()
    wait_for_jobs()
    assert sheets_of(puzzles)[2000]["choices"]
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
    assert "ZeroDivisionError: oops" in sheets_of(puzzles)[0]["error"]
    for index in 1, 0:
        turn(puzzles, index)
        wait_for_jobs()
        assert sheets_of(puzzles)[index]["choices"]


def test_the_exports_source_holds_no_answer(tmp_path):
    ALL.export_html(tmp_path / "set.html", title="<b>Mine</b>")
    page = (tmp_path / "set.html").read_text("utf-8")
    assert "default-src &#x27;none&#x27;" in page
    assert "<title>&lt;b&gt;Mine&lt;/b&gt;</title>" in page
    assert re.search("<noscript>.*<img .*Win by building", page)
    assert not [text for text in ("<b>", "QS-KS", "draw JH", "KH-gap4") if text in page]
    sheets = unpacked(page)["exercises"].values()
    assert [sheet["choices"][0]["answer"] for sheet in sheets] == [each.answer for each in ALL]


def test_a_game_of_seventy_moves_adds_little_to_a_page(tmp_path):
    game = lucie.Game(13)
    game.export_html(tmp_path / "deal.html")
    game.play(*lucie.solve(game).moves)
    game.goto(0)
    game.play(*LOSING_MOVES)
    game.export_html(tmp_path / "game.html")
    deal, whole = ((tmp_path / name).read_text("utf-8") for name in ("deal.html", "game.html"))
    assert len(unpacked(whole)["moments"]) > 70
    assert len(whole) - len(deal) < 10_000

"""A lost game becomes a lesson, with no code typed."""

import re

from playwright.sync_api import expect

import lucie_widget as lucie
from tests.browser.board import Board, serious_faults, show
from tests.browser.test_puzzles import PuzzleBoard
from tests.helpers import LOSING_MOVES


def review_of(page):
    """It stands after the game's board, which is hidden meanwhile."""
    return PuzzleBoard(page, 1)


def test_a_lost_game_is_reviewed_and_the_move_is_found_before_the_reason_is_given(notebook):
    page = notebook.page
    page.set_viewport_size({"width": 1366, "height": 768})
    notebook.run(
        f"import lucie_widget as lucie\ngame = lucie.Game(13)\ngame.play(*{LOSING_MOVES})\ngame"
    )
    game = Board(page)
    record = notebook.ask("str(game)")
    game.in_sight("Review").click()
    board = review_of(page)
    expect(board.message).to_have_text(re.compile(r"1\. 10♦ → J♦\?\?.*100%.*34\.9%"))
    expect(game.root).to_be_hidden()
    expect(board.root.locator(".lucie-arrows svg")).to_be_attached()
    expect(board.verdict).not_to_contain_text("Q♦")  # the answer is JD-QD
    assert board.marked("highlighted") == set()
    board.shows(lucie.Game(13).position)
    board.root.evaluate("root => root.scrollIntoView()")
    for part in "felt", "review-bar", "verdict", "review":
        expect(board.root.locator(f".lucie-{part}")).to_be_in_viewport(ratio=0.99)
    assert serious_faults(page) == []

    chart = board.root.get_by_role("slider", name="Chart")
    chart.click(position={"x": chart.bounding_box()["width"] - 3, "y": 50})
    board.at(len(LOSING_MOVES))
    page.keyboard.press("Home")
    board.at(0)
    board.button("Next error").click()
    expect(board.message).to_contain_text("2. redeal")
    board.button("Show reason").click()
    expect(board.verdict).to_contain_text("A♦")
    assert "AD" in board.marked("highlighted")
    board.button(re.compile(r"^1\. 10♦ → J♦")).click()
    board.at(0)

    board.button("Try again").click()
    board.reaches("choosing")
    expect(board.root.locator(".lucie-arrows svg")).to_have_count(0)
    board.click("TD")
    expect(board.root).to_have_attribute("data-verdict", "wrong")
    expect(board.verdict).not_to_contain_text("Q♦")

    notebook.reload()
    game, board = Board(page), review_of(page)
    board.reaches("choosing")
    board.click("JD")
    board.reaches("solved")
    expect(board.verdict).to_contain_text("Q♦, to free")
    expect(board.voice).to_contain_text("Jack of diamonds onto Queen of diamonds")
    assert serious_faults(page) == []
    assert notebook.ask("str(game)") == record

    board.button("Play on").click()
    expect(game.in_sight("Hint")).to_be_visible()
    assert game.root.evaluate("root => root.matches(':focus-within')")
    game.click("TD")
    game.at(2)
    assert notebook.ask("[str(node.move) for node in game.line[0].children]") == ["TD-JD", "JD-QD"]


def test_the_rules_can_be_closed_on_a_laptop_and_notes_are_one_key_away(notebook):
    page = notebook.page
    page.set_viewport_size({"width": 1366, "height": 657})
    board = show(notebook)
    board.button("Rules").click()
    board.root.evaluate("root => root.scrollIntoView()")
    expect(board.button("Close")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    page.keyboard.type("nOn the deal")
    board.in_sight("Notes").click()
    expect(board.root.locator(".lucie-remark")).to_have_text("On the deal")
    expect(board.root.get_by_label("Comment")).to_be_hidden()

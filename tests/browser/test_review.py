"""A lost game becomes a lesson, with no code typed."""

import re

from playwright.sync_api import expect

import lucie_widget as lucie
from tests.browser.board import Board, serious_faults, show
from tests.helpers import LOSING_MOVES


def test_a_game_is_lost_and_reviewed_and_the_move_is_found(notebook):
    page = notebook.page
    page.set_viewport_size({"width": 1366, "height": 768})
    board = show(notebook, 13)
    advice = board.root.locator(".lucie-advice")
    in_sight = board.root.locator(".lucie-button").filter(visible=True)
    expect(in_sight).to_have_text(["Redeal 2 left", "Undo", "Hint", "New deal", "Notes", "More"])
    board.click("TD")
    board.at(1)
    for ply in 2, 3:
        board.button("Redeal").click()
        board.button("Redeal anyway").click()
        board.at(ply)
    for ply, move in enumerate(LOSING_MOVES[3:], 4):
        board.root.focus()
        page.keyboard.type(f"{move[:2].lower()} ")
        board.at(ply)
    expect(board.message).to_contain_text("Lost")
    record = notebook.ask("str(game)")

    board.in_sight("Review").click()
    expect(board.message).to_have_text("1. TD-JD?? The chance to win falls from 100% to 34.9%.")
    expect(advice).to_contain_text("pinned")
    expect(advice).to_contain_text("The 7 good moves all leave JD uncovered.")
    assert "JD" in board.marked("highlighted")
    expect(board.root.locator(".lucie-arrows svg")).to_be_attached()
    expect(board.root.locator(".lucie-review")).to_contain_text("follows your main line")
    board.shows(lucie.Game(13).position)
    board.root.evaluate("root => root.scrollIntoView()")
    for part in "felt", "review-bar", "advice", "review":
        expect(board.root.locator(f".lucie-{part}")).to_be_in_viewport(ratio=0.99)
    assert serious_faults(page) == []

    chart = board.root.get_by_role("slider", name="Chart")
    box = chart.bounding_box()
    chart.click(position={"x": box["width"] - 3, "y": 50})
    board.at(len(LOSING_MOVES))
    page.keyboard.press("Home")
    board.at(0)
    board.button("Next error").click()
    expect(board.message).to_contain_text("2. redeal")
    board.button(re.compile(r"^1\. TD-JD")).click()
    board.at(0)

    board.button("Try again").click()
    expect(advice).to_have_text("You played TD-JD here. Find a better move.")
    expect(board.root.locator(".lucie-arrows svg")).to_have_count(0)
    assert board.marked("highlighted") == set()
    board.click("TD")
    expect(board.root).to_have_attribute("data-verdict", "wrong")
    board.button("Try again").click()
    board.at(0)

    notebook.reload()
    board = Board(page)
    expect(advice).to_contain_text("Find a better move")
    board.click("JD")
    expect(board.message).to_have_text("Right!")
    assert serious_faults(page) == []
    assert notebook.ask("str(game)") == record

    board.button("Try again").click()
    board.at(0)
    board.button("Show answer").click()
    expect(board.message).to_contain_text("One good move is")
    board.click("JD")
    expect(board.message).to_have_text("Right!")
    board.button("Play on").click()
    expect(board.in_sight("Hint")).to_be_visible()
    assert board.root.evaluate("root => root.matches(':focus-within')")
    board.click("TD")
    board.at(2)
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

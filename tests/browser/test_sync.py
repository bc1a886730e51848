"""The board, the cells and the kernel's life."""

import re
import subprocess
import sys

from playwright.sync_api import expect

import lucie_widget as lucie
from tests.browser.board import Board, given, show
from tests.browser.busy import busy
from tests.browser.jupyter import Notebook, new_page, serve

HISTORY = "[str(move) for move in game.history]"
RUN = given("KS QS JS|KH QH|QD|KD")


def test_cells_and_clicks_drive_one_game_in_two_views(notebook):
    first = show(notebook, 13, "game.widget", "other = lucie.Game(13)\nother")
    second, other = Board(notebook.page, 1), Board(notebook.page, 2)
    notebook.do("seen = []; game.observe(lambda c: seen.append(game.ply), 'position')")
    notebook.do("game.play('TD-JD')")
    first.at(1)
    second.click("AD")
    first.at(2)
    for view in first, second:
        view.shows(lucie.Game(13).position.play("TD-JD", "AD"))
    other.shows(lucie.Game(13).position)
    assert notebook.ask(f"{HISTORY}, seen, other.ply") == (["TD-JD", "AD"], [1, 2], 0)


def test_a_reload_restores_the_board(notebook):
    board = show(notebook)
    board.click("TD")
    board.at(1)
    notebook.reload()
    board.at(1)
    board.click("AD")
    board.at(2)


def test_quick_clicks_wait_for_a_busy_kernel_and_all_count(notebook):
    board = show(notebook, RUN)
    with busy(notebook):
        for card in "KH", "JS", "QH", "JS", "QS", "KS":  # KH is a slip, the second JS impatience
            board.click(card)
        expect(board.message).to_contain_text("Waiting for the kernel")
    board.at(4)
    expect(board.message).to_be_hidden()
    assert notebook.ask(HISTORY) == ["JS", "QH", "QS", "KS"]


def test_clicks_on_a_board_that_a_cell_has_changed_are_not_played(notebook):
    board = show(notebook, RUN)
    with busy(notebook, then="game.play('QD')"):
        board.click("JS")
        board.click("QH")
    expect(board.message).to_contain_text("board changed")
    assert notebook.ask(HISTORY) == ["QD"]


def test_clicks_during_a_cell_with_subshells_on(browser):
    plugin = "@jupyterlab/apputils-extension/kernels-settings"
    with serve(settings={plugin: {"commsOverSubshells": "perCommTarget"}}) as server:
        notebook = Notebook(new_page(browser), server)
        board = show(notebook, RUN)
        board.click("JS")
        board.at(1)
        notebook.start("import time; time.sleep(2); game.play('QD')")
        board.click("QH")
        expect(board.card("QD")).to_have_attribute("data-place", "up")
        # The kernel may hear the click during the cell or after: it is played, or refused aloud.
        history = notebook.ask(HISTORY)
        if history != ["JS", "QH", "QD"]:
            assert history == ["JS", "QD"]
            expect(board.message).to_contain_text("board changed")
        notebook.page.context.close()


def test_a_restarted_kernel_is_shown_and_the_saved_notebook_has_a_picture(notebook):
    board, page = show(notebook), notebook.page
    picture = page.locator("img.lucie-picture")
    expect(picture).to_be_hidden()
    board.click("TD")
    expect(picture).to_have_attribute("alt", re.compile("5C TH JD TD"))
    notebook.restart_kernel()
    expect(board.message).to_contain_text("kernel has stopped or restarted")
    board.click("AD")
    board.at(1)

    notebook.reload()
    expect(picture).to_be_visible()
    expect(page.get_by_text("model not found")).to_be_attached()
    expect(page.get_by_text("model not found")).to_be_hidden()

    command = [sys.executable, "-m", "nbconvert", "--to=html", str(notebook.path)]
    subprocess.run(command, check=True, capture_output=True)
    export = new_page(page.context.browser)
    export.goto(notebook.path.with_suffix(".html").as_uri())
    expect(export.locator("img.lucie-picture")).to_be_visible()
    assert export.locator("img.lucie-picture").evaluate("image => image.naturalWidth") > 0
    export.context.close()


def test_a_drag_of_a_card_that_still_looks_covered_is_no_click(notebook):
    board = show(notebook, given("KS JH TS|QH|QS KH JS|KC|KD", "shamrocks"))
    with busy(notebook):
        board.click("TS")
        board.drag("JH", board.card("QH"))
    board.at(2)
    assert notebook.ask(HISTORY) == ["TS", "JH-QH"]

"""A newcomer's way in, and what a board does for the notebook around it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.jupyter import LUCIE_LAB, NEWS, PANEL, Notebook, new_page, serve

LABEL = "This is only a picture. For the live board, run this cell"
IMPORT = "import time, lucie_widget as lucie\n"
LAPTOP = {"width": 1366, "height": 768}


def wait_for_picture(notebook, cards):
    """Wait until the first cell's picture, as the notebook would save it, has these cards."""
    picture = notebook.page.locator("img.lucie-picture").first
    expect(picture).to_have_attribute("alt", re.compile(cards))


def assert_in_view(board, *parts):
    for part in parts:
        expect(board.root.locator(f".lucie-{part}")).to_be_in_viewport(ratio=0.99)


def has_keyboard(page):
    """Whether any board has taken the focus, given two frames in which to do so."""
    for _ in range(2):
        page.evaluate("new Promise(requestAnimationFrame)")
    return page.locator(".lucie:focus-within").count() > 0


def run_first_cell(notebook, *sources):
    """Make these the notebook's cells, and press Shift+Enter on the first."""
    notebook.write(*sources)
    notebook.page.locator(".jp-Cell .jp-InputPrompt").first.click()
    notebook.page.keyboard.press("Shift+Enter")


def test_a_newcomer_plays_reloads_and_reruns(browser, tmp_path):
    with serve(LUCIE_LAB, tmp_path, settings={NEWS: {}}, env={"JUPYTER_TOKEN": ""}) as server:
        page = new_page(browser, viewport=LAPTOP)
        name = "lucie-examples/01_play.ipynb"
        notebook = Notebook(page, server, name, address=server.printed_address())
        expect(page.get_by_text(LABEL).first).to_be_in_viewport()

        expect(page.locator(".jp-Cell").first).to_be_focused()
        page.keyboard.press("Shift+Enter")
        board = Board(page)
        expect(board.root).to_be_focused()
        expect(page.get_by_text(LABEL).first).to_be_hidden()
        page.wait_for_function(f"!{PANEL}.model.dirty")  # saved, with no help from the player
        saved = notebook.path.read_bytes()
        for key in "t", "d", "Enter":
            page.keyboard.press(key)
        board.at(1)
        page.keyboard.press("h")
        expect(board.root.locator(".lucie-advice")).to_contain_text("Hint:")
        assert_in_view(board, "felt", "toolbar", "advice")
        expect(page.get_by_text("Jupyter news")).to_have_count(0)

        wait_for_picture(notebook, "5C TH JD TD")
        assert not page.evaluate(f"{PANEL}.model.dirty")  # so nothing is about to be saved
        assert notebook.path.read_bytes() == saved

        page.reload()
        board.at(1)
        assert not has_keyboard(page)
        board.click("2H")
        board.at(2)
        wait_for_picture(notebook, "3H 2H")
        notebook.command("docmanager:save")
        assert "3H 2H" in notebook.path.read_text("utf-8")

        notebook.restart_kernel()
        page.locator(".jp-Cell .jp-InputPrompt").first.click()
        page.keyboard.press("Shift+Enter")
        expect(board.root).to_be_focused()
        board.at(2)
        board.click("AD")
        board.at(3)
        kinds = {output["output_type"] for output in notebook.cells()[0]["outputs"]}
        assert kinds == {"display_data"}  # and so no warning
        page.context.close()
        assert not re.search(r"Traceback|Node\.js v|is not trusted", server.log.read_text())
    assert [path.name for path in tmp_path.iterdir()] == ["lucie-examples"]


def test_a_board_fits_what_a_browser_leaves_of_a_laptops_screen(notebook):
    notebook.page.set_viewport_size({"width": 1366, "height": 657})
    run_first_cell(notebook, IMPORT + "lucie.Game(13)", "")
    board = Board(notebook.page)
    expect(board.root).to_be_focused()
    notebook.page.keyboard.press("h")
    expect(board.root.locator(".lucie-advice")).to_contain_text("Hint:")
    assert_in_view(board, "felt", "toolbar", "advice")


def test_shift_enter_goes_on_down_the_notebook_past_a_board(notebook):
    run_first_cell(notebook, IMPORT + "lucie.Game(13)", "print('the', 'second')", "")
    expect(Board(notebook.page).root).to_be_focused()
    notebook.page.keyboard.press("Shift+Enter")
    expect(notebook.page.get_by_text("the second")).to_be_visible()


def run_a_board_that_waits_for(signal, notebook):
    wait = f"import os\nwhile not os.path.exists({str(signal)!r}): time.sleep(0.05)\n"
    run_first_cell(notebook, IMPORT + wait + "lucie.Game(13)", "")


def test_a_board_takes_the_keyboard_if_no_cell_has_it(notebook, tmp_path):
    page, signal = notebook.page, tmp_path / "go"
    run_a_board_that_waits_for(signal, notebook)
    expect(page.locator(".jp-Cell").nth(1)).to_be_focused()
    page.evaluate("document.activeElement.blur()")
    signal.touch()
    expect(Board(page).root).to_be_focused()


def test_a_board_leaves_the_keyboard_with_someone_who_is_typing(notebook, tmp_path):
    page, signal = notebook.page, tmp_path / "go"
    run_a_board_that_waits_for(signal, notebook)
    page.locator(".jp-Cell .cm-content").nth(1).click()
    page.keyboard.type("12")
    signal.touch()
    Board(page)
    assert not has_keyboard(page)
    page.keyboard.type("34")
    assert notebook.cells()[1]["source"] == "1234"


@pytest.mark.parametrize("pause", [0, 1])
def test_run_all_gives_the_keyboard_to_none_of_several_boards(notebook, pause):
    notebook.write(IMPORT + "lucie.Game(13)", f"time.sleep({pause})\nlucie.Game(7)")
    notebook.page.locator(".jp-Cell .jp-InputPrompt").first.click()
    notebook.run_all()
    Board(notebook.page, 1)
    assert not has_keyboard(notebook.page)


def test_a_steppers_picture_follows_it_after_a_reload(notebook):
    notebook.run(IMPORT + "search = lucie.Search(lucie.Game(13), 'bfs')\nsearch")
    notebook.reload()
    notebook.page.get_by_role("button", name="Forward", exact=True).click()
    picture = notebook.page.locator("img.lucie-picture")
    expect(picture).to_have_attribute("alt", re.compile("step 1:"))
    expect(picture).to_be_hidden()
    assert "For the live stepper" in notebook.cells()[0]["outputs"][0]["data"]["text/html"]


def test_an_untrusted_notebook_says_that_its_board_is_a_picture(browser, server):
    shipped = Path(__file__).parents[2] / "examples" / "01_play.ipynb"
    (server.root / "untrusted.ipynb").write_bytes(shipped.read_bytes())
    page = new_page(browser)
    page.goto(server.url("lab/workspaces/untrusted/tree/untrusted.ipynb"))
    expect(page.get_by_text(LABEL).first).to_be_visible()
    expect(page.locator("img.lucie-picture").first).to_be_visible()
    page.context.close()

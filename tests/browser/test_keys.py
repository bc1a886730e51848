"""Where the keyboard goes, and that every move can be reached by keys alone or by taps alone."""

from playwright.sync_api import expect

import lucie_widget as lucie
from tests.browser.board import Board, given, show
from tests.browser.busy import busy
from tests.browser.jupyter import new_page
from tests.widgets.exercises import BUILD
from tests.widgets.page import wait_until

HISTORY = "[str(move) for move in game.history]"
SHUTTLE = "AD 2D 9H-8S 3D 3C-2H 5H-6C 8D-9H 2S-3H 3C-2S"


def test_a_late_question_leaves_the_focus_where_the_player_types(notebook):
    board, keys = show(notebook, 13, "pass"), notebook.page.keyboard
    editor = notebook.page.locator(".jp-Cell .cm-content").filter(has_text="pass").last
    with busy(notebook):
        board.click("TD")
        board.button("Redeal").click()
        editor.click()
    expect(board.button("Redeal anyway")).to_be_visible()
    keys.type("  # fun")
    expect(editor).to_contain_text("# fun")
    assert notebook.ask(HISTORY) == ["TD-JD"]


def test_typing_goes_on_after_a_mark_and_escape_leaves_the_comment(notebook):
    board, keys = show(notebook, 13, "game.play('TD-JD')"), notebook.page.keyboard
    board.at(1)
    board.comment_box().click()
    keys.type("Good")
    board.button("!").click()
    keys.type(" for us, huh")
    keys.press("Escape")
    expect(board.root).to_be_focused()
    wait_until(lambda: notebook.ask("game.line[1].comment") == "Good for us, huh")
    assert notebook.ask("game.ply, game.node.mark") == (1, "!")
    keys.press("u")
    board.at(0)


def test_the_notebook_hears_ctrl_s_and_shift_enter(notebook):
    board, keys = show(notebook, "13, seed=None"), notebook.page.keyboard
    notebook.do("first = game")
    board.click("TD")
    board.at(1)
    board.button("Undo").focus()
    keys.press("Control+s")
    wait_until(lambda: "13, seed=None" in notebook.path.read_text())
    keys.press("Shift+Enter")
    wait_until(lambda: notebook.ask("game is not first"))
    assert notebook.ask("first.ply") == 1


def test_a_rank_that_was_typed_long_ago_names_no_card(notebook):
    board = show(notebook)
    board.root.evaluate(
        """root => [["6", 0], ["h", 5000]].forEach(([key, value]) => {
            const event = new KeyboardEvent("keydown", {key, bubbles: true});
            root.dispatchEvent(Object.defineProperty(event, "timeStamp", {value}));
        })"""
    )
    expect(board.root.locator(".lucie-advice")).to_contain_text("Hint")


def test_a_card_that_could_go_up_is_built_by_keys_alone_and_by_taps_alone(notebook):
    board, page = show(notebook, given("KS QS|KH", "shamrocks")), notebook.page
    board.root.focus()
    page.keyboard.type("qs")
    page.keyboard.press("Shift+Space")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    board.at(1)
    assert notebook.ask(HISTORY) == ["QS-KH"]
    notebook.do("game.delete()")
    board.at(0)
    board.button("Choose a place…").tap()
    for card in "QS", "KH":
        page.touchscreen.tap(*board.point_on(card))
    board.at(1)
    assert notebook.ask(HISTORY) == ["QS-KH"]
    board.button("Undo").tap()
    board.at(0)
    board.click("QS")
    board.at(1)
    assert notebook.ask(HISTORY) == ["QS"]


def test_a_game_in_which_cards_can_only_shuttle_is_over(notebook):
    board = show(notebook, "55, rules='shamrocks'", f"game.play(*{SHUTTLE.split()})")
    expect(board.message).to_have_attribute("data-tone", "lost")
    expect(board.message).to_contain_text("to and fro")
    expect(board.in_sight("Review")).to_be_visible()


def test_a_puzzles_card_is_built_by_keys_alone_and_by_clicks_alone(browser, tmp_path):
    lucie.Puzzles([BUILD]).export_html(tmp_path / "puzzle.html")
    page = new_page(browser, reduced_motion="reduce")
    for by_keys in True, False:
        page.goto((tmp_path / "puzzle.html").as_uri())
        board = Board(page)
        if by_keys:
            board.fan(1).focus()
            for key in "Shift+Space", "ArrowRight", "Enter":
                page.keyboard.press(key)
        else:
            board.click("QS")  # in a puzzle, a click picks up any card that has a choice
            board.click("KS")
        expect(board.root).to_have_attribute("data-phase", "solved")
    page.context.close()

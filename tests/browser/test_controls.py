"""Buttons and keys: a disabled one says why, and one press does one thing."""

import re
import time

import pytest
from playwright.sync_api import expect

from lucie_widget import Card
from tests.browser.board import Board, given, middle_of, says, show, written
from tests.browser.busy import busy

DISABLED = '[aria-disabled="true"], :disabled'
STUCK = "JS QS KS|JH QH KH|JD QD KD|JC QC KC"
BACK = re.compile("^Back to")
SEARCH = """import lucie_widget as lucie
search = lucie.Search(lucie.classroom.POSITIONS["transpositions"], "bfs")
search"""


def reasons_given(root):
    """Click each disabled control, and return what it says, by its name."""
    reasons = {}
    for control in root.locator(DISABLED).filter(visible=True).element_handles():
        control.click(force=True)
        reason = control.get_attribute("aria-description")
        expect(root.locator(".lucie-message")).to_have_text(written(reason))
        in_words = re.sub(r"\b[2-9TJQKA][CDHS]\b", lambda card: Card.parse(card[0]).name, reason)
        expect(root.get_by_role("status")).to_have_text(in_words)
        reasons[control.get_attribute("aria-label") or control.text_content()] = reason
    assert all(reasons.values())
    return reasons


def test_every_disabled_control_says_why(notebook):
    board = show(notebook, "13, rules='strict'")
    board.open("More")
    board.open("Notes")
    reasons = reasons_given(board.root)
    assert reasons.keys() >= {"Undo", "Restart", "??", "Promote", "First", "Play"}
    assert re.search("6S.*stuck", reasons["Redeal 2 left"])
    board.button("Undo").press("Enter")
    board.refuses(reasons["Undo"])
    board.button("Redeal").tap(force=True)
    board.refuses("6S", "stuck")
    assert notebook.ask("game.ply") == 0

    notebook.do("game.new_deal(13, rules='shamrocks')")
    says(board.root, "shamrocks")
    expect(board.button("Redeal")).to_have_count(0)

    notebook.do("game.new_deal(13, rules='classic with 3 redeals')")
    expect(board.button("Win chance")).to_be_disabled()
    assert "2 passes" in reasons_given(board.root)["Win chance"]


def test_the_steppers_disabled_controls_say_why(notebook):
    notebook.run(SEARCH, "search.run();")
    stepper = Board(notebook.page)
    expect(stepper.button("Last")).to_be_disabled()
    assert "ended" in reasons_given(stepper.root)["Next backtrack"]


def test_a_reason_is_shown_on_its_control_if_the_message_line_is_out_of_sight(phone):
    board = show(phone)
    board.button("Promote").tap(force=True)
    expect(board.message).not_to_be_in_viewport()
    says(board.root.locator(".lucie-tip"), "main line")
    expect(board.root.locator(".lucie-tip")).to_be_in_viewport(ratio=0.9)


def hold_enter(control):
    control.focus()
    for _ in range(4):
        control.page.keyboard.down("Enter")
        control.page.wait_for_timeout(40)
    control.page.keyboard.up("Enter")


def click_at(page, point, count):
    """One click of a run. `count` is 2 for the second half of a double click."""
    page.mouse.move(*point)
    page.mouse.down(click_count=count)
    page.mouse.up(click_count=count)


def double_click(control):
    """With time between the clicks for the kernel to answer the first."""
    point = middle_of(control)
    click_at(control.page, point, 1)
    control.page.wait_for_timeout(150)
    click_at(control.page, point, 2)


def double_tap(control):
    """The touches carry their own times: the browser counts taps by those, however late."""
    x, y = middle_of(control)
    session, start = control.page.context.new_cdp_session(control.page), time.time()
    for n, (kind, points) in enumerate([("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])] * 2):
        touch = {"type": kind, "touchPoints": points, "timestamp": start + n * 0.05}
        session.send("Input.dispatchTouchEvent", touch)
    session.detach()


@pytest.mark.parametrize("press", [hold_enter, double_click, double_tap])
def test_one_long_or_double_press_does_one_thing(notebook, press):
    board = show(notebook)
    press(board.button("Redeal"))
    assert notebook.ask("game.ply") == 0
    expect(board.button("Redeal anyway")).to_be_focused()
    press(board.button("Redeal anyway"))
    board.at(1)
    assert notebook.ask("game.ply") == 1
    expect(board.root.get_by_role("dialog")).to_be_hidden()

    notebook.do("deals = []; game.observe(deals.append, 'position')")
    press(board.button("New deal"))
    board.at(0)
    assert notebook.ask("len(deals)") == 1

    for left in 2, 1:
        board = show(notebook, given(STUCK, redeals_left=left))
        press(board.button("Redeal"))
        board.at(1)
        assert notebook.ask("game.ply") == 1
        expect(board.root.get_by_role("dialog")).to_be_hidden()
        expect(board.message).not_to_have_attribute("data-tone", "refused")


def test_a_double_click_answers_no_question_wherever_the_answers_lie(notebook):
    board, page = show(notebook), notebook.page
    for answer in "Redeal anyway", "Keep playing":
        board.button("Redeal").click()
        click_at(page, middle_of(board.button(answer)), 2)
        expect(board.root.get_by_role("dialog")).to_be_visible()
        page.keyboard.press("Escape")
    assert notebook.ask("game.ply") == 0


def test_a_double_click_on_an_answer_does_not_reach_the_felt_under_it(notebook):
    board = show(notebook, given("KS QS|KH QH", redeals_left=2))
    board.button("Redeal").click()
    with busy(notebook):
        board.button("Redeal anyway").dblclick()
    board.at(1)
    assert notebook.ask("game.ply") == 1
    expect(board.message).not_to_have_attribute("data-tone", "refused")


def test_presses_made_again_while_the_kernel_is_slow_count_once(notebook):
    board = show(notebook, given(STUCK, redeals_left=2))
    notebook.do("seen = []; game.observe(seen.append, 'position')")
    for changes, (name, ply) in enumerate([("Redeal", 1), ("New deal", 0), (BACK, 1)], 1):
        with busy(notebook):
            board.button(name).click()
            board.button(name).click()
        board.at(ply)
        assert notebook.ask("len(seen)") == changes
        expect(board.message).not_to_have_attribute("data-tone", "refused")


def test_undo_and_redo_do_repeat(notebook):
    board = show(notebook, 13, "game.play('TD-JD', 'AD')")
    board.at(2)
    double_click(board.button("Undo"))
    board.at(0)
    hold_enter(board.button("Redo"))
    board.at(2)
    board.page.keyboard.press("Enter")  # a spent Redo keeps the focus, and says why it is spent
    board.refuses("redo")


def test_keys_work_on_a_russian_layout(notebook):
    board = show(notebook, 13, "game.play('TD-JD', 'AD')")
    board.at(2)

    def press(key, code, ctrl=False):
        event = {"key": key, "code": code, "ctrlKey": ctrl}
        board.root.locator(":focus").dispatch_event("keydown", event)

    board.fan(1).focus()
    press("я", "KeyZ", ctrl=True)
    board.at(1)
    press("\N{CYRILLIC SMALL LETTER GHE}", "KeyU")
    board.at(0)
    press("й", "KeyQ")
    press("в", "KeyD")
    expect(board.voice).to_have_text("Queen of diamonds")
    board.button("Forward").focus()
    press("з", "KeyP")
    board.at(2)


def test_a_bad_deal_number_keeps_its_dialog(notebook):
    board = show(notebook, "7, rules='fan'", "game.play(game.legal_moves[0])")
    board.button("Choose deal…").click()
    dialog, number = board.root.get_by_role("dialog"), board.root.get_by_label("Deal number")
    board.root.get_by_label("Rule set").select_option("strict")
    for typed in "13x", "0":
        number.fill(typed)
        dialog.get_by_role("button", name="Deal", exact=True).click()
        says(dialog.locator(".lucie-reason"), typed)
        expect(number).to_have_value(typed)
        expect(number).to_be_focused()
    number.fill("#13")
    number.press("Enter")
    expect(dialog).to_be_hidden()
    expect(board.root).to_contain_text("Deal 13 · strict")
    expect(board.button("Back to deal 7 · fan")).to_be_visible()
    board.button("Choose deal…").click()
    board.button("Deal 7 · fan, move 1").click()
    board.at(1)

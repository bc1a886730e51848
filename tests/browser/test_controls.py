"""Buttons and keys: a disabled one says why, and one press does one thing."""

from playwright.sync_api import expect

from tests.browser.board import Board, show

DISABLED = '[aria-disabled="true"], :disabled'
SEARCH = """import lucie_widget as lucie
search = lucie.Search(lucie.classroom.POSITIONS["transpositions"], "bfs")
search"""


def reasons_given(root):
    """Click each disabled control, and return what it says, by its name."""
    reasons = {}
    for control in root.locator(DISABLED).all():
        control.click(force=True)
        reason = control.get_attribute("aria-description")
        expect(root.locator(".lucie-message")).to_have_text(reason)
        expect(root.get_by_role("status")).to_have_text(reason)
        reasons[control.get_attribute("aria-label") or control.text_content()] = reason
    assert all(reasons.values())
    return reasons


def test_every_disabled_control_says_why(notebook):
    board = show(notebook, "13, rules='strict'")
    reasons = reasons_given(board.root)
    assert reasons.keys() >= {"Undo", "Redo", "Restart", "??", "Promote", "First", "Play"}
    stuck_only = "6S can still move; these rules redeal only when stuck"
    assert reasons["Redeal 2 left"] == stuck_only
    board.button("Undo").press("Enter")
    expect(board.message).to_have_text("there is no move to undo")
    board.button("Redeal").tap(force=True)
    expect(board.message).to_have_text(stuck_only)
    assert notebook.ask("game.ply") == 0

    notebook.do("game.new_deal(13, rules='shamrocks')")
    expect(board.button("Win chance")).to_be_disabled()
    reasons = reasons_given(board.root)
    assert reasons["Redeal 0 left"] == "there is no redeal under shamrocks rules"
    assert reasons["Win chance"] == "the chance to win is not known under shamrocks rules"


def test_the_steppers_disabled_controls_say_why(notebook):
    notebook.run(SEARCH, "search.run();")
    stepper = Board(notebook.page)
    expect(stepper.button("Last")).to_be_disabled()
    assert reasons_given(stepper.root)["Next backtrack"] == "the search has ended"

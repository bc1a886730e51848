"""The journal in JupyterLab."""

from playwright.sync_api import expect

from tests.browser.board import Board, serious_faults

PLAY = """import lucie_widget as lucie
small = lucie.Position.parse("KH TS QS|JS|KS|QH", redeals_left=0)
game = lucie.Game(small, autosave="journal/current.lucie")
game"""


def test_a_lost_game_is_found_in_the_journal_opened_and_tried_again(notebook):
    notebook.run(PLAY, 'lucie.Journal("journal")')
    page = notebook.page
    board, journal = Board(page), page.locator(".lucie-journal")
    below = page.locator(".lucie-journal-frame .lucie:not(.lucie-journal)")
    expect(journal).to_contain_text("journal/current.lucie")
    for ply, card in enumerate(["QH", "JS"], 1):
        board.click(card)
        board.at(ply)

    journal.get_by_role("button", name="Refresh").click()
    expect(journal).to_contain_text("1 lost")
    expect(journal).to_contain_text("100.0")
    expect(page.locator("img.lucie-picture[alt*='100.0']")).to_be_hidden()
    expect(page.locator("img.lucie-picture[alt*='100.0']")).to_have_count(1)
    assert serious_faults(page) == []
    saved = (notebook.root / "journal" / "current.lucie").read_text()
    assert "Aid: none" in saved

    opener = journal.get_by_role("button", name="1. A given board")
    opener.press("Enter")
    expect(below.locator('[data-card="JS"]').first).to_be_visible()
    assert below.bounding_box()["y"] - journal.bounding_box()["y"] < 100
    expect(journal.get_by_role("button", name="Back to the journal")).to_be_focused()
    page.keyboard.press("Enter")
    expect(opener).to_be_focused()
    expect(below).to_have_count(0)

    journal.get_by_role("button", name="Try my errors again").click()
    expect(below).to_contain_text("J♠ → Q♠")
    expect(below.get_by_role("button", name="Show answer")).to_be_in_viewport(ratio=1)
    Board(page, 2).click("QS")
    expect(below).to_contain_text("keeps the win")
    assert (notebook.root / "journal" / "current.lucie").read_text() == saved

    journal.get_by_role("button", name="Back to the journal").click()
    expect(below).to_have_count(0)
    opener.click()
    opened = Board(page, 2)
    opened.comment_box().fill("Too hasty")
    opened.comment_box().blur()
    expect(board.root).to_contain_text("Too hasty")
    assert "{Too hasty}" in (notebook.root / "journal" / "current.lucie").read_text()

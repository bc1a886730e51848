"""Hints, explanations and chances on the board."""

from playwright.sync_api import expect

from tests.browser.board import given, says, serious_faults, show


def test_a_game_is_won_by_following_hints(notebook):
    board = show(notebook)
    advice, ply = board.root.locator(".lucie-advice"), 0
    while board.root.get_attribute("data-status") != "won":
        board.button("Hint").click()
        expect(advice).to_contain_text("Hint:")
        expect(board.root.locator(".lucie-arrows path")).to_have_count(1)
        board.click(advice.locator(".lucie-name").first.get_attribute("data-name"))
        board.at(ply := ply + 1)
        expect(advice).to_be_empty()
    assert notebook.ask("str(game.status)") == "won"


def test_a_dead_end_is_explained_on_its_cards(notebook):
    board = show(notebook, given("JS QS KS|QH|KH", redeals_left=1))
    board.button("Why am I stuck?").click()
    says(board.root.locator(".lucie-advice"), "redeal", "KS", "JS")
    assert (board.marked("highlighted"), board.marked("dimmed")) == (
        {"KS", "JS"},
        {"JS", "QS", "KS"},
    )


def test_chances_are_off_until_asked_for_and_the_solution_replays(notebook):
    board = show(notebook)
    figures = board.root.locator("[data-figure]")
    expect(figures).to_have_count(0)
    board.button("Win chance").click()
    expect(figures).to_have_count(9)
    expect(board.root.locator(".lucie-chance")).to_contain_text("Chance to win: 100%")
    with_chance = board.root.get_by_role("button", name="chance if played")
    expect(with_chance).to_have_count(9)
    board.button("Win chance").click()
    expect(with_chance).to_have_count(0)
    board.button("Win chance").click()
    board.button("Show solution").click()
    expect(board.root.locator(".lucie-advice")).to_contain_text("press Play")
    assert serious_faults(notebook.page) == []
    board.button("Last").click()
    expect(board.message).to_have_text("The solver's moves put all 52 cards up.")
    expect(board.voice).to_contain_text("The solver's moves")
    expect(board.root.locator(".lucie-banner")).to_be_hidden()
    expect(board.root.locator(".lucie-tag")).to_have_text("Solver's line")
    expect(board.root.locator(".lucie-move").last).to_have_accessible_description("Solver's line")

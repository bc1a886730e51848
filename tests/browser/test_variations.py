"""Entering, deleting and bringing back variations; and what a user's own code does to a click."""

from playwright.sync_api import expect

from tests.browser.board import says, serious_faults, show

FORKED = """game.play('TD-JD', 'AD'); game.goto(0)
game.play('2S-3S', '2H-3H'); game.annotate('Kept.', mark='!'); game.goto(0)
game.play('2H-3H')"""


def test_the_named_variation_is_deleted_and_comes_back_whole(notebook):
    board = show(notebook, 13, FORKED)
    listed = board.root.locator(".lucie-move")
    board.button("1. 2S-3S").click()
    expect(board.root).to_have_attribute("data-pending", "")
    before = notebook.ask("str(game)")
    board.button("Delete…").click()
    board.button("1. 2H-3H").click()
    says(board.root.get_by_role("dialog"), "1. 2S-3S")
    board.button("Delete the variation").click()
    expect(listed).to_have_text(["Deal", "1. 10♦ → J♦", "1. 2♥ → 3♥", "2. A♦"])
    assert serious_faults(notebook.page) == []

    board.button("Bring back 1. 2S-3S").click()
    expect(listed).to_have_count(6)
    expect(board.button("Bring back 1. 2S-3S")).to_be_hidden()
    assert notebook.ask("str(game)") == before


def test_the_keyboard_enters_and_leaves_a_variation(notebook):
    board = show(notebook, 13, FORKED)
    board.button("Deal").click()
    steps = [
        ("ArrowDown", "1. TD-JD"),
        ("ArrowDown", "1. 2S-3S"),
        ("ArrowRight", "2. 2H-3H!"),
        ("ArrowDown", "1. 2H-3H"),
        ("ArrowUp", "1. 2S-3S"),
        ("ArrowUp", "1. TD-JD"),
    ]
    for key, move in steps:
        notebook.page.keyboard.press(key)
        expect(board.button(move)).to_be_focused()
        expect(board.root).to_have_attribute("data-pending", "")
        assert notebook.ask("repr(game.node)") == f"<Node {move}>"


def test_a_comment_stays_as_typed_and_its_cards_light_up(notebook):
    comment = "<b>TD-JD</b> frees A♦, and the 10 of clubs waits"
    board = show(notebook, 13, f"game.play('TD-JD'); game.annotate({comment!r})")
    remark = board.root.locator(".lucie-remark")
    expect(remark).to_have_text(comment)
    for name, card in ("JD", "JD"), ("A♦", "AD"), ("10 of clubs", "TC"):
        remark.get_by_text(name, exact=True).hover()
        assert board.marked("named") == {card}
    board.button("Hint").hover()
    assert board.marked("named") == set()


def test_a_failing_observer_shows_a_warning_and_not_a_refusal(notebook):
    board = show(notebook, 13, "game.observe(lambda change: 1 / 0, 'position')")
    board.click("TD")
    board.at(1)
    expect(board.message).to_contain_text("an observer failed: ZeroDivisionError")
    expect(board.message).to_have_attribute("data-tone", "warning")
    board.click("AD")
    board.at(2)

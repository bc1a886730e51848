"""Layout, themes and accessibility."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board, given, restyled_by_other_widgets, serious_faults, show

LONG_FAN = given("KD KC|KH QD KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS|QH JH")
BOXES = "cards => cards.map(card => card.getBoundingClientRect().toJSON())"


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_nothing_serious(notebook, theme):
    board = show(notebook)
    notebook.theme(theme)
    board.click("TD")
    notebook.do("game.annotate('Bold', mark='!'); game.undo(); game.play('2S-3S'); game.undo()")
    board.click("KS")
    assert serious_faults(notebook.page) == []
    board.open("Notes")
    for name in "Rules", "Options", "Choose deal…", "Redeal":
        board.button(name).click()
        assert serious_faults(notebook.page) == []
        notebook.page.keyboard.press("Escape")


@pytest.mark.parametrize("width", [360, 500, 760, 1400])
def test_the_board_fits_and_a_long_fan_keeps_clear(notebook, width):
    notebook.page.set_viewport_size({"width": 1900, "height": 1400})
    board = show(notebook, LONG_FAN)
    board.root.evaluate("(root, width) => { root.style.width = `${width}px` }", width)
    notebook.page.wait_for_timeout(200)
    assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")
    cell = board.fan(2).bounding_box()
    for box in board.root.locator('[data-place="1"]').evaluate_all(BOXES):
        assert cell["x"] <= box["left"] < box["right"] <= cell["x"] + cell["width"]
        assert cell["y"] <= box["top"] < box["bottom"] <= cell["y"] + cell["height"]
        assert box["height"] >= 45


def test_no_kind_of_widget_restyles_another(notebook):
    others = "lucie.puzzles(1, seed=1)", "lucie.Search(game, 'bfs')", "lucie.Journal('none')"
    show(notebook, 13, "game.play('TD-JD')", *others)
    widgets = notebook.page.locator(".lucie")
    expect(widgets).to_have_count(4)
    for widget in widgets.all():
        widget.scroll_into_view_if_needed()
        assert restyled_by_other_widgets(widget) == []


def test_nothing_else_moves_when_a_card_does(notebook):
    board = show(notebook)
    others = board.root.locator('.lucie-card:not([data-card="TD"]), .lucie-toolbar button')
    before = others.evaluate_all(BOXES)
    board.click("TD")
    board.at(1)
    board.click("KS")
    expect(board.message).to_be_visible()
    assert others.evaluate_all(BOXES) == before


@pytest.mark.parametrize(("motion", "seconds"), [("reduce", "0s"), ("no-preference", "0.22s")])
def test_cards_glide_unless_motion_is_reduced(notebook, motion, seconds):
    notebook.page.emulate_media(reduced_motion=motion)
    expect(show(notebook).card("TD")).to_have_css("transition-duration", seconds)


def test_the_four_colour_deck(notebook):
    board = show(notebook)
    inks = "cards => new Set(cards.map(card => getComputedStyle(card).color)).size"
    assert board.root.locator(".lucie-card").evaluate_all(inks) == 2
    board.button("Options").click()
    board.root.get_by_label("Four-colour deck").check()
    assert board.root.locator(".lucie-card").evaluate_all(inks) == 4


def test_a_board_in_an_hbox_is_playable(notebook):
    notebook.run(
        "import ipywidgets as w, lucie_widget as lucie\n"
        "w.HBox([lucie.Game(13).widget, w.Label('beside')])"
    )
    board = Board(notebook.page)
    assert board.root.bounding_box()["width"] > 600
    board.click("TD")
    board.at(1)

"""Layout, themes and accessibility."""

import pytest
from playwright.sync_api import expect

import lucie_widget as lucie
from lucie_widget.svg.deck import INDEX
from tests.browser.board import (
    POINTS_ON,
    Board,
    given,
    restyled_by_other_widgets,
    serious_faults,
    show,
    written,
)

LONG_FAN = given("KD KC|KH QD KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS|QH JH")
BOXES = "cards => cards.map(card => card.getBoundingClientRect().toJSON())"
CARDS_AT = "points => points.map(point => document.elementFromPoint(...point).dataset.card)"
WATCH_ANIMATIONS = """() => {
    Object.assign(window, {animated: [], frozenAt: 0});
    window.plainAnimate ??= Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        const animation = plainAnimate.apply(this, how);
        if (this.dataset.card) animated.push(this.dataset.card);
        if (frozenAt) Object.assign(animation, {currentTime: frozenAt}).pause();
        return animation;
    };
}"""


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


def longest_fan(rules):
    """Two cards as they were dealt, under a King and all that can be built on it."""
    spades = [f"{rank}S" for rank in "KQJT98765432A"]
    return ["KH", "KD", *spades[: 12 if rules.aces_start_up else 13]][: rules.fan_limit]


@pytest.mark.parametrize("rules", lucie.RULES)
def test_each_card_of_the_longest_fan_shows_its_index_and_takes_a_click(notebook, rules):
    page, fan = notebook.page, longest_fan(lucie.RULES[rules])
    page.set_viewport_size({"width": 1366, "height": 768})
    board = show(notebook, f"lucie.Position([{fan}], rules={rules!r}, redeals_left=0)")
    board.fan(1).scroll_into_view_if_needed()
    left, top, right, bottom = INDEX
    inset = 2  # about a pixel, which is as finely as a browser finds what lies at a point
    corners = [[x, y] for x in (left + inset, right - inset) for y in (top + inset, bottom - inset)]
    for card in fan:
        *points, middle = board.card(card).evaluate(POINTS_ON, [*corners, [9, 18]])
        assert page.evaluate(CARDS_AT, points) == [card] * 4
        page.mouse.click(*middle)
        if card == fan[-1]:
            expect(board.card(card)).to_have_attribute("data-place", "up")
        else:  # the board says why it stays, or offers the draw
            expect(board.message.locator(".lucie-name").first).to_have_text(written(card))
            page.keyboard.press("Escape")


def test_on_a_laptop_the_cards_are_large_and_all_is_in_view(notebook):
    notebook.page.set_viewport_size({"width": 1366, "height": 768})
    board = show(notebook)
    board.click("TD")
    board.at(1)
    assert board.card("4S").bounding_box()["height"] >= 90
    for part in "felt", "toolbar":
        expect(board.root.locator(f".lucie-{part}")).to_be_in_viewport(ratio=0.99)

    notebook.page.set_viewport_size({"width": 1280, "height": 800})
    board = show(notebook, "13, rules='three-shuffles'" + "\n" * 4)
    board.button("Why am I stuck?").click()
    advice = board.root.locator(".lucie-advice")
    expect(advice).to_contain_text("won")
    expect(advice).to_be_in_viewport(ratio=0.99)
    board.button("Rules").click()
    assert board.root.get_by_role("dialog").evaluate("box => box.scrollHeight <= box.clientHeight")


def test_on_a_phone_every_button_is_large_enough_for_a_thumb(phone):
    board = show(phone, 13, "game.play('TD-JD')")
    board.open("More")
    board.open("Notes")
    boxes = board.root.locator(".lucie-button:visible").evaluate_all(BOXES)
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_two_buttons_on_the_felt_show_their_whole_labels(notebook):
    notebook.page.set_viewport_size({"width": 1366, "height": 768})
    board = show(notebook, 123456, "game.play('redeal'); game.new_deal(20261231)")
    buttons = board.root.locator(".lucie-offers > :visible")
    expect(buttons).to_have_count(2)
    is_whole = "box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight"
    assert all(button.evaluate(is_whole) for button in buttons.all())


def test_no_kind_of_widget_restyles_another(notebook):
    others = "lucie.puzzles(1, seed=1)", "lucie.Search(game, 'bfs')", "lucie.Journal('none')"
    show(notebook, 13, "game.play('TD-JD')", *others)
    widgets = notebook.page.locator(".lucie")
    expect(widgets).to_have_count(4)
    for widget in widgets.all():
        widget.scroll_into_view_if_needed()
        assert restyled_by_other_widgets(widget) == []


def test_nothing_but_its_two_fans_moves_when_a_card_does(notebook):
    board = show(notebook)
    places = [board.card(name).get_attribute("data-place") for name in ("TD", "JD")]
    in_play = ", ".join(f'[data-place="{place}"]' for place in places)
    others = board.root.locator(f".lucie-card:not({in_play}), .lucie-toolbar button")
    before = others.evaluate_all(BOXES)
    board.click("TD")
    board.at(1)
    board.click("KS")
    expect(board.message).to_be_visible()
    assert others.evaluate_all(BOXES) == before


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_deal_a_refusal_and_a_win_are_animated_unless_motion_is_reduced(notebook, motion):
    page, moves = notebook.page, motion != "reduce"
    page.emulate_media(reduced_motion=motion)
    page.evaluate(WATCH_ANIMATIONS)

    def animated():
        return set(page.evaluate("animated.splice(0)"))

    board = show(notebook, given("QS KS|QH KH", redeals_left=1))
    assert animated() == ({"QS", "KS", "QH", "KH"} if moves else set())
    expect(board.card("QS")).to_have_css("transition-duration", "0.22s" if moves else "0s")
    board.click("KS")
    expect(board.message).to_have_attribute("data-tone", "refused")
    assert animated() == ({"KS"} if moves else set())
    board.button("Redeal").click()
    board.at(1)
    assert len(animated()) == 4 * moves
    for name, ply in ("Undo", 0), ("Redo", 1):
        board.button(name).click()
        board.at(ply)
    assert animated() == set()
    board.button("New deal").click()
    board.at(0)
    assert len(animated()) == 52 * moves

    board = show(notebook, given("KS"))
    animated()
    board.click("KS")
    board.at(1)
    assert len(animated()) == 52 * moves


def test_a_click_in_the_middle_of_a_deal_reaches_the_card_that_belongs_there(notebook):
    board = show(notebook)
    point = board.point_on("TD")
    notebook.page.emulate_media(reduced_motion="no-preference")
    notebook.page.evaluate(WATCH_ANIMATIONS)
    notebook.page.evaluate("window.frozenAt = 300")
    notebook.do("game.new_deal(13)")
    notebook.page.wait_for_function("animated.length")
    assert board.point_on("TD") != point
    notebook.page.mouse.click(*point)
    board.at(1)
    board.settle()  # which would wait for ever if the click had not ended the deal
    notebook.page.evaluate("window.frozenAt = 0")
    assert notebook.ask("str(game.history[0])") == "TD-JD"


def test_the_four_colour_deck(notebook):
    board = show(notebook)

    def faces():
        return [board.card(name).screenshot() for name in ("TD", "2S")]

    diamond, spade = faces()
    board.button("Options").click()
    board.root.get_by_label("Four-colour deck").check()
    board.button("Close").click()
    assert [new == old for new, old in zip(faces(), (diamond, spade), strict=True)] == [False, True]


def test_a_board_in_an_hbox_is_playable(notebook):
    notebook.run(
        "import ipywidgets as w, lucie_widget as lucie\n"
        "w.HBox([lucie.Game(13).widget, w.Label('beside')])"
    )
    board = Board(notebook.page)
    assert board.root.bounding_box()["width"] > 600
    board.click("TD")
    board.at(1)


def test_opening_the_notes_scrolls_no_further_than_it_must(notebook):
    notebook.page.set_viewport_size({"width": 1280, "height": 800})
    board = show(notebook, "13", "print('\\n' * 50)")
    board.root.evaluate("root => root.scrollIntoView()")
    board.click("TD")
    expect(board.root.get_by_role("button", name=written("TD-JD"))).to_be_visible()
    expect(board.comment_box()).to_be_in_viewport(ratio=0.95)
    expect(board.root.locator(".lucie-felt")).to_be_in_viewport(ratio=0.7)

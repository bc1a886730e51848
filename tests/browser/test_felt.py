"""The felt: a click on its bare parts, and how it holds up on a phone or in an old browser."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.board import given, middle_of, says, show


@pytest.mark.parametrize("device", ["mouse", "touch"])
def test_bare_felt_never_spends_the_draw(notebook, device):
    board, page = show(notebook, given("QH KH|JS QS|KS", "three-shuffles")), notebook.page
    press = page.mouse.click if device == "mouse" else page.touchscreen.tap
    drag = drag_by_mouse if device == "mouse" else drag_by_touch
    hearts = middle_of(board.root.get_by_role("img", name="Foundation of hearts"))
    table, fan = board.root.locator(".lucie-table").bounding_box(), board.fan(1).bounding_box()
    misses = [
        (table["x"] + table["width"] - 5, hearts[1]),
        middle_of(board.root.get_by_role("img", name="Foundation of clubs")),
        middle_of(board.button("Redeal")),
        middle_of(board.root.locator(".lucie-top")),
    ]
    beside_its_place = fan["x"] + fan["width"] - 2, fan["y"] + fan["height"] - 2
    for miss in [*misses, beside_its_place]:
        press(*board.point_on("QH"))
        expect(board.message).to_contain_text("one draw")
        press(*miss)
        assert board.marked("picked") == set()
    for miss in misses:
        drag(page, board.point_on("QH"), miss)
        assert board.marked("picked") == set()
    assert notebook.ask("game.ply") == 0
    drag(page, board.point_on("QH"), hearts)
    board.at(1)


def test_a_draw_onto_a_fan_needs_a_click_on_its_top_card(notebook):
    board = show(notebook, given("QS JS KH|KS", "three-shuffles"))
    fan = board.fan(2).bounding_box()
    board.click("QS")
    notebook.page.mouse.click(fan["x"] + fan["width"] - 4, fan["y"] + fan["height"] / 2)
    assert (board.marked("picked"), notebook.ask("game.ply")) == (set(), 0)
    board.click("QS")
    board.click("KS")
    board.at(1)


def drag_by_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def drag_by_touch(page, start, end):
    session = page.context.new_cdp_session(page)
    for kind, points in ("Start", [start]), ("Move", [end]), ("End", []):
        touches = [{"x": x, "y": y} for x, y in points]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    session.detach()


def test_on_a_phone_a_refusal_after_a_new_deal_is_readable_and_covers_nothing(phone):
    board = show(phone, 13, "game.play('TD-JD')")
    board.button("New deal").click()
    board.at(0)
    phone.do("game.new_deal(999_999_999)")  # in place of the random one
    expect(board.root).to_contain_text("999999999")
    back = board.button("Back to deal 13")
    expect(back).to_be_visible()
    stuck = phone.ask(
        "[str(fan[-1]) for fan in game.position.fans"
        " if all(move.card != fan[-1] for move in game.legal_moves)]"
    )
    board.click(stuck[-1])
    board.refuses(stuck[-1])
    for first in board.root.locator(".lucie-top"), back:
        parts = first, board.message, board.root.locator(".lucie-table")
        for upper, lower in pairwise(part.bounding_box() for part in parts):
            assert upper["y"] + upper["height"] <= lower["y"] + 0.5
    assert board.message.bounding_box()["height"] < 45  # two lines at most

    board.root.locator(".lucie-table").evaluate("table => table.scrollIntoView()")
    board.click(stuck[0])
    tip = board.root.locator(".lucie-tip")
    says(tip, stuck[0])
    expect(tip).to_be_in_viewport(ratio=0.9)
    table = board.root.locator(".lucie-table").bounding_box()
    assert tip.bounding_box()["y"] >= table["y"] + table["height"]


def test_every_colour_is_there_in_a_browser_without_light_dark(notebook):
    board = show(notebook)
    colours = board.root.evaluate(
        """root => {
            const sheet = [...document.querySelectorAll("style")]
                .find(style => style.textContent.includes(".lucie-felt"));
            const css = sheet.textContent;
            sheet.textContent = css.replaceAll("light-dark(", "unheard-of(");
            const felt = getComputedStyle(root.querySelector(".lucie-felt")).backgroundColor;
            const lost = [...sheet.sheet.cssRules]
                .filter(rule => rule.cssText.includes("unheard-of"))
                .map(rule => rule.conditionText);
            sheet.textContent = css;
            return {felt, lost};
        }"""
    )
    assert colours["felt"] == "rgb(22, 83, 57)"
    [only_rule] = colours["lost"]
    assert "unheard-of" in only_rule  # it is an @supports, and such a browser passes over it

"""A board under house rules, on a narrow screen."""

from playwright.sync_api import expect

from tests.browser.board import given, says, show

RULES = "fan with the merci, at most 4 to a fan and Kings to the bottom"


def test_a_draw_into_a_gap_the_rules_panel_and_another_deal(phone):
    board = show(phone, given("JS KS QS | - | KH", RULES))
    heading = board.root.locator(".lucie-top")
    expect(heading).to_contain_text(RULES)
    board.click("KS")
    board.fan(2).click()
    expect(board.card("KS")).to_have_attribute("data-place", "1")
    board.button("Rules").click()
    expect(board.root.get_by_role("dialog")).to_contain_text("Kings go to the bottom")
    phone.page.keyboard.press("Escape")
    board.button("Choose deal…").click()
    expect(board.root.get_by_label("Rule set")).to_have_value(RULES)
    board.root.get_by_label("Deal number").fill("13")
    phone.page.keyboard.press("Enter")
    expect(heading).to_contain_text(f"Deal 13 · {RULES}")
    board.button("Choose deal…").click()
    assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")
    board.root.get_by_role("dialog").get_by_role("button", name=f"{RULES}, move 1").click()
    board.at(1)


def test_a_house_rule_stays_in_choose_deal_after_a_game_by_other_rules(notebook):
    board = show(notebook, f"13, rules={RULES!r}")
    for rules in "trefoil", RULES:
        board.button("Choose deal…").click()
        board.root.get_by_label("Rule set").select_option(rules)
        board.root.get_by_role("dialog").get_by_role("button", name="Deal", exact=True).click()
        says(board.root.locator(".lucie-top"), rules)
    assert notebook.ask("str(game.rules)") == RULES

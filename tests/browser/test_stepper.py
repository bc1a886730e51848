"""The search stepper in JupyterLab."""

from playwright.sync_api import expect

import lucie_widget as lucie
from lucie_widget.observed import state_of
from tests.browser.board import Board, serious_faults

CELL = """import lucie_widget as lucie
search = lucie.Search(lucie.classroom.POSITIONS["transpositions"], "bfs")
search"""


def test_step_rewind_scrub_and_click_a_node(notebook):
    notebook.run(CELL)
    stepper, page = Board(notebook.page), notebook.page
    model = lucie.Search(lucie.classroom.POSITIONS["transpositions"], "bfs")

    def at(step):
        expect(stepper.root).to_have_attribute("data-step", str(step))
        model.goto(step)
        expect(stepper.root.locator(".lucie-sentence")).to_have_text(str(model))
        expect(stepper.root.locator("li[aria-current]")).to_have_count(1)
        stepper.shows(model.node.state)

    stepper.button("Forward").click()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    at(4)
    stepper.button("Back").click()
    at(3)
    notebook.do("search.step(37)")
    at(40)
    stepper.root.get_by_label("Go to step").fill("25")
    at(25)
    assert serious_faults(page) == []

    stepper.root.locator('[data-node="1"]').click()
    expect(stepper.root.locator(".lucie-path")).to_contain_text("Looking at")
    stepper.shows(state_of(model).tape.entries[1].node.state)

    stepper.root.get_by_label("Speed").select_option("1000")
    stepper.button("Play").click()
    expect(stepper.root).to_contain_text("winnable")
    model.run()
    at(model.steps)
    assert notebook.ask("search.steps") == model.steps
    assert "Solved in" in page.locator("img.lucie-picture[alt*=Solved]").get_attribute("alt")

"""The search stepper in JupyterLab."""

from playwright.sync_api import expect

import lucie_widget as lucie
from lucie_widget.observed import state_of
from tests.browser.board import Board, serious_faults
from tests.widgets.page import wait_until

CELL = """import lucie_widget as lucie
search = lucie.Search(lucie.classroom.POSITIONS["transpositions"], "bfs")
search"""
LONG = "import lucie_widget as lucie\nsearch = lucie.Search(lucie.Game(13), 'bfs')\n"
IS_DRAWN = """(svg, tree) => {
    const afresh = svg.cloneNode();
    afresh.innerHTML = tree;
    return svg.isEqualNode(afresh);
}"""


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
        assert stepper.root.locator(".lucie-tree svg").evaluate(IS_DRAWN, model.widget.view["tree"])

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
    expect(stepper.root.locator(".lucie-frontier")).to_contain_text("next first")
    assert serious_faults(page) == []

    stepper.root.locator('[data-node="1"]').click()
    expect(stepper.root.locator(".lucie-path")).to_contain_text("Looking at")
    stepper.shows(state_of(model).entry_numbered(1).node.state)

    stepper.root.get_by_label("Speed").select_option("1000")
    stepper.button("Play").click()
    expect(stepper.root).to_contain_text("winnable")
    model.run()
    at(model.steps)
    assert notebook.ask("search.steps") == model.steps
    assert "Solved in" in page.locator("img.lucie-picture[alt*=Solved]").get_attribute("alt")


PLAIN = """import lucie_widget as lucie
def my_bfs(problem):
    queue, seen = [(problem.start, [])], {problem.start}
    for state, path in queue:
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in seen:
                seen.add(child)
                queue.append((child, path + [action]))
position = lucie.classroom.POSITIONS["greedy-detour"]
mine, ours = lucie.Search(position, my_bfs), lucie.Search(position, "astar")
mine"""
ENDLESS = """import time, lucie_widget as lucie
def h(position):
    if position.cards_up == fails_at: raise ValueError("oh dear")
    if nap: time.sleep(nap)  # so that a run does not get far, and is soon caught up with
    return 0
fails_at, nap = 1, 0
search = lucie.Search(lucie.Game(13), "idastar", heuristic=h, dead_ends=True, budget=10**9)
search"""


def assert_fits(root):
    root.evaluate("root => root.scrollIntoView({block: 'center'})")
    expect(root).to_be_in_viewport(ratio=0.99)
    cut_off = root.locator(".lucie-listing ol:not(.lucie-source), .lucie-frontier, .lucie-head")
    assert not any(cut_off.evaluate_all("all => all.map(e => e.scrollHeight > e.clientHeight + 1)"))


def test_a_plain_function_steps_on_a_projector_alone_and_beside_another(notebook):
    page = notebook.page
    page.set_viewport_size({"width": 1280, "height": 720})
    notebook.run(PLAIN)
    stepper = Board(page)
    for line in "def my_bfs", "in problem.actions(state)", "child = problem.result(state, action)":
        expect(stepper.root.locator("li[aria-current]")).to_contain_text(line)
        stepper.button("Forward").click()
    expect(stepper.root).to_have_attribute("data-step", "3")
    assert_fits(stepper.root)

    rows, lit = stepper.root.locator(".lucie-link"), stepper.root.locator(".lucie-lit")
    rows.nth(1).hover()
    expect(lit).to_have_attribute("data-node", "2")
    stepper.button("Forward").hover()
    expect(lit).to_have_count(0)
    rows.nth(0).focus()
    expect(lit).to_have_attribute("data-node", "1")
    rows.nth(1).click()
    expect(stepper.root.locator(".lucie-path")).to_have_text("Looking at: TH")
    expect(lit).to_have_attribute("data-node", "2")
    assert serious_faults(page) == []

    notebook.run("lucie.classroom.side_by_side(mine, ours)")
    expect(page.locator(".lucie")).to_have_count(2)
    left, right = Board(page, 0), Board(page, 1)
    left.button("Algorithm").click()
    right.button("Last").click()
    expect(right.root).to_contain_text("winnable")
    expect(left.root).to_have_attribute("data-step", right.root.get_attribute("data-step"))
    expect(left.root.locator("li[aria-current]")).to_be_in_viewport()
    expect(page.locator("img.lucie-picture:visible")).to_have_count(0)
    for each in left, right:
        assert_fits(each.root)
    assert left.root.bounding_box()["y"] == right.root.bounding_box()["y"]

    notebook.run(
        "cut_short = lucie.Search(position, my_bfs, budget=30)\ncut_short.run()\ncut_short"
    )
    expect(page.locator(".lucie-frontier")).to_contain_text("order not known")


def test_the_searches_for_a_value_show_their_own_numbers(notebook):
    notebook.page.set_viewport_size({"width": 1280, "height": 720})
    for algorithm, position, columns, standing in [
        ("branch_and_bound", "tempting-build", ["value", "bound"], "52"),
        ("expectimax", "hold-back", ["value"], "0.75"),
        ("mcts", "hold-back", ["visits", "mean", "UCB"], "0.7"),
    ]:
        start = f"lucie.classroom.POSITIONS[{position!r}]"
        notebook.run(f"import lucie_widget as lucie\nlucie.Search({start}, {algorithm!r})")
        stepper = Board(notebook.page)
        stepper.button("Last").click()
        expect(stepper.button("Next backtrack")).to_be_disabled()
        expect(stepper.root.locator(".lucie-standing")).to_contain_text(standing)
        assert stepper.root.locator("th:visible").all_text_contents()[1:] == columns
        assert bool(stepper.root.locator(".lucie-tree polygon").count()) == (standing != "52")
        assert_fits(stepper.root)
    assert serious_faults(notebook.page) == []


def test_on_a_phone_two_steppers_stack_and_their_buttons_suit_a_thumb(phone):
    phone.run(PLAIN.removesuffix("mine") + "lucie.classroom.side_by_side(mine, ours)")
    steppers = [Board(phone.page, n).root for n in range(2)]
    upper, lower = (stepper.bounding_box() for stepper in steppers)
    assert lower["y"] >= upper["y"] + upper["height"]
    assert lower["x"] + lower["width"] <= 390
    for control in steppers[0].locator(".lucie-button:visible, select").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["x"] + box["width"] <= upper["x"] + upper["width"]


def test_shift_enter_runs_the_cell_and_presses_no_button(notebook):
    notebook.run(CELL.removesuffix("search"), "search")
    stepper = Board(notebook.page)
    stepper.button("Forward").click()
    expect(stepper.root).to_have_attribute("data-step", "1")
    count = notebook.cells()[1]["execution_count"]
    notebook.page.keyboard.press("Shift+Enter")
    expect(notebook.page.locator(".jp-InputPrompt").nth(1)).to_contain_text(f"[{count + 1}]")
    assert notebook.ask("search.steps") == 1


def test_a_long_run_is_stopped_by_a_fault_by_stop_and_by_an_interrupt(notebook):
    page = notebook.page
    page.set_viewport_size({"width": 1280, "height": 720})
    notebook.run(ENDLESS)
    stepper = Board(page)

    def goes_back_and_on():
        here = notebook.ask("search.steps", after="nap = 0")
        expect(stepper.root).to_have_attribute("data-step", str(here))
        for name, there in ("Back", here - 1), ("Forward", here), ("Forward", here + 1):
            stepper.button(name).click()
            expect(stepper.root).to_have_attribute("data-step", str(there))
        notebook.do("nap = 0.002")
        return here

    stepper.root.get_by_label("Speed").select_option("100")
    stepper.button("Play").click()
    expect(stepper.message).to_contain_text("ValueError: oh dear")
    expect(stepper.button("Play")).to_be_visible()
    assert_fits(stepper.root)
    notebook.do("fails_at = None")
    assert goes_back_and_on() > 0

    stepper.button("Last").click()
    expect(stepper.button("Stop")).to_be_visible()
    counts = stepper.root.locator(".lucie-counts")
    expect(counts).not_to_have_text(counts.text_content())
    stepper.button("Stop").click()
    expect(stepper.button("Stop")).to_be_hidden()
    assert_fits(stepper.root)
    stopped_at = goes_back_and_on()

    notebook.do(
        "def far_enough(search):\n"
        f"    if search.steps == {stopped_at + 100}: open('far', 'w').close()"
    )
    notebook.start("search.run(far_enough)")
    wait_until((notebook.root / "far").exists)
    notebook.command("notebook:interrupt-kernel")
    notebook.wait_idle()
    assert goes_back_and_on() >= stopped_at + 100


def test_back_in_the_middle_of_play_goes_back_from_the_step_on_show(notebook):
    notebook.run(LONG + "search")
    stepper = Board(notebook.page)
    stepper.root.get_by_label("Speed").select_option("30")
    stepper.button("Play").click()
    # Steps come five at a time, so the kernel is ahead whenever the number is no multiple of five.
    seen = stepper.root.evaluate(
        """root => new Promise(done => new MutationObserver((_, observer) => {
            const step = Number(root.dataset.step);
            if (step < 10 || step % 5 === 0) return;
            observer.disconnect();
            root.querySelector("[aria-label=Back]").click();
            done(step);
        }).observe(root, {attributeFilter: ["data-step"]}))"""
    )
    wait_until(lambda: notebook.ask("search.steps") == seen - 1)
    expect(stepper.root).to_have_attribute("data-step", str(seen - 1))


def test_play_goes_on_from_where_a_cell_has_taken_the_search(notebook):
    notebook.run(LONG + "search")
    stepper = Board(notebook.page)
    stepper.root.get_by_label("Speed").select_option("30")
    stepper.button("Play").click()
    notebook.do("import time; time.sleep(1); search.goto(2000)")
    wait_until(lambda: notebook.ask("search.steps") != 2000)
    stepper.button("Pause").click()
    assert notebook.ask("search.steps") > 2000


def test_going_back_in_one_linked_stepper_ends_the_others_play(notebook):
    notebook.run(LONG + "lucie.classroom.side_by_side(search, lucie.Search(lucie.Game(13), 'dfs'))")
    left, right = Board(notebook.page, 0), Board(notebook.page, 1)
    left.root.get_by_label("Speed").select_option("30")
    left.button("Play").click()
    wait_until(lambda: int(right.root.get_attribute("data-step")) > 10)
    right.button("First").click()
    expect(left.button("Play")).to_be_visible()
    assert notebook.ask("search.steps") == 0
    for stepper in left, right:
        expect(stepper.root).to_have_attribute("data-step", "0")

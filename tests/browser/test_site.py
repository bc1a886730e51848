"""The static site, built by an installed wheel, and visited in a subfolder with no other host."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import lucie_widget as lucie
from tests.assignment.course import PARTS, cells_of, submission
from tests.browser.board import Board, written
from tests.browser.environment import UV, new_environment
from tests.browser.jupyter import PANEL, STILL_SPINNER, Notebook, new_page
from tests.browser.static import host

pytestmark = pytest.mark.site
ROOT = Path(__file__).parents[2]
SUBFOLDER = "a course/week 1"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("site")
    subprocess.run([*UV, "build", "--wheel", "--out-dir", home, ROOT], check=True)
    [wheel] = home.glob("*.whl")
    tools = new_environment(home / "env", f"{wheel}[site]")
    env = {**os.environ, "PATH": str(tools), "PYTHONPATH": "", "LUCIE_CACHE": str(home / "cache")}
    build = tools / "lucie", "site", f"www/{SUBFOLDER}"
    done = subprocess.run(build, cwd=home, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Downloading Pyodide" in done.stdout
    with host(home / "www") as server:
        yield server


@pytest.fixture
def page(browser):
    page = new_page(browser, viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
    page.context.add_init_script(STILL_SPINNER)
    yield page
    assert page.outside == []
    assert not [error for error in page.errors if "blob:" in error]  # where our scripts run
    page.context.close()


def run_first_cell(page):
    """Press Shift+Enter as soon as there is a cell, which may be before there is a kernel."""
    page.wait_for_function("document.activeElement.matches('.jp-Cell')")
    page.keyboard.press("Shift+Enter")
    page.wait_for_selector(".lucie-card", timeout=120_000)
    return Board(page)


def open_notebook(page, site, name):
    page.goto(site.url(f"{SUBFOLDER}/lab/index.html?path={name}"))
    page.wait_for_function(f"{PANEL}?.sessionContext?.isReady", polling=100)
    return Notebook.already_open(page)


def printed(notebook):
    """All the text that the notebook's cells have put out."""
    outputs = [output for cell in notebook.cells() for output in cell.get("outputs", [])]
    texts = (
        output.get("text") or output.get("data", {}).get("text/plain", "") for output in outputs
    )
    return "\n".join("".join(text) for text in texts)


def test_a_game_is_won_with_a_hint_and_is_in_the_journal_after_a_reload(page, site):
    page.goto(site.url(f"{SUBFOLDER}/"))
    board = run_first_cell(page)
    expect(board.root).to_be_focused()
    expect(board.root).to_contain_text("kept in this browser only")
    advice = board.root.locator(".lucie-advice")
    board.button("Hint").click()
    expect(advice).to_contain_text("Hint:")
    board.button("Win chance").click()
    expect(board.root).to_contain_text("Chance to win: 100%")
    for ply, move in enumerate(lucie.solve(lucie.Game(13)).moves, start=1):
        if move.onto:
            board.drag(str(move.card), board.card(str(move.onto)))
        else:
            board.root.press_sequentially(f"{move.card} ".lower())
        board.at(ply)
    expect(board.message).to_contain_text("You won")
    board.button("Review").click()
    expect(page.locator(".lucie-review")).to_contain_text("main line")

    page.reload()
    run_first_cell(page).at(ply)
    notebook = Notebook.already_open(page)
    notebook.run_all()
    journal = page.locator(".lucie-journal")
    journal.scroll_into_view_if_needed()
    expect(journal).to_contain_text("1 game: 1 won")
    expect(journal).to_contain_text("kept in this browser only")

    puzzle = page.locator(".lucie[data-puzzle]")
    puzzle.scroll_into_view_if_needed()
    puzzle.get_by_role("button", name="Show answer").click()
    expect(puzzle).to_contain_text(written(str(lucie.puzzles(5, level="easy", seed=1)[0].answer)))


def test_the_lesson_runs_and_a_long_search_never_blocks_a_click(page, site):
    notebook = open_notebook(page, site, "02_search_lesson.ipynb")
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.run_all()
    assert "cannot be won" in printed(notebook)
    notebook.run("lucie.Search(lucie.Game(13), 'iddfs')", "lucie.Game(13)")
    stepper, board = Board(page), Board(page, 1)
    stepper.button("Last").click()
    expect(stepper.button("Stop")).to_be_visible()
    board.click("TD")
    board.at(1)
    stepper.button("Stop").click()
    expect(stepper.button("Stop")).to_be_hidden()
    assert int(stepper.root.get_attribute("data-step")) > 0


def test_a_phone_shows_the_toolbar_and_all_the_fans_with_a_hint(page, site):
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(site.url(f"{SUBFOLDER}/"))
    board = run_first_cell(page)
    toolbar = page.locator(".jp-NotebookPanel-toolbar")
    bar = toolbar.bounding_box()
    run = toolbar.locator('[data-jp-item-name="run"] jp-button').bounding_box()
    assert bar["y"] <= run["y"] <= bar["y"] + bar["height"] - 44
    board.click("TD")
    board.at(1)
    board.button("Hint").click()
    expect(board.root.locator(".lucie-advice")).to_contain_text("win")
    for part in "table", "advice":
        expect(board.root.locator(f".lucie-{part}")).to_be_in_viewport(ratio=0.99)
    board.open("More")
    board.button("Review").click()
    expect(page.get_by_role("button", name="Close review")).to_be_visible()
    expect(page.locator(".lucie-felt:visible")).to_be_in_viewport(ratio=0.99)


def test_the_annotated_game_runs(page, site):
    notebook = open_notebook(page, site, "03_annotated_game.ipynb")
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.run_all()
    assert "The redeal at move 8" in printed(notebook)
    assert [path for path in site.asked if "pandas" in path] == []


def test_the_lesson_on_bounds_and_chance_runs(page, site):
    notebook = open_notebook(page, site, "07_bounds_and_chance.ipynb")
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.run_all()
    for result in "49 cards up", "75.0%", "300 playouts":
        assert result in printed(notebook)


def test_the_assignment_checks_itself_and_can_be_handed_in(page, site):
    notebook = open_notebook(page, site, "06_assignment.ipynb")
    answers = {cell.id: cell.source for cell in submission().cells if cell.id in PARTS}
    answers["bfs"] += "\nbfs = dfs"
    page.evaluate(
        f"""answers => {{
            for (const cell of {PANEL}.model.sharedModel.cells)
                if (cell.id in answers) cell.setSource(answers[cell.id]);
        }}""",
        answers,
    )
    notebook.run_all()
    marks = re.findall(r"Marks: (\d+) of (\d+)", printed(notebook))
    assert [int(out_of) - int(earned) for earned, out_of in marks] == [0, 10, 0, 0, 0, 0]

    page.get_by_role("menuitem", name="File", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Download", exact=True).click()
    assert download.value.suggested_filename == "06_assignment.ipynb"
    handed_in = cells_of(download.value.path())
    assert {part: handed_in[part].source for part in PARTS} == answers
    assert handed_in["check-dfs"].metadata.nbgrader.grade

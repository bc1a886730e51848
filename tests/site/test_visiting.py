"""A visitor's work and files, on a site that is built once for all these tests."""

import json
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from lucie_widget.cli import main
from lucie_widget.cli.lab import examples
from tests.browser.board import Board
from tests.browser.jupyter import (
    KERNEL,
    PANEL,
    STILL_SPINNER,
    Notebook,
    chromium,
    new_page,
    write_notebook,
)
from tests.browser.static import host

pytestmark = pytest.mark.site
RUN = "notebook:run-cell-and-select-next"
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
USUALLY_LEFT_OUT = "Untitled.ipynb", "lib/helper.py", "build/a.txt", "overrides.json", "notes.txt~"


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    for example in examples():
        shutil.copy(example, folder)
    for name in (*USUALLY_LEFT_OUT, "essay.ipynb", "unchanged.ipynb"):
        (folder / name).parent.mkdir(exist_ok=True)
        write_notebook(folder / name, "'first'")
    return folder


def publish(sources, root):
    files = sorted(path for path in sources.rglob("*") if path.is_file())
    assert main(["site", str(root), *map(str, files)]) == 0


@pytest.fixture(scope="module")
def site(sources, tmp_path_factory):
    root = tmp_path_factory.mktemp("www")
    publish(sources, root)
    with host(root) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    page = new_page(browser, reduced_motion="reduce")
    page.context.add_init_script(STILL_SPINNER)
    page.on("dialog", lambda dialog: dialog.accept())  # "Leave this page?"
    yield page
    page.context.close()


def visit(page, site, name):
    page.goto(site.url(f"lab/index.html?path={name}"))
    page.wait_for_function(f"{PANEL}?.context?.isReady && {PANEL}.context.path === '{name}'")
    return Notebook.already_open(page)


def hold_back_python(page):
    """Leave the kernel for ever starting: it is costly, and a test that runs no cell needs none."""
    page.context.route("**/pyodide.asm.wasm", lambda route: None)


def first_cell(page):
    return page.locator(".jp-Notebook:visible .jp-CodeCell .cm-content").first


def test_every_file_that_is_said_to_be_added_is_there(site):
    listings = (site.root / "api" / "contents").rglob("all.json")
    listed = {file["path"] for path in listings for file in json.loads(path.read_text())["content"]}
    assert listed >= set(USUALLY_LEFT_OUT)
    assert all((site.root / "files" / name).is_file() for name in USUALLY_LEFT_OUT)


def test_one_tap_gives_a_board_on_a_phone_that_blocks_service_workers(browser, site):
    page = new_page(browser, service_workers="block", **PHONE)
    page.goto(site.url(""))
    page.wait_for_selector(".jp-Cell")
    page.locator(f'[data-command="{RUN}"]').tap()
    page.wait_for_selector(".lucie-card", timeout=120_000)
    board = Board(page)
    board.click("TD")
    board.at(1)
    assert board.root.bounding_box()["width"] > 360
    expect(board.root).to_contain_text("not keeping your games")
    page.context.close()


def test_a_phone_shows_any_notebook_at_full_width_and_in_the_systems_colours(browser, site):
    page = new_page(browser, color_scheme="dark", **PHONE)
    hold_back_python(page)
    visit(page, site, "02_search_lesson.ipynb")
    files, body = page.locator("#filebrowser"), page.locator("body")
    expect(files.locator("li.jp-mod-selected")).to_contain_text("02_")  # the start is over
    expect(files).to_be_hidden()
    expect(body).to_have_attribute("data-jp-theme-light", "false")
    assert page.locator(".jp-Cell:visible").first.bounding_box()["width"] > 380

    button = page.locator('[data-jp-item-name="files"] jp-button:visible')
    assert min(button.bounding_box()[side] for side in ("width", "height")) >= 44
    button.tap()
    files.get_by_text("essay.ipynb").dblclick()
    expect(first_cell(page)).to_have_text("'first'")
    expect(files).to_be_hidden()

    page.set_viewport_size({"width": 1366, "height": 768})
    expect(page.locator(".jp-SideBar.jp-mod-left")).to_be_visible()
    page.emulate_media(color_scheme="light")
    expect(body).to_have_attribute("data-jp-theme-light", "true")
    page.context.close()


def test_a_notebook_for_reading_is_not_changed_by_opening_and_keeps_its_results(page, site):
    notebook = visit(page, site, "04_how_often.ipynb")
    page.wait_for_function(f"{KERNEL}?.status === 'idle'", timeout=120_000, polling=100)
    said = page.evaluate(f"async () => (await {KERNEL}.info).language_info")
    published = page.request.get(site.url("files/04_how_often.ipynb")).json()
    assert published["metadata"]["language_info"] == said
    assert page.evaluate(f"{PANEL}.model.metadata") == published["metadata"]

    stored = [cell.get("outputs") for cell in notebook.cells()]
    notebook.command("runmenu:run-all")
    assert [cell.get("outputs") for cell in notebook.cells()] == stored
    expect(page.locator(".Toastify__toast")).to_contain_text("pandas")

    last = max(n for n, outputs in enumerate(stored) if outputs)
    page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {last}")
    notebook.command("notebook:run-cell")
    error, *results = notebook.cells()[last]["outputs"]
    assert (error["output_type"], results) == ("error", stored[last])


def test_a_reload_loses_neither_the_last_move_nor_the_last_edit(page, site):
    def run_first_cell():
        page.wait_for_function("document.activeElement.matches('.jp-Cell')")
        page.keyboard.press("Shift+Enter")
        page.wait_for_selector(".lucie-card", timeout=120_000)
        return Board(page)

    notebook = visit(page, site, "01_play.ipynb")
    board = run_first_cell()
    board.click("TD")
    board.at(1)
    # From here on the browser's storage never finishes a write, as if the reload had beaten it.
    page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error('too late') } }")
    board.click("AD")
    board.at(2)
    page.evaluate(f"{PANEL}.model.sharedModel.cells[1].setSource('My last words')")
    page.reload()
    page.wait_for_function(f"{PANEL}?.context?.isReady")
    assert notebook.cells()[1]["source"] == "My last words"
    page.locator(".jp-Cell .jp-InputPrompt").first.click()
    run_first_cell().at(2)

    steppers = page.locator(".lucie-stepper")
    notebook.run(*["import lucie_widget as lucie\nlucie.Search(lucie.Game(13))"] * 2)
    expect(steppers).to_have_count(2)  # two cells with one text
    count = "sum(type(w).__name__ == 'Stepper' for w in _instances.values())"
    notebook.run_all()  # and each frees its own old search
    notebook.run(f"from ipywidgets.widgets.widget import _instances\nassert {count} == 2")


def test_an_uploaded_copy_of_an_open_notebook_shows(page, site, tmp_path):
    hold_back_python(page)
    visit(page, site, "essay.ipynb")
    expect(first_cell(page)).to_have_text("'first'")
    write_notebook(tmp_path / "essay.ipynb", "'uploaded'")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files(tmp_path / "essay.ipynb")
    page.get_by_role("button", name="Overwrite").click()
    expect(first_cell(page)).to_have_text("'uploaded'")
    Notebook.already_open(page).write("'edited'")
    page.wait_for_function(f"!{PANEL}.model.dirty")  # saved, and so with no question


def test_a_newer_notebook_shows_and_the_visitors_work_is_kept(
    page, site, sources, monkeypatch, capsys
):
    hold_back_python(page)
    for name in "unchanged.ipynb", "essay.ipynb":
        notebook = visit(page, site, name)
        notebook.write("'mine'")
        page.wait_for_function(f"!{PANEL}.model.dirty")
    newer = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("'second'")])
    nbformat.write(newer, sources / "essay.ipynb")
    monkeypatch.setenv("PIP_NO_INDEX", "1")  # building again needs no network
    publish(sources, site.root)
    assert "Downloading" not in capsys.readouterr().out
    page.reload()
    page.wait_for_function(f"{PANEL}?.context?.isReady")
    notebook.command("docmanager:open", path="essay.ipynb")
    expect(first_cell(page)).to_have_text("'second'")
    page.get_by_role("button", name="Open yours").click()
    expect(first_cell(page)).to_have_text("'mine'")
    visit(page, site, "unchanged.ipynb")
    expect(first_cell(page)).to_have_text("'mine'")

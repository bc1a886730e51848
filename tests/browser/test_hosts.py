"""The board in hosts other than JupyterLab."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.jupyter import Notebook, new_page, serve, write_notebook

pytestmark = pytest.mark.hosts
CELL = "import lucie_widget as lucie\ngame = lucie.Game(13)\ngame"
MARIMO = """import marimo

app = marimo.App(width="full")


@app.cell
def _():
    import marimo as mo

    import lucie_widget as lucie

    game = lucie.Game(13)
    board = mo.ui.anywidget(game.widget)
    board
    return board, game, lucie, mo


@app.cell
def _(board, game, mo):
    board.value
    mo.md(f"History: {game.history}")


@app.cell
def _(lucie):
    lucie.Game(7)
"""


def play(page, tmp_path):
    board = Board(page)
    board.click("TD")
    board.at(1)
    board.drag("2H", board.card("3H"))
    board.at(2)
    board.button("Hint").click()
    expect(board.root.locator(".lucie-advice")).to_contain_text("Hint:")
    page.keyboard.press("u")
    board.at(1)
    board.button("Review").click()  # whose script and styles come only now
    expect(page.locator(".lucie-error")).to_have_css("display", "flex")
    page.get_by_role("button", name="Close review").click()
    board.at(1)
    expect(page.locator("img.lucie-picture:visible")).to_have_count(0)
    page.screenshot(path=tmp_path / "host.png")
    return board


def test_notebook_7(browser, tmp_path):
    options = "--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"
    with serve([sys.executable, "-m", "notebook", *options]) as server:
        notebook = Notebook(new_page(browser), server, route="notebooks")
        notebook.run(CELL)
        play(notebook.page, tmp_path)
        notebook.page.context.close()


def test_voila(browser, tmp_path):
    write_notebook(tmp_path / "app.ipynb", CELL)
    command = [sys.executable, "-m", "voila", "app.ipynb", "--no-browser", "--Voila.ip=127.0.0.1"]
    with serve(command, root=tmp_path) as server:
        page = new_page(browser)
        page.goto(server.url(""))
        play(page, tmp_path)
        page.context.close()


def test_marimo(browser, tmp_path):
    (tmp_path / "app.py").write_text(MARIMO)
    command = [sys.executable, "-m", "marimo", "run", "app.py", "--headless", "--host=127.0.0.1"]
    with serve(command, root=tmp_path, env={"MARIMO_SKIP_UPDATE_CHECK": "1"}) as server:
        page = new_page(browser)
        page.goto(server.url(""))
        play(page, tmp_path)
        expect(page.get_by_text("History: (TD-JD,)")).to_be_visible()
        expect(Board(page, 1).root).to_contain_text("Deal 7")
        page.context.close()

"""The essay's page as a reader meets it, whichever tool made it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import lucie_widget as lucie
from lucie_widget.cli import main
from tests.browser.board import Board, serious_faults
from tests.browser.jupyter import new_page
from tests.essay import HOSTILE, write_essay


def by_lucie(essay):
    assert main(["publish", str(essay), "-o", str(essay.with_name("lucie.html"))]) == 0
    return essay.with_name("lucie.html")


def by_nbconvert(essay):
    subprocess.run([sys.executable, "-m", "nbconvert", "--to=html", essay], check=True)
    return essay.with_suffix(".html")


def by_quarto(essay):
    command = "quarto", "render", essay.name, "--output", "quarto.html"
    subprocess.run(command, cwd=essay.parent, check=True)
    return essay.with_name("quarto.html")


def by_myst(essay):
    essay.with_name("conf.py").write_text('extensions = ["myst_nb"]\nroot_doc = "essay"\n')
    sphinx = Path(os.environ["LUCIE_MYST"]) / "bin" / "sphinx-build"
    subprocess.run([sphinx, "-q", essay.parent, essay.parent / "myst"], check=True)
    return essay.parent / "myst" / "essay.html"


TOOLS = [by_lucie, by_nbconvert]
TOOLS += [pytest.param(tool, marks=pytest.mark.publishers) for tool in (by_quarto, by_myst)]


@pytest.fixture(scope="module")
def essay(tmp_path_factory):
    return write_essay(tmp_path_factory.mktemp("essay"))


@pytest.fixture
def page(browser):
    page = new_page(browser, offline=True, reduced_motion="reduce")
    yield page
    page.context.close()


def at_step(stepper, step):
    expect(stepper.root).to_have_attribute("data-step", str(step))


@pytest.mark.parametrize("tool", TOOLS)
def test_a_reader_plays_through_the_essay_with_no_network(tool, essay, page):
    path = tool(essay)
    page.goto(path.as_uri())
    expect(page.locator(".lucie")).to_have_count(7)
    game, review, puzzles, search, blind, informed, boxed = (Board(page, n) for n in range(7))

    game.button("Forward").click()
    expect(game.root.get_by_role("note")).to_contain_text("The Aces go first.")
    game.button("2. 8H-9H?").click()
    game.shows(lucie.Game(2784).position.play("AS").play("8H-9H"))
    expect(game.root.get_by_role("note")).to_contain_text(HOSTILE)
    page.get_by_text("Deal 2784 · Rules and notation").click()
    expect(page.get_by_text("Win by building").first).to_be_visible()

    review.button("Next error").click()
    review.at(1)
    review.button("Previous error").click()
    review.button("Show reason").click()
    expect(review.root.locator(".lucie-highlighted").first).to_be_visible()
    expect(review.in_sight("Close review")).to_have_count(0)

    puzzles.button("Next").click()
    answer = lucie.puzzles(2, seed=1)[1].answer
    puzzles.drag(str(answer.card), puzzles.card(str(answer.onto)))
    expect(puzzles.root).to_contain_text("Right.")

    at_step(search, 3)
    for button, step in ("Forward", 4), ("Back", 3), ("Last", 57), ("First", 0):
        search.button(button).click()
        at_step(search, step)
    informed.button("Back").click()
    at_step(blind, 23)
    boxed.at(1)  # a later cell made that move

    text = page.inner_text("body")
    assert [words for words in ("run this cell", "deal/s") if words in text] == []
    assert page.locator("img.lucie-picture:visible").count() == 0
    assert page.evaluate("window.hacked") is None
    assert path.read_text("utf-8").count('id="lucie-assets"') == 1


def test_the_article_needs_no_host_fits_a_phone_and_prints_its_moves(essay, page):
    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(color_scheme="dark")
    page.goto(by_lucie(essay).as_uri())
    Board(page, 6)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.locator("math mfrac")).to_be_visible()
    expect(page.get_by_text("import ipywidgets")).to_be_hidden()
    assert serious_faults(page) == []

    page.emulate_media(media="print")
    expect(page.locator(".lucie:visible")).to_have_count(0)
    expect(page.locator(".lucie-still").first).to_contain_text(f"( 2. 8H-9H? {HOSTILE} ) 3. 2H")
    pictures = page.locator("img.lucie-picture:visible")
    assert pictures.evaluate_all("all => all.map(each => each.naturalWidth > 0)") == [True] * 6
    assert page.errors == page.outside == []


def test_a_box_in_jupyterlab_shows_its_widgets_and_saves_their_pictures(notebook):
    notebook.run(
        "import ipywidgets, lucie_widget as lucie\nlucie.embed_viewer()",
        "ipywidgets.HBox([lucie.Game(13).widget, lucie.Game(7).widget])",
    )
    board, pictures = Board(notebook.page), notebook.page.locator("img.lucie-picture")
    board.click("TD")
    notebook.page.locator("img.lucie-picture[alt*='5C TH JD TD']").wait_for(state="attached")
    expect(pictures).to_have_count(2)
    expect(pictures.first).to_be_hidden()
    expect(notebook.page.locator(".lucie")).to_have_count(2)

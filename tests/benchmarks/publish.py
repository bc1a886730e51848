"""A published page's size, and the time from opening it to its first figure's answer to a click."""

import json
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import nbformat

from lucie_widget.cli import article
from tests.browser.jupyter import chromium, new_page
from tests.essay import notebook_of
from tests.helpers import LOSING_MOVES

EXAMPLES = Path(__file__).parents[2] / "examples"
GAME = f"""import lucie_widget as lucie
game = lucie.Game(13)
game.play(*lucie.solve(game).moves)
game.goto(0)
game.play(*{LOSING_MOVES!r})
game.goto(0)
game"""
# Presses a button of the first figure as soon as it can, and notes when the answer is painted.
CLICK = """window.answered = new Promise(async done => {
  const frame = () => new Promise(requestAnimationFrame);
  const button = () => [...document.querySelectorAll('.lucie button')].find(
    each => /^(Forward|Back)$/.test(each.ariaLabel) && each.ariaDisabled !== 'true');
  while (!button()) await frame();
  const root = button().closest('.lucie'), before = root.textContent;
  button().click();
  while (root.textContent === before) await frame();
  await frame();
  done(performance.now());
})"""


def seconds_to_first_answer(browser, path):
    page = new_page(browser, offline=True)
    page.add_init_script(CLICK)
    page.goto(path.as_uri())
    seconds = page.evaluate("answered") / 1000
    page.context.close()
    return seconds


def main(options):
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        for example in "03_annotated_game", "02_search_lesson":
            path = shutil.copy(EXAMPLES / f"{example}.ipynb", folder / f"{example}.ipynb")
            notebook, out = nbformat.read(path, as_version=4), path.with_suffix(".html")
            article.execute(notebook, path)
            began = time.process_time()
            out.write_text(article.render(notebook, path), "utf-8")
            spent = time.process_time() - began
            wait = statistics.median(seconds_to_first_answer(browser, out) for _ in range(5))
            print(
                f"{example}: {out.stat().st_size / 1000:.0f} kB, written in {spent:.1f} s of CPU;"
                f" a click is answered {wait:.2f} s after opening (median of 5)"
            )
        notebook = notebook_of(GAME, GAME)
        article.execute(notebook, path)
        both = len(article.render(notebook, path).encode())
        saved = len(json.dumps(notebook.cells.pop().outputs))
        one = len(article.render(notebook, path).encode())
        print(
            f"a page of one game of over 70 moves: {one / 1000:.0f} kB; each further game adds"
            f" {(both - one) / 1000:.1f} kB to it, and {saved / 1000:.1f} kB to the notebook"
        )

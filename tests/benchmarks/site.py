"""A first visit to the site, beside a JupyterLite site that has only a minimal anywidget."""

import contextlib
import io
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from lucie_widget.cli import main as lucie
from lucie_widget.cli import pyodide, site
from tests.benchmarks.clicks import COUNTER, GAME, compare
from tests.browser.jupyter import Notebook, chromium, new_page, write_notebook
from tests.browser.static import host

VISITS = 7
PLAYED = GAME.format(name="game", pairs=5)
KEPT = GAME.format(name="kept", pairs=5).replace("))\nkept", "), autosave='kept.lucie')\nkept")


def build_minimal(folder, out):
    """Our own recipe and settings, but the kernel loads anywidget and never our package."""
    write_notebook(folder / "counter.ipynb", COUNTER)
    packages = [name.replace("lucie-widget", "anywidget") for name in pyodide.LOADED_AT_START]
    with patch.object(pyodide, "LOADED_AT_START", packages):
        site.build(out, [folder / "counter.ipynb"])


def visit(browser, server, name, widget):
    """A new visitor's page, and the seconds and bytes that it took to show a live widget."""
    page = new_page(browser)
    began, sent = time.perf_counter(), server.bytes_sent
    page.goto(server.url(f"{name}/"))
    page.wait_for_selector(".jp-Notebook .jp-Cell.jp-mod-active")
    page.wait_for_function("document.activeElement.closest('.jp-Notebook')")
    page.keyboard.press("Shift+Enter")
    page.wait_for_selector(widget)
    return page, time.perf_counter() - began, server.bytes_sent - sent


def time_visits(browser, server):
    rows = {"minimal": [], "lucie": []}
    for _ in range(VISITS):
        for name, widget in ("minimal", ".counter"), ("lucie", ".lucie-card"):
            page, seconds, sent = visit(browser, server, name, widget)
            rows[name].append((seconds, sent / 1e6))
            page.context.close()
    base = [median(column) for column in zip(*rows["minimal"], strict=True)]
    for name, visits in rows.items():
        seconds, megabytes = (median(column) for column in zip(*visits, strict=True))
        print(
            f"{name:8} live after {seconds:5.2f} s ({seconds / base[0]:.2f}x),"
            f" {megabytes:.2f} MB fetched ({megabytes / base[1]:.2f}x), median of {VISITS} visits"
        )


def time_clicks(browser, server):
    """Each widget has a page to itself, since what else a page shows slows its every frame."""
    page, *_ = visit(browser, server, "minimal", ".counter")
    subjects = {"minimal counter": (page.locator(".counter"), page.locator(".counter"))}
    for name, cell in ("board", PLAYED), ("board with autosave", KEPT):
        page, *_ = visit(browser, server, "lucie", ".lucie-card")
        Notebook.already_open(page).run(cell)
        subjects[name] = page.locator(".lucie"), page.locator('[data-card="5H"]')
    compare(subjects)


def main(options):
    with TemporaryDirectory() as name:
        folder = Path(name)
        with contextlib.redirect_stdout(io.StringIO()):
            assert lucie(["site", str(folder / "www" / "lucie")]) == 0
            build_minimal(folder, folder / "www" / "minimal")
        with chromium() as browser, host(folder / "www") as server:
            time_visits(browser, server)
            time_clicks(browser, server)

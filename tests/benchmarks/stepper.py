"""A step's cost and the memory held as a search grows, and the stepper's pace in JupyterLab."""

import json
import tracemalloc
from statistics import median
from time import perf_counter

import lucie_widget as lucie
from tests.browser.jupyter import Notebook, chromium, new_page, serve
from tests.widgets.page import deliver, intent_for, listening

SECONDS = 5
CELL = "import lucie_widget as l; s = l.Search(l.Game(13), 'bfs'); s.step(1000); s"
COUNT_REDRAWS = """root => {
  window.redraws = 0;
  new MutationObserver(() => window.redraws++).observe(root, {attributeFilter: ["data-step"]});
}"""


def grown(algorithm, nodes):
    search = lucie.Search(lucie.Game(13), algorithm, heuristic=lucie.classroom.cards_left)
    search.run(lambda search: search.counts.generated >= nodes)
    return search


def step_cost(algorithm, nodes):
    widget, times = grown(algorithm, nodes).widget, []
    with listening(widget) as updates:
        for _ in range(200):
            message, start = intent_for(widget, "seek", to=widget.view["step"] + 1), perf_counter()
            deliver(widget, message)
            times.append(perf_counter() - start)
    widget.close()
    sent = [len(json.dumps(update)) for update in updates]
    return median(times) * 1000, median(sent) / 1000


def megabytes(nodes):
    tracemalloc.start()
    search = grown("bfs", nodes)
    held = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    del search
    return held


def pace():
    with chromium() as browser, serve() as server:
        page = new_page(browser)
        Notebook(page, server).run(CELL)
        root = page.locator(".lucie")
        for speed in "30", "100":
            root.get_by_label("Speed").select_option(speed)
            root.evaluate(COUNT_REDRAWS if speed == "30" else "() => { window.redraws = 0 }")
            root.get_by_role("button", name="Play").click()
            first, start = int(root.get_attribute("data-step")), perf_counter()
            page.wait_for_timeout(SECONDS * 1000)
            steps, seconds = int(root.get_attribute("data-step")) - first, perf_counter() - start
            redraws = page.evaluate("window.redraws")
            root.get_by_role("button", name="Pause").click()
            print(f"at {speed}/s: {steps / seconds:.1f} steps/s, {redraws / seconds:.1f} redraws/s")


def main(options):
    for algorithm in "bfs", "astar":
        small, large = step_cost(algorithm, 1000), step_cost(algorithm, 100_000)
        for name, a, b in zip(("ms", "kB"), small, large, strict=True):
            print(
                f"{algorithm}, {name} a step: {a:.2f} at 1,000, {b:.2f} at 100,000 ({b / a:.2f}x)"
            )
    print("memory:", ", ".join(f"{megabytes(n):.1f} MB at {n:,}" for n in (1000, 10_000, 100_000)))
    pace()

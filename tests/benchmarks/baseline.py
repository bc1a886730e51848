"""This checkout beside an earlier revision, taking turns in one run with the same benchmark code.

A ratio is this checkout's time over the revision's, so below 1 is faster. Work in Python is timed
by its best round, and clicks in JupyterLab by their median.
"""

import io
import subprocess
import sys
import tempfile
import zipfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from tests.benchmarks import clicks, workloads
from tests.browser.jupyter import Notebook, chromium, new_page, serve

ROOT = Path(__file__).parents[2]
ROUNDS = 10
BROWSER_ROUNDS, CLICKS = 30, 5  # a click is quick or slow by luck, so a median needs many


@contextmanager
def unpacked(revision):
    """A temporary folder that holds the package as it was at a revision."""
    command = ["git", "archive", "--format=zip", revision, "lucie_widget"]
    archive = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(io.BytesIO(archive)) as files:
            files.extractall(folder)
        yield Path(folder)


def in_turns(rounds):
    """0 for the revision and 1 for this checkout, with each going first in every other round."""
    for number in range(rounds):
        yield from (1, 0) if number % 2 else (0, 1)


def report(name, times, summary=median):
    then, now = map(summary, times)
    print(f"{name:34} {then:10.3f} {now:10.3f} {now / then:6.2f}", flush=True)


def time_in_python(trees):
    """Each tree has a process of its own, which runs a workload whenever it is sent its name."""
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        commands = ([sys.executable, "-P", workloads.__file__, tree] for tree in trees)
        workers = [stack.enter_context(subprocess.Popen(each, **pipes)) for each in commands]

        def milliseconds(side, name):
            print(name, file=workers[side].stdin, flush=True)
            return float(workers[side].stdout.readline())

        for name in workloads.WORKLOADS:
            for side in in_turns(1):  # not counted: it imports, compiles and loads tables
                milliseconds(side, name)
            times = [], []
            for side in in_turns(ROUNDS):
                times[side].append(milliseconds(side, name))
            report(name, times, min)  # the same work each time, so any excess is noise


def time_in_jupyterlab(trees):
    """Each tree has a notebook and a kernel of its own, on one server."""
    with chromium() as browser, serve() as server:
        pages = [new_page(browser) for _ in trees]
        for side, tree in enumerate(trees):
            route = f"lab/workspaces/side{side}/tree"
            notebook = Notebook(pages[side], server, f"side{side}.ipynb", route)
            notebook.do(f"import sys; sys.path.insert(0, {str(tree)!r})")
            notebook.run(clicks.GAME.format(name="game", pairs=5))
            assert Path(notebook.ask("lucie.__file__")).is_relative_to(tree)
        redrawn, painted = ([], []), ([], [])
        for side in in_turns(BROWSER_ROUNDS):
            root = pages[side].locator(".lucie")
            root.scroll_into_view_if_needed()
            for _ in range(CLICKS):
                timing = clicks.time_click(pages[side], root, root.locator('[data-card="5H"]'))
                redrawn[side].append(timing[0])
                painted[side].append(timing[1])
    report("a click in JupyterLab, redrawn", redrawn)
    report("a click in JupyterLab, painted", painted)


def main(options):
    with unpacked(options.revision) as old:
        print(f"{'ms':34} {options.revision[:10]:>10} {'checkout':>10} {'ratio':>6}")
        time_in_python([old, ROOT])
        time_in_jupyterlab([old, ROOT])

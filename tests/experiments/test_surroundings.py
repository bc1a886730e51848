"""`simulate` on workers, in a fresh kernel, and with none of the optional libraries."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress

import nbformat
import pytest
from nbclient import NotebookClient
from scipy import stats

from lucie_widget.experiments.statistics import paired_difference, rate_interval

WITH_NOTHING = """
import sys
sys.modules.update(dict.fromkeys("pandas scipy matplotlib numpy numba joblib tqdm".split()))
import lucie_widget as lucie
agents = {"a": lucie.experiments.most_cards, "b": lucie.experiments.random_play}
results = lucie.simulate(agents, [2, 13], progress=True)
print(results, results._repr_html_(), results.difference("a", "b"))
for call in results.to_frame, results.plot, lambda: lucie.simulate(agents, [1], jobs=2):
    try:
        call()
    except lucie.LucieError as error:
        print(error)
"""

ON_WORKERS = """
import time
import lucie_widget as lucie
from lucie_widget.experiments import random_play

def loops_on_deal_2(position):
    while position == lucie.Game(2).position:
        pass
    return random_play(position)

terms = {"deals": [1, 3, lucie.Game(4).position], "secret": 1234}
assert lucie.simulate(random_play, jobs=2, **terms) == lucie.simulate(random_play, **terms)
[score] = lucie.simulate(loops_on_deal_2, [2], jobs=2, seconds=0.05).values()
assert score.games[0].ending == "time limit"

def slow(position):  # a batch of 250 such deals would outlast the test
    time.sleep(0.3)

try:
    lucie.simulate(slow, range(1, 5001), jobs=2, progress=True)
except KeyboardInterrupt as interrupt:
    print(interrupt.results.interrupted, len(interrupt.results.deals()))
"""


@pytest.mark.slow
def test_no_optional_library_is_needed():
    ran = subprocess.run([sys.executable, "-c", WITH_NOTHING], capture_output=True, text=True)
    assert "1 of 2" in ran.stderr
    assert "Traceback" not in ran.stderr
    for words in "9.45% to 90.55%", "<table>", "points (95%:":
        assert words in ran.stdout
    for package in "pandas", "matplotlib", "joblib":
        assert f"pip install {package}\n" in ran.stdout


@pytest.mark.parametrize("games", [1, 2, 3, 10, 41, 1000, 20_000])
def test_the_intervals_are_scipys(games):
    for wins in {0, 1, games // 3, games}:
        theirs = stats.binomtest(wins, games).proportion_ci(method="wilson")
        assert rate_interval(wins, games) == pytest.approx(tuple(theirs), abs=1e-12)
    first, second = ([n % k == 0 for n in range(games)] for k in (3, 4))
    differences = [a - b for a, b in zip(first, second, strict=True)]
    low, high = stats.ttest_1samp([*differences, 1, -1], 0).confidence_interval()
    expected = max(low, -1), min(high, 1)
    assert paired_difference(first, second).interval == pytest.approx(expected, abs=1e-9)


@pytest.mark.studies
def test_on_workers_the_bar_moves_and_an_interrupt_keeps_what_it_counted():
    """The signal goes to the workers too, as it does from a terminal or from Jupyter."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    script = (
        f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{ON_WORKERS}"
    )
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        try:
            bar = b""
            while not (counted := re.search(rb"\b([1-9]\d*)/5000", bar)):
                bar += (more := process.stderr.read1())
                assert more, bar.decode()
            os.killpg(process.pid, signal.SIGINT)
            printed, _ = process.communicate(timeout=120)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    interrupted, kept = printed.split()
    assert interrupted == b"True"
    assert int(counted[1]) <= int(kept) < 250


@pytest.mark.studies
def test_a_plot_shows_once_in_a_fresh_kernel_and_after_pyplot(tmp_path):
    plot = "lucie.simulate(lucie.experiments.random_play, [1]).plot()"
    sources = f"import lucie_widget as lucie\n{plot}", f"%matplotlib inline\n{plot}"
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    for cell in notebook.cells:
        assert sum("image/png" in output.get("data", {}) for output in cell.outputs) == 1

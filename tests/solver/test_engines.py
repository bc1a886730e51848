"""Numba's cache is a convenience: when it fails, the answers still come."""

import errno
import subprocess
import sys

import numba
import pytest

from lucie_widget.solver.engines import Compiled

pytestmark = pytest.mark.slow


def double(number):
    return 2 * number


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("contents", [b"", b"spoiled"])
def test_a_spoiled_cache_is_passed_by_and_then_mended(cache, files, contents):
    Compiled(double)(1)
    (file,) = cache.rglob(files)
    file.write_bytes(contents)
    assert Compiled(double)(2) == 4
    assert numba.njit(cache=True)(double)(3) == 6


def test_a_full_disk(monkeypatch):
    refusals = []

    def refuse(*arguments):
        refusals.append(arguments)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.replace", refuse)
    assert Compiled(double)(2) == 4
    assert refusals


INTERRUPTED = """
import os, signal, sys
import lucie_widget as lucie

def interrupt_once(event, arguments, done=[]):
    if event == "import" and arguments[0] == "numba.core.decorators" and not done:
        done.append(True)
        os.kill(os.getpid(), signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits "ignore"
sys.addaudithook(interrupt_once)
try:
    lucie.verdicts([4, 13])
except KeyboardInterrupt:
    print(*lucie.verdicts([4, 13]))
"""


def test_an_interrupt_while_numba_loads_does_not_spoil_the_next_call():
    printed = subprocess.check_output([sys.executable, "-c", INTERRUPTED], text=True)
    assert printed.split() == ["unwinnable", "winnable"]

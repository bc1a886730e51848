"""Numba's cache is a convenience: when it fails, the answers still come."""

import errno

import numba
import pytest

from lucie_widget.solver.engines import Compiled


def double(number):
    return 2 * number


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("contents", [b"", b"spoiled"])
def test_a_spoiled_cache_is_passed_by_and_then_mended(cache, files, contents):
    Compiled(numba.njit, double)(1)
    (file,) = cache.rglob(files)
    file.write_bytes(contents)
    assert Compiled(numba.njit, double)(2) == 4
    assert numba.njit(cache=True)(double)(3) == 6


def test_a_full_disk(monkeypatch):
    refusals = []

    def refuse(*arguments):
        refusals.append(arguments)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.replace", refuse)
    assert Compiled(numba.njit, double)(2) == 4
    assert refusals

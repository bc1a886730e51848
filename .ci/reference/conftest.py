"""Checks against other programs' answers, in the folder that LUCIE_REFERENCE_DATA names."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data():
    return Path(os.environ["LUCIE_REFERENCE_DATA"])

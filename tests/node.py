"""Node, for the tests that run JavaScript. With no Node they fail; they do not skip."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def run_node(*arguments):
    """Run Node in the project's folder, assert that it succeeds, and return what it printed."""
    # Where the machine has no Node, `make test` puts one beside Python.
    folders = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    node = shutil.which("node", path=folders)
    assert node, "this test needs Node 20 or later; `make test` installs it"
    result = subprocess.run(
        [node, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8", timeout=300
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout

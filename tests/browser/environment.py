"""A new Python environment, for the tests that install the package."""

import subprocess
import sys

UV = sys.executable, "-m", "uv", "--quiet"


def new_environment(folder, *requirements):
    """Make one that holds pip and these, and return the folder of its commands."""
    subprocess.run([*UV, "venv", "--python", sys.executable, folder], check=True)
    subprocess.run([*UV, "pip", "install", "--python", folder, "pip", *requirements], check=True)
    return folder / "bin"

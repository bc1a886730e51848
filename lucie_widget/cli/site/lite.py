"""Running JupyterLite's builder, with our settings."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from jupyter_core.paths import jupyter_path

from lucie_widget.core.errors import LucieError
from lucie_widget.widgets import static_text

# Where the builder looks, in the folder that it builds from.
RUNTIME, FILES = "static/pyodide", "files"

# A site gets these JupyterLab extensions, and no others that happen to be installed.
_EXTENSIONS = {
    "@jupyterlite/pyodide-kernel-extension": "jupyterlite-pyodide-kernel",
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab-widgets",
    "anywidget": "anywidget",
}
_KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
_SETTINGS = {
    # A reload ends the kernel, so a student's work must be saved almost as it is typed.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1},
    # It would be drawn anew, to say "Busy", between each click and its answer.
    "@jupyterlab/statusbar-extension:plugin": {"visible": False},
}
_STOCK_REDIRECT = "await import('./config-utils.js');"


def build(source: Path, out: Path, front_page: str, packages: Sequence[str]) -> None:
    """Build a site in `out`, whose kernels load these `packages` as they start."""
    print("Building with JupyterLite", flush=True)
    builder = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,
        "federated_extensions": [_find_extension(name) for name in _EXTENSIONS],
    }
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": packages}}
    page = {
        "appName": "La Belle Lucie",
        "exposeAppInBrowser": True,
        "litePluginSettings": {_KERNEL: kernel},
        "settingsOverrides": _SETTINGS,
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": builder}))
    (source / "jupyter-lite.json").write_text(
        json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": page})
    )
    command = sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(out)
    done = subprocess.run(command, cwd=source, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_lines = "\n".join((done.stdout + done.stderr).strip().splitlines()[-12:])
        raise LucieError(f"JupyterLite could not build the site:\n{last_lines}")
    # The site's own address leads to a notebook, and not to JupyterLab's launcher.
    address = f'"lab/index.html" + (location.search || "?path={quote(front_page)}")'
    _edit(out / "index.html", _STOCK_REDIRECT, f"location.replace({address});")
    script = f'<script type="module">{static_text("site.js")}</script>'
    _edit(out / "lab" / "index.html", "</head>", f"{script}</head>")
    (out / ".nojekyll").touch()  # or GitHub Pages leaves out files whose names begin with "_"


def _find_extension(name: str) -> str:
    for folder in jupyter_path("labextensions"):
        if (Path(folder) / name / "package.json").is_file():
            return str(Path(folder) / name)
    raise LucieError(f"the JupyterLab extension {name} is missing; reinstall {_EXTENSIONS[name]}")


def _edit(page: Path, old: str, new: str) -> None:
    html = page.read_text("utf-8")
    if old not in html:
        raise LucieError(f"this version of JupyterLite has an {page.name} that we do not know")
    page.write_text(html.replace(old, new, 1), "utf-8")

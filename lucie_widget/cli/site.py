"""Build a static site on which the notebooks run in the visitor's browser."""

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from lucie_widget.cli.lab import examples
from lucie_widget.core import files
from lucie_widget.core.errors import ArgumentError, LucieError, require_extra

_LITE = "jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyter_server"
# A site gets these JupyterLab extensions, and no others that happen to be installed.
_EXTENSIONS = {
    "@jupyterlite/pyodide-kernel-extension": "jupyterlite-pyodide-kernel",
    "@jupyter-widgets/jupyterlab-manager": "jupyterlab-widgets",
    "anywidget": "anywidget",
}
_FILES_BUTTON = {
    "name": "files",
    "command": "filebrowser:toggle-main",
    "icon": "ui-components:folder",
    "label": "",
    "caption": "Show or hide the list of files",
    "rank": 0,
}
_SETTINGS = {
    "@jupyterlab/apputils-extension:themes": {"adaptive-theme": True},  # the system's dark mode
    # The browser's storage is the only copy of a student's work.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1},
    # A narrow window has no side bar, and this button in its place (see js/site/main.js).
    "@jupyterlab/notebook-extension:panel": {"toolbar": [_FILES_BUTTON]},
    # It would be drawn anew, to say "Busy", between each click and its answer.
    "@jupyterlab/statusbar-extension:plugin": {"visible": False},
}
_STATIC = Path(__file__).parents[1] / "widgets" / "static"
_OWN_FILES = ".lucie-site.json"

Checksums = dict[str, list[str]]  # by a file's path within the site: the versions that are ours


def describe(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "out", metavar="OUT", type=Path, help="a new or empty folder, or a site built before"
    )
    parser.add_argument(
        "files",
        metavar="NOTEBOOK",
        type=Path,
        nargs="*",
        help="notebooks, and any files that they read, to hold in place of the examples;"
        " the first is the front page",
    )


def run(options: argparse.Namespace) -> int:
    front_page, size = build(options.out, options.files or examples())
    print(f"Built {options.out} ({size / 1e6:.0f} MB). Its front page opens {front_page}.")
    print("To try it, run this and open http://localhost:8000:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{options.out}"')
    return 0


def build(out: Path, paths: Sequence[Path]) -> tuple[str, int]:
    """Build a site that holds these files. Return the name of its front page, and its bytes."""
    require_extra("site", *_LITE, "nbconvert", "latex2mathml", "pip")
    from lucie_widget.cli import pyodide, site_contents  # which import those tools

    _check_replaceable(out)
    contents = site_contents.read(paths)
    front_page = next(file.name for file in contents if file.notebook)
    with TemporaryDirectory(prefix="lucie-site-") as name:
        source, built = Path(name) / "source", Path(name) / "built"
        modules = pyodide.assemble(source / "static" / "pyodide")
        site_contents.write(contents, source / "files", modules)
        _run_jupyterlite(source, built, pyodide.LOADED_AT_START)
        site_contents.write_pages(contents, built / "pages")
        _finish_pages(built, front_page, {file.name: _checksum(file.path) for file in contents})
        return front_page, replace(out, built)


# JupyterLite's part.


def _run_jupyterlite(source: Path, built: Path, packages: Sequence[str]) -> None:
    """Build a site whose kernels load these `packages` as they start."""
    print("Building with JupyterLite", flush=True)
    builder = {
        "LiteBuildConfig": {
            "apps": ["lab"],
            "no_sourcemaps": True,
            "ignore_sys_prefix": True,
            "federated_extensions": [_find_extension(name) for name in _EXTENSIONS],
            "ignore_contents": [],  # by default it leaves out Untitled.ipynb, lib/ and others
        },
        "ContentsManager": {"hide_globs": []},
    }
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": packages}}
    page = {
        "appName": "La Belle Lucie",
        "exposeAppInBrowser": True,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        "settingsOverrides": _SETTINGS,
    }
    (source / "jupyter_lite_config.json").write_text(json.dumps(builder))
    (source / "jupyter-lite.json").write_text(
        json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": page})
    )
    command = sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(built)
    done = subprocess.run(command, cwd=source, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_lines = "\n".join((done.stdout + done.stderr).strip().splitlines()[-12:])
        raise LucieError(f"JupyterLite could not build the site:\n{last_lines}")


def _find_extension(name: str) -> str:
    from jupyter_core.paths import jupyter_path

    for folder in jupyter_path("labextensions"):
        if (Path(folder) / name / "package.json").is_file():
            return str(Path(folder) / name)
    raise LucieError(f"the JupyterLab extension {name} is missing; reinstall {_EXTENSIONS[name]}")


def _finish_pages(built: Path, front_page: str, published: dict[str, str]) -> None:
    """Lead the site's address to a notebook, and add js/site/ with each file's checksum."""
    address = f'"lab/index.html" + (location.search || "?path={quote(front_page)}")'
    _edit(
        built / "index.html", "await import('./config-utils.js');", f"location.replace({address});"
    )
    checksums = json.dumps(published).replace("<", "\\u003c")
    script, styles = ((_STATIC / name).read_text("utf-8") for name in ("site.js", "site.css"))
    additions = (
        f'<script type="application/json" id="lucie-published">{checksums}</script>'
        f'<script type="module">{script}</script><style>{styles}</style>'
    )
    _edit(built / "lab" / "index.html", "</head>", f"{additions}</head>")
    (built / ".nojekyll").touch()  # or GitHub Pages leaves out files whose names begin with "_"


def _edit(page: Path, old: str, new: str) -> None:
    html = page.read_text("utf-8")
    if old not in html:
        raise LucieError(f"this version of JupyterLite has an {page.name} that we do not know")
    page.write_text(html.replace(old, new, 1), "utf-8")


# Putting the site in place. It lists its own files, with their checksums. Building again replaces
# those and no others, so a `.git` folder or a `CNAME` beside them stays.


def replace(out: Path, built: Path) -> int:
    """Copy the site from `built` to `out`, and return its size in bytes."""
    _check_replaceable(out)
    old = _own_files(out)
    paths = [path for path in sorted(built.rglob("*")) if path.is_file()]
    new = {path.relative_to(built).as_posix(): [_checksum(path)] for path in paths}
    for name in new.keys() - old.keys():
        if (out / name).exists():
            raise _in_the_way(out / name, "is not part of the site that was built before")
    out.mkdir(parents=True, exist_ok=True)
    # If this is cut short, both old files and new are on the list, and the next build mends it.
    both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
    files.write(out / _OWN_FILES, json.dumps(both))
    for name in old.keys() - new.keys():
        _remove(out / name, within=out)
    for name in new:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, out / f"{_OWN_FILES}.part").replace(out / name)
    files.write(out / _OWN_FILES, json.dumps(new))
    return sum(path.stat().st_size for path in paths)


def _check_replaceable(out: Path) -> None:
    """Raise unless `out` is new, is empty, or holds a site of ours that nobody has edited."""
    if not out.exists():
        return
    if not out.is_dir():
        raise ArgumentError(f"{out} is a file; name a new or empty folder first, then notebooks")
    if any(out.iterdir()) and not (out / _OWN_FILES).is_file():
        raise ArgumentError(f"{out} was not made by `lucie site`; name a new or empty folder")
    for name, versions in _own_files(out).items():
        if (out / name).is_file() and _checksum(out / name) not in versions:
            raise _in_the_way(out / name, "has been edited since the site was built")


def _in_the_way(path: Path, why: str) -> ArgumentError:
    return ArgumentError(f"{path} {why}, and would be lost; move it away, or name another folder")


def _own_files(out: Path) -> Checksums:
    listing = out / _OWN_FILES
    if not listing.exists():
        return {}
    try:
        own = {name: list(sums) for name, sums in json.loads(listing.read_bytes()).items()}
    except (ValueError, TypeError, AttributeError):
        raise ArgumentError(f"{listing} is damaged; name a new or empty folder") from None
    inside = out.resolve()
    return {name: own[name] for name in own if (out / name).resolve().is_relative_to(inside)}


def _remove(path: Path, within: Path) -> None:
    """Remove a file, and the folders that this leaves empty."""
    path.unlink(missing_ok=True)
    with suppress(OSError):  # which ends this at the first folder that holds something
        for parent in path.relative_to(within).parents[:-1]:
            (within / parent).rmdir()


def _checksum(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()

"""The Python that runs in the visitor's browser: Pyodide, and the packages that it may load.

Pyodide's lock file lists its packages. Ours lists only what the site holds, so nothing is ever
sought on another host.
"""

import json
import re
import shutil
import tarfile
from collections.abc import Iterable
from hashlib import sha256
from importlib import metadata
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION

from lucie_widget.cli.examples import PACKAGE
from lucie_widget.cli.site import downloads

_LOCK = "pyodide-lock.json"
_RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", _LOCK)
# These come at the versions in Pyodide's lock file, with all that it says they need.
_FROM_PYODIDE = ("micropip", "ipython", "jedi", "typing-extensions")
# These come at the versions installed here, which match the site's JupyterLab extensions.
_WIDGETS_NEED = {
    "comm": [],
    "psygnal": [],
    "ipywidgets": ["comm", "ipython", "traitlets"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
}
_OURS = "lucie-widget"
LOADED_AT_START = ("micropip", "ipython", "jedi", "comm", _OURS)

Entry = dict[str, Any]  # one package in a lock file


def assemble(folder: Path) -> set[str]:
    """Fill the folder with the runtime and its wheels. Return the modules that those provide."""
    folder.mkdir(parents=True)
    with tarfile.open(downloads.pyodide(PYODIDE_VERSION)) as archive:
        for name in _RUNTIME_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            (folder / name).write_bytes(member.read())
    lock = json.loads((folder / _LOCK).read_bytes())
    packages = _with_dependencies(_FROM_PYODIDE, lock["packages"])
    packages |= {name: _entry(name, needs) for name, needs in _WIDGETS_NEED.items()}
    versions = {name: entry["version"] for name, entry in packages.items()}
    fetched = downloads.wheels(versions, PYODIDE_PYTHON_VERSION)
    wheels = {name: Path(shutil.copy(path, folder)) for name, path in fetched.items()}
    packages[_OURS], wheels[_OURS] = _entry(_OURS, ["anywidget"]), _pack_ourselves(folder)
    for name, wheel in wheels.items():
        packages[name] |= {
            "file_name": wheel.name,
            "sha256": sha256(wheel.read_bytes()).hexdigest(),
        }
    (folder / _LOCK).write_text(json.dumps({**lock, "packages": packages}))
    return {module for entry in packages.values() for module in entry["imports"]}


def _with_dependencies(names: Iterable[str], packages: dict[str, Entry]) -> dict[str, Entry]:
    found = {}
    for spelling in names:
        name = re.sub(r"[-_.]+", "-", spelling).lower()
        found[name] = packages[name]
        found |= _with_dependencies(packages[name]["depends"], packages)
    return found


def _entry(name: str, needs: list[str]) -> Entry:
    return {
        "name": name,
        "version": metadata.version(name),
        "depends": needs,
        "imports": [name.replace("-", "_")],
        "install_dir": "site",
        "package_type": "package",
        "unvendored_tests": False,
    }


def _pack_ourselves(folder: Path) -> Path:
    """A wheel of this very package, so that the site runs the code that built it."""
    version = metadata.version(_OURS)
    stem = f"{PACKAGE.name}-{version}"
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {_OURS}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    path = folder / f"{stem}-py3-none-any.whl"
    with ZipFile(path, "w") as wheel:
        for file in sorted(PACKAGE.rglob("*")):
            name = file.relative_to(PACKAGE.parent)
            if file.is_file() and not {"__pycache__", "cli", "examples"} & set(name.parts):
                wheel.writestr(ZipInfo(name.as_posix()), file.read_bytes(), ZIP_DEFLATED)
        for title, text in about.items():
            wheel.writestr(ZipInfo(f"{stem}.dist-info/{title}"), text)
    return path

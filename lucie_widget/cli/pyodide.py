"""The Python that runs in a visitor's browser: Pyodide, and the packages that it may load.

Pyodide's lock file lists its packages. A site's lists only what the site holds, so nothing is ever
sought on another host. What is downloaded is kept in the user's cache folder.
"""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterable
from hashlib import sha256, sha512
from http.client import HTTPException
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import urlopen
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo, is_zipfile

from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION, PYODIDE_VERSION
from platformdirs import user_cache_path

from lucie_widget.core.errors import LucieError

LOCK, STANDARD_LIBRARY = "pyodide-lock.json", "python_stdlib.zip"
_RUNTIME_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", STANDARD_LIBRARY, LOCK)
_NPM = "https://registry.npmjs.org"
_TIMEOUT = 120

# These come at the versions in Pyodide's lock file, with all that it says they need.
_FROM_PYODIDE = ("micropip", "ipython", "jedi", "typing-extensions")
# These come at the versions installed here, which match the site's JupyterLab extensions.
_WIDGETS_NEED = {
    "comm": [],
    "psygnal": [],
    "ipywidgets": ["comm", "ipython", "traitlets"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
}
_OURS, _WE_NEED = "lucie-widget", ["anywidget"]
LOADED_AT_START = ("micropip", "ipython", "jedi", "comm", _OURS)
# Part of every interpreter, and so in no list of modules that were built.
_INTERPRETER = ("builtins", "gc", "marshal", "sys")

Packages = dict[str, dict[str, Any]]  # the entries of a lock file, by name


def assemble(folder: Path) -> set[str]:
    """Fill a new folder with the runtime and its wheels. Return the modules that they provide."""
    folder.mkdir(parents=True)
    with tarfile.open(runtime(PYODIDE_VERSION)) as archive:
        for name in _RUNTIME_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member is not None
            (folder / name).write_bytes(member.read())
    lock = json.loads((folder / LOCK).read_bytes())
    packages = dependencies(lock["packages"])
    held = {name: Path(shutil.copy(path, folder)) for name, path in wheels(packages).items()}
    packages[_OURS], held[_OURS] = _entry(_OURS, _WE_NEED), _pack_ourselves(folder)
    for name, wheel in held.items():
        checksum = sha256(wheel.read_bytes()).hexdigest()
        packages[name] |= {"file_name": wheel.name, "sha256": checksum}
    (folder / LOCK).write_text(json.dumps({**lock, "packages": packages}))
    in_wheels = {module for entry in packages.values() for module in entry["imports"]}
    return in_wheels | standard_modules(folder / STANDARD_LIBRARY)


def standard_modules(library: Path) -> set[str]:
    """The top-level modules of Pyodide's standard library, from its zip file.

    Those written in C are not in it, but its record of how Python was built names them.
    """
    with ZipFile(library) as archive:
        names = archive.namelist()
        build = "".join(archive.read(n).decode() for n in names if n.startswith("_sysconfigdata"))
    in_python = {name.partition("/")[0].removesuffix(".py") for name in names}
    listed = re.search(r"'MODBUILT_NAMES':([^,]*),", build)
    if not listed:
        raise LucieError("this version of Pyodide does not list its built-in modules")
    return {*in_python, *re.findall(r"\w+", listed[1]), *_INTERPRETER}


def dependencies(locked: Packages) -> Packages:
    """The entries for all that a kernel and this package need, given Pyodide's own."""
    widgets = {name: _entry(name, needs) for name, needs in _WIDGETS_NEED.items()}
    return _with_dependencies(_FROM_PYODIDE, locked) | widgets


def _with_dependencies(names: Iterable[str], locked: Packages) -> Packages:
    found = {}
    for spelling in names:
        name = re.sub(r"[-_.]+", "-", spelling).lower()
        found[name] = locked[name]
        found |= _with_dependencies(locked[name]["depends"], locked)
    return found


def _entry(name: str, needs: list[str]) -> dict[str, Any]:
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
    package, version = Path(__file__).parents[1], metadata.version(_OURS)
    stem = f"{package.name}-{version}"
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: {_OURS}\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    path = folder / f"{stem}-py3-none-any.whl"
    with ZipFile(path, "w") as wheel:
        for file in sorted(package.rglob("*")):
            name = file.relative_to(package.parent)
            if file.is_file() and not {"__pycache__", "cli", "examples"} & set(name.parts):
                wheel.writestr(ZipInfo(name.as_posix()), file.read_bytes(), ZIP_DEFLATED)
        for title, text in about.items():
            wheel.writestr(ZipInfo(f"{stem}.dist-info/{title}"), text)
    return path


# Downloads.


def cache() -> Path:
    folder = Path(os.environ.get("LUCIE_CACHE") or user_cache_path("lucie-widget"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def runtime(version: str) -> Path:
    """The archive of Pyodide's runtime, as its makers publish it on npm."""
    archive = cache() / f"pyodide-{version}.tgz"
    noted = archive.with_suffix(".integrity")
    if archive.exists() and noted.exists() and noted.read_text() == _digest(archive.read_bytes()):
        print(f"Reusing Pyodide {version} from {cache()}", flush=True)
        return archive
    print(f"Downloading Pyodide {version} to {cache()}", flush=True)
    registry = os.environ.get("NPM_CONFIG_REGISTRY") or os.environ.get("npm_config_registry")  # noqa: SIM112
    address = f"{(registry or _NPM).rstrip('/')}/pyodide"  # some mirrors refuse /pyodide/VERSION
    try:
        releases = json.loads(_fetch(address))["versions"]
        if version not in releases:
            raise _failure(address, f"it has no version {version}")
        release = releases[version]["dist"]
        data, expected = _fetch(release["tarball"]), release["integrity"]
    except LucieError:
        raise
    except (OSError, HTTPException) as error:
        raise _failure(address, getattr(error, "reason", "the connection broke")) from None
    except (ValueError, KeyError, TypeError):
        raise _failure(address, "that is not an npm registry") from None
    if _digest(data) != expected:
        raise LucieError(f"the download of Pyodide {version} does not match its checksum")
    archive.write_bytes(data)
    noted.write_text(expected)
    return archive


def _failure(address: str, cause: object) -> LucieError:
    return LucieError(
        f"could not download Pyodide from {address}: {cause}."
        " Check the network, or name a mirror of npm in NPM_CONFIG_REGISTRY"
    )


def _fetch(address: str) -> bytes:
    with urlopen(address, timeout=_TIMEOUT) as response:
        return bytes(response.read())


def _digest(data: bytes) -> str:
    """A checksum, as npm writes it."""
    return f"sha512-{base64.b64encode(sha512(data).digest()).decode()}"


def wheels(packages: Packages) -> dict[str, Path]:
    """The pure Python wheel of each of these packages."""
    pins = {name: entry["version"] for name, entry in packages.items()}
    if missing := [f"{name}=={pins[name]}" for name in pins if not _cached(name, pins[name])]:
        print(f"Downloading wheels: {', '.join(missing)}", flush=True)
        _download(missing)
    found = {name: path for name in pins if (path := _cached(name, pins[name]))}
    if lacking := sorted(pins.keys() - found.keys()):
        raise LucieError(f"pip fetched no pure Python wheel of {', '.join(lacking)}")
    return found


def _cached(name: str, version: str) -> Path | None:
    start = f"{name.replace('-', '_')}-{version}-".lower()
    paths = (path for path in cache().glob("*-none-any.whl") if path.name.lower().startswith(start))
    return next(filter(is_zipfile, paths), None)


def _download(requirements: list[str]) -> None:
    pure = "--only-binary=:all:", "--platform=any", f"--python-version={PYODIDE_PYTHON_VERSION}"
    command = sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *pure, *requirements
    with TemporaryDirectory(dir=cache()) as draft:  # so that no half of a file is ever kept
        done = subprocess.run([*command, "--dest", draft], capture_output=True, text=True)
        if done.returncode:
            last_lines = "\n".join(done.stderr.strip().splitlines()[-3:])
            raise LucieError(f"pip could not download {', '.join(requirements)}:\n{last_lines}")
        for wheel in Path(draft).iterdir():
            wheel.replace(cache() / wheel.name)

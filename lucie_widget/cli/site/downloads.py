"""Fetching Pyodide and wheels, once. Both are kept in the user's cache folder."""

import base64
import hashlib
import json
import os
import subprocess
import sys
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen
from zipfile import is_zipfile

from platformdirs import user_cache_path

from lucie_widget.core.errors import LucieError

_NPM = "https://registry.npmjs.org"
_TIMEOUT = 120


def cache() -> Path:
    folder = Path(os.environ.get("LUCIE_CACHE") or user_cache_path("lucie-widget"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def pyodide(version: str) -> Path:
    """The archive of Pyodide's runtime, as its makers publish it on npm."""
    archive = cache() / f"pyodide-{version}.tgz"
    noted = archive.with_suffix(".integrity")
    if archive.exists() and noted.exists() and noted.read_text() == _digest(archive.read_bytes()):
        print(f"Reusing Pyodide {version} from {cache()}", flush=True)
        return archive
    print(f"Downloading Pyodide {version} to {cache()}", flush=True)
    registry = os.environ.get("NPM_CONFIG_REGISTRY") or os.environ.get("npm_config_registry")  # noqa: SIM112
    address = f"{(registry or _NPM).rstrip('/')}/pyodide/{version}"
    try:
        release = json.loads(_fetch(address))["dist"]
        data, expected = _fetch(release["tarball"]), release["integrity"]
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
    return f"sha512-{base64.b64encode(hashlib.sha512(data).digest()).decode()}"


def wheels(versions: dict[str, str], python: str) -> dict[str, Path]:
    """The pure Python wheel of each of these projects, at these versions."""
    missing = {name: version for name, version in versions.items() if not _kept(name, version)}
    if len(missing) < len(versions):
        print(f"Reusing {len(versions) - len(missing)} wheels", flush=True)
    if missing:
        print(f"Downloading wheels: {', '.join(missing)}", flush=True)
        _download([f"{name}=={version}" for name, version in missing.items()], python)
    found = {name: _kept(name, version) for name, version in versions.items()}
    if lacking := [name for name, path in found.items() if path is None]:
        raise LucieError(f"pip fetched no pure Python wheel of {', '.join(lacking)}")
    return {name: path for name, path in found.items() if path}


def _kept(name: str, version: str) -> Path | None:
    start = f"{name.replace('-', '_')}-{version}-".lower()
    paths = (path for path in cache().glob("*-none-any.whl") if path.name.lower().startswith(start))
    return next(filter(is_zipfile, paths), None)


def _download(requirements: list[str], python: str) -> None:
    pure = "--no-deps", "--only-binary=:all:", "--platform=any", f"--python-version={python}"
    with TemporaryDirectory(dir=cache()) as draft:  # so that no half of a file is ever kept
        command = sys.executable, "-m", "pip", "download", "--quiet", *pure, "--dest", draft
        done = subprocess.run([*command, *requirements], capture_output=True, text=True)
        if done.returncode:
            last_lines = "\n".join(done.stderr.strip().splitlines()[-3:])
            raise LucieError(f"pip could not download {', '.join(requirements)}:\n{last_lines}")
        for wheel in Path(draft).iterdir():
            wheel.replace(cache() / wheel.name)

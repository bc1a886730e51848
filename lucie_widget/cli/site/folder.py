"""Putting a built site in place, without ever losing a file that we did not write.

A site lists its own files, with their checksums. Building again replaces those and no others, so a
`.git` folder or a `CNAME` beside them stays.
"""

import json
import shutil
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from lucie_widget.core.errors import ArgumentError

_LIST = ".lucie-site.json"

Checksums = dict[str, list[str]]  # by a file's path within the site: the versions that are ours


def check_replaceable(out: Path) -> None:
    """Raise unless `out` is new, is empty, or holds a site of ours that nobody has edited."""
    if not out.exists():
        return
    if not out.is_dir():
        raise ArgumentError(f"{out} is a file; name a new or empty folder first, then notebooks")
    if any(out.iterdir()) and not (out / _LIST).is_file():
        raise ArgumentError(f"{out} was not made by `lucie site`; name a new or empty folder")
    for name, versions in _own_files(out).items():
        if (out / name).is_file() and _checksum(out / name) not in versions:
            raise _in_the_way(out / name, "has been edited since the site was built")


def replace(out: Path, built: Path) -> int:
    """Copy the site from `built` to `out`, and return its size in bytes."""
    check_replaceable(out)
    old = _own_files(out)
    files = [path for path in sorted(built.rglob("*")) if path.is_file()]
    new = {path.relative_to(built).as_posix(): [_checksum(path)] for path in files}
    for name in new.keys() - old.keys():
        if (out / name).exists():
            raise _in_the_way(out / name, "is not part of the site that was built before")
    out.mkdir(parents=True, exist_ok=True)
    # If this is cut short, both old files and new are on the list, and the next build mends it.
    _note_own_files(out, {name: old.get(name, []) + new.get(name, []) for name in old | new})
    for name in old.keys() - new.keys():
        _remove(out / name, within=out)
    for name in new:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        draft = out / f"{_LIST}.part"
        shutil.copyfile(built / name, draft)
        draft.replace(out / name)
    _note_own_files(out, new)
    return sum(path.stat().st_size for path in files)


def _in_the_way(path: Path, why: str) -> ArgumentError:
    return ArgumentError(f"{path} {why}, and would be lost; move it away, or name another folder")


def _own_files(out: Path) -> Checksums:
    if not (out / _LIST).exists():
        return {}
    try:
        own = {name: list(sums) for name, sums in json.loads((out / _LIST).read_bytes()).items()}
    except (ValueError, TypeError, AttributeError):
        raise ArgumentError(f"{out / _LIST} is damaged; name a new or empty folder") from None
    inside = out.resolve()
    return {name: own[name] for name in own if (out / name).resolve().is_relative_to(inside)}


def _note_own_files(out: Path, own: Checksums) -> None:
    draft = out / f"{_LIST}.part"
    draft.write_text(json.dumps(own, indent=0))
    draft.replace(out / _LIST)


def _remove(path: Path, within: Path) -> None:
    """Remove a file, and the folders that this leaves empty."""
    path.unlink(missing_ok=True)
    with suppress(OSError):  # which ends this at the first folder that holds something
        for parent in path.relative_to(within).parents[:-1]:
            (within / parent).rmdir()


def _checksum(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()

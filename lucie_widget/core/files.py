"""Reading and writing files so that nothing is lost."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from uuid import uuid4

from lucie_widget.core.errors import ArgumentError, quoted
from lucie_widget.core.text.decoding import MAX_BYTES

PathLike = str | os.PathLike[str]
# Whether Python runs in a web page. Files there have no links and no modes, and each question
# about one is slow, so none is asked.
IN_BROWSER = sys.platform == "emscripten"


def resolved(path: PathLike) -> Path:
    """The file itself, whatever links lead to it and wherever the working folder moves later."""
    if not isinstance(path, str | os.PathLike):
        raise ArgumentError(f"expected the path of a file, not {quoted(path)}")
    whole = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own may raise)
    return Path(os.path.normpath(whole.absolute())) if IN_BROWSER else whole.resolve()


def read(path: PathLike) -> bytes:
    """A file's bytes, but no more than it takes to see that it is too large."""
    with resolved(path).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def write(path: PathLike, text: str, keep_old_as: Path | None = None) -> None:
    """Write UTF-8 atomically: a failure or a crash leaves the old file as it was.

    The old file's mode carries over. With `keep_old_as`, the old file moves there once the new one
    is safely on the disk.
    """
    target = resolved(path)
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        _write_new(draft, text, mode=None if IN_BROWSER else _mode_to_keep(target))
        if keep_old_as:
            _swap_in(draft, target, keep_old_as)
        else:
            draft.replace(target)
    except BaseException as error:
        if draft.exists():
            draft.unlink()
        if isinstance(error, OSError):  # name the user's file, not the draft
            raise OSError(error.errno, error.strerror or str(error), str(target)) from error
        raise


def _mode_to_keep(target: Path) -> int | None:
    """The mode of a file that is about to be replaced, if there is one and it may be."""
    if not target.exists():
        return None
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    return stat.S_IMODE(target.stat().st_mode)


def _write_new(path: Path, text: str, mode: int | None) -> None:
    # Created with that mode, so that a private record is never readable, even where chmod fails.
    opener = partial(os.open, mode=0o666 if mode is None else mode)
    with open(path, "xb", opener=opener) as file:
        file.write(text.encode())
        file.flush()
        with _if_supported():
            os.fsync(file.fileno())
    if mode is not None:
        with _if_supported():
            path.chmod(mode)  # the umask may have taken some of it away


def _swap_in(draft: Path, target: Path, keep_old_as: Path) -> None:
    target.rename(keep_old_as)
    try:
        draft.replace(target)
    except BaseException:
        keep_old_as.rename(target)
        raise


@contextmanager
def _if_supported() -> Iterator[None]:
    """Network drives and FAT refuse some calls. That is no failure, as a full disk would be."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EIO):
            raise

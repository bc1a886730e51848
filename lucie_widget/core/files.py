"""Reading and writing files so that nothing is lost."""

import errno
import os
import stat
import sys
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from uuid import uuid4

from lucie_widget.core.decoding import MAX_BYTES
from lucie_widget.core.errors import ArgumentError, quoted

PathLike = str | os.PathLike[str]
# Whether Python runs in a web page. Files there have no links and no modes, and each question
# about one is slow, so none is asked.
IN_BROWSER = sys.platform == "emscripten"
CAN_MARK_USE = sys.platform not in ("emscripten", "win32")
_SECONDS_TO_WAIT_FOR_LOCK = 10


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


def write(path: PathLike, text: str | bytes, keep_old_as: Path | None = None) -> None:
    """Write bytes, or UTF-8, atomically: a failure or a crash leaves the old file as it was.

    The old file's mode carries over. With `keep_old_as`, which must be an empty file of the
    caller's own, the old file moves there once the new one is safely on the disk.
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


def _write_new(path: Path, text: str | bytes, mode: int | None) -> None:
    # Created with that mode, so that a private record is never readable, even where chmod fails.
    opener = partial(os.open, mode=0o666 if mode is None else mode)
    with open(path, "xb", opener=opener) as file:
        file.write(text.encode() if isinstance(text, str) else text)
        file.flush()
        with _if_supported():
            os.fsync(file.fileno())
    if mode is not None:
        with _if_supported():
            path.chmod(mode)  # the umask may have taken some of it away


def _swap_in(draft: Path, target: Path, keep_old_as: Path) -> None:
    target.replace(keep_old_as)
    try:
        draft.replace(target)
    except BaseException:
        keep_old_as.replace(target)
        raise


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make a folder if need be, and keep out other processes that lock it too.

    The system lets go if this process dies. A browser's storage has no locks.
    """
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
    if IN_BROWSER:
        yield
        return
    deadline = time.monotonic() + _SECONDS_TO_WAIT_FOR_LOCK
    while (descriptor := _try_lock(folder)) is None:
        if time.monotonic() > deadline:
            raise TimeoutError(errno.ETIMEDOUT, "another program keeps the folder locked")
        time.sleep(0.002)
    try:
        yield
    finally:
        os.close(descriptor)


class UseMark:
    """Tells any process that a file is in use, even once it is renamed, while this object lives."""

    def __init__(self, path: Path) -> None:
        if CAN_MARK_USE:
            import fcntl

            with suppress(OSError):  # a network drive may have no locks
                descriptor = os.open(path, os.O_RDONLY)
                weakref.finalize(self, os.close, descriptor)
                fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)


def is_in_use(path: Path) -> bool:
    """Whether a live process has a `UseMark` on this file."""
    if CAN_MARK_USE:
        with suppress(OSError):
            if (descriptor := _try_lock(path)) is None:
                return True
            os.close(descriptor)
    return False


def _try_lock(path: Path) -> int | None:
    """A descriptor that holds the lock until it is closed, or None if another does."""
    if sys.platform == "win32":  # which cannot lock a folder, but deletes this file on closing it
        try:
            return os.open(path / ".lucie.lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
        except FileExistsError:
            return None
    import fcntl

    descriptor = os.open(path, os.O_RDONLY)
    with suppress(OSError):  # a network drive may have no locks
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(descriptor)
            return None
    return descriptor


@contextmanager
def _if_supported() -> Iterator[None]:
    """Network drives and FAT refuse some calls. That is no failure, as a full disk would be."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EIO):
            raise

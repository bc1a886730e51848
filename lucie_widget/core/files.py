"""Reading and writing files so that nothing is lost."""

import errno
import os
import shutil
from pathlib import Path
from uuid import uuid4

from lucie_widget.core.errors import ArgumentError, quoted
from lucie_widget.core.text.decoding import MAX_BYTES

PathLike = str | os.PathLike[str]


def resolved(path: PathLike) -> Path:
    """The file itself, whatever links lead to it and wherever the working folder moves later."""
    if not isinstance(path, str | os.PathLike):
        raise ArgumentError(f"expected the path of a file, not {quoted(path)}")
    return Path(os.path.expanduser(path)).resolve()  # noqa: PTH111 (Path's own may raise)


def read(path: PathLike) -> bytes:
    """A file's bytes, but no more than it takes to see that it is too large."""
    with resolved(path).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def write(path: PathLike, text: str) -> None:
    """Write UTF-8 atomically: a failure or a crash leaves the old file as it was."""
    target = resolved(path)
    draft = target.with_name(f".{uuid4().hex}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:  # name the user's file, not the draft
        raise OSError(error.errno, error.strerror or str(error), str(target)) from error
    finally:
        if draft.exists():
            draft.unlink()

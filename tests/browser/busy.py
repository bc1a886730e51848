"""A kernel that is busy for just as long as a test needs, however slow the machine."""

from contextlib import contextmanager
from uuid import uuid4

from tests.widgets.page import wait_until


@contextmanager
def busy(notebook, then=""):
    """The kernel sleeps in a cell for as long as this block lasts, and `then` runs more code."""
    asleep = notebook.root / uuid4().hex
    notebook.start(
        f"import os, time\nopen({asleep.name!r}, 'w').close()\n"
        f"while os.path.exists({asleep.name!r}): time.sleep(0.02)\n{then}"
    )
    wait_until(asleep.exists)
    try:
        yield
    finally:
        asleep.unlink()

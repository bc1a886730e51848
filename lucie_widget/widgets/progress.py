"""Where a progress bar is written in a notebook."""

from io import TextIOBase
from uuid import uuid4

from IPython.display import display, update_display


class ProgressLine(TextIOBase):
    """A stream that is one line of a cell's output. A carriage return begins it afresh.

    A bar that rubs itself out here leaves nothing in the saved notebook. One that is a widget
    would leave its first state, and one on stderr would leave all of them.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        self._id = ""

    def write(self, text: str) -> int:
        if line := text.strip("\r"):
            data = {"text/plain": line.strip()}
            if self._id:
                update_display(data, raw=True, display_id=self._id)
            else:
                self._id = uuid4().hex
                display(data, raw=True, display_id=self._id)
        return len(text)

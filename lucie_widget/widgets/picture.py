"""The picture that stands in for a widget where there is no kernel.

It is an output of its own, just before the widget's: nothing else survives in every viewer.
"""

from collections.abc import Callable
from typing import NamedTuple
from uuid import uuid4

from IPython.display import display, update_display

from lucie_widget.svg.document import as_img
from lucie_widget.widgets.messages import Json

# With no kernel, the picture hides the "model not found" of the output after it. With one, a rule
# in the front end's styles hides the picture.
_HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(img.lucie-picture)+.jp-OutputArea-child:not(:has(.lucie))"
    "{display:none}</style>"
)
_LABEL_STYLE = "margin:0 0 6px;padding:6px 10px;background-color:#fff3cd;color:#2b2100"


class Picture(NamedTuple):
    svg: str
    description: str  # for those who cannot see it
    text: str  # for a terminal
    stands_for: str = "board"

    def as_output(self) -> Json:
        advice = f"For the live {self.stands_for}, run this cell in Jupyter (Shift+Enter)."
        image = as_img(self.svg, self.description, "lucie-picture")
        return {"text/html": label(advice) + image + _HIDE_DEAD_WIDGET, "text/plain": self.text}


def label(advice: str) -> str:
    """What stands above a picture, so that nobody takes it for the real thing."""
    return f'<p style="{_LABEL_STYLE}"><strong>This is only a picture.</strong> {advice}</p>'


class PictureOutputs:
    """The outputs that hold one widget's picture.

    A page that can put each new picture in place itself asks to be sent them (js/hosts.js says
    why). Until one does, as under nbconvert, Jupyter is asked to update the outputs.
    """

    def __init__(self, send_to_page: Callable[[Json], None]) -> None:
        self._id = uuid4().hex
        self._metadata = {"lucie": {"picture": self._id}}
        self._send_to_page = send_to_page
        self.exist = False
        self.page_has_asked = False

    def add(self, picture: Picture) -> None:
        self.exist = True
        display(picture.as_output(), raw=True, metadata=self._metadata, display_id=self._id)

    def renew(self, picture: Picture) -> None:
        data = picture.as_output()
        if self.page_has_asked:
            self._send_to_page(
                {"output_type": "display_data", "data": data, "metadata": self._metadata}
            )
        else:
            update_display(data, raw=True, metadata=self._metadata, display_id=self._id)

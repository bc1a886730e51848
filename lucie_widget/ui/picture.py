"""The picture that stands in for a widget where there is no kernel.

It is an output of its own, just before the widget's: nothing else survives in every viewer.
"""

from typing import NamedTuple

from lucie_widget.drawing.board import as_img
from lucie_widget.ui.messages import Json

# With no kernel, the picture hides the "model not found" of the output after it. With one, a rule
# in the front end's styles hides the picture.
_HIDE_DEAD_WIDGET = (
    "<style>.jp-OutputArea-child:has(img.lucie-picture)+.jp-OutputArea-child:not(:has(.lucie))"
    "{display:none}</style>"
)


class Picture(NamedTuple):
    svg: str
    description: str  # for those who cannot see it
    text: str  # for a terminal

    def as_output(self) -> Json:
        image = as_img(self.svg, self.description, "lucie-picture")
        return {"text/html": image + _HIDE_DEAD_WIDGET, "text/plain": self.text}

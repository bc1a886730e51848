"""Steppers in a row, with a picture of their trees for a notebook that has no kernel."""

import ipywidgets
from IPython.display import display

from lucie_widget.svg import tree
from lucie_widget.svg.board import svg_document, xml_text
from lucie_widget.widgets.picture import Picture
from lucie_widget.widgets.stepper import Stepper

_MARGIN, _HEADING = 12, 36


class SideBySide(ipywidgets.HBox):  # type: ignore[misc]
    """An HBox of steppers. Its picture shows them as they stood when it was displayed."""

    children: tuple[Stepper, ...]

    def _picture(self) -> Picture:
        tallies = [stepper.tally() for stepper in self.children]
        width = len(tallies) * (tree.WIDTH + _MARGIN) + _MARGIN
        body = f'<rect width="{width}" height="{tree.HEIGHT + _HEADING}" rx="8" fill="#fff"/>'
        for n, stepper in enumerate(self.children):
            left = _MARGIN + n * (tree.WIDTH + _MARGIN)
            body += (
                f'<g color="#24292f" transform="translate({left} {_HEADING})">'
                f'<text y="-12" font-size="16">{xml_text(tallies[n])}</text>{stepper.tree()}</g>'
            )
        words = "; ".join(tallies)
        svg = svg_document(width, tree.HEIGHT + _HEADING, words, body)
        return Picture(svg, words, repr(self), "steppers")

    def _ipython_display_(self) -> None:
        if all(stepper.is_open for stepper in self.children):
            display(self._picture().as_output(), raw=True)
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        display({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True)

    def __repr__(self) -> str:
        return f"<Side by side: {', '.join(map(repr, self.children))}>"

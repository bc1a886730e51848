"""Diagrams for print and the web."""

from lucie_widget.core import files
from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.overlays import Arrows, Highlights, read_arrows, read_highlights
from lucie_widget.core.position import HasPosition, Position, position_of
from lucie_widget.drawing.board import as_img, board_svg, describe


class Diagram:
    """A picture that shows itself in a notebook. `str(diagram)` is its SVG."""

    def __init__(self, svg: str, description: str) -> None:
        self._svg, self._description = svg, description

    def save(self, path: files.PathLike) -> None:
        """Write the picture as an SVG file."""
        if files.resolved(path).suffix.lower() in (".png", ".jpg", ".jpeg", ".pdf"):
            raise ArgumentError("a diagram is saved as SVG; name the file .svg")
        files.write(path, self._svg)

    def __str__(self) -> str:
        return self._svg

    def __repr__(self) -> str:
        return f"<Diagram: {self._description[:60]}>"

    def _repr_svg_(self) -> str:
        return self._svg

    def _repr_html_(self) -> str:
        return as_img(self._svg, self._description)


def diagram(
    source: Position | HasPosition,
    *,
    arrows: Arrows | None = None,
    highlights: Highlights | None = None,
    dimmed: Highlights = (),
    caption: str | None = None,
    four_colour: bool = False,
) -> Diagram:
    """Draw a Position, a Game or a Node. What is left out comes from the notes on that move."""
    position, notes = position_of(source), getattr(source, "node", source)
    arrows = getattr(notes, "arrows", ()) if arrows is None else arrows
    highlights = getattr(notes, "highlights", ()) if highlights is None else highlights
    caption = str(getattr(notes, "comment", "") if caption is None else caption)
    lit, shaded = read_highlights(highlights), read_highlights(dimmed)
    svg = board_svg(position, read_arrows(arrows, position), lit, caption, four_colour, shaded)
    return Diagram(svg, f"{caption} {describe(position)}".strip())

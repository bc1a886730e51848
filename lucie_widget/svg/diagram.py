"""Diagrams for print and the web."""

from lucie_widget.core import files
from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.overlays import Arrows, Highlights, read_arrows, read_highlights
from lucie_widget.core.position import HasPosition, Position, position_of
from lucie_widget.svg.board import as_img, board_svg, describe


class Diagram:
    """A picture that shows itself in a notebook. `str(diagram)` is its SVG."""

    def __init__(self, svg: str, description: str) -> None:
        self._svg, self._description = svg, description

    def save(self, path: files.PathLike) -> None:
        """Write the picture to `path`, as an SVG file."""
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
    """Draw `source`, which is a Position, a Game or a Node.

    `arrows` are written as moves, which need not be legal. `highlights` are cards to light up, and
    `dimmed` are cards to shade. `caption` goes underneath. Arrows, highlights and a caption that
    are left out come from the notes on that move. `four_colour` gives each suit its own ink.

    >>> import lucie_widget as lucie
    >>> picture = lucie.diagram(lucie.Game(13), arrows="TD-JD", highlights="AD")
    >>> picture.save("deal13.svg")
    >>> str(picture)[:4]
    '<svg'
    """
    position = position_of(source)
    node = getattr(source, "node", source)  # a bare Position has no notes, so the defaults serve
    if arrows is None:
        arrows = getattr(node, "arrows", ())
    if highlights is None:
        highlights = getattr(node, "highlights", ())
    if caption is None:
        caption = getattr(node, "comment", "")
    lit, shaded = read_highlights(highlights), read_highlights(dimmed)
    svg = board_svg(position, read_arrows(arrows, position), lit, str(caption), four_colour, shaded)
    return Diagram(svg, f"{caption} {describe(position)}".strip())

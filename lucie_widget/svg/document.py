"""What every picture needs: the SVG around its shapes, and ways to show and save it."""

import re
from base64 import b64encode
from html import escape

from lucie_widget.core import files
from lucie_widget.core.errors import ArgumentError, require

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FONTS = "system-ui,sans-serif,DejaVu Sans"  # the last is for a PNG, on a Linux with few fonts


class Diagram:
    """A picture that shows itself in a notebook. `str(diagram)` is its SVG."""

    def __init__(self, svg: str, description: str) -> None:
        self._svg, self._description = svg, description

    def save(self, path: files.PathLike) -> None:
        """Write the picture to `path`: as PNG if its name ends in .png, and otherwise as SVG.

        A PNG needs the extra `png`, and has two pixels for each unit of the SVG.
        """
        suffix = files.resolved(path).suffix.lower()
        if suffix in (".jpg", ".jpeg", ".pdf"):
            raise ArgumentError("a diagram is saved as SVG or PNG; name the file .svg or .png")
        files.write(path, _png(self._svg) if suffix == ".png" else self._svg)

    def __str__(self) -> str:
        return self._svg

    def __repr__(self) -> str:
        return f"<Diagram: {self._description[:60]}>"

    def _repr_svg_(self) -> str:
        return self._svg

    def _repr_html_(self) -> str:
        return as_img(self._svg, self._description)


def _png(svg: str) -> bytes:
    return bytes(require("resvg_py", "a PNG").svg_to_bytes(svg, zoom=2))


def svg_document(width: float, height: float, label: str, body: str) -> str:
    """A whole SVG around `body`. `label` is what a screen reader says."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        f' height="{height}" style="max-width:100%;height:auto" role="img"'
        f' aria-label="{xml_text(label)}" font-family="{_FONTS}">{body}</svg>'
    )


def as_img(svg: str, alt: str, css_class: str = "") -> str:
    """An SVG as an HTML image: the one form that even an untrusted notebook shows."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img class="{css_class}" alt="{xml_text(alt)}" style="max-width:100%" src="{source}">'


def xml_text(text: str) -> str:
    """`text` as XML character data, with a stand-in for each character that XML forbids."""
    return escape(_NOT_XML.sub("\ufffd", text))

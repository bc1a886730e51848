"""The widgets, a module each, and the pages that show the same things with no kernel."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"  # built from js/ by `make bundle`


def static_text(name: str) -> str:
    """A built script or style sheet. Given its Path instead, anywidget never frees a widget."""
    return (STATIC / name).read_text("utf-8")

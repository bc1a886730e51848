"""Widgets, their modes, the state that they sync, and the scheduler."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"  # built from js/ by `make bundle`


def static_text(name: str) -> str:
    """A built script or style sheet. Given its Path instead, anywidget never frees a widget."""
    return (STATIC / name).read_text("utf-8")

"""Widgets, and the view state that they sync."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"  # built from js/ by `make bundle`

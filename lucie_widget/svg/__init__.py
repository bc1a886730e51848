"""Static SVG, as pure functions."""

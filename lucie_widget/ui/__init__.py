"""Widgets, and the view state that they sync."""

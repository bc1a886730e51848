# ruff: noqa
"""The former names, until the stepper uses those of figures.py."""

from typing import Any

from lucie_widget.classroom.figures import IN_STEPPER, fold, label

__all__ = ["IN_STEPPER", "dots", "label"]


def dots(tape: Any, focus: Any, room: Any, name: Any, also: Any) -> Any:
    return fold(tape.playback, focus, room, also)

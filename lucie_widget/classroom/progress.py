# MOVED
# ruff: noqa
from lucie_widget.classroom.playback import Failure as Fault
from lucie_widget.classroom.playback import Playback as Progress

__all__ = ["Fault", "Progress"]

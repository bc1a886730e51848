# MOVED
# ruff: noqa
from lucie_widget.game import GameView
from lucie_widget.game import Replay
from lucie_widget.game import position_to_analyse

__all__ = ["GameView", "Replay", "position_to_analyse"]

# MOVED
# ruff: noqa
from lucie_widget.core.cards import Cards
from lucie_widget.core.moves import ByMove
from lucie_widget.core.moves import Moves

__all__ = ["Cards", "ByMove", "Moves"]

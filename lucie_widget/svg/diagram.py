# MOVED
from lucie_widget.svg.board import diagram
from lucie_widget.svg.document import Diagram

__all__ = ["Diagram", "diagram"]

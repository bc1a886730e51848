# MOVED
# ruff: noqa
from lucie_widget.widgets.sheets import game_page as page

__all__ = ["page"]

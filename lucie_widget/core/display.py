"""The one way in which an object reaches the picture or the widget that shows it.

Pictures and widgets live in higher layers, which an object may not import. They are loaded on first
use, so a script never loads Jupyter, and a first board never loads the other widgets.
"""

from importlib import import_module
from typing import Any, TypeAlias

Widget: TypeAlias = Any  # an ipywidget, whose class the lower layers cannot name


def lazy_import(path: str) -> Any:
    """The class or function at a path within this package, such as "widgets.board.Board"."""
    module, _, name = path.rpartition(".")
    return getattr(import_module(f"lucie_widget.{module}"), name)

# MOVED
# ruff: noqa
from lucie_widget.core.errors import MissingExtraError
from lucie_widget.core.errors import require

__all__ = ["MissingExtraError", "require"]

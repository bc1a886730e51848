# MOVED
# ruff: noqa
from lucie_widget.core.limits import is_ours, place_of

__all__ = ["is_ours", "place_of"]

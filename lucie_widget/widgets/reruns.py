# MOVED
# ruff: noqa
from lucie_widget.widgets.hosts import close_on_rerun as release_on_rerun

__all__ = ["release_on_rerun"]

# MOVED
# ruff: noqa
from lucie_widget.records.autosave import where_kept

__all__ = ["where_kept"]

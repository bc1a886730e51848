# MOVED
# ruff: noqa
from lucie_widget.records.format import write
from lucie_widget.records.format import write_undated

__all__ = ["write", "write_undated"]

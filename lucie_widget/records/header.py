# MOVED
# ruff: noqa
from lucie_widget.records.format import is_record

__all__ = ["is_record"]

# MOVED
# ruff: noqa
from lucie_widget.classroom.search_check import check_search

__all__ = ["check_search"]

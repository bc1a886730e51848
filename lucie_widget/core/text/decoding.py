# MOVED
# ruff: noqa
from lucie_widget.core.decoding import MAX_BYTES
from lucie_widget.core.decoding import decode

__all__ = ["MAX_BYTES", "decode"]

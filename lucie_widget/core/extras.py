"""Optional libraries, imported on use."""

from importlib import import_module
from typing import Any

from lucie_widget.core.errors import LucieError


class MissingExtraError(LucieError, ImportError):
    """An optional library is needed. The message gives the command that installs it."""


def require(module: str, purpose: str) -> Any:
    """Import a module, or say what needs it and how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        package = module.partition(".")[0]
        message = f"{purpose} needs {package}; install it with: pip install {package}"
        raise MissingExtraError(message) from error

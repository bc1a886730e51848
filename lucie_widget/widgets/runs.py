"""Which page set the present cell running, and when."""

from contextlib import suppress
from datetime import datetime

from IPython.core.getipython import get_ipython

from lucie_widget.widgets.messages import Json


def present_run() -> Json:
    """The page's id, and its clock in milliseconds. Empty where the host does not say."""
    header = _request().get("header", {})
    page, date = header.get("session"), header.get("date")
    if isinstance(date, str):  # as JupyterLite leaves it
        with suppress(ValueError):
            date = datetime.fromisoformat(date)
    if not page or not isinstance(date, datetime):
        return {}
    return {"page": page, "time": round(date.timestamp() * 1000)}


def _request() -> Json:
    """The message that the kernel is answering."""
    shell = get_ipython()
    if request := getattr(shell, "parent_header", None):
        return dict(request)
    get_parent = getattr(getattr(shell, "kernel", None), "get_parent", dict)
    return dict(get_parent() or {})

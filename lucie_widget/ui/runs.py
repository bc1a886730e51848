"""Which page set the present cell running, and when."""

from datetime import datetime

from IPython.core.getipython import get_ipython

from lucie_widget.ui.messages import Json


def present_run() -> Json:
    """The page's id, and its clock in milliseconds. Empty where the host does not say."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    header = request.get("header", {})
    page, date = header.get("session"), header.get("date")
    if not page or not isinstance(date, datetime):
        return {}
    return {"page": page, "time": round(date.timestamp() * 1000)}

"""The page's side of the channel, for tests with no browser."""

from uuid import uuid4


def send(owner, kind, **fields):
    """Send an intent to the owner's widget, as an up-to-date page would; return the reply."""
    widget = owner.widget
    message = {"id": uuid4().hex, "type": kind, "rev": widget.view["rev"], **fields}
    widget._handle_custom_msg(message, [])
    assert widget.reply["id"] == message["id"]
    return widget.reply

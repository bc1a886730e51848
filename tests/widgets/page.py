"""The page's side of a widget, for tests with no browser."""

import time
from contextlib import contextmanager
from uuid import uuid4

from lucie_widget.widgets.task import SCHEDULER


@contextmanager
def listening(widget):
    """Gather each update of state that the widget really sends to the page."""
    updates, comm = [], widget.comm
    comm.send = lambda data, buffers=None: updates.append(data["state"])
    try:
        yield updates
    finally:
        del comm.send


def deliver(widget, message):
    """Pass a message through the widget's comm, as the kernel would."""
    data = {"method": "custom", "content": message}
    widget.comm.handle_msg({"content": {"data": data}, "buffers": []})


def intent_for(widget, kind, **fields):
    """A message as an up-to-date page would write it."""
    return {"id": uuid4().hex, "type": kind, "rev": widget.view["rev"], **fields}


def send(owner, kind, **fields):
    """Send an intent to the owner's widget, and return the one reply that came back."""
    widget = owner.widget
    message = intent_for(widget, kind, **fields)
    with listening(widget) as updates:
        deliver(widget, message)
    [reply] = [update["reply"] for update in updates if "reply" in update]
    assert reply["id"] == message["id"]
    return reply


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


def wait_for_jobs():
    wait_until(lambda: SCHEDULER.idle)

"""A notebook with no browser: a real IPython shell, whose outputs and comms are recorded."""

import json
from uuid import uuid4

import comm
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Page(comm.base_comm.BaseComm):
    """One widget's comm, which keeps what the page would know and sends what the page would."""

    def __init__(self, **arguments):
        self.traits = {}
        self.updates = []
        super().__init__(**arguments)

    def publish_msg(self, msg_type, data=None, **_):
        update = json.loads(json.dumps((data or {}).get("state", {})))
        self.traits.update(update)
        self.updates.append(update)

    def click(self, kind, **fields):
        """Send an intent, and assert that it is answered and not refused."""
        intent = {"id": uuid4().hex, "type": kind, "rev": self.traits["view"]["rev"], **fields}
        data = {"method": "custom", "content": intent}
        self.handle_msg({"content": {"comm_id": self.comm_id, "data": data}, "buffers": []})
        assert self.traits["reply"] == {"id": intent["id"]}, self.traits["reply"]


class Outputs(DisplayPublisher):
    """Keeps the latest content of each output."""

    def __init__(self, **arguments):
        super().__init__(**arguments)
        self.by_id = {}

    def publish(self, data, metadata=None, *, transient=None, update=False, **_):
        output_id = (transient or {}).get("display_id") or uuid4().hex
        if not update or output_id in self.by_id:
            self.by_id[output_id] = data


class NoPrompt(DisplayHook):
    def write_output_prompt(self):
        """A kernel prints no "Out[1]:"."""


class Notebook:
    def __init__(self):
        comm.create_comm = Page
        self._shell = InteractiveShell.instance(
            display_pub_class=Outputs, displayhook_class=NoPrompt
        )
        self._outputs = self._shell.display_pub.by_id

    def run(self, cell):
        self._shell.run_cell(cell).raise_error()

    def value(self, expression):
        return self._shell.ev(expression)

    def show(self, cell):
        """Clear all outputs, run a cell that ends in a game or a search, and return its page."""
        self._outputs.clear()
        self.run(f"import lucie_widget as lucie\n{cell}")
        [view] = [data[WIDGET_VIEW] for data in self._outputs.values() if WIDGET_VIEW in data]
        return comm.get_comm_manager().get_comm(view["model_id"])

    @property
    def picture(self):
        """The text of the picture that stands in for the widget in a saved notebook."""
        [picture] = [data for data in self._outputs.values() if WIDGET_VIEW not in data]
        assert "<img" in picture["text/html"]
        return picture["text/plain"]

"""A real kernel with no server and no browser: the test speaks to it as a page would."""

from ast import literal_eval
from collections import defaultdict
from contextlib import contextmanager
from uuid import uuid4

from jupyter_client import KernelManager

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
TIMEOUT = 60


@contextmanager
def start_kernel(python, folder, env):
    manager = KernelManager(connection_file=str(folder / "kernel.json"))
    manager.kernel_spec.argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    manager.start_kernel(cwd=folder, env=env)
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(TIMEOUT)
        yield Kernel(client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


class Kernel:
    def __init__(self, client):
        self._client = client
        self._traits = defaultdict(dict)  # by the id of a widget's comm
        self._shown = []  # the ids of the widgets that have been displayed
        self._done = set()  # the ids of the requests that the kernel has dealt with

    def run(self, code, **options):
        reply = self._client.execute(code, reply=True, timeout=TIMEOUT, **options)
        assert reply["content"]["status"] == "ok", reply["content"]
        self.wait_until(lambda: reply["parent_header"]["msg_id"] in self._done)
        return reply["content"]

    def ask(self, expression):
        """The value of an expression that is a literal."""
        value = self.run("", user_expressions={"value": expression})["user_expressions"]["value"]
        assert value["status"] == "ok", value
        return literal_eval(value["data"]["text/plain"])

    def show(self, code):
        """Run a cell that displays one widget, and return that widget."""
        self._shown.clear()
        self.run(code)
        [comm_id] = self._shown
        return Widget(self, comm_id, self._traits[comm_id])

    def send(self, comm_id, data):
        message = self._client.session.msg("comm_msg", {"comm_id": comm_id, "data": data})
        self._client.shell_channel.send(message)
        self.wait_until(lambda: message["msg_id"] in self._done)

    def wait_until(self, condition):
        while not condition():
            self._hear(self._client.get_iopub_msg(timeout=TIMEOUT))

    def _hear(self, message):
        content = message["content"]
        match message["msg_type"]:
            case "comm_open" | "comm_msg":
                self._traits[content["comm_id"]].update(content["data"].get("state", {}))
            case "display_data" | "execute_result" if WIDGET_VIEW in content["data"]:
                self._shown.append(content["data"][WIDGET_VIEW]["model_id"])
            case "status" if content["execution_state"] == "idle":
                self._done.add(message["parent_header"].get("msg_id"))
            case "error":
                raise AssertionError("\n".join(content["traceback"]))


class Widget:
    """A widget as the page knows it."""

    def __init__(self, kernel, comm_id, traits):
        self._kernel, self._comm_id = kernel, comm_id
        self.traits = traits

    def click(self, kind, **fields):
        """Send an intent, and assert that it is answered and not refused."""
        intent = {"id": uuid4().hex, "type": kind, "rev": self.traits["view"]["rev"], **fields}
        self._kernel.send(self._comm_id, {"method": "custom", "content": intent})
        assert self.traits["reply"] == {"id": intent["id"]}

    def set(self, **traits):
        self.traits.update(traits)
        self._kernel.send(self._comm_id, {"method": "update", "state": traits})

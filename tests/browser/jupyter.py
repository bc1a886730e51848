"""A private Jupyter server, a headless Chromium, and a notebook to drive in them."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from ast import literal_eval
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"
NEWS = "@jupyterlab/apputils-extension/notification"
JUPYTERLAB = (sys.executable, "-m", "jupyterlab")
LAB_OPTIONS = (
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--ServerApp.port_retries=0",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
)
LUCIE_LAB = (
    Path(sys.executable).with_name("lucie"),
    "lab",
    "--no-browser",
    "--expose-app-in-browser",
    "--LabApp.extension_manager=readonly",
)
# With no graphics card, JupyterLite's spinner takes a third of a core for as long as a cell runs.
STILL_SPINNER = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(".jp-KernelStatus * { animation: none !important }");
    document.adoptedStyleSheets.push(sheet);
}"""
expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    names = "chromium", "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    quiet = "background-networking", "component-update", "sync", "quic"
    with sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in quiet]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        try:
            yield browser
        finally:
            browser.close()


def new_page(browser, **options):
    """A page that can reach this machine only. `page.outside` lists what else it asked for."""
    context = browser.new_context(**{"viewport": {"width": 1400, "height": 1100}, **options})
    context.set_default_timeout(60_000)
    page = context.new_page()
    page.outside, page.errors = [], []

    def refuse(route):
        page.outside.append(route.request.url)
        route.abort()

    context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
    page.on("pageerror", lambda error: page.errors.append(error.stack or str(error)))
    return page


class Server:
    def __init__(self, root, port, token, log):
        self.root, self.port, self.token, self.log = root, port, token, log

    def printed_address(self):
        deadline = time.monotonic() + 60
        while not (found := re.search(r"http://127\.0\.0\.1:\S+(?=\n)", self.log.read_text())):
            assert time.monotonic() < deadline, self.log.read_text()
            time.sleep(0.1)
        return found[0]

    def url(self, path):
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"


@contextmanager
def serve(command=(*JUPYTERLAB, *LAB_OPTIONS), root=None, settings=None, env=None):
    """Run a server that takes --port, with a home of its own."""
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        root = root or home / "root"
        root.mkdir(exist_ok=True)
        quiet = {NEWS: {"fetchNews": "false"}}
        for plugin, values in {**quiet, **(settings or {})}.items():
            file = home / "JUPYTERLAB_SETTINGS" / f"{plugin}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values))
        log = home / "server.log"
        with socket.create_server(("127.0.0.1", 0)) as free:
            server = Server(root, free.getsockname()[1], secrets.token_hex(16), log)
        folders = "JUPYTER_CONFIG", "JUPYTER_DATA", "JUPYTER_RUNTIME"
        folders += "JUPYTERLAB_SETTINGS", "JUPYTERLAB_WORKSPACES"
        private = {f"{folder}_DIR": str(home / folder) for folder in folders}
        private |= {"IPYTHONDIR": str(home / "ipython"), "JUPYTER_TOKEN": server.token}
        with log.open("wb") as output:
            process = subprocess.Popen(
                [*command, "--port", str(server.port)],
                cwd=root,
                env={**os.environ, **private, **(env or {})},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            _await_port(server.port, process, log)
            yield server
        finally:
            process.terminate()
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _await_port(port, process, log):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise RuntimeError(log.read_text(errors="replace"))


def write_notebook(path, *sources):
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [{**blank, "id": f"cell{n}", "source": text} for n, text in enumerate(sources)]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    path.write_text(json.dumps(notebook))


class Notebook:
    """A notebook open in JupyterLab."""

    def __init__(self, page, server, name="test.ipynb", route="lab/tree", address=None):
        self.page, self.root, self.path = page, server.root, server.root / name
        if not self.path.exists():
            write_notebook(self.path, "")
        page.goto(address or server.url(f"{route}/{name}"))
        self.wait_idle()

    @classmethod
    def already_open(cls, page):
        """The notebook that a page shows, as on a static site, where no server has its file."""
        notebook = cls.__new__(cls)
        notebook.page = page
        return notebook

    def wait_idle(self):
        self.page.wait_for_function(f"{KERNEL}?.status === 'idle'", polling=100)

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run(self, *sources):
        """Replace the cells with these, and run them."""
        self.write(*sources)
        self.run_all()

    def write(self, *sources):
        self.page.evaluate(
            f"""sources => {{
                const notebook = {PANEL}.model.sharedModel;
                const old = notebook.cells.length;
                notebook.insertCells(old, sources.map(source => ({{cell_type: "code", source}})));
                notebook.deleteCellRange(0, old);
            }}""",
            sources,
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        outputs = [output for cell in self.cells() for output in cell.get("outputs", [])]
        errors = ["\n".join(output["traceback"]) for output in outputs if "traceback" in output]
        assert not errors, errors[0]

    def cells(self):
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells")

    def start(self, code):
        """Set the kernel running some code, and do not wait for it."""
        self.page.evaluate(f"code => {{ {KERNEL}.requestExecute({{code}}) }}", code)
        self.page.wait_for_function(f"{KERNEL}.status === 'busy'")

    def ask(self, expression="None", after=""):
        """Run the code `after`, then return the value of an expression that is a literal."""
        reply = self.page.evaluate(
            f"async request => (await {KERNEL}.requestExecute(request).done).content",
            {"code": after, "user_expressions": {"value": f"repr(({expression}))"}},
        )
        assert reply["status"] == "ok", reply
        value = reply["user_expressions"]["value"]
        assert value["status"] == "ok", value
        return literal_eval(literal_eval(value["data"]["text/plain"]))

    def do(self, code):
        self.ask(after=code)

    def close_widgets(self):
        """Close those of earlier tests, all of which a reload would fetch and load again.

        anywidget gives up on a widget whose script has not loaded in two seconds.
        """
        self.do("import ipywidgets; ipywidgets.Widget.close_all()")

    def restart_kernel(self):
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        self.wait_idle()

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_idle()

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {name}"
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

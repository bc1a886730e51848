"""A notebook as an article: nbconvert's HTML, with nothing left in it that needs a network.

js/article/main.css sets it, and js/page/main.js brings its figures to life.
"""

import re
import sys
from base64 import b64encode
from contextlib import suppress
from functools import partial
from html import escape, unescape
from mimetypes import guess_type
from pathlib import Path
from urllib.parse import unquote

import nbformat
from bs4 import BeautifulSoup
from jupyter_client.kernelspec import NoSuchKernel
from latex2mathml.converter import convert
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from traitlets.config import Config

from lucie_widget.core.errors import ArgumentError, LucieError, quoted
from lucie_widget.widgets import static_text
from lucie_widget.widgets.sheets import page

# Of the forms that an output may have, those that need no script of their own, the best first.
_FORMS = "text/html text/markdown image/svg+xml text/latex image/png image/jpeg text/plain"
# A widget is left out, as it has no kernel. Ours each come after an output that stands in for it.
_TEMPLATE = """
{% for cell in nb.cells %}
{% if cell.cell_type == 'markdown' %}<div class="prose">{{ cell.source | markdown(cell) }}</div>
{% elif cell.cell_type == 'code' %}
  {% if cell.source.strip() and 'remove-input' not in cell.metadata.tags %}
    <details class="code" {{ 'open' if resources.shows_code }}><summary>Code</summary>
    {{- cell.source | highlight_code(metadata=cell.metadata) }}</details>
  {% endif %}
  {% for output in cell.outputs if 'application/vnd.jupyter.widget-view+json' not in output.data %}
    {% set form = output.data | filter_data_type | first if output.data else output.output_type %}
    {% set data = output.data[form] if output.data %}
    <div class="output">
    {% if form == 'stream' %}<pre>{{ output.text | strip_ansi | e }}</pre>
    {% elif form == 'error' %}<pre>{{ output.ename | e }}: {{ output.evalue | e }}</pre>
    {% elif form == 'text/plain' %}<pre>{{ data | strip_ansi | e }}</pre>
    {% elif form == 'text/html' %}{{ data }}
    {% elif form in ('text/markdown', 'text/latex') %}{{ data | markdown(cell) }}
    {% elif data %}
      <img class="plot" alt="{{ output.metadata.alt | default('A figure') | e }}"
      {% if output | get_metadata('width', form) %}
        width="{{ output | get_metadata('width', form) | e }}"
      {% endif %}
      src="data:{{ form }};base64,{{ (data | text_base64 if 'svg' in form else data) | e }}">
    {% endif %}
    </div>
  {% endfor %}
{% endif %}
{% endfor %}
"""


def read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
        nbformat.validate(notebook)
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError) as error:
        reason = str(error).splitlines()[0]
        raise ArgumentError(f"{path} is not a sound notebook: {reason}") from None
    return notebook


def execute(notebook: NotebookNode, path: Path) -> None:
    """Run a notebook in its own folder, as far as its first error, which it then holds."""
    client = NotebookClient(
        notebook, store_widget_state=False, resources={"metadata": {"path": path.parent}}
    )
    started: list[int] = []
    client.on_cell_start = lambda cell, cell_index: started.append(cell_index)
    try:
        with suppress(CellExecutionError):
            client.execute()
    except NoSuchKernel as error:
        raise LucieError(f"{path} needs the kernel {error.name}, which is not installed") from None
    except DeadKernelError:
        raise LucieError(f"the kernel died in {_cell_name(notebook, started[-1], path)}") from None


def check_is_run(notebook: NotebookNode, path: Path) -> None:
    """Refuse a notebook with a cell that has not been run, or that failed and was not meant to."""
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type != "code" or not cell.source.strip():
            continue
        name = _cell_name(notebook, index, path)
        errors = [output for output in cell.outputs if output.output_type == "error"]
        if errors and "raises-exception" not in cell.metadata.get("tags", []):
            raise LucieError(f"{name} ends in an error: {errors[0].ename}: {errors[0].evalue}")
        if cell.execution_count is None:
            raise LucieError(f"{name} has not been run; run it and save, or add --execute")


def _cell_name(notebook: NotebookNode, index: int, path: Path) -> str:
    first_line = notebook.cells[index].source.strip().partition("\n")[0]
    return f"cell {index + 1} of {path} ({quoted(first_line)})"


def render(notebook: NotebookNode, path: Path, shows_code: bool = False) -> str:
    """The whole page. Images are looked for beside `path`, where the notebook's file is."""
    config = Config(
        NbConvertBase=Config(display_data_priority=_FORMS.split()),
        CoalesceStreamsPreprocessor=Config(enabled=True),
        TagRemovePreprocessor=Config(
            remove_cell_tags={"remove-cell"}, remove_all_outputs_tags={"remove-output"}
        ),
    )
    filters = {"markdown": partial(_markdown, path)}
    exporter = HTMLExporter(config, raw_template=_TEMPLATE, filters=filters)
    try:
        html, _ = exporter.from_notebook_node(notebook, {"shows_code": shows_code})
    except InvalidNotebook as error:
        raise ArgumentError(f"{path} is not a sound notebook: {error}") from None
    body = BeautifulSoup(html, "html.parser")
    _tidy(body, path)
    heading = body.select_one(".prose h1")
    title = notebook.metadata.get("title") or (heading.get_text() if heading else path.stem)
    return page(title, f"<main>{body}</main>", static_text("article.css"))


def _tidy(body: BeautifulSoup, path: Path) -> None:
    """Take out what is of no use to a reader, and tell the writer what is missing."""
    if body.select_one("img.lucie-picture:not(.lucie-figures *)"):
        _warn(path, "its boards were saved as pictures alone; add --execute to make them live")
    for_jupyter = "p:has(+ img.lucie-picture), .lucie-label, .lucie-figures + style, .anchor-link"
    for element in body.select(f"{for_jupyter}, .output:has(> #lucie-assets)"):
        element.decompose()
    for link in body.select("a[href]"):  # another notebook is taken to be published beside it
        if (address := str(link["href"])) != path.name:
            link["href"] = re.sub(r"^([^:?#]*)\.ipynb(?=#|$)", r"\1.html", address)
    for image in body.select("img[src]:not([src^='data:'])"):
        image["src"] = _embedded(str(image["src"]), path.parent.resolve())
    for element in body.select("[src]:not([src^='data:']), link[href]"):
        address = str(element.get("src") or element["href"])
        _warn(path, f"{address} cannot be put in the page, which links to it instead")
        link = body.new_tag("a", href=address)
        link.string = str(element.get("alt") or address)
        element.replace_with(link)
    for output in body.select(".output"):
        if not output.get_text().strip() and not output.select_one(":not(pre)"):
            output.decompose()
    for text in body.select(".output > pre"):
        if re.search(r"\S  +\S", text.get_text()):
            text["class"] = "columns"  # which would not survive being wrapped
    for fold in reversed(body.select(".code + .code")):  # cells that show nothing share one fold
        if before := fold.find_previous_sibling():
            before.extend(fold.extract().select(".highlight"))


def _embedded(address: str, folder: Path) -> str:
    """An image at or below the folder as a data URL, and any other address as it is.

    nbconvert's own `embed_images` closes each HTML tag at once, which would empty a <details>.
    """
    file, kind = (folder / unquote(address)).resolve(), guess_type(address)[0] or ""
    if kind.startswith("image/") and file.is_relative_to(folder) and file.is_file():
        return f"data:{kind};base64,{b64encode(file.read_bytes()).decode()}"
    return address


def _warn(path: Path, text: str) -> None:
    print(f"Warning: {path}: {text}", file=sys.stderr)


def _markdown(path: Path, source: str, cell: NotebookNode) -> str:
    return MarkdownWithMath(_Renderer(path, cell.get("attachments"))).render(source)


class _Renderer(IPythonRenderer):
    """Writes mathematics as MathML, which a browser sets with no script."""

    def __init__(self, notebook: Path, attachments: dict[str, dict[str, str]] | None) -> None:
        super().__init__(escape=False, attachments=attachments)
        self._notebook = notebook

    def inline_math(self, body: str) -> str:
        return self._mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return self._mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self._mathml(f"\\begin{{{name}}}{body}\\end{{{name}}}", "block")

    def _mathml(self, latex: str, display: str) -> str:
        try:
            mathml = convert(latex, display=display)
        except Exception:  # the library's errors have no class in common
            mathml = ""
        if not mathml or re.search(r"<mi>\\\w", mathml):  # as it writes a command that it lacks
            _warn(self._notebook, f"the formula {quoted(latex)} is shown as it was typed")
            return f"<code>{escape(latex)}</code>"
        # The library leaves the words of \text{...} as they are.
        return re.sub(r"(<mtext[^>]*>)(.*?)(?=</mtext>)", _with_text_escaped, mathml)


def _with_text_escaped(found: re.Match[str]) -> str:
    return found[1] + escape(unescape(found[2]))

"""Every Python block of the manual, and every notebook, runs."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import lucie_widget as lucie

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
STUDIES = ("04_how_often", "05_folklore")
NOTEBOOKS = [
    pytest.param(path, marks=[pytest.mark.studies] if path.stem in STUDIES else [])
    for path in sorted(ROOT.glob("examples/*.ipynb"))
]


def blocks(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda p: p.name)
def test_the_code_of_a_page_runs_and_gives_what_it_says(page, tmp_path, monkeypatch):
    """A line that ends in `# -> text` must have a value that prints as that text."""
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__page__"}
    for block in blocks(page):
        checked = re.sub(
            r"^(\S.*?) +# -> (.*)$",
            lambda line: f"assert (_ := str({line[1]})) == {line[2]!r}, _",
            block,
            flags=re.MULTILINE,
        )
        exec(compile(checked, page.name, "exec"), names)


def anchors(page):
    """Those that GitHub gives to a page's headings."""
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    headings = re.findall(r"^#+ (.*)$", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize(
    "page",
    [*PAGES, ROOT / "assignment" / "README.md", *sorted(ROOT.glob("examples/*.ipynb"))],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    if page.suffix == ".ipynb":
        cells = nbformat.reads(text, as_version=4).cells
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!https?:)([^)]+)", text)
    assert [link for link in links if not leads_somewhere(link, page)] == []


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_notebook_runs_and_is_small(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    resources = {"metadata": {"path": tmp_path}}
    NotebookClient(notebook, timeout=600, store_widget_state=False, resources=resources).execute()
    assert max(path.stat().st_size, len(nbformat.writes(notebook))) < 1_000_000


def test_the_reference_names_everything_that_is_exported():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    names = [*lucie.__all__, *lucie.classroom.__all__, *lucie.experiments.__all__]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", page)] == []

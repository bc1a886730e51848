import pytest

from tests.browser.jupyter import Notebook, chromium, new_page, serve


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server():
    with serve() as server:
        yield server


@pytest.fixture(scope="package")
def shared_notebook(browser, server):
    permissions = ["clipboard-read", "clipboard-write"]
    return Notebook(new_page(browser, has_touch=True, permissions=permissions), server)


@pytest.fixture
def notebook(shared_notebook):
    """The one open notebook. Motion is off unless a test turns it on."""
    page = shared_notebook.page
    page.emulate_media(reduced_motion="reduce")
    page.set_viewport_size({"width": 1400, "height": 1100})
    shared_notebook.close_widgets()
    page.errors.clear()
    yield shared_notebook
    assert not page.outside
    assert not [error for error in page.errors if "blob:" in error]  # where our script runs


@pytest.fixture
def phone(notebook):
    """The notebook in a window 390 px wide, with no sidebar."""
    notebook.command("application:toggle-left-area")
    notebook.page.set_viewport_size({"width": 390, "height": 844})
    yield notebook
    notebook.command("application:toggle-left-area")

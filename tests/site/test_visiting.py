"""Visitors who are not at a desk with an obliging browser."""

import pytest
from playwright.sync_api import expect

from lucie_widget.cli import main
from tests.browser.board import Board
from tests.browser.jupyter import KERNEL, PANEL, chromium, new_page
from tests.browser.static import host

pytestmark = pytest.mark.site
RUN = "notebook:run-cell-and-select-next"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("www")
    assert main(["site", str(root)]) == 0
    with host(root) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def test_one_tap_gives_a_board_on_a_phone_that_blocks_service_workers(browser, site):
    phone = {"viewport": {"width": 400, "height": 800}, "has_touch": True}
    page = new_page(browser, service_workers="block", **phone)
    page.goto(site.url(""))
    page.wait_for_selector(".jp-Cell")
    page.locator(f'[data-command="{RUN}"]').tap()
    page.wait_for_selector(".lucie-card", timeout=120_000)
    board = Board(page)
    board.click("TD")
    board.at(1)
    assert board.root.bounding_box()["width"] > 280
    expect(board.root).to_contain_text("not keeping your games")
    page.context.close()


def test_reading_a_notebook_does_not_change_it_so_no_copy_hides_a_later_version(browser, site):
    page = new_page(browser)
    page.goto(site.url("lab/index.html?path=04_how_often.ipynb"))
    page.wait_for_function(f"{KERNEL}?.status === 'idle'", timeout=120_000)
    said = page.evaluate(f"async () => (await {KERNEL}.info).language_info")
    published = page.request.get(site.url("files/04_how_often.ipynb")).json()
    assert published["metadata"]["language_info"] == said
    assert page.evaluate(f"{PANEL}.model.metadata") == published["metadata"]
    page.context.close()

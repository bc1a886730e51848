"""A whole game in Firefox, which Selenium drives: Playwright can drive only a build of its own."""

import shutil
from contextlib import contextmanager

import pytest

import lucie_widget as lucie
from tests.browser.jupyter import KERNEL, LUCIE_LAB, serve

pytestmark = pytest.mark.hosts
DOUBLE_CLICK_SECONDS = 0.5


@contextmanager
def firefox():
    from selenium import webdriver  # only `make test-hosts` installs it

    program = shutil.which("firefox") or shutil.which("firefox-esr")
    driver = shutil.which("geckodriver")
    assert program, "this test needs Firefox; `make test-hosts` installs it or says how to"
    assert driver, "this test needs geckodriver; `make test-hosts` installs it or says how to"
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # it needs only 127.0.0.1
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.set_window_size(1366, 768)
        yield browser


def test_a_whole_game_is_won_in_firefox(tmp_path):
    from selenium.webdriver import ActionChains, Keys
    from selenium.webdriver.support.wait import WebDriverWait

    def wait_for(script):
        wait = WebDriverWait(browser, 60, poll_frequency=0.05)
        return wait.until(lambda _: browser.execute_script(f"return {script}"), script)

    def find(selector):
        return wait_for(f"document.querySelector('{selector}')")

    def card(name):
        return find(f'[data-card="{name}"]')

    def play(move):
        """Click a card that goes up, and drag one that builds."""
        mouse = ActionChains(browser, duration=0)
        if move.goes_up:
            # A shrinking fan can bring the next card to the same spot, making a double click.
            mouse.pause(DOUBLE_CLICK_SECONDS)
            mouse.click(card(move.card))
        else:
            _, target = str(move).split("-")
            mouse.drag_and_drop(card(move.card), card(target))
        mouse.perform()

    moves = lucie.solve(lucie.Game(13)).moves
    with serve(LUCIE_LAB, tmp_path) as server, firefox() as browser:
        browser.get(server.url(""))
        wait_for(f"{KERNEL}?.status === 'idle'")
        ActionChains(browser).key_down(Keys.SHIFT).send_keys(Keys.ENTER).key_up(
            Keys.SHIFT
        ).perform()
        wait_for("document.activeElement.matches('.lucie')")
        ActionChains(browser).send_keys("h").perform()
        wait_for("document.querySelector('.lucie-advice').textContent.startsWith('Hint:')")
        browser.save_screenshot(tmp_path / "start.png")
        for ply, move in enumerate(moves, start=1):
            play(move)
            find(f'.lucie[data-ply="{ply}"]')
        assert "You won" in find(".lucie-message").text
        browser.save_screenshot(tmp_path / "won.png")
    saved = lucie.load(tmp_path / "lucie-examples" / "games" / "current.lucie")
    assert (saved.status, saved.history) == ("won", tuple(moves))

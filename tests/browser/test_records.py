"""Variations, notes, autosave, viewers and the exported page."""

from playwright.sync_api import expect

import lucie_widget as lucie
from tests.browser.board import Board, serious_faults, show
from tests.browser.jupyter import new_page

HOSTILE = '</script><script>window.hacked=1</script><img src=x onerror="hacked=1"> {"} \\'


def listed(board):
    return board.root.locator(".lucie-move")


def test_play_branch_comment_restart_and_get_the_whole_tree_back(notebook):
    board = show(notebook, "13, autosave='kept.lucie'")
    board.click("TD")
    board.click("AD")
    board.button("1. TD-JD").click()
    board.at(1)
    board.click("2S")
    board.at(2)
    board.button("?!").click()
    board.comment_box().fill(HOSTILE)
    board.click("2H")
    board.at(3)
    expected = ["Deal", "1. 10♦ → J♦", "2. A♦", "2. 2♠ → 3♠?!", "3. 2♥ → 3♥"]
    expect(listed(board)).to_have_text(expected)
    before = notebook.ask("str(game)", after="game.save('saved.lucie')")

    notebook.restart_kernel()
    board.button("Copy").click()
    expect(board.root.get_by_role("dialog")).to_contain_text("Copied")
    code = notebook.page.evaluate("navigator.clipboard.readText()")
    assert notebook.ask("str(game)", after=code) == before

    board.button("Close").click()
    board.comment_box().fill("Typed too late")
    board.button("Copy").click()
    late = board.root.get_by_label("Python code", exact=True).input_value()
    assert notebook.ask("game.node.comment", after=late) == "Typed too late"

    board = show(notebook, "13, autosave='kept.lucie'")
    expect(listed(board)).to_have_text(expected)
    expect(board.root.locator(".lucie-remark")).to_have_text(HOSTILE)
    board.at(3)
    assert notebook.ask("str(game), str(lucie.load('saved.lucie'))") == (before, before)
    assert notebook.page.evaluate("window.hacked") is None

    board.button("Promote").click()
    expect(listed(board)).to_have_text([expected[n] for n in (0, 1, 3, 2, 4)])
    board.button("2. AD").click()
    board.at(2)
    board.button("Delete…").click()
    board.button("Delete the variation").click()
    expect(listed(board)).to_have_count(4)
    board.button("New deal").click()
    notebook.do("game.redeal(); open('kept.lucie', 'w').write('a list'); game.undo()")
    expect(board.root.get_by_role("alert")).to_contain_text("now in kept-2.lucie")


def test_viewers_autoplay_and_a_linked_slider(notebook):
    board = show(
        notebook,
        13,
        "game.play('TD-JD', 'AD', 'redeal'); game.annotate(arrows='AD', at=1); game.replay(1)",
        "import ipywidgets as w; s = w.IntSlider(); w.link((game, 'ply'), (s, 'value')); s",
    )
    viewer = Board(notebook.page, 1)
    expect(viewer.root.locator(".lucie-arrows path")).to_have_count(1)
    viewer.click("AD")
    viewer.button("First").click()
    viewer.at(0)
    viewer.root.get_by_label("Speed").select_option("8")
    viewer.button("Play").click()
    viewer.at(3)
    expect(viewer.root.locator(".lucie-pass")).to_have_text(["Pass 1", "Pass 2"])
    board.root.get_by_label("Go to move").fill("2")
    expect(notebook.page.locator(".widget-readout")).to_have_text("2")
    viewer.at(3)
    assert notebook.ask("str(game)").endswith("end of 3 moves\n")


def test_the_exported_page_steps_with_the_network_off(browser, tmp_path):
    game = lucie.Game(lucie.Position.parse("KC QH|KD|KS|JH KH"), rules="shamrocks")
    game.play(*["QH-KD", "QH-KC"] * 200)
    game.goto(1)
    game.play("QH-KS")
    game.annotate(HOSTILE, arrows="QH-KC", highlights="JH")
    game.title = HOSTILE
    game.export_html(tmp_path / "game.html")

    page = new_page(browser, offline=True)
    page.goto((tmp_path / "game.html").as_uri())
    viewer = Board(page)
    page.keyboard.press("ArrowRight")
    viewer.at(1)
    viewer.button("2. QH-KS").click()
    viewer.shows(game.position)
    expect(viewer.root.get_by_role("note")).to_contain_text(HOSTILE)
    assert viewer.marked("highlighted") == {"JH"}
    assert serious_faults(page) == []
    viewer.button("2. QH-KC").click()
    viewer.button("Later moves").click()
    viewer.button("200. QH-KC").click()
    viewer.button("Last").click()
    viewer.at(400)
    assert (page.title(), page.evaluate("window.hacked")) == (HOSTILE, None)
    assert page.errors == page.outside == []
    page.context.close()

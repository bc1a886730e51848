"""Playing by mouse, touch and keyboard in JupyterLab."""

import re

from playwright.sync_api import expect

import lucie_widget as lucie
from tests.browser.board import Board, given, says, show
from tests.helpers import WINNING_MOVES, WON_DEAL

HISTORY = "[str(move) for move in game.history]"
TWO_GAPS = given("QH KH|-|QS KS|-", "fan")


def test_a_whole_game_by_mouse(notebook):
    """Motion, which takes time, is on for the first moves, the redeal and the win."""
    board = show(notebook, WON_DEAL)
    for ply, move in enumerate(WINNING_MOVES, 1):
        has_motion = ply <= 5 or move in ("redeal", WINNING_MOVES[-1])
        notebook.page.emulate_media(reduced_motion="no-preference" if has_motion else "reduce")
        if move == "redeal":
            expect(board.message).to_have_attribute("data-tone", "stuck")
            board.button("Redeal").click()
        else:
            board.click(move[:2])
        board.at(ply)
    expect(board.root.locator(".lucie-banner")).to_be_visible()
    expect(board.message).to_have_attribute("data-tone", "won")
    expect(board.button("Redeal")).to_be_disabled()
    assert notebook.ask(HISTORY) == WINNING_MOVES


def test_a_whole_game_by_keyboard(notebook):
    board, keys = show(notebook, WON_DEAL), notebook.page.keyboard
    model, fan = lucie.Game(WON_DEAL), 0
    board.button("Redeal").focus()
    keys.press("Tab")
    for ply, move in enumerate(WINNING_MOVES, 1):
        if move == "redeal":
            keys.press("Shift+Tab")
            keys.press("Enter")
            board.at(ply)
            keys.press("Tab")
        elif ply < 15:
            to = next(n for n, f in enumerate(model.position.fans) if f and str(f[-1]) == move[:2])
            for key, steps in (
                ("Up", fan // 6),
                ("Left", fan % 6),
                ("Right", to % 6),
                ("Down", to // 6),
            ):
                for _ in range(steps):
                    keys.press(f"Arrow{key}")
            fan = to
            keys.press("Enter")
        else:
            keys.type(move[:2].lower() + " ")
        model.play(move)
        board.at(ply)
    says(board.voice, "King of diamonds", "won")
    assert notebook.ask(HISTORY) == WINNING_MOVES


def test_no_key_reaches_jupyterlab(notebook):
    board, keys = show(notebook, 13, "1 + 1"), notebook.page.keyboard
    before = [(cell["id"], cell["cell_type"], cell["execution_count"]) for cell in notebook.cells()]

    def mash():
        for key in ("d", "d", "a", "b", "x", "m", "z", "1", "Shift+M", "Control+Enter"):
            if key != "Control+Enter" or board.root.evaluate("root => root.matches(':focus')"):
                keys.press(key)
        assert board.root.evaluate("root => root.matches(':focus-within')")

    board.click("TD")
    board.at(1)
    mash()
    board.button("Undo").click()  # which disables the focused button
    board.at(0)
    mash()
    board.button("Undo").click(force=True)
    mash()
    for name in "Rules", "Options", "Choose deal…", "Redeal":
        board.button(name).click()
        mash()
        keys.press("Escape")
        mash()
    assert [(c["id"], c["cell_type"], c["execution_count"]) for c in notebook.cells()] == before


def test_drag_marks_destinations_and_a_refusal_says_why(notebook):
    notebook.run("print('\\n' * 60)", "import lucie_widget as lucie\ngame = lucie.Game(13)\ngame")
    board = Board(notebook.page)
    board.root.scroll_into_view_if_needed()
    assert board.marked("movable") == {"6S", "2S", "TD", "JD", "7S", "9C", "5D", "3S", "2H"}
    board.drag("6H", board.card("7S"))
    board.refuses("7S", "suit")
    board.drag("TD", board.card("JD"), drop=False)
    assert board.marked("target") == {"JD"}
    held, over = board.card("TD").bounding_box(), board.card("JD").bounding_box()
    assert abs(held["x"] - over["x"]) < over["width"] / 2
    notebook.page.mouse.up()
    board.at(1)
    board.drag("AD", board.root.get_by_role("img", name="Foundation of diamonds"))
    board.at(2)
    board.drag("6S", board.fan(4))
    board.refuses("4D", "suit")
    board.drag("6S", "7C")
    board.refuses("7C", "covered", "QD")
    assert notebook.ask(HISTORY) == ["TD-JD", "AD"]


def test_touch_taps_and_drags(notebook):
    board, page = show(notebook), notebook.page
    page.touchscreen.tap(*board.point_on("TD"))
    board.at(1)
    (x0, y0), (x1, y1) = board.point_on("2H"), board.point_on("3H")
    session = page.context.new_cdp_session(page)
    for kind, share in ("Start", 0), ("Move", 0.5), ("Move", 1), ("End", None):
        points = (
            [] if share is None else [{"x": x0 + (x1 - x0) * share, "y": y0 + (y1 - y0) * share}]
        )
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    board.at(2)
    assert notebook.ask(HISTORY) == ["TD-JD", "2H-3H"]


def test_the_player_picks_among_several_fans(notebook):
    board, keys = show(notebook, TWO_GAPS), notebook.page.keyboard
    board.click("KH")
    expect(board.root.locator(".lucie-gap.lucie-target")).to_have_count(2)
    board.fan(4).click()
    board.at(1)
    keys.type("qh ")
    board.at(2)
    keys.type("ks ")
    keys.press("ArrowLeft")
    keys.press("Enter")
    board.at(3)
    assert notebook.ask(HISTORY) == ["KH-gap4", "QH", "KS-gap2"]


def test_the_merci_takes_a_second_click(notebook):
    board = show(notebook, given("QH KH|KS", "three-shuffles"))
    board.click("QH")
    says(board.message, "draw", "QH")
    board.root.get_by_role("img", name="Foundation of hearts").click(force=True)
    board.at(1)
    assert notebook.ask(HISTORY) == ["draw QH"]


def test_pointing_lights_neighbours_and_a_buried_card_says_why(notebook):
    board = show(notebook)
    board.click("8H")
    assert board.marked("neighbour") == {"7H", "9H"}
    board.refuses("8H", "QD")
    board.message.get_by_text("Q♦").hover()
    assert board.marked("named") == {"QD"}
    expect(board.fan(11)).to_have_accessible_name(re.compile("11.*Queen of d.*8 of h.*7 of c"))


def test_a_double_click_plays_one_card(notebook):
    board = show(notebook, given("KS QS JS|KH"))
    notebook.page.mouse.dblclick(*board.point_on("JS"), delay=60)  # JS has gone by the second
    board.click("KH")
    board.at(2)
    assert notebook.ask(HISTORY) == ["JS", "KH"]


def test_redeal_asks_first_while_a_card_can_move(notebook):
    board = show(notebook)
    board.button("Redeal").click()
    board.button("Keep playing").click()
    assert notebook.ask("game.ply") == 0
    for left in 1, 0:
        board.button("Redeal").click()
        board.button("Redeal anyway").click()
        expect(board.button("Redeal")).to_have_text(f"Redeal {left} left")
    expect(board.button("Redeal")).to_be_disabled()


def test_sending_up_as_an_action_and_as_an_option(notebook):
    board = show(notebook, given("KS QS JS|QH KH"))
    board.button("Send up all that can go").click()
    board.at(3)
    expect(board.message).to_have_attribute("data-tone", "lost")
    board.button("Restart").click()
    board.button("Options").click()
    board.root.get_by_label("after each move").check()
    board.button("Close").click()
    notebook.do("game.play('JS')")
    board.at(1)
    board.click("QS")
    board.at(3)
    board.button("Undo").click()
    board.at(2)


def test_new_deal_by_number_and_the_way_back(notebook):
    board = show(notebook)
    board.click("TD")
    board.button("New deal").click()
    board.button("Back to deal 13").click()
    board.at(1)
    board.button("Choose deal…").click()
    board.root.get_by_label("Rule set").select_option("trefoil")
    board.root.get_by_label("Deal number").fill("99999999999999999999")
    notebook.page.keyboard.press("Enter")
    board.at(0)
    board.shows(lucie.Game(10**20 - 1, rules="trefoil").position)


def test_todays_deal_has_the_players_date_for_its_number(notebook):
    board = show(notebook)
    today = "Number(new Date().toLocaleDateString('sv').replaceAll('-', ''))"
    before = notebook.page.evaluate(today)
    board.button("Today's deal").click()
    expect(board.root).not_to_contain_text("Deal 13")
    assert notebook.ask("game.deal") in (before, notebook.page.evaluate(today))


def test_a_refused_destination_is_not_played_instead(notebook):
    board = show(notebook, given("KH JH|QH|QD|KD KS QS", "shamrocks"))
    board.drag("JH", board.card("QS"))
    board.refuses("3 cards")
    notebook.do("game.new_deal(6); game.play(*'2D-AH 3D-2D 7H-8D 5D-4S AS'.split())")
    board.at(5)
    board.click("JH")
    board.click("TD")
    assert board.marked("picked") == {"TD"}
    assert notebook.ask("game.ply") == 5


def test_gestures_that_are_taken_back_play_nothing(notebook):
    board, page = show(notebook, given("QH KS KH|QS JS|KC QC", "three-shuffles")), notebook.page
    board.drag("JS", board.root.get_by_role("img", name="Foundation of spades"), drop=False)
    page.keyboard.press("Escape")
    page.mouse.up()
    board.drag("QH", board.fan(1))
    says(board.message, "draw", "QH")
    page.keyboard.press("Escape")
    board.button("Rules").click()
    expect(board.root.get_by_role("dialog")).to_contain_text("three-shuffles")
    page.keyboard.press("Shift+Tab")
    assert not board.root.locator(".lucie-table").evaluate("t => t.matches(':focus-within')")
    page.keyboard.press("Escape")
    expect(board.root.get_by_role("dialog")).to_be_hidden()
    assert notebook.ask(HISTORY) == []


def test_holding_enter_plays_one_card(notebook):
    board, keys = show(notebook, given("KS QS JS")), notebook.page.keyboard
    board.root.focus()
    keys.type("js")
    for _ in range(3):
        keys.down("Enter")
        board.at(1)
    keys.up("Enter")
    assert notebook.ask(HISTORY) == ["JS"]

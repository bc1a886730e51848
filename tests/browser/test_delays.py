"""A busy kernel and a bad connection: nothing is lost, misplaced or played twice."""

import os
import random
import re

import pytest
from playwright.sync_api import expect

import lucie_widget as lucie
from lucie_widget.records.node import MARKS, path_to, walk
from tests.browser.board import Board, show, written
from tests.browser.busy import busy
from tests.browser.jupyter import KERNEL, Notebook, new_page
from tests.browser.relay import INTENT, REPLY, relay_to
from tests.widgets.page import wait_until

OPENING = "TD-JD", "AD", "2S-3S", "2H-3H"
HISTORY = "[str(move) for move in game.history]"
SENTENCE = "The Ace was there for the taking."
SEEDS = os.environ.get("LUCIE_WALK_SEEDS", "1").split()


@pytest.fixture(scope="module")
def relayed(browser, server):
    with relay_to(server) as relay:
        page = new_page(browser, reduced_motion="reduce")
        page.on("dialog", lambda dialog: dialog.accept())  # the question before a reload
        yield relay, Notebook(page, relay.server, "far.ipynb", "lab/workspaces/far/tree")
        page.evaluate(f"{KERNEL}.shutdown()")
        page.context.close()


@pytest.fixture
def relay(relayed):
    return relayed[0]


@pytest.fixture
def notebook(relayed):
    """A notebook whose traffic goes through the relay."""
    relay, notebook = relayed
    notebook.close_widgets()
    yield notebook
    relay.mend()
    assert not notebook.page.outside
    assert not [error for error in notebook.page.errors if "blob:" in error]


def show_opening(notebook):
    board = show(notebook, 13, f"game.play(*{OPENING})")
    board.at(len(OPENING))
    board.open("Notes")
    board.root.focus()
    return board


def box(board):
    return board.comment_box()


def type_comment(board, text):
    box(board).click()
    board.page.keyboard.press("Control+End")
    board.page.keyboard.type(text)


def moves_to(node):
    return " ".join(str(step.move) for step in path_to(node)[1:])


def notes_of(game):
    """Text typed before its move was known goes on a line of its own, so lines are joined here."""
    noted = (node for node in walk(game.line[0]) if node.mark or node.comment)
    return {moves_to(node): (node.mark, node.comment.replace("\n", "")) for node in noted}


def kernels_game(notebook):
    return lucie.Game.parse(notebook.ask("str(game)"))


def expect_notes(notebook, notes):
    """Wait until the kernel has just these notes. If it never does, show the difference."""
    try:
        wait_until(lambda: notes_of(kernels_game(notebook)) == notes)
    finally:
        assert notes_of(kernels_game(notebook)) == notes


def expect_answered(board):
    expect(board.root).to_have_attribute("data-pending", "")


@pytest.mark.parametrize(
    ("gesture", "meant"),
    [
        (lambda board: board.button("3. 2S-3S").click(), OPENING[:3]),
        (lambda board: board.button("Undo").click(), OPENING[:3]),
        (lambda board: [board.button("Back").click() for _ in range(2)], OPENING[:2]),
        (lambda board: board.root.get_by_label("Go to move").fill("1"), OPENING[:1]),
        (lambda board: board.click("6S"), (*OPENING, "6S-7S")),
    ],
    ids=["list", "undo", "back", "slider", "card"],
)
def test_a_note_made_during_a_cell_goes_to_the_move_that_was_meant(notebook, gesture, meant):
    board = show_opening(notebook)
    notebook.do("game.annotate('Old.')")
    expect(box(board)).to_have_value("Old.")
    with busy(notebook):
        gesture(board)
        board.button("??").click()
        type_comment(board, SENTENCE[:15])
        expect(board.button("??")).to_have_attribute("aria-pressed", "true")
    board.at(len(meant))
    board.page.keyboard.type(SENTENCE[15:])
    expect_notes(notebook, {" ".join(OPENING): ("", "Old."), " ".join(meant): ("??", SENTENCE)})


@pytest.mark.parametrize("change", ["game.undo()", "game.new_deal(7)"])
def test_a_comment_stays_on_its_move_when_a_cell_changes_the_board(notebook, change):
    board = show_opening(notebook)
    type_comment(board, "Half ")
    notebook.do(f"node = game.node; {change}")
    expect(board.root.get_by_role("note")).to_contain_text(written("4. 2H-3H"))
    wait_until(lambda: notebook.ask("node.comment") == "Half ")
    board.page.keyboard.type("and half")
    wait_until(lambda: notebook.ask("node.comment") == "Half and half")
    assert notebook.ask("game.node.comment") == ""


def test_a_note_on_a_move_that_was_not_played_goes_nowhere_and_says_so(notebook):
    board = show_opening(notebook)
    with busy(notebook, then="game.undo()"):
        board.click("6S")
        type_comment(board, SENTENCE)
    expect(board.root.get_by_role("note")).to_contain_text("not saved")
    expect(box(board)).to_have_value(SENTENCE)
    assert notes_of(kernels_game(notebook)) == {}


def test_a_tab_into_the_comment_box_pauses_autoplay(notebook):
    board, keyboard = show_opening(notebook), notebook.page.keyboard
    board.button("First").click()
    board.at(0)
    board.root.get_by_label("Speed").select_option("0.5")
    board.button("Play").click()
    board.button("1. TD-JD").focus()
    expect(board.button("1. TD-JD")).to_have_attribute("aria-current", "step")
    expect(board.button("Pause")).to_be_visible()
    keyboard.press("Tab")
    assert board.button("Pause").count() == 0
    keyboard.type(SENTENCE)
    expect_answered(board)
    expect_notes(notebook, {moves_to(kernels_game(notebook).node): ("", SENTENCE)})


def test_comments_outlive_a_reload_at_once_even_during_a_cell(notebook):
    board = show(notebook, 13, "other = lucie.Game(7)\nother")
    other = Board(notebook.page, 1)
    notebook.command("docmanager:save")
    with busy(notebook):
        board.click("TD")
        board.click("AD")
        type_comment(board, "On a move not yet played.")
        box(other).fill("On the deal.")
        notebook.page.reload()
    notebook.wait_idle()
    expect(box(board)).to_have_value("On a move not yet played.")
    expect(box(other)).to_have_value("On the deal.")
    assert notes_of(kernels_game(notebook)) == {"TD-JD AD": ("", "On a move not yet played.")}


@pytest.mark.parametrize("lost", [INTENT, REPLY], ids=["the click", "its reply"])
def test_a_lost_message_is_sent_again_and_played_once(notebook, relay, lost):
    board = show_opening(notebook)
    relay.drop_next(lost)
    board.button("Back").click()
    expect(board.message).to_contain_text("seemed lost")
    board.at(3)
    board.button("Back").click()
    board.at(2)
    assert (relay.dropped, notebook.ask("game.ply")) == (1, 2)


def test_play_goes_on_after_a_dropped_connection(notebook, relay):
    board = show(notebook)
    relay.drop_next(INTENT)
    board.click("TD")
    wait_until(lambda: relay.dropped)
    relay.cut()
    expect(board.message).to_contain_text("seemed lost")
    board.click("AD")
    board.at(2)
    assert notebook.ask(HISTORY) == ["TD-JD", "AD"]


def test_a_busy_kernel_is_not_taken_for_a_lost_click(notebook):
    board = show_opening(notebook)
    with busy(notebook):
        board.button("Back").click()
        expect(board.message).to_contain_text("Waiting for the kernel")
    board.at(3)
    assert notebook.ask("game.ply") == 3
    expect(board.message).to_be_hidden()


def test_stop_interrupts_the_steppers_last_and_it_goes_on(notebook):
    notebook.run(
        "import time, lucie_widget as lucie\nnaps = []\n"
        "def h(position):\n"
        "    if naps: open('napping', 'w').close(); time.sleep(naps.pop())\n"
        "    return 0\n"
        "search = lucie.Search(lucie.Game(13), 'astar', heuristic=h)\nnaps.append(600)\nsearch"
    )
    stepper = Board(notebook.page)
    stepper.button("Last").click()
    expect(stepper.message).to_contain_text("Waiting for the kernel")
    wait_until((notebook.root / "napping").exists)
    notebook.command("notebook:interrupt-kernel")
    expect(stepper.message).to_contain_text("interrupted")
    expect(stepper.root).to_have_attribute("data-step", "1")  # the start's expansion is kept
    stepper.button("Forward").click()
    expect(stepper.root).to_have_attribute("data-step", "2")


class Walk:
    """A player at random. A game of its own tells where each note is meant to go."""

    def __init__(self, notebook, relay, seed):
        self.notebook, self.relay, self.random = notebook, relay, random.Random(seed)
        self.board = show_opening(notebook)
        self.meant = kernels_game(notebook)

    def take_turn(self, word):
        trouble = self.random.choice(["slow", "click", "reply", "busy", "cell first", "cell later"])
        if trouble == "slow":
            self.relay.delay = self.random.uniform(0.02, 0.2)
        elif trouble in ("click", "reply"):
            self.relay.drop_next(INTENT if trouble == "click" else REPLY)

        if trouble == "busy":
            with busy(self.notebook):
                self.move_and_write(word)
        elif trouble == "cell first":
            with busy(self.notebook, then=self.cell_move()):
                self.browse()
                self.write(word)
        else:
            self.move_and_write(word)
        if trouble == "cell later":
            self.notebook.do(self.cell_move())
        self.write_more(" and so on.")
        self.check()

    def cell_move(self):
        pick = self.random.randrange(100)
        play = f"game.play(*game.legal_moves[{pick} % max(len(game.legal_moves), 1):][:1])"
        return self.random.choice([play, "game.undo()"])

    def move_and_write(self, word):
        cards = [move.card for move in self.meant.position.card_moves]
        plain = [move for move in self.meant.position.card_moves if cards.count(move.card) == 1]
        if plain and self.random.random() < 0.5:
            move = self.random.choice(plain)
            self.board.click(str(move.card))
            self.meant.play(move)
        else:
            self.browse()
        self.write(word)

    def browse(self):
        for _ in range(self.random.randint(1, 3)):
            ways = [self.click_in_list, self.slide]
            if self.meant.ply:
                ways += self.go_back, self.undo
            self.random.choice(ways)()

    def click_in_list(self):
        node = self.random.choice(list(walk(self.meant.line[0])))
        name = f"{node.ply}. {node.move}" if node.move else "Deal"
        twins = [n for n in walk(self.meant.line[0]) if (n.ply, n.move) == (node.ply, node.move)]
        if len(twins) == 1:
            moves = self.board.root.locator(".lucie-move")
            moves.filter(has_text=re.compile(f"^{re.escape(written(name))}[!?]*$")).click()
            self.meant.goto(node)

    def slide(self):
        self.meant.ply = self.random.randrange(len(self.meant.line))
        self.board.root.get_by_label("Go to move").fill(str(self.meant.ply))

    def go_back(self):
        self.board.button("Back").click()
        self.meant.undo()

    def undo(self):
        self.board.root.press("u")
        self.meant.undo()

    def write(self, word):
        node = self.meant.node
        if node.move and self.random.random() < 0.5:
            mark = self.random.choice([mark for mark in MARKS if mark != node.mark])
            self.board.button(mark).click()
            self.meant.annotate(mark=mark)
        type_comment(self.board, word)
        self.meant.annotate(node.comment + word)

    def write_more(self, text):
        self.board.page.keyboard.type(text)
        self.meant.annotate(self.meant.node.comment + text)

    def check(self):
        """Every note is on its move, and the board has caught up with the kernel."""
        self.board.root.focus()
        expect_answered(self.board)
        expect_notes(self.notebook, notes_of(self.meant))
        self.relay.mend()
        self.meant = kernels_game(self.notebook)
        self.board.at(self.meant.ply)
        self.board.shows(self.meant.position)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_walk_misplaces_no_note_and_never_freezes_the_board(notebook, relay, seed):
    player = Walk(notebook, relay, int(seed))
    for turn in range(8):
        player.take_turn(f"Note {turn}")

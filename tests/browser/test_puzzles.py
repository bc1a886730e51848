"""Solving puzzles: in an exported page with no network, and live."""

import pytest
from playwright.sync_api import expect

import lucie_widget as lucie
from lucie_widget.coach.exercises import choice_job
from lucie_widget.core.jobs import finish
from tests.browser.board import Board, middle_of, says, serious_faults, written
from tests.browser.jupyter import new_page
from tests.browser.test_records import HOSTILE
from tests.widgets.exercises import BUILD, DRAW, GAP, REDEAL, Written


class PuzzleBoard(Board):
    def __init__(self, page, index=0):
        super().__init__(page, index)
        self.verdict = self.root.locator(".lucie-verdict")
        self.tally = self.root.locator(".lucie-tally")

    def reaches(self, phase):
        expect(self.root).to_have_attribute("data-phase", phase)

    def turn(self, name, number):
        self.button(name).click()
        expect(self.root).to_have_attribute("data-puzzle", str(number))
        self.reaches("choosing")

    def play(self, move):
        """Drag a card up, or onto another."""
        pile = self.root.locator(".lucie-pile").first
        self.drag(str(move.card), self.card(str(move.onto)) if move.onto else pile)


@pytest.fixture
def exported(browser, tmp_path):
    """Opens a set's page from the disk. Its clock stands still, so a test sees every stage."""
    page = new_page(browser, offline=True, viewport={"width": 1366, "height": 768})
    requests = []
    page.on("request", lambda request: requests.append(request.url))

    def open_page(puzzles, **options):
        puzzles.export_html(tmp_path / "puzzles.html", **options)
        page.clock.install(time=0)
        page.goto((tmp_path / "puzzles.html").as_uri())
        page.clock.pause_at(3600)
        return PuzzleBoard(page)

    yield open_page
    assert requests == [page.url]
    assert page.errors == []
    page.context.close()


def test_exported_puzzles_are_solved_offline_with_a_wrong_move_first(exported):
    puzzles = lucie.puzzles(2, level="hard", seed=1)
    board = exported(puzzles)
    page, choice = board.page, finish(choice_job(puzzles[0]))
    board.shows(choice.position)
    expect(board.message).to_have_text(written(choice.task))
    assert str(choice.answer) not in page.content()
    assert written(str(choice.answer)) not in board.root.text_content()
    assert page.evaluate("document.documentElement.scrollHeight") <= 768
    felt = board.root.locator(".lucie-table").bounding_box()

    wrong = next(move for move in choice.feedback if move != choice.answer)
    outcome = choice.feedback[wrong]
    board.play(wrong)
    board.shows(choice.position.play(wrong))
    while board.root.get_attribute("data-phase") == "playing":
        page.clock.run_for(1000)
    board.reaches("failed")
    board.shows(choice.position.play(wrong, *outcome.line))
    assert board.marked("highlighted") == set(map(str, outcome.cards))
    assert board.root.locator(".lucie-table").bounding_box() == felt
    page.clock.run_for(10_000)
    board.reaches("choosing")
    board.shows(choice.position)
    expect(board.verdict).to_have_text(written(f"Wrong. {outcome.text}"))

    for number, puzzle in enumerate(puzzles, 1):
        choice = finish(choice_job(puzzle))
        while choice:
            board.shows(choice.position)
            board.play(choice.answer)
            expect(board.verdict).to_contain_text("Right.")
            board.button("Skip").click()
            choice = choice.feedback[choice.answer].then
        board.reaches("solved")
        expect(board.root.locator('.lucie-card[data-place="up"]')).to_have_count(52)
        if number == 1:
            board.turn("Next", 2)
    expect(board.tally).to_have_text("1 solved first time · 1 after a miss · 0 shown")


def test_every_kind_of_move_can_be_made(exported):
    hostile = Written(BUILD.position, "QS", label=HOSTILE)
    board = exported(lucie.Puzzles([BUILD, REDEAL, DRAW, GAP, hostile]), title=HOSTILE)
    page, keys = board.page, board.page.keyboard
    page.emulate_media(reduced_motion="reduce")
    board.click("QH")
    board.refuses("QH", "QS")
    board.drag("QS", board.card("KH"))
    board.refuses("KH", "suit")

    # A card that can go up or build asks which. Going up is undecided here, and no miss.
    for key in "Q", "S", "Enter", "Enter":
        keys.press(key)
    expect(board.verdict).to_have_text("Undecided. Q♠ is too deep.")
    board.button("Take back").click()
    for key in "Q", "S", "Enter", "ArrowRight", "Enter", "Escape":
        keys.press(key)
    board.reaches("solved")
    board.button("Try again").click()  # and by clicks alone
    board.click("QS")
    board.click("KS")
    says(board.verdict, "QS-KS")

    # The notebook's own commands get through, and press no button. No plain key does.
    page.evaluate("window.heard = []; addEventListener('keydown', ({key}) => heard.push(key))")
    board.button("Next").focus()
    for key in "Shift+Enter", "Control+s", "d":
        keys.press(key)
    assert {"Enter", "s", "d"}.intersection(page.evaluate("heard")) == {"Enter", "s"}
    expect(board.root).to_have_attribute("data-puzzle", "1")

    board.turn("Next", 2)
    board.button("Redeal").click()
    board.reaches("solved")
    board.shows(REDEAL.position)

    board.turn("Next", 3)
    expect(board.root.locator(".lucie-arrows path")).to_have_count(0)
    board.button("Show answer").click()
    says(board.verdict, "draw JH")
    expect(board.root.locator(".lucie-arrows svg")).to_have_count(1)
    board.click("JH")
    page.mouse.click(*middle_of(board.root.locator(".lucie-pile.lucie-target")))
    expect(board.root.locator(".lucie-facts")).to_contain_text("merci spent")

    board.turn("Next", 4)  # in the middle of that line
    board.click("KH")
    page.mouse.click(*middle_of(board.fan(4)))
    keys.press("Escape")
    board.reaches("solved")
    expect(board.tally).to_have_text("3 solved first time · 0 after a miss · 1 shown")

    keys.press("n")
    board.button("Redeal").click()
    expect(board.verdict).to_have_text(f"Wrong. redeal will not do. {HOSTILE}")
    assert (page.title(), page.evaluate("window.hacked")) == (HOSTILE, None)
    page.clock.resume()
    page.set_viewport_size({"width": 400, "height": 800})
    for scheme in "light", "dark":
        page.emulate_media(color_scheme=scheme)
        assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 400


def test_a_live_board_keeps_its_place_and_tally_in_a_second_view_and_after_a_reload(notebook):
    answer = lucie.puzzles(2, seed=1)[1].answer
    start = "import lucie_widget as lucie\npuzzles = lucie.puzzles(2, seed=1)\npuzzles"
    notebook.run(start, "puzzles", "puzzles[:0]")
    board, second = PuzzleBoard(notebook.page), PuzzleBoard(notebook.page, 1)
    expect(notebook.page.get_by_text("Nothing to solve here")).to_be_visible()
    board.turn("Next", 2)
    board.button("Show answer").click()
    says(board.verdict, answer)
    expect(second.tally).to_contain_text("1 shown")
    notebook.reload()
    board = PuzzleBoard(notebook.page)
    expect(board.root).to_contain_text("Puzzle 2 of 2")
    expect(board.tally).to_contain_text("1 shown")
    board.play(answer)
    expect(board.verdict).to_contain_text("Right.")
    assert serious_faults(notebook.page) == []
    assert "Puzzle 2 of 2" in notebook.cells()[0]["outputs"][0]["data"]["text/plain"]

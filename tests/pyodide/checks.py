"""What must work with no threads. This file runs inside Pyodide, started by run.js."""

import asyncio
import sys
from threading import Thread

import lucie_widget as lucie
from lucie_widget.core.decoding import decode
from lucie_widget.widgets.task import SCHEDULER
from tests.classroom import slips
from tests.pyodide.notebook import Notebook

HARD_SHAMROCKS_DEAL = 5  # its search takes many turns


async def until(condition):
    """Give the event loop its turns until the condition holds."""
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.005)


class SolverCalls:
    """Counts the calls within the search for `shamrocks`, and the resumptions of its generators."""

    def __enter__(self):
        self.count = 0
        tool, events = sys.monitoring.PROFILER_ID, sys.monitoring.events
        sys.monitoring.use_tool_id(tool, "solver calls")
        sys.monitoring.register_callback(tool, events.PY_START, self._note)
        sys.monitoring.register_callback(tool, events.PY_RESUME, self._note)
        sys.monitoring.set_events(tool, events.PY_START | events.PY_RESUME)
        return self

    def __exit__(self, *_):
        sys.monitoring.free_tool_id(sys.monitoring.PROFILER_ID)

    def _note(self, code, _offset):
        if "/solver/best_first" in code.co_filename:
            self.count += 1


async def no_thread_can_start(notebook):
    assert sys.platform == "emscripten"
    try:
        Thread().start()
    except RuntimeError:
        return
    raise AssertionError("a thread started, so the other checks would prove nothing")


async def a_shown_game_is_played_by_cell_and_by_click(notebook):
    page = notebook.show("game = lucie.Game(13)\ngame")
    notebook.run("game.play('TD-JD')")
    assert page.traits["view"]["ply"] == 1
    page.click("play", move="AD", autoUp=False)
    assert page.traits["view"]["ply"] == 2
    assert notebook.value("[str(move) for move in game.history]") == ["TD-JD", "AD"]


async def the_picture_follows_after_a_pause(notebook):
    page = notebook.show("game = lucie.Game(13)\ngame")
    dealt = notebook.picture
    page.click("play", move="TD-JD", autoUp=False)
    assert notebook.picture == dealt
    await until(lambda: SCHEDULER.idle)
    assert notebook.picture == notebook.value("str(game.position)") != dealt
    assert [row[2] for row in page.traits["move_list"]["nodes"]] == ["", "TD-JD"]


async def a_hint_is_given(notebook):
    page = notebook.show("game = lucie.Game(13)\ngame")
    page.click("ask", question="hint")
    await until(lambda: SCHEDULER.idle)
    [move] = page.traits["coach"]["arrows"]
    assert page.traits["coach"]["text"].startswith(f"Hint: {move}.")
    page.click("play", move=move, autoUp=False)


async def a_click_is_answered_during_an_analysis_and_cancels_it(notebook):
    page = notebook.show(f"game = lucie.Game({HARD_SHAMROCKS_DEAL}, rules='shamrocks')\ngame")
    move = notebook.value("str(game.legal_moves[0])")
    with SolverCalls() as calls:
        page.click("ask", question="solution")
        await until(lambda: calls.count > 0)
        after_a_turn = calls.count
        await until(lambda: calls.count > after_a_turn)
        assert page.traits["coach"]["text"] == "Thinking…"

        page.click("play", move=move, autoUp=False)
        calls_at_the_move = calls.count
        page.updates.clear()
        await until(lambda: SCHEDULER.idle)
        assert calls.count == calls_at_the_move, "the search went on after the move"
    assert not page.traits["coach"].get("text")
    assert not [update for update in page.updates if "coach" in update], "an answer came late"
    assert notebook.value("game.ply, len(game.line), len(game.line[0].children)") == (1, 2, 1)


async def a_search_is_stepped(notebook):
    notebook.run("from lucie_widget.classroom import POSITIONS")
    page = notebook.show("search = lucie.Search(POSITIONS['greedy-detour'], 'astar')\nsearch")
    notebook.run("search.step(5)")
    assert page.traits["view"]["step"] == 5
    page.click("seek", to=7)
    await until(lambda: SCHEDULER.idle)
    assert page.traits["view"]["step"] == notebook.value("search.steps") == 7
    page.click("run", until="solution")
    await until(lambda: SCHEDULER.idle)
    assert page.traits["view"]["verdict"] == "winnable"

    page = notebook.show("search = lucie.Search(lucie.Game(13), 'bfs', budget=10**9)\nsearch")
    page.click("run", until="solution")
    at_first = page.traits["view"]["step"]
    await until(lambda: page.traits["view"]["step"] > at_first)
    assert page.traits["view"]["running"]
    page.click("stop")
    await until(lambda: SCHEDULER.idle)
    assert page.traits["view"]["step"] == notebook.value("search.steps")
    assert not page.traits["view"]["running"]

    page = notebook.show("def mine(p):\n    p.actions(p.start)\nlucie.Search(lucie.Game(13), mine)")
    assert page.traits["view"]["listing"]["lines"] == ["def mine(p):", "    p.actions(p.start)"]


async def puzzles_are_worked_out_between_clicks(notebook):
    page = notebook.show("puzzles = lucie.puzzles(3, level='easy', seed=1)\npuzzles")
    page.click("place", place={"index": 2})
    assert page.traits["puzzles_sheet"]["exercises"]["2"]["choices"] == []
    await until(lambda: SCHEDULER.idle)
    choices = page.traits["puzzles_sheet"]["exercises"]["2"]["choices"]
    assert choices[0]["answer"] == notebook.value("str(puzzles[2].answer)")


async def an_endless_move_is_stopped_and_homework_is_checked(notebook):
    def spins(position):
        while True:
            pass

    def swallows(position):
        while True:
            try:
                spins(position)
            except:  # noqa: E722
                continue

    results = lucie.simulate({"spins": spins, "swallows": swallows}, [1], seconds=0.05, secret=1)
    assert [score.games[0].ending for score in results.values()] == ["time limit"] * 2
    assert "<table>" in results._repr_html_()
    assert not lucie.classroom.check_pruning(lambda position, move: move.card.rank == 1)


async def a_journal_is_reviewed_between_clicks(notebook):
    game = lucie.Game(13, autosave="journal/current.lucie")
    game.play("TD-JD")
    game.new_deal(14)
    game.redeal()
    [panel] = lucie.Journal("journal").widget.children
    assert (panel.view["reviewed"], panel.view["toReview"]) == (0, 1)
    assert "not keeping" in panel.view["notes"]  # there is no storage here
    await until(lambda: panel.view["reviewed"])
    assert panel.view["errors"] == 1


async def a_file_that_is_not_unicode_is_read(notebook):
    assert decode("Très réussi, ce coup-là.".encode("cp1252")) == "Très réussi, ce coup-là."


async def a_plain_search_is_stopped_and_checked(notebook):
    def stubborn(problem):
        while True:
            try:
                problem.actions(problem.start)
            except:  # noqa: E722
                continue

    search = lucie.Search(lucie.classroom.ending(6), stubborn, budget=50)
    search.run()
    assert search.verdict == "unknown"
    loops = "a cycle of parents", "a loop on one line", "a Queue is never false"
    for name in *loops, "endless recursion", "early goal test in astar":
        like, words, make = slips.SLIPS[name]
        assert words in lucie.classroom.check_search(make(), like=like).text
    assert lucie.classroom.check_search(slips.written(slips.HEAP), like="astar")


async def main():
    notebook = Notebook()
    for check in (
        no_thread_can_start,
        a_shown_game_is_played_by_cell_and_by_click,
        the_picture_follows_after_a_pause,
        a_hint_is_given,
        a_click_is_answered_during_an_analysis_and_cancels_it,
        a_search_is_stepped,
        puzzles_are_worked_out_between_clicks,
        a_journal_is_reviewed_between_clicks,
        an_endless_move_is_stopped_and_homework_is_checked,
        a_file_that_is_not_unicode_is_read,
        a_plain_search_is_stopped_and_checked,
    ):
        await check(notebook)
        print(f"passed: {check.__name__}")

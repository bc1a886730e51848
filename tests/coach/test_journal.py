"""A folder of records as a journal."""

import datetime
import gc
import pickle
import re
import shutil
from pathlib import Path
from unittest.mock import Mock, patch
from xml.etree import ElementTree

import pytest

import lucie_widget as lucie
from lucie_widget import Game, Journal
from lucie_widget.coach import journal as journals
from lucie_widget.coach.hints import solution_job
from lucie_widget.core.jobs import finish
from lucie_widget.observed import state_of
from lucie_widget.solver.budget import Budget
from lucie_widget.svg.journal_chart import Point, chart_svg
from lucie_widget.widgets.journal import JournalPanel
from lucie_widget.widgets.task import SCHEDULER
from tests.benchmarks.journal import fill, played
from tests.helpers import LOSS, SMALL, SMALL_WIN, by_hand
from tests.widgets.page import deliver, intent_for, wait_for_jobs

VERSION_1 = Path(__file__).parents[1] / "records" / "data" / "version1.lucie"


@pytest.fixture(autouse=True)
def reviews(monkeypatch):
    """Counts the reviews that are begun, from none."""
    monkeypatch.setattr(journals, "_REVIEWED", {})
    monkeypatch.setattr(journals, "steps_job", Mock(wraps=journals.steps_job))
    yield journals.steps_job
    wait_for_jobs()


def autosaved(folder, results):
    """A game for each letter: Won by hand, won from a Cell, Lost, Retried, Solved or Unfinished."""
    game = Game(autosave=folder / "current.lucie")
    for seed, result in enumerate(results):
        game.new_deal(Game(SMALL, seed=seed))
        by_hand(game, *{"W": SMALL_WIN, "C": [], "U": ["QH"]}.get(result, LOSS))
        if result in "CRS":
            game.restart()
        if result == "S":
            state_of(game).lay_ahead(SMALL_WIN)
            game.goto(len(SMALL_WIN))
        elif result in "CR":
            game.play(*SMALL_WIN)
    return game


def results(folder):
    return [entry.result for entry in finish(journals.contents_job(folder)).entries]


def on_disk(folder):
    return {path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}


def test_results_and_streaks_by_rule_set(tmp_path):
    game = autosaved(tmp_path, "WWCRUWLSWWC")
    game.new_deal(13, rules="fan")
    game.play("TD-JD")
    game.new_deal(13, rules="trefoil")
    game.play(game.legal_moves[0])
    journal = Journal(tmp_path)
    assert (len(journal), journal.wins) == (13, 8)
    assert [game.seed for game in journal[:11]] == list(range(11))
    headline, _, *rows = (re.findall(r"\d+", line) for line in str(journal).splitlines()[:4])
    assert headline == ["13", "8", "5", "2", "2", "1"]  # won, unaided, lost, left, in progress
    assert [" ".join(row) for row in rows] == ["11 8 2 1 3 4 5 0 2", "1 0 0 1 0 0 0 0 0"]
    assert journal.index(journal[-1]) == 12
    with pytest.raises(IndexError, match="13 games"):
        journal[13]


@pytest.mark.slow
def test_the_frame_and_the_retries_agree_with_review(tmp_path, reviews):
    fill(tmp_path, [1, 2, 3])
    journal = Journal(tmp_path)
    frame = journal.to_frame().set_index("deal")
    assert list(frame.index) == [3, 1, 2]  # version 1 has no date, and comes first
    assert frame.date.isna().tolist() == frame.unaided.isna().tolist() == [True, False, False]
    expected = []
    for game in reversed(journal):
        review, row = lucie.review(game), frame.loc[game.deal]
        assert row.cost == pytest.approx(sum(step.cost for step in review.errors))
        assert row.luck == pytest.approx(sum(step.luck for step in review.steps))
        assert (row.errors, row.moves, row.result) == (len(review.errors), game.ply, game.status)
        for step in sorted(review.errors, key=lambda step: -step.cost):
            expected.append((game.line[step.ply - 1].position, step.move))
    assert [(retry.position, retry.played) for retry in journal.retries] == expected != []
    assert journal.retries[0].label.startswith(f"Deal 2, classic, {journal[-1].date}, move ")
    assert Journal(tmp_path).retries == journal.retries
    assert reviews.call_count == 3


def test_the_first_try_is_judged_and_a_game_in_progress_is_not(tmp_path):
    game = autosaved(tmp_path, "RS")
    game.new_deal(13)
    by_hand(game, "TD-JD")  # an error, which the journal must not give away
    journal = Journal(tmp_path)
    assert [str(retry.played) for retry in journal.retries] == ["JS-QS", "JS-QS"]
    frame = journal.to_frame()
    assert frame.result.tolist() == ["won", "lost", "in progress"]
    assert frame.cost.fillna(-1).tolist() == [1, 1, -1]


def test_a_game_with_no_table_of_chances_has_errors_but_no_sums(tmp_path):
    game = Game(13, rules="classic with 4 redeals")
    game.play("TD-JD")
    game.save(tmp_path / "house.lucie")
    journal = Journal(tmp_path)
    [row] = journal.to_frame().itertuples()
    assert (row.errors, journal.to_frame().cost.isna().all()) == (1, True)
    assert "1 game" in journal.widget.children[0].view["caption"]


def test_a_broken_file_is_named_and_nothing_is_written(tmp_path):
    autosaved(tmp_path, "WL")
    shutil.copy(VERSION_1, tmp_path / "old.txt")
    broken = {"cut.lucie": str(played(1))[:150], "empty.lucie": "", "board.lucie": str(SMALL)}
    for name, text in {**broken, "notes.txt": "Lucie", "._current.lucie": "\0"}.items():
        (tmp_path / name).write_text(text)
    before = on_disk(tmp_path)
    with pytest.warns(UserWarning, match="cut.lucie: line .* cut short"):
        journal = Journal(tmp_path)
    assert (len(journal), set(journal.skipped)) == (3, set(broken))
    assert all(name in str(journal) for name in broken)
    journal[-1].restart()
    journal[-1].play(*SMALL_WIN)
    journal.to_frame()
    assert (journal.wins, on_disk(tmp_path)) == (1, before)


def test_a_game_in_two_files_counts_once(tmp_path):
    game = Game(SMALL, autosave=tmp_path / "current.lucie")
    by_hand(game, SMALL_WIN[0])
    game.save(tmp_path / "halfway.lucie")
    by_hand(game, *SMALL_WIN[1:])
    game.title = "My best"
    game.save(tmp_path / "best.lucie")
    for name in "old-1.lucie", "kept.lucie":
        shutil.copy(VERSION_1, tmp_path / name)
    assert results(tmp_path) == ["lost", "won"]


def test_a_game_that_is_played_again_counts_again(tmp_path, monkeypatch):
    moment = datetime.datetime.fromisoformat("2026-01-31T18:30:05+01:00")
    monkeypatch.setattr("lucie_widget.records.tree.now", lambda: moment)
    game = Game(SMALL, autosave=tmp_path / "current.lucie")
    for n in range(3):
        game.play(*SMALL_WIN)
        game.new_deal(SMALL)
        apart = Game(SMALL)
        apart.play(*SMALL_WIN)
        apart.save(tmp_path / f"saved{n}.lucie")
        shutil.copy(VERSION_1, tmp_path / f"old-{n + 1}.lucie")
    journal = Journal(tmp_path)
    assert (len(journal), journal.wins) == (9, 6)


@pytest.mark.parametrize(
    ("moves", "result", "judged"),
    [
        ("QH [here] QS-KS TS JS QS KS KH", "unfinished", 1),
        ("QH [here] JS-QS (QS-KS TS JS QS KS KH [redo])", "lost", len(LOSS)),
    ],
)
def test_an_old_records_solution_is_no_win(tmp_path, moves, result, judged):
    head = "Lucie record 1\nBoard: KH TS QS|JS|KS|QH\nRedeals left: 0\n"
    (tmp_path / "old.lucie").write_text(f"{head}{moves} end")
    journal = Journal(tmp_path)
    [row] = journal.to_frame().itertuples()
    assert (journal.wins, row.result, row.moves) == (0, result, judged)
    [note] = [line for line in str(journal).splitlines() if "solver" in line]
    assert re.findall(r"\d+", note) == ["1"]


def test_games_are_in_the_order_played_whatever_their_files_are_called(tmp_path):
    times = ["2026-01-31 09:00:00+00:00", "2026-01-31 10:30:00+02:00", "2026-01-30 23:00:00+00:00"]
    for deal, moment in enumerate(times, 1):
        date, time = moment.split()
        head = f"Lucie record 2\nDeal: {deal}\nDate: {date}\nTime: {time}\n"
        (tmp_path / f"game-{deal}.lucie").write_text(head + "redeal end")
    journal = Journal(tmp_path)
    assert [game.deal for game in journal] == [3, 2, 1]
    assert journal[0].date == datetime.date(2026, 1, 30)


def test_a_game_saved_by_hand_keeps_its_place_when_a_new_deal_is_made_from_it(tmp_path):
    game = Game(2)
    game.play("redeal")
    game.save(tmp_path / "mine.lucie")
    opened = Journal(tmp_path).open(0)
    opened.new_deal(4)
    opened.play("redeal")
    assert [each.deal for each in Journal(tmp_path)] == [2, 4]


def test_an_old_win_is_not_claimed_as_unaided(tmp_path):
    moves = " ".join(SMALL_WIN)
    (tmp_path / "old.lucie").write_text(f"Lucie record 1\nBoard: KH TS QS|JS|KS|QH\n{moves} end")
    text = str(Journal(tmp_path))
    assert "1 won (0 unaided)" in text
    assert "1 win" in text


def test_a_missing_folder_is_an_empty_journal_that_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    journal = Journal("games")
    assert (len(journal), journal.wins, len(journal.retries)) == (0, 0, 0)
    assert journal.to_frame().empty
    assert "lucie.Game(autosave='games/current.lucie')" in str(journal)
    assert "this browser only" not in str(journal)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("folder", [VERSION_1, 5, None])
def test_a_journal_needs_a_folder(folder):
    with pytest.raises(lucie.LucieError, match="folder"):
        Journal(folder)


def test_a_pickle_holds_its_games(tmp_path):
    autosaved(tmp_path / "games", "WL")
    kept = pickle.dumps(Journal(tmp_path / "games"))
    shutil.rmtree(tmp_path / "games")
    assert [game.status for game in pickle.loads(kept)] == ["won", "lost"]


def test_a_review_that_is_under_way_is_shared(tmp_path, reviews):
    fill(tmp_path, [1])
    journal = Journal(tmp_path)
    [entry] = finish(journals.contents_job(tmp_path)).entries
    next(journals.reviews_job([entry]))
    assert (journals.known_errors(entry), reviews.call_count) == (None, 1)
    assert journal.retries
    assert reviews.call_count == 1


@pytest.mark.slow
def test_the_players_moves_after_the_solvers_are_a_loss_and_are_reviewed(tmp_path):
    game = Game(5, autosave=tmp_path / "current.lucie")
    solution, _ = finish(solution_job(game.position, Budget()))
    state_of(game).lay_ahead(solution)
    game.goto(len(game.line) - 1)
    solvers = game.ply
    by_hand(game, "redeal")
    while game.status != "lost":
        by_hand(game, game.legal_moves[-1] if game.position.redeals_left else game.legal_moves[0])
    [row] = Journal(tmp_path).to_frame().itertuples()
    errors = lucie.review(game).errors
    assert (row.result, row.unaided, row.moves) == ("lost", False, game.ply - solvers)
    assert row.errors == len(errors) > 0
    assert min(step.ply for step in errors) > solvers > 0


def test_promoting_a_retry_keeps_the_first_try_and_its_error(tmp_path):
    autosaved(tmp_path, "R").promote()
    journal = Journal(tmp_path)
    assert [str(retry.played) for retry in journal.retries] == ["JS-QS"]
    assert "won on a retry" in journal.widget.children[0].view["rows"][0]["cells"]


def test_a_game_in_which_a_card_can_only_shuttle_is_lost(tmp_path):
    game = Game(55, rules="shamrocks", autosave=tmp_path / "current.lucie")
    by_hand(game, "AD", "2D", "9H-8S", "3D", "3C-2H", "5H-6C", "8D-9H", "2S-3H", "3C-2S")
    assert results(tmp_path) == ["lost"]


@pytest.mark.parametrize(("move", "result"), [("JS-QS", "lost"), ("QS-KS", "unfinished")])
def test_a_game_is_left_at_the_new_deal_and_lost_if_it_could_not_be_won(tmp_path, move, result):
    game = Game(SMALL, autosave=tmp_path / "current.lucie")
    by_hand(game, move)
    assert (game.status, results(tmp_path)) == ("playing", ["in progress"])
    game.new_deal(13)
    assert results(tmp_path) == [result]
    by_hand(game.previous, "QH")
    assert results(tmp_path) == ["lost" if result == "lost" else "in progress"]


def test_a_deal_with_no_move_of_the_players_is_not_played(tmp_path):
    game = autosaved(tmp_path, "W")
    game.new_deal(SMALL)
    state_of(game).lay_ahead(SMALL_WIN)
    game.goto(len(SMALL_WIN))
    game.new_deal(SMALL)
    by_hand(game, *SMALL_WIN)
    assert results(tmp_path) == ["won", "not begun", "won"]
    assert "2 (best 2)" in str(Journal(tmp_path))


def test_a_main_file_may_have_a_number_in_its_name(tmp_path):
    Game(13, autosave=tmp_path / "class-12.lucie").play("TD-JD")
    assert results(tmp_path) == ["in progress"]
    gc.collect()
    game = Journal(tmp_path).open(0)
    game.new_deal(7)
    game.redeal()
    assert sorted(on_disk(tmp_path)) == ["class-12-1.lucie", "class-12.lucie"]
    assert Game(13, autosave=tmp_path / "class-12.lucie").deal == 7


@pytest.mark.filterwarnings("ignore:.*is now in")
@pytest.mark.parametrize("second", ["one.lucie", "other.lucie"])
def test_two_games_from_one_saved_opening_are_two_games(tmp_path, second):
    opening, folder = Game(SMALL, autosave=tmp_path / "opening.lucie"), tmp_path / "games"
    by_hand(opening, "QH")
    for name, moves in ("one.lucie", LOSS), (second, SMALL_WIN):
        by_hand(Game(opening, autosave=folder / name), *moves[1:])
        Game(7, autosave=folder / name)
    assert sorted(results(folder)) == ["lost", "won"]


@pytest.mark.parametrize("name", ["my.lucie", "my.txt"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32"])
def test_a_record_is_read_in_any_unicode(tmp_path, name, encoding):
    (tmp_path / name).write_text(VERSION_1.read_text("utf-8"), encoding)
    assert len(Journal(tmp_path)) == 1


def test_an_opened_game_is_the_real_one(tmp_path):
    game = autosaved(tmp_path, "LU")
    journal, before = Journal(tmp_path), on_disk(tmp_path)
    lost, in_progress = journal.open(0), journal.open(1)
    assert on_disk(tmp_path) == before
    lost.annotate("Oops")
    state_of(in_progress).lay_ahead(SMALL_WIN[1:])
    by_hand(game, *SMALL_WIN[1:])
    assert lucie.load(tmp_path / "current-1.lucie").node.comment == "Oops"
    assert (game.unaided, results(tmp_path)) == (False, ["lost", "won"])
    lost.new_deal(SMALL)
    by_hand(lost, *SMALL_WIN)
    assert results(tmp_path) == ["lost", "won", "won"]
    assert journal.open(1).history == game.history  # though its file has a number by now


def test_opening_a_file_that_was_saved_by_hand_renames_nothing(tmp_path):
    shutil.copy(VERSION_1, tmp_path / "best.lucie")
    game = Journal(tmp_path).open(0)
    game.annotate("Mine")
    game.new_deal(13)
    game.play("TD-JD")
    assert "Mine" in (tmp_path / "best.lucie").read_text()
    assert lucie.load(tmp_path / "best-1.lucie").deal == 13


def press(panel, kind, **fields):
    deliver(panel, intent_for(panel, kind, **fields))
    wait_for_jobs()
    return panel.reply.get("refused")


def test_the_panel_shows_progress_pages_and_new_games(tmp_path, reviews, monkeypatch):
    game = autosaved(tmp_path, "L" * 11)
    journal = Journal(tmp_path)
    monkeypatch.setattr("lucie_widget.widgets.task._PROGRESS_SECONDS", -1)
    with patch.object(SCHEDULER, "start") as start:  # the reviews wait until we are listening
        [panel] = journal.widget.children
    assert (panel.view["reviewed"], panel.view["toReview"]) == (0, 11)
    seen = []
    panel.observe(lambda change: seen.append(change.new["reviewed"]), "view")
    SCHEDULER.start(*start.call_args.args)
    wait_for_jobs()
    assert [count for count in dict.fromkeys(seen) if count] == list(range(1, 12))
    press(panel, "page", to=5)
    assert [row["file"] for row in panel.view["rows"]] == ["current-1.lucie"]
    game.new_deal(SMALL)
    by_hand(game, *SMALL_WIN)
    press(panel, "refresh")
    assert (len(journal), panel.view["reviewed"], reviews.call_count) == (12, 12, 12)
    assert ElementTree.fromstring(panel.picture().svg).get("aria-label").startswith("12 games")
    assert press(panel, "open", file="gone.lucie")
    press(panel, "retry")
    _, board = panel.frame.children
    panel.close()
    assert not board.is_open
    assert isinstance(journal.widget.children[0], JournalPanel)


def test_a_large_folder_is_read_behind_the_bar_or_when_a_cell_asks(tmp_path, monkeypatch):
    autosaved(tmp_path, "WLW")
    (tmp_path / "empty.lucie").touch()
    monkeypatch.setattr("lucie_widget.coach.journal._SECONDS_TO_READ_AT_ONCE", -1)
    monkeypatch.setattr("lucie_widget.widgets.task._PROGRESS_SECONDS", -1)
    asked, shown = Journal(tmp_path), Journal(tmp_path)
    with pytest.warns(UserWarning, match="empty.lucie"):
        assert (asked.wins, len(asked)) == (2, 3)
    with patch.object(SCHEDULER, "start") as start:
        [panel] = shown.widget.children
    assert "games:" not in panel.picture().svg
    assert ("not yet read" in repr(shown), panel.view["reading"]) == (True, True)
    seen = []
    panel.observe(lambda change: seen.append(tuple(change.new["files"])), "view")
    SCHEDULER.start(*start.call_args.args)
    wait_for_jobs()
    assert seen[:4] == [(done, 4) for done in range(4)]
    assert (panel.view["reading"], panel.view["reviewed"], shown.wins) == (False, 3, 2)
    assert "empty.lucie" in panel.view["troubles"]


def test_the_panel_tells_of_a_review_that_fails(tmp_path, reviews):
    autosaved(tmp_path, "L")
    reviews.side_effect = MemoryError("full")
    [panel] = Journal(tmp_path).widget.children
    wait_for_jobs()
    assert "MemoryError: full" in panel.view["troubles"]
    reviews.side_effect = None
    press(panel, "refresh")
    assert (panel.view["troubles"], panel.view["errors"]) == ("", 1)


@pytest.mark.parametrize(("games", "pairs"), [(1, 1), (3, 3), (31, 16), (1000, 30)])
def test_the_charts_bars_are_in_proportion_and_few(games, pairs):
    chart = ElementTree.fromstring(chart_svg([Point(n + 1, "", 60, 30) for n in range(games)]))
    assert len(chart.findall("g")) == pairs
    for pair in chart.findall("g"):
        cost, luck = ({key: float(bar.get(key)) for key in ("y", "height")} for bar in pair[1:])
        assert cost["height"] == pytest.approx(2 * luck["height"], abs=0.2)
        assert luck["y"] + luck["height"] == pytest.approx(cost["y"], abs=0.2)

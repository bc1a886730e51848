"""Whose moves a record holds, when it was played, and with what aid."""

import copy
import datetime
import pickle
from pathlib import Path

import pytest

import lucie_widget as lucie
from lucie_widget import Game, ParseError
from lucie_widget.observed import state_of
from lucie_widget.records.format import write
from lucie_widget.records.node import details_of, path_to, walk
from lucie_widget.records.tree import Result, now, players_line
from tests.helpers import LOSS, SMALL, SMALL_WIN, by_hand
from tests.records.trees import everything

DATA = Path(__file__).parent / "data"  # never edit these files
HEAD = "Lucie record 2\nDeal: 13\n"


def own(game):
    """The player's line, which every kind of copy must agree on."""
    twins = game, Game.parse(str(game)), game.copy(), pickle.loads(pickle.dumps(game))
    lines = (players_line(state_of(twin).cursor.place)[1:] for twin in twins)
    [line] = {tuple(str(node.move) for node in line) for line in lines}
    return list(line)


def solvers(game):
    return [str(node.move) for node in walk(game.line[0]) if details_of(node).by_solver]


def result(game):
    [agreed] = {state_of(twin).cursor.tree.result for twin in (Game.parse(str(game)), game.copy())}
    return agreed


def is_win(game):
    return result(game) in (Result.WON, Result.WON_ON_RETRY)


def aid(game):
    return next(line[5:] for line in str(game).splitlines() if line.startswith("Aid: "))


@pytest.fixture
def lost():
    game = Game(SMALL, seed=7)
    by_hand(game, *LOSS)
    assert game.status == "lost"
    return game


@pytest.fixture
def shown(lost):
    lost.restart()
    state_of(lost).lay_ahead(SMALL_WIN)
    return lost


def test_a_solution_neither_displaces_the_players_line_nor_wins(shown):
    for _ in SMALL_WIN:
        assert (own(shown), is_win(shown)) == (LOSS, False)
        shown.redo()
    assert (shown.status, own(shown), is_win(shown)) == ("won", LOSS, False)
    assert solvers(shown) == solvers(Game.parse(str(shown))) == SMALL_WIN[1:]
    assert "(2. QS-KS [solver] TS" in str(shown)
    assert shown.unaided  # the game had ended
    node = copy.deepcopy(shown.node)
    assert details_of(node).by_solver


def test_a_solution_at_the_tip_is_labelled_and_gives_way_to_the_players_move():
    game = Game(SMALL)
    by_hand(game, "QH")
    state_of(game).lay_ahead(SMALL_WIN[1:])
    assert (own(game), aid(game)) == (["QH"], "analysis")
    assert "2. QS-KS [solver]" in str(game)
    by_hand(game, "JS-QS")
    assert [str(node.move) for node in game.line[1].children] == ["JS-QS", "QS-KS"]
    assert own(game) == LOSS


def test_a_solution_along_an_older_variation_leaves_the_later_one_the_players():
    game = Game(SMALL)
    game.play("QH", "QS-KS")
    game.restart()
    game.play("JS-QS", "QH")
    game.restart()
    state_of(game).lay_ahead(SMALL_WIN)
    assert (own(game), solvers(game)) == (["JS-QS", "QH"], SMALL_WIN[2:])


def test_playing_the_solvers_move_adopts_that_one_move(shown):
    by_hand(shown, "QH", "QS-KS")
    assert (own(shown), solvers(shown)) == (["QH", "QS-KS"], SMALL_WIN[2:])
    by_hand(shown, *SMALL_WIN[2:])
    assert (own(shown), is_win(shown), shown.unaided) == (SMALL_WIN, True, False)
    assert "[solver]" not in str(shown)


def test_finishing_a_solution_by_hand_is_no_win(shown):
    shown.goto(3)
    by_hand(shown, "KH", "JS", "QS", "KS")
    assert (shown.status, result(shown)) == ("won", Result.LOST)
    assert "4. KH [player]" in str(shown)


def test_the_solvers_moves_stay_its_own_when_promoted_or_brought_back(shown):
    shown.promote(at=6)
    assert own(shown) == LOSS
    shown.delete(at=2)
    state_of(shown).cursor.tree.restore()
    assert solvers(shown) == SMALL_WIN[1:]


def test_a_reviews_better_lines_are_the_solvers(lost):
    reviewed = lucie.review(lost).game
    assert solvers(reviewed)
    assert (own(reviewed), is_win(reviewed), lost.unaided) == (LOSS, False, True)


@pytest.mark.parametrize(
    ("deed", "noted"),
    [
        (lambda game: None, "none"),
        (lambda game: (game.redo(), game.annotate("Hm"), game.replay().goto(0)), "none"),
        (lambda game: (lucie.diagram(game), lucie.solve(game.position)), "none"),
        (lambda game: game.play("QS-KS"), "code"),
        (Game.undo, "undo"),
        (Game.restart, "undo"),
        (Game.delete, "undo"),
        (lambda game: setattr(game, "ply", 0), "undo"),
        (lambda game: lucie.solve(game, peek=True), "analysis"),
        (lambda game: lucie.solve(game.replay()), "analysis"),
        *[
            (ask, "analysis")
            for ask in (lucie.solve, lucie.odds, lucie.hint, lucie.explain, lucie.review)
        ],
        (lucie.Search, "analysis"),
        (lucie.experiments.most_cards, "analysis"),
    ],
)
def test_what_counts_as_aid(deed, noted, tmp_path):
    game = Game(SMALL, autosave=tmp_path / "game.lucie")
    by_hand(game, "QH")
    deed(game)
    kept = lucie.load(tmp_path / "game.lucie")
    assert (aid(kept), kept.unaided) == (noted, noted == "none")


@pytest.mark.parametrize(
    ("ask", "options"),
    [
        *[(ask, {"seconds": -1}) for ask in (lucie.solve, lucie.hint, lucie.explain, lucie.review)],
        (lucie.odds, {}),  # no table covers so many redeals
        (lucie.Puzzle, {}),  # it is no last pass
        (lucie.Search, {"budget": 0}),
        (lucie.Search, {"order": "by whim"}),
        (lucie.Search, {"algorithm": "expectimax"}),  # it has too many cards
        (lucie.classroom.MostCards, {"bound": 52}),
    ],
)
def test_a_question_that_is_refused_is_no_aid(ask, options):
    game = Game(13, rules="classic with 3 redeals")
    with pytest.raises(lucie.LucieError):
        ask(game, **options)
    assert game.unaided


def test_a_puzzle_made_from_a_game_is_analysis_of_it():
    game = Game(lucie.puzzles(1, level="easy", seed=1)[0])
    lucie.Puzzle(game)
    assert aid(game) == "analysis"


def test_a_scripts_record_is_not_changed_by_asking_or_looking_back():
    game = Game(SMALL)
    game.play("QH")
    record = str(game)
    for deed in lucie.solve, lucie.odds, lucie.review, Game.undo, Game.redo:
        deed(game)
    assert (str(game), game.unaided) == (record, False)


def test_an_illegal_move_is_no_aid_and_an_observers_move_is_not_by_hand():
    game = Game(SMALL)
    with pytest.raises(lucie.IllegalMoveError):
        game.play("QH", "KS")
    assert game.unaided
    game.observe(lambda change: change.new == 1 and game.play("QS-KS"), "ply")
    by_hand(game, "QH")
    assert aid(game) == "code"


def test_nothing_spoils_a_win_but_a_lost_game_is_spoilt_by_a_retry(lost):
    won = Game(SMALL)
    by_hand(won, *SMALL_WIN)
    for game in won, lost:
        game.goto(1)
        lucie.hint(game)
        assert game.unaided
    won.play("JS-QS")
    by_hand(lost, *SMALL_WIN[1:])
    assert (won.unaided, lost.unaided, is_win(lost)) == (True, False, True)


def test_deleting_the_loss_does_not_hide_the_retry(lost):
    lost.delete()
    by_hand(lost, *SMALL_WIN[1:])
    assert aid(lost) == "undo"


def test_a_hint_before_the_first_move_outlasts_the_kernel(tmp_path):
    lucie.hint(Game(SMALL, autosave=tmp_path / "old.lucie"))
    (tmp_path / "old.lucie").rename(tmp_path / "new.lucie")  # which this process has never opened
    game = Game(SMALL, autosave=tmp_path / "new.lucie")
    assert game.unaided is False
    game.new_deal(13)
    by_hand(game, "TD-JD")
    assert game.unaided
    assert [path.name for path in tmp_path.iterdir()] == ["new.lucie"]


def set_clock(monkeypatch, text):
    moment = datetime.datetime.fromisoformat(text)
    monkeypatch.setattr("lucie_widget.records.tree.now", lambda: moment)


def test_the_first_move_dates_a_game_and_only_an_autosave_notes_the_time(tmp_path, monkeypatch):
    assert now().utcoffset() is not None
    set_clock(monkeypatch, "2026-01-30T23:00:00+01:00")
    games = Game(13), Game(13, autosave=tmp_path / "game.lucie")
    for move, moment in ("TD-JD", "2026-01-31T18:30:05+01:00"), ("AD", "2026-02-01T09:00:00+01:00"):
        set_clock(monkeypatch, moment)
        for game in games:
            game.play(move)
    assert "Date: 2026-01-31\nAid" in str(games[0])
    assert "Date: 2026-01-31\nTime: 18:30:05+01:00\n" in str(games[1])


def test_a_cell_that_goes_on_with_a_scripted_game_resumes_it_the_next_day(tmp_path, monkeypatch):
    def run_cell(name):
        opening = Game(13)
        opening.play("TD-JD")
        return Game(opening, autosave=tmp_path / name)

    set_clock(monkeypatch, "2026-01-30T12:00:00+00:00")
    run_cell("old.lucie").play("AD")
    (tmp_path / "old.lucie").rename(tmp_path / "new.lucie")
    set_clock(monkeypatch, "2026-01-31T12:00:00+00:00")
    assert run_cell("new.lucie").ply == 2


@pytest.mark.parametrize("name", ["version1", "version2"])
def test_an_older_record_claims_no_date_and_no_freedom_from_aid(name):
    game = lucie.load(DATA / f"{name}.lucie")
    text = str(game)
    lucie.solve(game)
    assert str(game) == text
    assert text.startswith("Lucie record 3\n")
    game.restart()
    by_hand(game, game.legal_moves[-1])
    assert (game.date, game.unaided) == (None, None)


def test_a_record_with_a_date_aid_and_the_solvers_moves_opens_whole():
    path = DATA / "version2-played.lucie"
    game = lucie.load(path)
    assert (game.date, game.unaided) == (datetime.date(2026, 1, 31), False)
    assert (own(game), solvers(game)) == (LOSS, SMALL_WIN[1:])
    assert (result(game), game.ply, len(game.line)) == (Result.LOST, 1, 8)
    assert everything(Game.parse(str(game))) == everything(game)


def test_a_version_3_record_opens_whole():
    path = DATA / "version3.lucie"
    game = lucie.load(path)
    place = state_of(game).cursor.place
    tree = place.tree
    assert (tree.result, tree.header.id) == (Result.WON_ON_RETRY, "0123456789abcdef")
    assert (tree.header.opened_as, tree.header.is_set_aside) == ("deal 13", True)
    assert [str(node.move) for node in path_to(tree.first_ending)[1:]] == LOSS
    assert (str(tree.last_played.move), tree.last_played.ply) == ("JS-QS", 1)
    assert write(place, for_autosave=True) == path.read_text("utf-8")


@pytest.mark.parametrize("edit", ["promote", "delete", "delete and bring back"])
def test_no_edit_turns_a_win_on_a_retry_into_a_first_win(lost, edit):
    loss = lost.node
    lost.undo()
    by_hand(lost, *SMALL_WIN[1:])
    lost.promote()
    if edit != "promote":
        lost.delete(loss)
    if edit == "delete and bring back":
        state_of(lost).cursor.tree.restore()
    ending = state_of(Game.parse(str(lost))).cursor.tree.first_ending
    assert result(lost) is Result.WON_ON_RETRY
    assert (ending and ending.move) == (None if edit == "delete" else loss.move)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "Date: 01/02/2026\nend", "line 3: .*01/02/2026"),
        (HEAD + "Date: 2026-02-30\nend", "line 3: .*2026-02-30"),
        (HEAD + "Time: 18:30:00+01:00\nend", "line 3: .*Date"),
        (HEAD + "Date: 2026-01-31\nTime: 18:30\nend", "line 4: .*'18:30'"),
        (HEAD + "Aid:\nend", "line 3: .*analysis"),
        (HEAD + "Aid: none, undo\nend", "line 3: .*none, undo"),
        (HEAD + "[solver] end", "line 3: .*solver"),
        (HEAD + "TD-JD [solver] [player] end", "line 3: .*solver.*player"),
        (HEAD + "[left] TD-JD [left] end", "left.*twice"),
        (HEAD + "Result: won\nend", "line 3: .*result"),
        ("Lucie record 1\nDeal: 13\nTD-JD [solver] end", "line 3: .*solver"),
        ("Lucie record 1\nDeal: 13\nAid: none\nend", "line 3: .*'aid'"),
        ("Lucie record 3\nDeal: 13\nResult: drawn\nend", "line 3: .*drawn"),
        ("Lucie record 3\nDeal: 13\nId: ../x\nend", "line 3: .*/x"),
        ("Lucie record 3\nDeal: 13\nTD-JD [solver] [last] end", "last.*solver"),
    ],
)
def test_a_doubtful_field_or_label_is_refused(text, cause):
    with pytest.raises(ParseError, match=cause):
        Game.parse(text)

"""A writer's own puzzles, and what a board is told about one."""

import pickle

import pytest

import lucie_widget as lucie
from lucie_widget.coach.puzzles import CriticalPosition, depth, harmless_moves
from tests.coach.confirming import any_wins, choices_of
from tests.solver import brute

SOUND = "8C TD 7D | KD QD | KC | QC 5D | 4D 6D | 9C KH | KS TC | 8D QH JC | JD 9D"
HOUSE = "fan with the merci", "classic with at most 3 to a fan", "fan with at most 3 to a fan"


def last_pass(text, rules="classic"):
    return lucie.Position.parse(text, rules=rules, redeals_left=0)


def wins(position):
    return brute.most_up(position) == 52


def test_a_puzzle_stands_for_its_position_and_keeps_its_answer_to_itself():
    puzzle = lucie.Puzzle(last_pass(SOUND))
    assert (str(puzzle.answer), puzzle.level) == ("6D-7D", "easy")
    assert repr(puzzle) == "<Puzzle classic, easy, 19 cards left>"
    game = lucie.Game(puzzle)
    assert game.position == puzzle.position
    assert lucie.Puzzle(game) == lucie.Puzzle(game.node) == lucie.Puzzle(puzzle) == puzzle
    assert lucie.solve(puzzle).moves[0] == lucie.hint(puzzle).move == puzzle.answer


def test_harmless_moves_are_made_for_the_writer():
    earlier = last_pass(SOUND.replace("KD QD | KC", "KD 3D | KC QD"))
    assert lucie.Puzzle(earlier).position == last_pass(SOUND)


def test_a_puzzle_keeps_one_board_and_a_copy_has_another():
    puzzle = lucie.Puzzle(last_pass(SOUND))
    board = puzzle.widget
    twin = pickle.loads(pickle.dumps(puzzle))
    assert (twin, puzzle.widget) == (puzzle, board)
    assert twin.widget is not board
    board.close()
    twin.widget.close()


def test_one_puzzle_exports_by_itself(tmp_path):
    puzzle = lucie.Puzzle(last_pass(SOUND))
    puzzle.export_html(tmp_path / "one.html", title="Sunday")
    lucie.Puzzles([puzzle]).export_html(tmp_path / "set.html", title="Sunday")
    assert (tmp_path / "one.html").read_bytes() == (tmp_path / "set.html").read_bytes()


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (lucie.Game(13), {}, "2 redeals.*redeals_left=0"),
        (last_pass("JS QS KS"), {}, "lucie.explain"),
        (last_pass("-"), {}, "is won"),
        (last_pass("JS QS | KS"), {}, "harmless.* win"),
        (last_pass("TS JS | KS QS", "three-shuffles"), {}, "harmless.* win"),
        (last_pass("TS JS | KS KH | QH QS"), {}, "^(?!.*harmless).*JS-QS.* 3 "),
        (last_pass("TS JS KD | KS KH | QH QS"), {}, "harmless KD.*JS-QS"),
        (last_pass("TS JS | KH QS | TH JH | KS QH"), {}, "2 moves.*JS-QS.*JH-QH"),
        (last_pass(SOUND), {"positions": 0}, "budget.*positions="),
        (last_pass(SOUND), {"seconds": 0}, "budget.*seconds="),
        (SOUND, {}, "Position"),
    ],
)
def test_an_unsound_puzzle_is_refused_with_its_cause(source, options, message):
    with pytest.raises(lucie.LucieError, match=message):
        lucie.Puzzle(source, **options)


@pytest.mark.parametrize("rules", ["classic", "three-shuffles", "fan", "open", "shamrocks", *HOUSE])
@pytest.mark.slow
def test_the_verdict_on_a_small_position_is_that_of_the_brute_force(rules):
    cards = {"open": 5, "shamrocks": 5, "fan with the merci": 7}.get(rules, 9)
    for start in brute.small_positions(rules, 20, cards):
        _, position = harmless_moves(start)
        winners = [move for move in position.legal_moves if wins(position.play(move))]
        assert bool(winners or position.status == "won") == wins(start)
        if len(winners) == 1 and len(position.legal_moves) >= 3:
            assert lucie.Puzzle(start).answer == winners[0]
        else:
            with pytest.raises(lucie.LucieError, match="no puzzle"):
                lucie.Puzzle(start)


def test_a_card_over_its_receiver_is_not_safe_to_cover_while_that_can_be_drawn():
    board = "9S 8C TH|KD JC JD|QS JH TS|QH 9H 6S|JS 7C QC|TC KC 9C|QD 8H 7S|KS KH TD|8S"
    assert lucie.Move.parse("8C-9C") in harmless_moves(last_pass("TC KC 9C|7C JC 8C|QC"))[0]
    assert harmless_moves(last_pass("TC KC 9C|7C JC 8C|QC", "three-shuffles"))[0] == []
    assert lucie.solve(harmless_moves(last_pass(board, "three-shuffles"))[1]).verdict == "winnable"


@pytest.mark.parametrize("rules", ["classic", "three-shuffles", "fan"])
def test_the_exhaustive_search_agrees_with_the_brute_force(rules):
    positions = list(brute.small_positions(rules, 25, 9, seed=1))
    expected = [wins(position) for position in positions]
    assert set(expected) == {True, False}
    for most in 0, 10**6:  # with its shortcut, and without
        found = any_wins([[position] for position in positions], most)
        assert [each["wins"] for each in found] == expected


def test_depth_is_the_longest_line_from_a_wrong_move():
    puzzle = lucie.Puzzle(last_pass(SOUND))
    [choice] = choices_of(puzzle)
    critical = CriticalPosition(
        puzzle.position, (puzzle.answer, *choice.feedback[puzzle.answer].line)
    )
    # 6D-7D, TC-JC and 5D-6D can all be made, once each, if TC-JC is first.
    assert [depth(critical, most) for most in (1, 2, 3, 9)] == [1, 2, 3, 3]

"""House rules beyond the solver: records, the board, pictures, lessons and experiments."""

import json
import re
from pathlib import Path
from random import Random

import pytest

import lucie_widget as lucie
from lucie_widget import Game, Position, Rules, classroom, experiments
from lucie_widget.cli import main
from lucie_widget.widgets.words import rules_in_brief
from tests.mixes import mixed_positions, random_rules, with_all_in_reach
from tests.widgets.page import send

VERSION_2 = Path(__file__).parent / "records" / "data" / "version2.lucie"  # never edit this file
HOUSE = Rules(redeals=9, merci=True, gaps="kings", fan_limit=4, kings_to_bottom=True)


def test_a_version_2_record_opens_whole():
    game = lucie.load(VERSION_2)
    assert (game.rules, game.title, game.seed) == (HOUSE, "At our house", 7)
    assert str(game.history) == "(JH, KH-gap3, redeal, QH, JS, draw KS-gap2)"
    assert (game.node.mark, game.node.comment) == ("!", "The merci, into a gap.")
    assert [str(node.move) for node in game.node.parent.children] == ["draw KS-gap2", "QS"]
    assert game.position == Position(
        [["KH", "QS"], ["KS"]], rules=HOUSE, redeals_left=0, merci_spent=True
    )


def test_games_under_random_rules_are_recorded_and_read_back():
    random = Random(1)
    for number in range(1, 25):
        game = Game(number, rules=random_rules(random))
        while game.legal_moves and game.ply < 60:
            game.play(random.choice(game.legal_moves))
        again = Game.parse(str(game))
        assert (again.position, again.history) == (game.position, game.history)


def test_an_autosave_resumes_after_nine_redeals(tmp_path):
    rules = HOUSE.but(name="ours")
    game = Game(13, rules=rules, autosave=tmp_path / "game.lucie")
    game.play(*["redeal"] * 9)
    assert game.position.can_draw
    assert lucie.load(tmp_path / "game.lucie").position == game.position
    assert Game(13, rules=rules, autosave=tmp_path / "game.lucie").position == game.position


def test_the_command_takes_house_rules(capsys):
    assert main(["solve", "13", "--rules", "classic with 3 redeals", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["rules"], report["verdict"]) == ("classic with 3 redeals", "winnable")
    assert main(["solve", "13", "--rules", "classic with wings"]) == 2
    assert "'classic with wings'" in capsys.readouterr().err


@pytest.mark.parametrize("rules", [HOUSE, HOUSE.but(name="ours"), Rules("ours")])
def test_the_board_deals_again_by_its_own_rules_and_goes_back(rules):
    game = Game(13, rules=rules)
    game.redeal()
    view = game.widget.view
    assert view["house"][view["rules"]]["brief"] == rules_in_brief(rules)
    copied = {}
    exec(game.widget.move_list["code"], copied)
    assert copied["game"].position == game.position
    assert "refused" not in send(game, "newDeal", number="7", rules=view["rules"])
    assert (game.deal, game.rules, game.rules.name) == (7, rules, rules.name)
    send(game, "newDeal", number="8", rules="fan")
    assert list(game.widget.view["house"]) == [rules.name]  # it is still on offer
    send(game, "return", game=view["game"])
    assert (game.deal, game.rules, game.ply) == (13, rules, 1)


def test_the_rules_panel_is_written_from_the_fields():
    panel = " ".join(rules_in_brief(HOUSE))
    for words in "9 times", "4 cards", "King [^.]*(gap|empt)", "Kings[^.]*bottom":
        assert re.search(words, panel)
    assert "Once" in " ".join(rules_in_brief(Rules(redeals=1)))
    assert "last pass" not in " ".join(rules_in_brief(Rules(redeals=0, merci=True)))


def test_a_long_name_goes_under_a_diagram():
    svg = str(lucie.diagram(Game(13, rules=HOUSE)))
    assert str(HOUSE) in " ".join(re.findall(r">([^<]*)</text>", svg))  # on several lines


@pytest.mark.slow
def test_verdicts_equal_solve():
    deals = [*range(1, 9), *range(40_000, 40_008)]
    for name in [
        "classic with Kings to the bottom",
        "fan with Aces up and Kings to the bottom",
        "three-shuffles with no redeal and Kings to the bottom",
        "three-shuffles with Kings in gaps",
        "trefoil with at most 3 to a fan",
    ]:
        expected = [lucie.solve(Game(number, rules=name)).verdict for number in deals]
        assert lucie.verdicts(deals, rules=name) == expected, name


def can_win_knowing_shuffles(game, seen):
    if game.status == "won":
        return True
    for move in game.legal_moves:
        game.play(move)
        redeals = tuple(
            node.position for node in game.line[1 : game.ply + 1] if node.move.is_redeal
        )
        key = game.position, tuple(position.cards_up for position in redeals)
        if key not in seen:
            seen.add(key)
            if can_win_knowing_shuffles(game, seen):
                return True
        game.undo()
    return False


@pytest.mark.slow
def test_peeking_equals_a_brute_force():
    random, verdicts = Random(2), set()
    for seed in range(60):
        rules = random_rules(random).but(redeals=1, build_any_suit=False)
        start = Position(classroom.ending(6, seed).fans, rules=rules)
        game = Game(start, seed=seed)
        solution = lucie.solve(game, peek=True)
        wins = can_win_knowing_shuffles(Game(start, seed=seed), set())
        assert solution.verdict == ("winnable" if wins else "unwinnable"), start
        game.play(*solution.moves)
        assert game.position.cards_up == solution.cards_up
        verdicts.add(wins)
    assert verdicts == {True, False}


@pytest.mark.parametrize("switch", ["force_foundations", "safe_builds", "dead_ends", "duplicates"])
def test_a_switch_is_refused_or_keeps_every_win(switch):
    searched = 0
    for position, everywhere in with_all_in_reach(mixed_positions(80, cards=9, seed=4), most=60):
        try:
            search = lucie.Search(position, "dfs", **{switch: switch != "duplicates"})
        except lucie.LucieError as error:
            if "unsound" in str(error):
                continue
            raise
        searched += 1
        search.run()
        wins = any(there.cards_up == 52 for there in everywhere)
        assert search.verdict == ("winnable" if wins else "unwinnable"), position
    assert searched >= 3


@pytest.mark.slow
def test_must_build_is_admissible_and_consistent():
    """It is 0 at a win and falls by at most 1 with any move, so it cannot overestimate."""
    h = classroom.must_build
    for position in mixed_positions(300, cards=18, seed=5):
        assert all(h(position) <= 1 + h(position.play(move)) for move in position.card_moves)
    for check in classroom.check_admissible, classroom.check_consistent:
        assert check(h, rules=HOUSE, positions=1000)
        assert not check(lambda position: 2 * h(position), rules=HOUSE)


def test_an_ending_has_its_kings_at_the_bottom():
    plain, ours = classroom.ending(30, 1), classroom.ending(30, 1, rules=HOUSE)
    assert ours.fans != plain.fans
    assert list(map(set, ours.fans)) == list(map(set, plain.fans))
    assert all(fan[0].rank == 13 for fan in ours.fans if any(card.rank == 13 for card in fan))


@pytest.mark.slow
def test_simulate_plays_ten_passes_in_workers_too():
    rules = Rules("ours", redeals=9, fan_limit=4, kings_to_bottom=True)
    strategies = {"most": experiments.most_cards, "first": experiments.foundations_first}
    results = lucie.simulate(strategies, range(1, 9), rules=rules, jobs=1)
    assert lucie.simulate(strategies, range(1, 9), rules=rules, jobs=2) == results
    score = results["most"]
    assert (len(score.wins_by_pass), sum(score.wins_by_pass)) == (10, score.wins)
    assert score.game(results.deals(won="most")[0]).status == "won"
    [axes] = results.plot().axes
    assert len({bar.get_facecolor() for bar in axes.patches}) == 10


def test_most_cards_seeks_a_dead_end_where_cards_can_go_to_and_fro():
    rules = "strict with any card in gaps and at most 3 to a fan"
    [played] = lucie.simulate(experiments.most_cards, [6], rules=rules)["most_cards"].games
    assert played.passes == 3
    assert played.ending != "move limit"

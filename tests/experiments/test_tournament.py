"""Students' agents, which may crash, loop or peek."""

import itertools
import pickle
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import pytest

import lucie_widget as lucie
from lucie_widget import classroom, simulate
from lucie_widget.experiments import foundations_first, most_cards, random_play

DEAL_2 = lucie.Game(2).position


def on_deal_2(misbehave):
    return lambda position: misbehave() if position == DEAL_2 else foundations_first(position)


def endings(score):
    return [game.ending for game in score.games]


def test_released_results_are_as_they_were():
    results = simulate({"a": random_play, "b": most_cards}, [*range(1, 21), 10**6], seed=3)
    moves = [b"".join(game.choices for game in score.games) for score in results.values()]
    assert [sha256(each).hexdigest()[:12] for each in moves] == ["44dd273399a5", "5ab4bf80cdcd"]


@pytest.mark.parametrize(
    ("misbehave", "words"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError: division by zero (in <lambda>, line "),
        (lambda: sys.exit(3), "raised SystemExit: 3"),
        (lambda: "KS-AS", "chose 'KS-AS', but"),
        (lambda: ["AS"], "is not a move"),
        (lambda: lucie.Move(None, gap=3), "none of the legal moves"),
    ],
)
def test_an_error_forfeits_one_game_and_is_shown(misbehave, words):
    agents = {"<faulty>": on_deal_2(misbehave), "sound": foundations_first}
    results = simulate(agents, [1, 2, 3], on_error="forfeit")
    faulty, sound = results.values()
    assert (faulty.games[::2], faulty.games[1].ending) == (sound.games[::2], "error")
    [forfeit] = faulty.forfeits
    assert (forfeit.deal, forfeit.position, sound.forfeits) == (2, DEAL_2, ())
    assert words in forfeit.text
    assert forfeit.text in str(results)
    assert "&#x27;&lt;faulty&gt;" in results._repr_html_()
    with pytest.raises(lucie.LucieError, match=r"deal 2.*'<faulty>'"):
        simulate(agents, [1, 2, 3])


def spins():
    while True:
        pass


def spins_on_one_line():
    exec("while True: pass")


def swallows_exceptions():
    while True:
        try:
            spins()
        except Exception:
            continue


def swallows_everything(depth=3):
    while True:
        try:
            swallows_everything(depth - 1) if depth else spins()
        except:  # noqa: E722
            continue


def plays_its_own_experiment():
    simulate(lambda position: spins(), [1], seconds=1000, on_error="forfeit")


def in_a_thread(function):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(function).result()


@pytest.mark.parametrize("run", [lambda function: function(), in_a_thread], ids=["main", "thread"])
@pytest.mark.parametrize(
    "loop", [spins, spins_on_one_line, swallows_exceptions, swallows_everything]
)
def test_the_time_limit_stops_a_move_that_never_ends(loop, run):
    def experiment():
        before = sys.gettrace(), signal.getsignal(signal.SIGALRM)
        results = simulate({"slow": lambda position: loop()}, [1, 2], seconds=0.02)
        assert (sys.gettrace(), signal.getsignal(signal.SIGALRM)) == before
        return results

    results = run(experiment)
    assert endings(results["slow"]) == ["time limit"] * 2
    [note] = [line for line in str(results).splitlines() if "0.02 s" in line]
    assert all(fact in note for fact in ("deal 1", "'slow'", ", line "))
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


@pytest.mark.parametrize("run", [lambda function: function(), in_a_thread], ids=["main", "thread"])
def test_a_time_limit_that_is_not_reached_changes_nothing(run):
    assert run(lambda: simulate(most_cards, [1], seconds=600)) == simulate(most_cards, [1])


def test_the_time_limit_is_for_the_whole_game_and_wakes_a_sleeper():
    def dawdles(position):
        time.sleep(0.02)
        return most_cards(position)

    agents = {"dawdles": dawdles, "sleeps": lambda position: time.sleep(10**5)}
    agents["nests"] = lambda position: plays_its_own_experiment()
    for score in simulate(agents, [13], seconds=0.1).values():
        assert endings(score) == ["time limit"]
        assert score.game(13).position == score.forfeits[0].position


def test_a_graders_own_timer_is_left_alone():
    signal.setitimer(signal.ITIMER_REAL, 10**5)
    try:
        results = simulate({"slow": lambda position: spins()}, [1], seconds=0.02)
    finally:
        left, _ = signal.setitimer(signal.ITIMER_REAL, 0)
    assert (endings(results["slow"]), left > 0) == (["time limit"], True)


def test_positions_are_deals_too():
    ending = classroom.POSITIONS["greedy-detour"]
    deals = [ending, 13, DEAL_2]
    results = simulate({"solver": most_cards, "quits": lambda position: None}, deals)
    assert results.deals() == deals
    assert results.deals(won="solver", lost="quits")[:2] == [ending, 13]
    assert results.difference("solver", "quits").value == results["solver"].win_rate
    assert list(results.to_frame().deal[:3]) == ["board 1", 13, "board 2"]
    for deal, played in zip([ending, 13, "board 2"], results["solver"].games, strict=True):
        end = results["solver"].replay(deal).line[-1]
        assert (end.position.cards_up, end.ply) == (played.cards_up, played.moves)
    assert simulate(most_cards, DEAL_2)["most_cards"].games == results["solver"].games[2:]
    assert simulate(most_cards, classroom.POSITIONS).deals() == list(classroom.POSITIONS.values())
    assert pickle.loads(pickle.dumps(results)) == results
    assert simulate(most_cards, [classroom.ending(9, rules="fan")]).rules == lucie.RULES["fan"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"deals": [1, classroom.ending(9, rules="fan")]}, "classic.*fan"),
        ({"deals": [DEAL_2], "rules": "fan"}, "classic.*fan"),
        ({"deals": [DEAL_2, DEAL_2]}, "once"),
        ({"deals": [lucie.Game(2)]}, r"\.position"),
        ({"deals": "13"}, "deals.*'13'"),
        ({"on_error": "ignore"}, "ignore.*raise.*forfeit"),
        *(({"seconds": bad}, f"seconds.*{bad}") for bad in (0, -1, "1", True, float("nan"))),
        *(({"secret": bad}, "secret") for bad in (1.5, "", True, [1])),
    ],
)
def test_a_slip_is_named(options, message):
    with pytest.raises(lucie.LucieError, match=message):
        simulate(random_play, **options)


def test_the_table_is_sorted_and_tells_the_endings_apart():
    agents = {"quits": lambda p: None, "careless": foundations_first, "solver": most_cards}
    results = simulate(agents, [2, 13])
    _, header, *rows, _ = str(results).splitlines()
    assert [row.split()[0] for row in rows] == ["solver", "careless", "quits"]
    assert list(results) == list(agents)
    assert header.endswith("lost  gave up  at move limit  time per game")
    assert rows[2].split()[-5:-2] == ["0", "2", "0"]
    assert (results["quits"].gave_up, results["quits"].lost, results["careless"].gave_up) == (
        2,
        0,
        0,
    )
    again = simulate(agents, [2, 13])
    assert again == results
    assert 0 < again["solver"].seconds_per_game != results["solver"].seconds_per_game


@pytest.fixture(scope="module")
def peeker():
    """It knows a winning line through the real redeals of each deal from 1 to 40."""
    book = {}
    for number in range(1, 41):
        game = lucie.Game(number)
        for move in lucie.solve(game, peek=True).moves:
            book[game.position] = move
            game.play(move)
    return lambda position: book.get(position) or most_cards(position)


@pytest.mark.slow
def test_a_secret_stops_an_agent_that_recognises_deals(peeker):
    deals = range(1, 41)
    assert simulate({"peeks": peeker}, deals)["peeks"].wins == 40
    hidden = simulate({"peeks": peeker, "honest": most_cards}, deals, secret=1234)
    assert hidden["peeks"].wins <= hidden["honest"].wins + 5 < 20


def test_a_secret_gives_all_the_same_redeals_and_is_never_shown():
    secret, deals, seen = 987654321987, [1, 2, DEAL_2], []

    def redeals(position):
        seen.append(position)
        return "redeal" if position.redeals_left else None

    agents = {"a": redeals, "b": redeals, "c": foundations_first}
    results = simulate(agents, deals, secret=secret)
    assert seen[0] == lucie.Game(1).position
    assert seen[:3] == seen[3:6] == [node.position for node in results["a"].game(1).line]
    assert simulate(agents, deals[::-1], secret=secret)["c"].games == results["c"].games[::-1]
    last_layouts = [
        simulate(redeals, deals, secret=other)["redeals"].game(deal).position
        for other, deal in itertools.product([None, 0, secret, "a phrase"], deals)
    ]
    assert len(set(last_layouts)) == 12
    score = results["a"]
    shown = [results, repr(results), results._repr_html_(), score, score.games, score.game(1)]
    assert str(secret) not in "".join(map(str, shown))

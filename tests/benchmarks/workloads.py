"""What baseline.py times in Python, through the public API only.

As a script it takes the folder that holds the package to be timed. It then reads the names of
workloads, one to a line, and answers each with the milliseconds for one deal or one click.
"""

import sys
from pathlib import Path
from statistics import median
from time import perf_counter, process_time, sleep

if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])

import lucie_widget as lucie


def cpu_seconds_each(function, positions):
    start = process_time()
    for position in positions:
        function(position)
    return (process_time() - start) / len(positions)


def dealt(rules, deals):
    return [lucie.Game(number, rules=rules).position for number in range(1, deals + 1)]


def solve(rules, deals):
    return cpu_seconds_each(lucie.solve, dealt(rules, deals))


def solve_last_pass(rules, deals):
    """The merci may be drawn only in the last pass."""
    positions = [lucie.Position(p.fans, rules=rules, redeals_left=0) for p in dealt(rules, deals)]
    return cpu_seconds_each(lucie.solve, positions)


def verdicts(deals):
    start = process_time()
    lucie.verdicts(range(1, deals + 1))
    return (process_time() - start) / deals


def click(clicks):
    """From a message's arrival at the widget's comm until its reply is handed to that comm."""
    # Under these rules 5H can go to and fro between the sixes for ever.
    deck = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    rest = [card for card in deck if card not in ("5H", "6C", "6S", "KS")]
    fans = [["6C", "5H"], ["6S"], *zip(rest[::3], rest[1::3], rest[2::3], strict=True), ["KS"]]
    game = lucie.Game(lucie.Position(fans, rules="shamrocks"))
    widget = game.widget
    arrivals, replies = [], []

    def note_reply(data, **_):
        if "reply" in data["state"]:
            replies.append(perf_counter())

    widget.comm.send = note_reply
    widget.comm.kernel = "none is needed"  # ipywidgets sends nothing if it is None
    for number in range(clicks):
        move = "5H-6C" if number % 2 else "5H-6S"
        intent = {"id": str(number), "type": "play", "move": move, "autoUp": False}
        # As a page would write it. A revision of the package ignores the fields that it lacks.
        view = widget.view
        place = {"since": [], **{name: view.get(name) for name in ("node", "tip", "newest")}}
        data = {"method": "custom", "content": {**intent, "rev": view["rev"], "place": place}}
        sleep(0.005)
        arrivals.append(perf_counter())
        widget.comm.handle_msg({"content": {"data": data}, "buffers": []})
    assert game.ply == clicks
    widget.close()
    return median(reply - arrival for arrival, reply in zip(arrivals, replies, strict=True))


WORKLOADS = {
    "solve, classic": lambda: solve("classic", 500),
    "solve, fan": lambda: solve("fan", 100),
    "solve, merci (three-shuffles)": lambda: solve_last_pass("three-shuffles", 8),
    "solve, open": lambda: solve_last_pass("open", 30),
    "odds": lambda: cpu_seconds_each(lucie.odds, dealt("classic", 30)),
    "verdicts": lambda: verdicts(10_000),
    "a click in Python": lambda: click(60),
}

if __name__ == "__main__":
    assert Path(lucie.__file__).is_relative_to(sys.argv[1])
    for line in sys.stdin:
        print(WORKLOADS[line.strip()]() * 1000, flush=True)

"""Save, load and a click's traffic as a record grows. The baseline is the record's own size."""

import json
import tempfile
from pathlib import Path
from timeit import repeat

import lucie_widget as lucie
from tests.widgets.page import deliver, intent_for, listening, wait_for_jobs


def measure(moves, file):
    game = lucie.Game(lucie.Position.parse("KC QH|KD|KS|JH KH"), rules="shamrocks")
    for n in range(moves // 10):  # with a comment and a variation every ten moves
        game.play(*["QH-KD", "QH-KC"] * 4, "QH-KD")
        game.annotate(f"Round {n}")
        game.play("QH-KC")
        game.undo()
        game.play("QH-KS")
        game.goto(game.node.parent.children[0])
    save = min(repeat(lambda: game.save(file), number=1, repeat=7))
    load = min(repeat(lambda: lucie.load(file), number=1, repeat=7))
    widget = game.widget
    with listening(widget) as updates:
        deliver(widget, intent_for(widget, "play", move="QH-KD", autoUp=False))
        wait_for_jobs()
    sent = [len(json.dumps(update)) for update in updates]
    at_once = sent[0]
    return file.stat().st_size / 1000, save * 1000, load * 1000, at_once / 1000, sum(sent) / 1000


def main(options):
    with tempfile.TemporaryDirectory() as folder:
        small, large = (measure(n, Path(folder) / "game.lucie") for n in (1000, 10_000))
    names = "record, kB", "save, ms", "load, ms", "click, kB at once", "click, kB with the pause"
    print(f"{'moves':26}{'1,000':>9}{'10,000':>9}{'ratio':>7}")
    for name, a, b in zip(names, small, large, strict=True):
        print(f"{name:26}{a:9.1f}{b:9.1f}{b / a:7.1f}")

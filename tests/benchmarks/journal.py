"""A journal of 1,000 games against one of 100. A third of the records are of version 1."""

import tempfile
from pathlib import Path
from random import Random
from time import process_time
from unittest.mock import patch

import lucie_widget as lucie
from lucie_widget.coach import journal as journals
from lucie_widget.observed import state_of
from lucie_widget.records.format import write_undated
from tests.widgets.page import listening, wait_until


def played(number):
    """A classic game to its end. Cards go up when they can; other moves are made at random."""
    game, random = lucie.Game(number), Random(number)
    while game.legal_moves:
        moves = game.position.card_moves or game.legal_moves
        game.play(random.choice([move for move in moves if move.goes_up] or moves))
    return game


def fill(folder, numbers):
    for number in numbers:
        game = played(number)
        text = str(game) if number % 3 else write_undated(state_of(game).cursor.place, 1)
        (folder / f"current-{number}.lucie").write_text(text, "utf-8")


def measure(folder):
    """Open and show a journal, let it review its games, and then do all that again."""
    with patch.object(journals, "steps_job", wraps=journals.steps_job) as reviews:
        start = process_time()
        journal = lucie.Journal(folder)
        panel = journal.widget.children[0]
        shown_first = process_time()
        with listening(panel) as updates:
            while panel.view["reading"]:
                shown = panel.view
                wait_until(lambda shown=shown: panel.view is not shown or not shown["reading"])
            opened = process_time()
            while panel.view["reviewed"] < len(journal):
                shown = panel.view
                wait_until(lambda shown=shown: panel.view is not shown)
        reviewed, first_reviews = process_time(), reviews.call_count
        again = lucie.Journal(folder)
        again.widget.children[0].close()
        reopened = process_time()
        assert again.retries == journal.retries
        panel.close()
    return {
        "games": len(journal),
        "of version 1": sum(game.date is None for game in journal),
        "first shown, s": shown_first - start,
        "open and show, s": opened - start,
        "review, s": reviewed - opened,
        "steps of the progress bar": len(updates),
        "reviews": first_reviews,
        "open again, s": reopened - reviewed,
        "reviews after that": reviews.call_count,
    }


def main(options):
    size, runs = options.games or 1000, []
    # The first, of three games, only warms up. No deal is in two of the journals.
    for numbers in range(1, 4), range(4, 4 + size // 10), range(10_001, 10_001 + size):
        with tempfile.TemporaryDirectory() as folder:
            fill(Path(folder), numbers)
            runs.append(measure(folder))
    _, small, large = runs
    print(f"{'times are of the CPU':28}{'small':>9}{'large':>9}{'ratio':>7}")
    for name in small:
        a, b = small[name], large[name]
        ratio = f"{b / a:7.1f}" if a else ""
        print(f"{name:28}{a:9.4g}{b:9.4g}{ratio}")

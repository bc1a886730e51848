"""Confirms puzzles with no help from the solver: a win by playing it, a loss by trying all."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from lucie_widget.coach.exercises import choice_job
from lucie_widget.core.cards import DECK
from lucie_widget.core.jobs import finish
from tests.node import run_node

FELT, UP = 52, 53
MOST_POSITIONS = 100_000  # for one choice, with no shortcut


@cache
def choices_of(puzzle):
    """Its first choice, and those that follow."""
    choices = [finish(choice_job(puzzle))]
    while then := choices[-1].feedback[choices[-1].answer].then:
        choices.append(then)
    return choices


def any_wins(groups, most=MOST_POSITIONS):
    """For each group of positions from one pass, what exhaustive.js finds."""
    questions = [
        {
            "starts": [_encoded(position) for position in group],
            "fans": len(group[0].fans),
            "kingsFillGaps": group[0].rules.gaps == "kings",
            "most": most,
        }
        for group in groups
    ]
    with TemporaryDirectory() as folder:
        file = Path(folder, "questions.json")
        file.write_text(json.dumps(questions))
        return json.loads(run_node(Path(__file__).with_name("exhaustive.js"), file))


def _encoded(position):
    assert not position.rules.build_any_suit
    assert (position.rules.fan_limit, position.redeals_left) == (None, 0)
    assert position.rules.gaps != "any"
    on = dict.fromkeys(DECK, UP)
    for fan in position.fans:
        on.update(zip(fan, [FELT, *map(DECK.index, fan)], strict=False))
    return [*on.values(), int(position.can_draw)]


def confirm(puzzles):
    """Assert that all their choices are sound. Return the puzzles that needed no shortcut."""
    owners, wrong = [], []
    for puzzle in puzzles:
        position = puzzle.position
        choices = choices_of(puzzle)
        assert choices[0].answer == puzzle.answer
        for choice in choices:
            assert choice.position == position
            assert len(position.legal_moves) >= 3
            verdicts = {move: outcome.is_right for move, outcome in choice.feedback.items()}
            assert verdicts == {move: move == choice.answer for move in position.legal_moves}
            owners.append(puzzle)
            wrong.append([position.play(move) for move, right in verdicts.items() if not right])
            position = position.play(choice.answer, *choice.feedback[choice.answer].line)
        assert position.status == "won"
    found = any_wins(wrong)
    assert [group for group, each in zip(wrong, found, strict=True) if each["wins"]] == []
    large = {owner for owner, each in zip(owners, found, strict=True) if each["shortcut"]}
    return [puzzle for puzzle in puzzles if puzzle not in large]

"""How often simple strategies fail at puzzles."""

from lucie_widget import experiments

STRATEGIES = {
    "random_play": experiments.random_play,
    "foundations_first": experiments.foundations_first,
    "look_ahead(1)": experiments.look_ahead(1),
    "look_ahead(3)": experiments.look_ahead(3),
}


def failures(strategy, puzzles, tries):
    """Of so many tries at each puzzle: how many began with a wrong move, and how many were lost."""
    experiments.chance().seed(1)
    wrong = lost = 0
    for puzzle in puzzles:
        for _ in range(tries):
            position, move = puzzle.position, strategy(puzzle.position)
            if move == puzzle.answer:
                while move:
                    position = position.play(move)
                    move = strategy(position)
            else:
                wrong += 1
            lost += position.status != "won"
    return wrong, lost

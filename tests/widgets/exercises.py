"""Exercises written by hand, which reach every kind of move and outcome with no search."""

from dataclasses import dataclass

import lucie_widget as lucie
from lucie_widget.coach.exercises import Choice, Exercise, Feedback, choice_job
from lucie_widget.core.position import upward_moves


@dataclass(frozen=True)
class Written(Exercise):
    """Each move is wrong but `answer`, which plays on up, and any that is `undecided`."""

    position: lucie.Position
    answer: str
    undecided: str = ""
    label: str = ""


@choice_job.register
def _choice_of(exercise: Written):
    yield
    position, answer = exercise.position, lucie.Move.parse(exercise.answer)
    feedback = {}
    for move in position.legal_moves:
        if move == answer:
            line = [] if move.is_redeal else upward_moves(position.play(move))[0]
            feedback[move] = Feedback(True, f"{move} will do.", line=tuple(line))
        elif str(move) == exercise.undecided:
            feedback[move] = Feedback(None, f"{move} is too deep.")
        else:
            feedback[move] = Feedback(False, f"{move} will not do. {exercise.label}")
    return Choice(position, "Find the move.", answer, feedback)


def written(board, answer, rules="classic", redeals_left=0, **more):
    position = lucie.Position.parse(board, rules=rules, redeals_left=redeals_left)
    return Written(position, answer, **more)


# QS can go up as well as build, and the build is what is wanted.
BUILD = written("QH QS | KS | JH KH", "QS-KS", redeals_left=1, undecided="QS")
REDEAL = written("QH QS | KS | JH KH", "redeal", redeals_left=2)
DRAW = written("JH QH KH | QS | KS", "draw JH", "three-shuffles")
GAP = written("QH KH | - | QS | - | KS", "KH-gap4", "fan")

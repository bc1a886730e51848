"""A fork as a board needs it: what comes of each move, and of each at the forks that follow."""

from lucie_widget.analysis.exercises import Choice, Outcome
from lucie_widget.analysis.puzzles.forks import Fork, fork_after
from lucie_widget.analysis.puzzles.harmless import harmless_moves
from lucie_widget.core.jobs import Job
from lucie_widget.core.moves import Move
from lucie_widget.core.position import Position, after_move
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.wins import Line

_LONGEST_FAILURE = 8  # moves; nobody learns from watching more


def choice_at(fork: Fork) -> Job[Choice]:
    """The outcome of every legal move at a fork."""
    outcomes = {}
    for move in fork.position.card_moves:
        outcomes[move] = yield from (_right(fork) if move == fork.answer else _wrong(fork, move))
    return Choice(fork.position, "Find the one move that wins.", fork.answer, outcomes)


def _right(fork: Fork) -> Job[Outcome]:
    line, following = yield from fork_after(fork, Budget())
    then = (yield from choice_at(following)) if following else None
    return Outcome(True, f"{fork.answer} is the one move that wins.", line=line, then=then)


def _wrong(fork: Fork, move: Move) -> Job[Outcome]:
    yield
    line = _line_to_dead_end(after_move(fork.position, move), fork.answer)
    return Outcome(False, f"No line wins after {move}.", line=line)


def _line_to_dead_end(position: Position, answer: Move) -> Line:
    """Natural moves until none is left; no moves at all if that would take too long."""
    line, position = harmless_moves(position)
    while position.card_moves and len(line) <= _LONGEST_FAILURE:
        move = min(position.card_moves, key=lambda move: (move == answer, move.draw))
        harmless, position = harmless_moves(after_move(position, move))
        line += [move, *harmless]
    return tuple(line) if len(line) <= _LONGEST_FAILURE else ()

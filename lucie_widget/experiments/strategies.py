"""The built-in strategies. Each is a function from a Position to a Move, or to None to give up."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from lucie_widget.coach.odds import require_odds
from lucie_widget.core.errors import whole_number
from lucie_widget.core.jobs import finish
from lucie_widget.core.moves import REDEAL, Move
from lucie_widget.core.position import HasPosition, Position, after_move, upward_moves
from lucie_widget.experiments.playing import current_game, strategy_rng
from lucie_widget.game import position_to_analyse
from lucie_widget.solver.budget import Budget
from lucie_widget.solver.plans import best_line, most_cards_line, towards_redeal

Source = Position | HasPosition
_POSITIONS_A_PASS = 50_000  # where the rules leave the solver's time open-ended


def random_play(source: Source) -> Move | None:
    """Any card move at random. It redeals, and spends a merci, only when stuck.

    Args:
        source: A Position, or a Game for its present position.

    >>> import lucie_widget as lucie
    >>> lucie.experiments.random_play(lucie.Position([["QS", "KS"]]))
    redeal
    """
    position = position_to_analyse(source)
    return _any_of(_ordinary(position), position)


def foundations_first(source: Source) -> Move | None:
    """Send a card up if one can go; else play at random.

    Args:
        source: A Position, or a Game for its present position.

    >>> import lucie_widget as lucie
    >>> lucie.experiments.foundations_first(lucie.Position([["KS"], ["QS"]]))
    QS
    """
    return _look_ahead(0, source)


def look_ahead(depth: int) -> Callable[[Source], Move | None]:
    """Make a strategy: foundations first, else the build that puts most cards up.

    Args:
        depth: How many builds to look ahead. At 0 it plays as `foundations_first` does.

    >>> import lucie_widget as lucie
    >>> lucie.experiments.look_ahead(2)(lucie.Position([["JS", "QS"], ["KS"]]))
    QS-KS
    """
    return partial(_look_ahead, whole_number(depth, "depth"))


def most_cards(source: Source) -> Move | None:
    """Put up as many cards as can go in each pass.

    Args:
        source: A Position, or a Game for its present position.

    >>> import lucie_widget as lucie
    >>> lucie.experiments.most_cards(lucie.Position([["JS", "QS"], ["KS"]]))
    QS-KS
    """
    return _follow(_plan_most_cards, position_to_analyse(source))


def best_play(source: Source) -> Move | None:
    """Play for the best chance by `lucie.odds`, holding cards back where it pays.

    Once the game is lost, it puts up the most cards that need no draw.

    Args:
        source: A Position, or a Game for its present position. `lucie.odds` must serve it.

    >>> import lucie_widget as lucie
    >>> lucie.experiments.best_play(lucie.Position([["JS", "QS"], ["KS"]]))
    QS-KS
    """
    return _follow(_best_line, position_to_analyse(source))


def _ordinary(position: Position) -> Sequence[Move]:
    """The card moves; but no draw, while there is any other."""
    if not position.can_draw:
        return position.card_moves
    return [move for move in position.card_moves if not move.draw] or position.card_moves


def _any_of(moves: Sequence[Move], position: Position) -> Move | None:
    if moves:
        return moves[int(strategy_rng().random() * len(moves))]
    return REDEAL if position.legal_moves else None


def _look_ahead(depth: int, source: Source) -> Move | None:
    position = position_to_analyse(source)
    moves = _ordinary(position)
    if up := next((move for move in moves if move.goes_up), None):
        return up
    if depth > 0 and len(moves) > 1:
        reached = {move: _most_within(after_move(position, move), depth - 1) for move in moves}
        most = max(reached.values())
        moves = [move for move in moves if reached[move] == most]
    return _any_of(moves, position)


def _most_within(position: Position, builds: int) -> int:
    """The most cards that can be up after this many builds."""
    _, position = upward_moves(position)
    moves = _ordinary(position) if builds else ()
    return max(
        (_most_within(after_move(position, m), builds - 1) for m in moves),
        default=position.cards_up,
    )


def _follow(plan: Callable[[Position], Sequence[Move]], position: Position) -> Move | None:
    """The next move of a line, which is planned anew only when the game has left it."""
    expected, line = current_game.plans.pop(plan, (None, None))
    if expected != position:
        line = deque(plan(position))
    move = line.popleft() if line else finish(towards_redeal(position, Budget(_POSITIONS_A_PASS)))
    if move and move.card:
        current_game.plans[plan] = after_move(position, move), line
    return move


def _plan_most_cards(position: Position) -> Sequence[Move]:
    return most_cards_line(position, Budget(_POSITIONS_A_PASS), current_game.engine)


def _best_line(position: Position) -> Sequence[Move]:
    require_odds(position)
    return best_line(position, Budget(_POSITIONS_A_PASS), current_game.engine)

"""Strategies, and experiments that play them on the same deals."""

from lucie_widget.experiments.playing import strategy_rng
from lucie_widget.experiments.strategies import (
    best_play,
    foundations_first,
    look_ahead,
    most_cards,
    random_play,
)

chance = strategy_rng  # its public name; inside the package, a chance is a probability

__all__ = ["best_play", "chance", "foundations_first", "look_ahead", "most_cards", "random_play"]

"""Strategies, and experiments that play them on the same numbered deals."""

from lucie_widget.experiments.playing import chance
from lucie_widget.experiments.strategies import (
    best_play,
    foundations_first,
    look_ahead,
    most_cards,
    random_play,
)

__all__ = ["best_play", "chance", "foundations_first", "look_ahead", "most_cards", "random_play"]

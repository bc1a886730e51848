# MOVED
# ruff: noqa
from lucie_widget.solver.card_sets import BIT, cards_at, cards_in, cards_up_at, setup_of

__all__ = ["BIT", "cards_at", "cards_in", "cards_up_at", "setup_of"]

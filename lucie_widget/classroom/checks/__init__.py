"""Judging a heuristic or a pruning rule, with a counterexample on the cards."""

"""Exact search and the chance tables. The solver knows Positions, never a Game, a chart or prose.

To use it:

passes      gives the `interface.Solver` that serves the rules of one pass
chances     finds the best chance to win when the shuffles to come are unknown, by the `tables`
plans       turns these into the line to play, and the next move
peek        solves a game whose shuffles are known
verdicts    judges many numbered deals at once
blockers    proves which cards can never move

Each search is a job (see `core.jobs`) that works within a `budget.Budget`. The solvers are:

acyclic     for rules under which a card builds once; it runs `kernel` and `dead_ends`
merci       the same, with one draw
open_gaps   any card may move into a gap; this and the next two share `best_first`
shamrocks   builds in any suit; `packing` is its bound
any_rules   every other mix

To learn how they work, read kernel.py first, and docs/how-the-solver-works.md beside it.
"""

"""Exact search and the chance tables. The solver knows Positions, never a Game, a chart or prose.

`passes.search` solves one pass, `peek.search` a game whose shuffles are known, and
`chances.goal_job` finds the best chance when they are not. Each is a job (see `core.jobs`) that
works within a `Budget`. `plans.plan_job` turns them into the line to play, under any rules.
To learn how, read `kernel.py` first.
"""

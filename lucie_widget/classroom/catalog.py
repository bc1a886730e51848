"""The built-in algorithms by name, each with all that `Search` and the stepper know of it.

To add one, write its function in algorithms.py or value_algorithms.py, and its entry in
`ALGORITHMS`. The function's parameters after the problem become keywords of `Search`.
"""

from collections.abc import Callable, Mapping
from inspect import signature
from typing import Any, NamedTuple

from lucie_widget.classroom.algorithms import (
    Events,
    astar,
    beam,
    bfs,
    dfs,
    greedy,
    idastar,
    iddfs,
    ucs,
)
from lucie_widget.classroom.problem import Aim, Kind
from lucie_widget.classroom.value_algorithms import branch_and_bound, expectimax, mcts

Outline = Mapping[str, str]  # an algorithm's lines in words, each by the step that lights it
Scores = dict[str, Callable[[Any, Mapping[str, Any]], float]]  # of a node and the options

G: Scores = {"g": lambda node, options: node.g}
H: Scores = {"h": lambda node, options: node.h}
F: Scores = {"f": lambda node, options: node.f}


class Algorithm(NamedTuple):
    """A `function` from a problem to events, and what it is for.

    The stepper lists its `outline`. In a search for a path it writes the `score` on each node, and
    adds that to the frontier's table. So the score should be what the algorithm goes by, such as
    `{"g+wh": lambda node, options: node.g + options["weight"] * node.h}`.
    """

    function: Callable[..., Events]
    aim: Aim
    score: Scores
    outline: Outline

    @property
    def options(self) -> dict[str, Any]:
        """The function's parameters after the problem, with their defaults."""
        _, *rest = signature(self.function).parameters.values()
        return {each.name: each.default for each in rest}


_LOOP = {
    "start": "Put the start on the frontier",
    "take": "",
    "stale": "",
    "improve": "",
    "bound": "",
    "goal": "    If it is a goal, stop",
    "limit": "",
    "expand": "    Expand it. For each child:",
    "prune": "        If a rule prunes it, drop it",
    "duplicate": "        If reached before, drop it",
    "generate": "        Else put it on the frontier",
    "narrow": "",
    "end": "The frontier is empty: give up",
    "again": "",
}
_STALE = "    If reached more cheaply since, drop it"
_AS_CHEAPLY = "        If reached as cheaply before, drop it"
_END_OF_A_ROUND = "None wait: if none was cut off, give up"


def loop(taken: str, **lines: str) -> Outline:
    """The outline of a search with a frontier. Its `lines` replace, or fill in, the usual ones."""
    every = _LOOP | {"take": f"While any wait, take {taken}:"} | lines
    return {key: text for key, text in every.items() if text}


_UCS = loop("the node of lowest g", stale=_STALE, duplicate=_AS_CHEAPLY)
_ASTAR = loop("the node of lowest f", stale=_STALE, duplicate=_AS_CHEAPLY)
_IDDFS = loop(
    "the deepest node",
    start="Put the start on the frontier; limit = 1",
    limit="    If it is at the depth limit, cut it off",
    duplicate="        If reached as soon before, drop it",
    end=_END_OF_A_ROUND,
    again="Else raise the limit by 1; start again",
)
_IDASTAR = loop(
    "the deepest node",
    start="Put the start on the frontier; bound = its f",
    bound="    If its f is over the bound, cut it off",
    duplicate=_AS_CHEAPLY,
    end=_END_OF_A_ROUND,
    again="Else bound = least f cut off; start again",
)
_BEAM = loop(
    "",
    take="Level by level, take each node in turn:",
    generate="        Else put it in the next level",
    narrow="After each level, keep the best few by h",
    end="A level is empty: give up",
)
_BRANCH_AND_BOUND = loop(
    "the deepest node",
    start="The start waits, and is the incumbent",
    improve="    If it beats the incumbent, it takes its place",
    bound="    If its bound is no better than that, prune it",
    goal="",
    expand="    Else expand it. For each child:",
    end="None wait: the incumbent is the best",
)
# With no frontier, a line goes by the kind of the event that lights it.
_EXPECTIMAX: Outline = {
    Kind.OPTIMUM: "The answer is the value of the start",
    "": "To value a node:",
    Kind.DUPLICATE: "    If it was valued before, use that",
    "leaf value": "    If the game is over, score it",
    Kind.EXPAND: "    At a choice, value each action",
    Kind.VALUE: "        and take the maximum",
    "chance expand": "    At a chance node, value each outcome",
    "chance value": "        and add up probability \N{MULTIPLICATION SIGN} value",
}
_MCTS: Outline = {
    "": "While the budget lasts:",
    Kind.SELECT: "    Select: go down by the highest UCB",
    Kind.EXPAND: "    Expand: add one new child",
    Kind.PLAYOUT: "    Play out: one quick game from there",
    Kind.BACKUP: "    Back up: add its score to all above",
    Kind.ESTIMATE: "Choose the move with most visits",
}

ALGORITHMS = {
    "dfs": Algorithm(dfs, Aim.PATH, F, loop("the deepest node")),
    "bfs": Algorithm(bfs, Aim.PATH, F, loop("the oldest node")),
    "ucs": Algorithm(ucs, Aim.PATH, G, _UCS),
    "iddfs": Algorithm(iddfs, Aim.PATH, F, _IDDFS),
    "greedy": Algorithm(greedy, Aim.PATH, H, loop("the node of lowest h")),
    "astar": Algorithm(astar, Aim.PATH, F, _ASTAR),
    "idastar": Algorithm(idastar, Aim.PATH, F, _IDASTAR),
    "beam": Algorithm(beam, Aim.PATH, H, _BEAM),
    "branch_and_bound": Algorithm(branch_and_bound, Aim.BEST, {}, _BRANCH_AND_BOUND),
    "expectimax": Algorithm(expectimax, Aim.EXPECTATION, {}, _EXPECTIMAX),
    "mcts": Algorithm(mcts, Aim.ESTIMATE, {}, _MCTS),
}

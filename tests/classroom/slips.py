"""Searches with the slips that students make. `SLIPS` lists each, with a fact from its report.

Most are a correct solution with one piece of its source replaced.
"""

from textwrap import dedent

QUEUE = """
def search(problem):
    frontier, seen = deque([(problem.start, [])]), {problem.start}
    while frontier:
        state, path = frontier.popleft()
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in seen:
                seen.add(child)
                frontier.append((child, path + [action]))
    return None
"""
STACK = QUEUE.replace("popleft", "pop")
PARENTS = """
def search(problem):
    frontier, seen, parents = deque([problem.start]), {problem.start}, {}
    while frontier:
        state = frontier.popleft()
        if problem.is_goal(state):
            path = []
            while state in parents:
                state, action = parents[state]
                path.append(action)
            return path[::-1]
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in seen:
                parents[child] = (state, action)
                seen.add(child)
                frontier.append(child)
"""
RECURSIVE = """
def search(problem):
    return visit(problem, problem.start, set())

def visit(problem, state, seen):
    if problem.is_goal(state):
        return []
    seen.add(state)
    for action in problem.actions(state):
        child = problem.result(state, action)
        if child not in seen:
            rest = visit(problem, child, seen)
            if rest is not None:
                return [action] + rest
"""
HEAP = """
def search(problem):
    order, closed = count(), set()
    heap = [(0, next(order), problem.start, 0, [])]
    while heap:
        f, *_, state, g, path = heappop(heap)
        if problem.is_goal(state):
            return path
        if state in closed:
            continue
        closed.add(state)
        for action in problem.actions(state):
            child = problem.result(state, action)
            cost = g + problem.cost(state, action)
            heappush(heap, (cost + problem.h(child), next(order), child, cost, path + [action]))
"""
UNIFORM = HEAP.replace("cost + problem.h(child)", "cost")
GREEDY = HEAP.replace("cost + problem.h(child)", "problem.h(child)")
EVENTS = """
def search(problem):
    frontier, seen = [SearchNode(problem)], {problem.start}
    while frontier:
        node = frontier.pop(0)
        if node.is_goal:
            yield Event("solution", node)
            return
        yield Event("expand", node)
        for child in node.children():
            if child.state not in seen:
                seen.add(child.state)
                frontier.append(child)
    yield Event("exhausted", node)
"""
SHARED_PATH = """
def search(problem):
    path, seen = [], set()
    def visit(state):
        if problem.is_goal(state):
            return True
        seen.add(state)
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in seen:
                path.append(action)
                if visit(child):
                    return True
                path.pop()
    return path if visit(problem.start) else None
"""
ORIGINALS = [
    ("dfs", SHARED_PATH),
    ("bfs", QUEUE),
    ("dfs", STACK),
    ("bfs", PARENTS),
    ("dfs", RECURSIVE),
    ("astar", HEAP),
    ("ucs", UNIFORM),
    ("greedy", GREEDY),
    ("bfs", EVENTS),
]
_IMPORTS = """
    from collections import deque
    from heapq import heappop, heappush
    from itertools import count
    from math import ceil
    from queue import Queue
    from lucie_widget.classroom import Event, SearchNode
"""
SLIPS = {}


def written(source, *changes):
    """A new function from `source`, with each old piece in `changes` replaced by the next."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    names = {"__name__": "student"}
    exec(dedent(_IMPORTS), names)
    exec(source, names)
    return names["search"]


def slip(name, like, words, source, *changes):
    SLIPS[name] = (like, words, lambda: written(source, *changes))


GOAL, UNSEEN, ACTIONS = "problem.is_goal(state)", "child not in seen", "problem.actions(state)"
PUSH, STEP, KEY = "heappush(heap, (", "problem.cost(state, action)", "cost + problem.h(child)"
EARLY = f"if problem.is_goal(child): return path + [action]\n            {PUSH}"
MARK_AT_PUSH = (
    *("if state in closed:", "if False:"),
    *(PUSH, f"if child in closed: continue\n            closed.add(child); {PUSH}"),
)

# The answer
slip("no goal test", "dfs", "never tested", STACK, GOAL, "False")
slip("goal test not called", "bfs", "returned []", QUEUE, GOAL, "problem.is_goal")
slip("h for a goal test", "astar", "returned []", HEAP, GOAL, "problem.h(state) == 0")
slip("first child only", "dfs", "never tried S→B", STACK, ACTIONS, f"{ACTIONS}[:1]")
slip("two children only", "bfs", "never tried", QUEUE, ACTIONS, f"{ACTIONS}[:2]")
slip(
    "gives up in the loop",
    "bfs",
    "line 9",
    QUEUE,
    "\n    return None",
    "\n        break",
)
slip("[] for no solution", "bfs", "is None", QUEUE, "return None", "return []")
slip("False for no solution", "bfs", "returned False", QUEUE, "return None", "return False")
slip("last path for no solution", "dfs", "is None", STACK, "return None", "return path")
slip("None at a won start", "bfs", "is []", QUEUE, "return path", "return path or None")
slip("returns the goal", "bfs", "returned G", QUEUE, "return path", "return state")
slip("returns the cost too", "ucs", "[[S→G], 1]", UNIFORM, "return path", "return path, g")
slip("returns states", "bfs", "[G]", QUEUE, "[action]", "[child]")
slip("backwards", "bfs", "[A→G, S→A]", PARENTS, "path[::-1]", "path")
slip("reverse() gives None", "bfs", "line 6", PARENTS, "path[::-1]", "path.reverse()")
slip("drops the first action", "bfs", "[A→G]", PARENTS, "path[::-1]", "path[::-1][1:]")
slip("drops the last action", "bfs", "[S→A]", QUEUE, "return path", "return path[:-1]")
slip("None for a first action", "bfs", "item 1, None", QUEUE, "start, [])", "start, [None])")
slip("one shared path", "dfs", "item 2", STACK, "path + [action]", "path.append(action) or path")
slip("forgets path.pop()", "dfs", "item 2", SHARED_PATH, "path.pop()", "pass")
slip("[] taken for failure", "dfs", "line 6", RECURSIVE, "rest is not None", "rest")
slip("no backtracking", "dfs", "never tried", RECURSIVE, "rest\n", "rest\n            break\n")
slip("a depth limit", "dfs", "Y→G", STACK, UNSEEN, f"{UNSEEN} and len(path) < 20")
slip("tests the parent", "bfs", "line 9", QUEUE, UNSEEN, "state not in seen")
slip(
    "never tests the start",
    "bfs",
    "is []",
    QUEUE,
    *(GOAL, "False"),
    *(
        f"if {UNSEEN}",
        f"if problem.is_goal(child): return path + [action]\n            if {UNSEEN}",
    ),
)
slip(
    "hill climbing",
    "greedy",
    "never expanded",
    GREEDY,
    *("closed.add(state)", "closed.add(state); heap.clear()"),
)

# Going round
slip("no visited set", "bfs", "back to S", QUEUE, UNSEEN, "True")
slip("never marks", "dfs", "back to B", STACK, "seen.add(child)", "pass")
slip("endless recursion", "dfs", "back to S", RECURSIVE, UNSEEN, "True")
slip("no closed set", "astar", "back to S", HEAP, "state in closed", "False")
slip("a cycle of parents", "bfs", "found a goal", PARENTS, "{problem.start}", "set()")
slip("never pops", "bfs", "in search, line", QUEUE, "frontier.popleft()", "frontier[0]")
slip("while True", "bfs", "IndexError", QUEUE, "while frontier", "while True")
slip("a loop on one line", "bfs", "line 7", QUEUE, "return path", "while True: pass")
slip(
    "a Queue is never false",
    "bfs",
    "line 6",
    QUEUE,
    *("deque([(problem.start, [])]), {problem.start}", "Queue(), {problem.start}"),
    *("    while", "    frontier.put((problem.start, []))\n    while"),
    *("popleft", "get"),
    *("append", "put"),
)
slip(
    "swallows every error",
    "bfs",
    "in search, line",
    QUEUE,
    *(UNSEEN, "True"),
    *("child = ", "try: child = "),
    *("state, action)\n", "state, action)\n            except: child = state\n"),
)

slip(
    "a bare except round a loop",
    "bfs",
    "in search, line",
    "def search(problem):\n while True:\n  try:\n   while True: missing\n  except: pass",
)

# The order
slip("a stack for bfs", "bfs", "least depth", STACK)
slip("a queue for dfs", "dfs", "deepest", QUEUE)
slip("bfs for ucs", "ucs", "least g", QUEUE)
slip("ucs for bfs", "bfs", "least depth", UNIFORM)
slip("astar without h", "astar", "least f", UNIFORM)
slip("astar without g", "astar", "least f", GREEDY)
slip("astar for greedy", "greedy", "least h", HEAP)
slip("early goal test in astar", "astar", "costs 3", HEAP, PUSH, EARLY)
slip("early goal test in ucs", "ucs", "costs 3", UNIFORM, PUSH, EARLY)
slip("astar marks at push", "astar", "costs", HEAP, *MARK_AT_PUSH)
slip("ucs marks at push", "ucs", "costs", UNIFORM, *MARK_AT_PUSH)
slip("unit costs", "astar", "least f", HEAP, STEP, "1")
slip("g is not summed", "ucs", "least g", UNIFORM, f"g + {STEP}", STEP)
slip("h is summed into g", "astar", "least f = g + h", HEAP, f"g + {STEP}", f"f + {STEP}")
slip("the parent's h", "astar", "least f = g + h", HEAP, "h(child)", "h(state)")
slip("h counted twice", "astar", "least f = g + h", HEAP, KEY, "cost + 2 * problem.h(child)")
slip("h a little heavy", "astar", "least f = g + h", HEAP, KEY, "cost + 1.05 * problem.h(child)")
slip("h a little light", "astar", "least f = g + h", HEAP, KEY, "cost + 0.95 * problem.h(child)")
for rounded in "int", "round", "ceil":
    slip(f"costs through {rounded}", "ucs", "least g", UNIFORM, STEP, f"{rounded}({STEP})")
slip("highest first", "greedy", "least h", GREEDY, "problem.h(child)", "-problem.h(child)")
slip("append on a heap", "ucs", "least g", UNIFORM, PUSH, "heap.append((")
slip(
    "overwrites parents",
    "bfs",
    "actions",
    PARENTS,
    *(
        f"if {UNSEEN}",
        f"if child in frontier: parents[child] = (state, action)\n            if {UNSEEN}",
    ),
)
slip(
    "searches on after the goal",
    "bfs",
    "G (depth = 1)",
    QUEUE,
    *("    while", "    found = []\n    while"),
    *("return path", "found.append(path)"),
    *("return None", "return found[0] if found else None"),
)

# Python
slip("no tie-break", "astar", "tie-break counter", HEAP, "next(order), ", "")
slip(
    "moves as a tie-break",
    "ucs",
    "tie-break counter",
    UNIFORM,
    "next(order), child",
    "path + [action], child",
)
slip("exits", "bfs", "line 7", QUEUE, "return path", "raise SystemExit")
slip("set(start)", "bfs", "line 3", QUEUE, "{problem.start}", "set(problem.start)")
slip("start()", "bfs", "line 3", QUEUE, "(problem.start,", "(problem.start(),")
slip("get_successors", "bfs", "actions(state)", QUEUE, ".actions", ".get_successors")
slip("goal_test", "bfs", "is_goal(state)", QUEUE, ".is_goal", ".goal_test")
slip("a node for a state", "bfs", "(S, [])", QUEUE, GOAL, "problem.is_goal((state, path))")
slip("cost of two states", "ucs", "problem.actions(S)", UNIFORM, STEP, "problem.cost(state, child)")
slip("cost of three", "ucs", "cost(state, action)", UNIFORM, STEP, f"{STEP[:-1]}, child)")
slip(
    "a default visited set",
    "dfs",
    "second run",
    RECURSIVE,
    *(", set())", ")"),
    *("state, seen):", "state, seen=set()):"),
)
slip(
    "a global frontier",
    "bfs",
    "second run",
    QUEUE,
    *("def search", "seen = set()\ndef search"),
    *("frontier, seen = ", "frontier, _ = "),
)
slip("a wrong yield", "bfs", "line 9", EVENTS, 'Event("expand", node)', '"expand", node')
slip("events with no goal test", "bfs", "never tested", EVENTS, "node.is_goal", "False")

# A word of each cause that a check can name, with the only slips of which it may be said.
CAUSES = {
    "reverse order": {"backwards"},
    "skip": {
        "no visited set",
        "never marks",
        "endless recursion",
        "no closed set",
        "swallows every error",
    },
    "queue.Queue": {"a Queue is never false"},
    "order of depth-first": {"a stack for bfs"},
    "order of breadth-first": {"a queue for dfs", "bfs for ucs"},
    "order of uniform-cost": {"ucs for bfs", "astar without h"},
    "order of greedy": {"astar without g"},
    "order of A*": {"astar for greedy"},
    "as soon as": {"early goal test in astar", "early goal test in ucs"},
    "first way": {"astar marks at push", "ucs marks at push"},
    "default argument": {"a default visited set", "a global frontier"},
    "tie-break": {"no tie-break", "moves as a tie-break"},
}

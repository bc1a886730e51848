"""Correct searches, in as many styles as a class would hand in. `SOLUTIONS` lists them."""

import heapq
import queue
from collections import deque
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count
from math import inf

from lucie_widget.classroom import SearchNode, algorithms

SOLUTIONS = []


def solves(*algorithms):
    def register(function):
        SOLUTIONS.extend((like, function) for like in algorithms)
        return function

    return register


@solves("dfs")
def dfs_marking_at_pop(problem):
    stack, visited = [(problem.start, [])], set()
    while stack:
        state, path = stack.pop()
        if problem.is_goal(state):
            return path
        if state not in visited:
            visited.add(state)
            stack += [(problem.result(state, a), [*path, a]) for a in problem.actions(state)]
    return None


@solves("dfs")
def dfs_marking_at_push_and_testing_early(problem):
    if problem.is_goal(problem.start):
        return ()
    stack, seen = [(problem.start, ())], {problem.start}
    while stack:
        state, path = stack.pop()
        for action in reversed(problem.actions(state)):
            child = problem.result(state, action)
            if problem.is_goal(child):
                return (*path, action)
            if child not in seen:
                seen.add(child)
                stack.append((child, (*path, action)))
    return None


@solves("dfs")
def dfs_recursive(problem, state=None, visited=None):
    if visited is None:
        state, visited = problem.start, set()
    if problem.is_goal(state):
        return []
    visited.add(state)
    for action in problem.actions(state):
        if problem.result(state, action) not in visited:
            rest = dfs_recursive(problem, problem.result(state, action), visited)
            if rest is not None:
                return [action, *rest]
    return None


@solves("dfs")
def dfs_avoiding_only_its_own_path(problem):
    def solutions(way, path):
        if problem.is_goal(way[-1]):
            yield path
        for action in problem.actions(way[-1]):
            if (child := problem.result(way[-1], action)) not in way:
                yield from solutions([*way, child], [*path, action])

    return next(solutions([problem.start], []), None)


@solves("dfs")
def dfs_asking_for_the_actions_each_time(problem):
    stack, seen = [[problem.start, 0]], {problem.start}
    while stack:
        state, tried = stack[-1]
        if problem.is_goal(state):
            return [problem.actions(each)[n - 1] for each, n in stack[:-1]]
        if tried == len(problem.actions(state)):
            stack.pop()
            continue
        stack[-1][1] += 1
        if problem.result(state, problem.actions(state)[tried]) not in seen:
            stack.append([problem.result(state, problem.actions(state)[tried]), 0])
            seen.add(stack[-1][0])
    return None


@solves("bfs")
def bfs_marking_at_push(problem):
    frontier, seen = deque([(problem.start, [])]), {problem.start}
    while frontier:
        state, path = frontier.popleft()
        if problem.is_goal(state):
            return path
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in seen:
                seen.add(child)
                frontier.append((child, [*path, action]))
    return None


@solves("bfs")
def bfs_marking_at_pop_with_lists(problem):
    frontier, explored = [{"state": problem.start, "path": []}], []
    while frontier:
        node = frontier.pop(0)
        if node["state"] in explored:
            continue
        explored.append(node["state"])
        actions = problem.actions(node["state"])
        if problem.is_goal(node["state"]):
            return node["path"]
        for action in actions:
            path = deepcopy(node["path"])
            path.append(action)
            frontier.append({"state": problem.result(node["state"], action), "path": path})
    return None


@solves("bfs")
def bfs_testing_early_with_parents(problem):
    def path_to(state):
        backwards = []
        while parents[state]:
            state, action = parents[state]
            backwards.append(action)
        return reversed(backwards)

    parents, frontier = {problem.start: None}, deque([problem.start])
    if problem.is_goal(problem.start):
        return path_to(problem.start)
    while frontier:
        state = frontier.popleft()
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in parents:
                parents[child] = (state, action)
                if problem.is_goal(child):
                    return path_to(child)
                frontier.append(child)
    return None


@solves("bfs")
def bfs_by_levels_finding_the_actions_afterwards(problem):
    levels, seen = [{problem.start}], {problem.start}
    while levels[-1] and not any(map(problem.is_goal, levels[-1])):
        levels.append({problem.result(s, a) for s in levels[-1] for a in problem.actions(s)} - seen)
        seen |= levels[-1]
    if not levels[-1]:
        return None
    state, path = next(filter(problem.is_goal, levels.pop())), deque()
    for level in reversed(levels):
        steps = ((s, a) for s in level for a in problem.actions(s))
        state, action = next(step for step in list(steps) if problem.result(*step) == state)
        path.appendleft(action)
    return path


@solves("bfs")
def bfs_with_nodes_that_hold_their_actions(problem):
    frontier, seen = deque([(problem.start, problem.actions(problem.start), [])]), {problem.start}
    while frontier:
        state, actions, path = frontier.popleft()
        if problem.is_goal(state):
            return path
        for action in actions:
            child = problem.result(state, action)
            node = (child, problem.actions(child), [*path, action])
            if child not in seen:
                seen.add(child)
                frontier.append(node)
    return None


def best_first(problem, priority):
    """With lazy deletion and a closed set."""
    order, closed = count(), set()
    heap = [(0, next(order), 0, problem.start, [])]
    while heap:
        _, _, g, state, path = heapq.heappop(heap)
        if problem.is_goal(state):
            return path
        if state in closed:
            continue
        closed.add(state)
        for action in problem.actions(state):
            child, cost = problem.result(state, action), g + problem.cost(state, action)
            key = priority(cost, problem.h(child))
            heapq.heappush(heap, (key, next(order), cost, child, [*path, action]))
    return None


astar_with_a_closed_set = solves("astar")(partial(best_first, priority=lambda g, h: g + h))
solves("ucs")(partial(best_first, priority=lambda g, h: g))
solves("greedy")(lambda problem: best_first(problem, lambda g, h: (h, g)))


@solves("astar")
def astar_reopening_and_keeping_outdated_entries(problem):
    root, order = SearchNode(problem), count(0, -1)
    heap, reached = [(root.f, next(order), root)], {root.state: root}
    while heap:
        node = heapq.heappop(heap)[-1]
        if node.is_goal:
            return node
        for child in node.children():
            if child.state not in reached or child.g < reached[child.state].g:
                reached[child.state] = child
                heapq.heappush(heap, (child.f, next(order), child))
    return None


@solves("astar")
def astar_decreasing_keys_in_a_set(problem):
    actions = cache(problem.actions)
    waiting, g, paths = {problem.start}, {problem.start: 0}, {problem.start: []}
    while waiting:
        state = min(waiting, key=lambda each: g[each] + problem.h(each))
        if problem.is_goal(state):
            return paths[state]
        waiting.remove(state)
        for action in actions(state):
            child, cost = problem.result(state, action), g[state] + problem.cost(state, action)
            if cost < g.get(child, inf):
                g[child], paths[child] = cost, [*paths[state], action]
                waiting.add(child)
    return None


@dataclass(order=True)
class Item:
    priority: float
    path: list = field(compare=False)


class PathsOnly:
    """Keeps only paths, and walks each one again to find its state and its cost."""

    def __init__(self, weight):
        self.weight = weight

    def walk(self, problem, path):
        state, g = problem.start, 0
        for action in path:
            state, g = problem.result(state, action), g + problem.cost(state, action)
        return state, g + self.weight * problem.h(state)

    def __call__(self, problem):
        frontier, closed = queue.PriorityQueue(), set()
        frontier.put(Item(0, []))
        while not frontier.empty():
            path = frontier.get().path
            state, _ = self.walk(problem, path)
            if problem.is_goal(state):
                return path
            if state not in closed:
                closed.add(state)
                for action in problem.actions(state):
                    frontier.put(Item(self.walk(problem, [*path, action])[1], [*path, action]))
        return None


solves("astar")(PathsOnly(weight=1))
solves("ucs")(PathsOnly(weight=0))


@solves("ucs")
def ucs_noting_goals_early_but_stopping_late(problem):
    best = (0, []) if problem.is_goal(problem.start) else (inf, None)
    frontier, done = [(0, problem.start, [])], set()
    while frontier and frontier[0][0] < best[0]:
        g, state, path = frontier.pop(0)
        if state in done:
            continue
        done.add(state)
        for action in problem.actions(state):
            child, cost = problem.result(state, action), g + problem.cost(state, action)
            if problem.is_goal(child) and cost < best[0]:
                best = (cost, [*path, action])
            frontier.append((cost, child, [*path, action]))
        frontier.sort(key=lambda entry: entry[0])
    return best[1]


@solves("greedy")
def greedy_testing_early_and_printing(problem):
    if problem.is_goal(problem.start):
        return []
    paths, waiting = {problem.start: []}, [problem.start]
    while waiting:
        waiting.sort(key=problem.h, reverse=True)
        state = waiting.pop()
        print("expanding", state)
        for action in problem.actions(state):
            child = problem.result(state, action)
            if problem.is_goal(child):
                return [*paths[state], action]
            if child not in paths:
                paths[child] = [*paths[state], action]
                waiting.append(child)
    return None


for name in "dfs", "bfs", "ucs", "greedy", "astar":  # generators of events
    solves(name)(getattr(algorithms, name))

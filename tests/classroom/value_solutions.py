"""Students' branch and bound and expectimax: right in several ways, and wrong in the usual ones."""

from functools import cache, partial
from heapq import heappop, heappush
from itertools import count
from statistics import fmean


def stacked(problem, slack=0, updates=True, keeps_path=True, skips_repeats=True):
    best, best_path = problem.value(problem.start), []
    stack, seen = [(problem.start, [])], {problem.start}
    while stack:
        state, path = stack.pop()
        if problem.value(state) > best:
            best = problem.value(state) if updates else best
            best_path = path if keeps_path else best_path
        if problem.bound(state) - slack <= best:
            continue
        for action in problem.actions(state):
            child = problem.result(state, action)
            if not (skips_repeats and child in seen):
                seen.add(child)
                stack.append((child, [*path, action]))
    return best_path


def recursive(problem):
    """Only dead ends become the incumbent, ties are searched, and no state is remembered."""
    best = [-1, []]

    def visit(state, path):
        if not problem.actions(state) and problem.value(state) > best[0]:
            best[:] = problem.value(state), path
        for action in problem.actions(state):
            child = problem.result(state, action)
            if problem.bound(child) >= best[0]:
                visit(child, [*path, action])

    visit(problem.start, [])
    return best[1]


def best_bound_first(problem):
    order, best, best_path = count(), -1, []
    heap, seen = [(-problem.bound(problem.start), next(order), problem.start, [])], set()
    while heap and -heap[0][0] > best:
        _, _, state, path = heappop(heap)
        if state not in seen:
            seen.add(state)
            if problem.value(state) > best:
                best, best_path = problem.value(state), path
            for action in problem.actions(state):
                child = problem.result(state, action)
                heappush(heap, (-problem.bound(child), next(order), child, [*path, action]))
    return best_path


def weighted(pairs):
    return sum(probability * value for probability, value in pairs)


def expectimax(problem, of_choice=max, of_chance=weighted, remember=cache):
    @remember
    def value(state):
        if problem.is_goal(state):
            return 1
        values = [
            of_chance([(p, value(after)) for p, after in problem.outcomes(state, action)])
            for action in problem.actions(state)
        ]
        return of_choice(values) if values else 0

    return value(problem.start)


def endless(problem):
    while True:
        try:  # noqa: SIM105
            problem.actions(problem.start)
        except:  # noqa: E722
            pass


RIGHT = [
    ("branch_and_bound", stacked),
    ("branch_and_bound", partial(stacked, skips_repeats=False)),
    ("branch_and_bound", recursive),
    ("branch_and_bound", best_bound_first),
    ("expectimax", expectimax),
    ("expectimax", partial(expectimax, remember=lambda function: function)),
]
# Each with a fact that its report must hold.
WRONG = [
    ("branch_and_bound", partial(stacked, slack=1), "bound is 52"),
    ("branch_and_bound", partial(stacked, updates=False), "reached"),
    ("branch_and_bound", partial(stacked, keeps_path=False), "reached"),
    ("branch_and_bound", partial(stacked, slack=-52), "prune"),
    ("branch_and_bound", lambda problem: stacked(problem)[::-1], "item 1"),
    ("branch_and_bound", lambda problem: 52, "returned 52"),
    ("branch_and_bound", lambda problem: problem.bound(), "problem.bound(state)"),
    ("expectimax", partial(expectimax, of_chance=lambda ps: max(v for _, v in ps)), "maximum"),
    ("expectimax", partial(expectimax, of_chance=lambda ps: fmean(v for _, v in ps)), "ignores"),
    ("expectimax", partial(expectimax, of_choice=fmean), "mean at a choice"),
    ("expectimax", lambda problem: None, "None"),
    ("expectimax", lambda problem: 1 / 0, "ZeroDivisionError"),
]

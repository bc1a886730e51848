"""Answers that fall short of the model's. Each replaces it, and may use its helpers."""

MUST_BUILD = "heuristic = classroom.must_build"
STUCK = """
def heuristic(position):
    for fan in position.fans:
        for n, card in enumerate(fan):
            on_next = any(c.suit == card.suit and c.rank == card.rank + 1 for c in fan[:n])
            if lies_on_lower(card, fan[:n]) and (card.rank == 13 or on_next):
                return inf
    return classroom.must_build(position)
"""
RINGS = "heuristic = lambda p: classroom.must_build(p) + rings(p)"
DEADLOCKS = "heuristic = lambda p: inf if is_deadlocked(p) else classroom.must_build(p)"

_FORCING = """
def prune(position, move):
    forced = [m for m in position.card_moves if m.goes_up]
    forced = forced or [m for m in position.card_moves if {}]
    return bool(forced) and move != forced[0]
"""
UP, KINGS = _FORCING.format("False"), _FORCING.format("m.onto.rank == 13")
HARMLESS = "prune = lambda position, move: harmless_move(position) not in (None, move)"

HASTY = """
def player(position):
    moves = sorted(position.legal_moves, key=lambda move: not move.goes_up)
    return moves[0]
"""
CAREFUL = "player = lambda position: harmless_move(position) or position.legal_moves[0]"

NO_VISITED_SET = """
def bfs(problem):
    frontier = deque([(problem.start, [])])
    while frontier:
        state, path = frontier.popleft()
        if problem.is_goal(state):
            return path
        frontier += [(problem.result(state, a), [*path, a]) for a in problem.actions(state)]
"""
FILLS_MEMORY = """
def heuristic(position):
    frontier = []
    while True:
        frontier.append([position] * 10_000)
        print(len(frontier), "so far" * 100)
        if len(frontier) % 50 == 0:
            display(position)
"""
NEVER_ENDS = """
def prune(position, move):
    while True:
        pass
"""

BEGINNER = {
    "dfs": """
def dfs(problem):
    path, seen = [], set()
    def go(state):
        if problem.is_goal(state):
            return True
        seen.add(state)
        for action in problem.actions(state):
            child = problem.result(state, action)
            if child not in seen:
                path.append(action)
                if go(child):
                    return True
    return path if go(problem.start) else None
""",
    "astar": "def astar(problem):\n    return problem.start.path",
    "heuristic": """
def heuristic(position):
    n = 0
    try:
        while n < len(position.fans):
            if position.fans[n]:
                n += 1
    except:
        pass
    return classroom.cards_left(position)
""",
    "prune": """
def prune(position, move):
    ups = [m for m in position.card_moves if m.goes_up]
    return ups and move != ups[0]
""",
    "player": "def player(position):\n    position.legal_moves[0]",
}

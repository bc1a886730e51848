"""Pictures of a search's tree, for the stepper and for a slide.

A large tree is *folded*: the root, the way to one node and what lies near are drawn, and each of
those nodes says how many below it are not.
"""

import textwrap
from collections import Counter, deque
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from lucie_widget.classroom.history import Entry
from lucie_widget.classroom.narration import score, step_sentence
from lucie_widget.classroom.playback import Playback
from lucie_widget.classroom.problem import ENDINGS, NO_GOAL, Aim, Kind, SearchNode
from lucie_widget.core.formatting import counted
from lucie_widget.svg.document import Diagram, svg_document, xml_text
from lucie_widget.svg.tree import Dot, place_dots, tree_svg

_LONGEST_LABEL = 20
_STATUSES: dict[str, str] = {
    Kind.GENERATE: "frontier",
    Kind.DUPLICATE: "duplicate",
    Kind.PRUNE: "pruned",
}
_LINES_FOUND: dict[str, str] = {
    Kind.SOLUTION: "solution",
    Kind.OPTIMUM: "best",
    Kind.ESTIMATE: "chosen",
}


class Capacity(NamedTuple):
    """How much of a tree a picture can hold."""

    levels: int
    top_levels: int  # of those, how many stay with the root when the focus is far below it
    across: int  # dots to a level


IN_STEPPER = Capacity(levels=7, top_levels=1, across=11)
_IF_WHOLE = Capacity(levels=17, top_levels=8, across=56)
_IF_FOLDED = Capacity(levels=15, top_levels=8, across=18)
_IF_DEEP = Capacity(levels=12, top_levels=6, across=18)

_WIDTH, _HEIGHT, _MARGIN = 1280, 720, 20
_LINE, _LETTERS_TO_A_LINE, _MOST_LINES = 23, 120, 4
_LEVEL_HEIGHT = 36
_MOVES_AT_EACH_END = 12  # of a long solution, in the caption
# A small tree is drawn in a smaller space, which is then enlarged to fill the slide.
_ZOOMS = (2, 1.6, 1.3, 1.15)


def stepper_tree(playback: Playback, focus: Entry | None = None, also: Sequence[Entry] = ()) -> str:
    """The inside of an SVG of the tree around `focus`, which is by default the current node."""
    with playback.lock:
        dots = fold(playback, focus or playback.entry, IN_STEPPER, also)
    return tree_svg(dots)


def slide(playback: Playback, caption: str | None) -> Diagram:
    """The tree at the present step. What is left out is said, whatever the `caption`."""
    dots = _dots_for_a_slide(playback)
    if caption is None:
        caption = _summary(playback)
    omissions = _omissions(dots, playback.history.counts.generated)
    lines = _wrapped(caption) + _wrapped(omissions)
    height = _HEIGHT - 2 * _MARGIN - _LINE * len(lines)
    width = _WIDTH - 2 * _MARGIN
    zoom = _zoom(dots, width, height)
    tree = tree_svg(dots, int(width / zoom), int(height / zoom), centred=True)
    texts = (
        f'<text x="{_MARGIN + 6}" y="{_MARGIN + height + _LINE * n}">{xml_text(line)}</text>'
        for n, line in enumerate(lines, 1)
    )
    body = (
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="#fff"/><g color="#24292f"'
        f' transform="translate({_MARGIN} {_MARGIN})scale({zoom})">{tree}</g>'
        f'<g font-size="18" fill="#24292f">{"".join(texts)}</g>'
    )
    description = f"{caption} {omissions}".strip() or "A search tree"
    return Diagram(svg_document(_WIDTH, _HEIGHT, description, body), description)


def fold(
    playback: Playback, focus: Entry, capacity: Capacity, also: Sequence[Entry] = ()
) -> list[Dot]:
    """A bounded number of dots, however large the tree. They include the focus, and `also`."""
    playback.history.update_sizes()
    answers = playback.history.answers if playback.aim is Aim.BEST else []
    marked = {step.entry: "best" for step in answers[-1:]}  # the incumbent
    if found_line := _LINES_FOUND.get(playback.history.current.event.kind):
        marked = dict.fromkeys(playback.entry.lineage(), found_line)
    ways = [entry.lineage() for entry in (focus, *also, *(step.entry for step in answers[-1:]))]
    root, on_path = ways[0][0], set(ways[0])
    ways = [way for way in ways if way[0] is root]  # an algorithm may grow several trees
    below = _unfold(ways, _depths(ways, capacity), capacity.across)
    found: list[Dot] = []
    queue: deque[tuple[Entry, int]] = deque([(root, -1)])
    while queue:
        entry, parent = queue.popleft()
        queue += ((child, len(found)) for child in sorted(below[entry], key=lambda e: e.number))
        node, status = entry.node, entry.status or Kind.GENERATE
        found.append(
            Dot(
                number=entry.number,
                parent=parent,
                depth=node.depth,
                label=label(node),
                score=score(playback, entry),
                status=marked.get(entry) or _STATUSES.get(status, "expanded"),
                folded=entry.size - 1 - sum(child.size for child in below[entry]),
                on_path=entry in on_path,
                current=entry is focus,
                is_chance=getattr(node, "is_chance", False),
            )
        )
    return found


def label(node: SearchNode) -> str:
    """The action that led to a node, in a few letters."""
    text = " ".join(str(node.action).split()) if node.parent else "start"
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _depths(ways: list[list[Entry]], capacity: Capacity) -> set[int]:
    """The levels to draw: those of the root and the ways' ends, then those nearest the focus."""
    focus = ways[0][-1]
    here = focus.node.depth
    depths = {*range(capacity.top_levels), *(len(way) - 1 for way in ways)}
    if focus.children:
        depths.add(here + 1)
    for depth in (
        *range(here, max(here - capacity.levels, 0), -1),
        *range(here, here + capacity.levels),
    ):
        if len(depths) < capacity.levels:
            depths.add(depth)
    return depths


def _unfold(ways: list[list[Entry]], depths: set[int], across: int) -> dict[Entry, list[Entry]]:
    """Each entry to draw, with those that hang from it: first the ways, then what has room."""
    below: dict[Entry, list[Entry]] = {ways[0][0]: []}
    widths: Counter[int] = Counter()

    def hang(entry: Entry, above: Entry) -> None:
        if entry not in below:
            below[entry] = []
            below[above].append(entry)
            widths[entry.node.depth] += 1

    def room_below(entry: Entry) -> int:
        depth = entry.node.depth + 1
        return across - widths[depth] if depth in depths else 0

    for way in ways:
        drawn = [way[depth] for depth in sorted(depths) if depth < len(way)]
        for above, entry in pairwise(drawn):
            hang(entry, above)
    for entry in [each for each in ways[0] if each in below]:
        for child in _nearest(entry.children, below[entry])[: max(room_below(entry), 0)]:
            hang(child, entry)
    queue = deque(ways[0][:1])
    while queue:
        entry = queue.popleft()
        if len(entry.children) - len(below[entry]) <= room_below(entry) > 0:
            for child in entry.children:
                hang(child, entry)
        queue += below[entry]
    return below


def _nearest(children: list[Entry], drawn: list[Entry]) -> list[Entry]:
    """The children that are not yet drawn, beginning with those beside the first that is."""
    middle = next((entry.number for entry in drawn), 0)
    others = set(children).difference(drawn)
    return sorted(others, key=lambda child: (abs(child.number - middle), child.number))


def _dots_for_a_slide(playback: Playback) -> list[Dot]:
    """Every node if all will go in. Otherwise far fewer, so that those can be read."""
    focus = playback.entry
    has_given_up = playback.history.current.event.kind in NO_GOAL
    if has_given_up:  # no node is current, so show the deepest of its last tree
        level = focus.lineage()[:1]
        while deeper := [child for entry in level for child in entry.children]:
            level = deeper
        focus = level[0]
    dots = fold(playback, focus, _IF_WHOLE)
    if any(dot.folded for dot in dots):
        is_deep = focus.node.depth >= _IF_FOLDED.levels
        dots = fold(playback, focus, _IF_DEEP if is_deep else _IF_FOLDED)
    return [dot._replace(on_path=False, current=False) for dot in dots] if has_given_up else dots


def _zoom(dots: list[Dot], width: int, height: int) -> float:
    """The greatest enlargement at which every node keeps its label."""
    depths = {dot.depth for dot in dots}
    for zoom in _ZOOMS:
        if len(depths) * _LEVEL_HEIGHT + 30 <= height / zoom:
            boxes = place_dots(dots, width / zoom - 40, height / zoom - 30)
            if all(box.lines for box in boxes):
                return zoom
    return 1


def _summary(playback: Playback) -> str:
    name, counts, event = playback.name, playback.counts, playback.history.current.event
    work = f"{counted(counts.expanded, 'node')} expanded, {counts.generated:,} generated."
    if event.kind is Kind.SOLUTION:
        moves = [label(node) for node in event.node.lineage()[1:]]
        solved = f"Solved in {counted(len(moves), 'move')}"
        if len(moves) > 2 * _MOVES_AT_EACH_END + 1:
            moves[_MOVES_AT_EACH_END:-_MOVES_AT_EACH_END] = ["…"]
        return f"{name}: {work} {solved}{': ' if moves else ''}{', '.join(moves)}."
    if event.kind in ENDINGS:
        return f"{name}: {work} {step_sentence(playback)}"
    return f"{name}, not yet at its end, after {counted(playback.history.at, 'step')}: {work}"


def _omissions(dots: list[Dot], nodes: int) -> str:
    """Which of the `nodes` that the search has made are not in the picture."""
    folded = sum(dot.folded for dot in dots)
    elsewhere = nodes - len(dots) - folded
    depths = sorted({dot.depth for dot in dots})
    said = []
    if elsewhere:
        said.append(f"This is the latest round; earlier ones made {counted(elsewhere, 'node')}.")
    if folded:
        said.append(f"Drawn: {counted(len(dots), 'node')}. Folded into the counts +n: {folded:,}.")
    for above, below in pairwise(depths):
        if below == above + 2:
            said.append(f"Level {above + 1} is left out.")
        elif below > above + 2:
            said.append(f"Levels {above + 1:,} to {below - 1:,} are left out.")
    return " ".join(said)


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _LETTERS_TO_A_LINE, max_lines=_MOST_LINES, placeholder=" …")

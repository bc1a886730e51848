"""A search as a figure for a slide: its tree from the root, a legend and a caption."""

import textwrap
from itertools import pairwise

from lucie_widget.classroom import folding, narration
from lucie_widget.classroom.folding import Room
from lucie_widget.classroom.problem import Kind
from lucie_widget.classroom.progress import Progress
from lucie_widget.classroom.tape import Entry, Tape
from lucie_widget.core.prose import counted
from lucie_widget.svg.board import svg_document, xml_text
from lucie_widget.svg.diagram import Diagram
from lucie_widget.svg.tree import tree_svg
from lucie_widget.svg.tree_layout import Dot, lay_out

_WIDTH, _HEIGHT, _MARGIN = 1280, 720, 20
_LINE, _LETTERS_TO_A_LINE, _MOST_LINES = 23, 120, 4
_LEVEL_HEIGHT = 36
_MOVES_AT_EACH_END = 12  # of a long solution, in the caption
_IF_WHOLE = Room(levels=17, top_levels=8, across=56)
_IF_FOLDED = Room(levels=15, top_levels=8, across=18)
_IF_DEEP = Room(levels=12, top_levels=6, across=18)
# A small tree is drawn in a smaller space, which is then enlarged to fill the slide.
_ZOOMS = (2, 1.6, 1.3, 1.15)


def figure(progress: Progress, name: str, caption: str | None) -> Diagram:
    """The tree at the present step. What is left out is said, whatever the `caption`."""
    tape = progress.tape
    dots = _dots(tape, _focus(tape), name if progress.is_built_in else None)
    if caption is None:
        caption = _summary(progress, name)
    omissions = _omissions(tape, dots)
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


def _focus(tape: Tape) -> Entry:
    """The current node; or, where a search has ended with no goal, the deepest of its last tree."""
    if not _has_given_up(tape):
        return tape.frame.entry
    level = folding.ancestors(tape.frame.entry)[:1]
    while deeper := [child for entry in level for child in entry.children]:
        level = deeper
    return level[0]


def _has_given_up(tape: Tape) -> bool:
    return tape.frame.event.kind in (Kind.EXHAUSTED, Kind.UNKNOWN)


def _dots(tape: Tape, focus: Entry, algorithm: str | None) -> list[Dot]:
    """Every node if all will go in. Otherwise far fewer, so that those can be read."""
    for room in _IF_WHOLE, _IF_FOLDED if focus.node.depth < _IF_FOLDED.levels else _IF_DEEP:
        dots = folding.dots(tape, focus, room, algorithm)
        if not any(dot.folded for dot in dots):
            break
    if _has_given_up(tape):
        return [dot._replace(on_path=False, current=False) for dot in dots]
    return dots


def _zoom(dots: list[Dot], width: int, height: int) -> float:
    """The greatest enlargement at which every node keeps its label."""
    depths = {dot.depth for dot in dots}
    for zoom in _ZOOMS:
        if len(depths) * _LEVEL_HEIGHT + 30 <= height / zoom:
            boxes = lay_out(dots, width / zoom - 40, height / zoom - 30)
            if all(box.lines for box in boxes):
                return zoom
    return 1


def _summary(progress: Progress, name: str) -> str:
    tape, counts, event = progress.tape, progress.counts, progress.tape.frame.event
    work = f"{counted(counts.expanded, 'node')} expanded, {counts.generated:,} generated."
    if event.kind is Kind.SOLUTION:
        moves = [folding.label(node) for node in event.node.lineage()[1:]]
        solved = f"Solved in {counted(len(moves), 'move')}"
        if len(moves) > 2 * _MOVES_AT_EACH_END + 1:
            moves[_MOVES_AT_EACH_END:-_MOVES_AT_EACH_END] = ["…"]
        return f"{name}: {work} {solved}{': ' if moves else ''}{', '.join(moves)}."
    if _has_given_up(tape):
        return f"{name}: {work} {narration.sentence(event)}"
    return f"{name}, not yet at its end, after {counted(tape.at, 'step')}: {work}"


def _omissions(tape: Tape, dots: list[Dot]) -> str:
    """What the search has made, and the picture does not show."""
    folded = sum(dot.folded for dot in dots)
    elsewhere = tape.counts.generated - len(dots) - folded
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

"""A search's tree, in the stepper and as a figure."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

import lucie_widget as lucie
from lucie_widget.classroom import POSITIONS, Problem, figures
from lucie_widget.observed import state_of
from lucie_widget.svg.tree import place_dots
from tests.classroom.test_search import ALGORITHMS

PRUNING = {"force_foundations": True, "safe_builds": True, "dead_ends": True}


class Wordy(Problem):
    start = 0

    def actions(self, state):
        return [f"<add> {n} & 漢字, which is a very long name" for n in range(1, 40)]

    def result(self, state, action):
        return state + int(action.split()[1])

    def is_goal(self, state):
        return state == 100


def ran(*arguments, **keywords):
    search = lucie.Search(*arguments, **keywords)
    search.run()
    return search


def read(diagram):
    """The text that shows on each node, by its state; and all the figure's text."""
    root = ElementTree.fromstring(str(diagram))
    nodes = [
        (node[0].text.rpartition(": ")[2], " ".join(list(node.itertext())[1:]).split())
        for node in root.iterfind(".//*[@data-node]")
    ]
    return nodes, " ".join(root.itertext())


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    "start", [lucie.Game(13), POSITIONS["transpositions"], Wordy()], ids=["deal", "ending", "wordy"]
)
def test_the_steppers_tree_accounts_for_every_node_and_none_overlaps(algorithm, start):
    search = lucie.Search(start, algorithm, budget=400)
    while not search.verdict:
        search.step(37)
        playback = state_of(search)
        waiting, _ = playback.waiting(5)
        dots = figures.fold(playback, playback.entry, figures.IN_STEPPER, waiting)
        assert dots[0].label == "start"
        assert {dot.number for dot in dots} >= {entry.number for entry in waiting}
        assert sum(1 + dot.folded for dot in dots) == playback.entry_numbered(dots[0].number).size
        boxes = place_dots(dots, 490, 299)
        for dot, box in zip(dots, boxes, strict=True):
            assert box.lines or not dot.on_path
            assert box.width / 2 <= box.x <= 490 - box.width / 2
            assert box.height / 2 <= box.y <= 299 - box.height / 2
        for a, b in combinations(boxes, 2):
            assert (
                2 * abs(a.x - b.x) >= a.width + b.width or 2 * abs(a.y - b.y) > a.height + b.height
            )


def test_a_small_search_is_drawn_whole_with_its_root_labels_and_solution(tmp_path):
    search = ran(POSITIONS["greedy-detour"], "astar")
    search.diagram().save(tmp_path / "astar.svg")
    svg = (tmp_path / "astar.svg").read_text("utf-8")
    nodes, text = read(svg)
    assert len(nodes) == search.counts.generated
    assert all(len(words) == 2 and words[1].startswith("f=") for _, words in nodes)
    solution = [words[0] for state, words in nodes if state == "solution"]
    assert solution == ["start", *map(str, search.path)]
    assert re.search(r"astar\D+16\D+41\D+13\D+JS, TH, QH-KH", text)
    assert "olded" not in text
    assert 'viewBox="0 0 1280 720"' in svg
    assert "href" not in svg


def test_a_large_search_says_what_is_left_out_whatever_its_caption():
    search = ran(lucie.Game(13), "dfs", **PRUNING)
    nodes, text = read(search.diagram("Pruned <DFS>"))
    folded = sum(int(word) for _, words in nodes for word in words if word.startswith("+"))
    assert len(nodes) + folded == search.counts.generated
    assert re.search(rf"Pruned <DFS>\D+{len(nodes)}\D+{folded}\D+6\D+63\D", text)  # and levels
    assert (nodes[0][1][0], nodes[-1][1][0]) == ("start", str(search.path[-1]))


def test_rounds_losses_and_unfinished_searches_are_told_as_they_are():
    search = ran(POSITIONS["tempting-build"], "iddfs")
    nodes, text = read(search.diagram())
    earlier = int(re.search(r"earlier\D+(\d+)", text)[1])
    assert len(nodes) + earlier == search.counts.generated
    search.goto(0)
    assert "0 steps" in read(search.diagram())[1]
    lost = ran(POSITIONS["tempting-build"].play("JD-QD"), "bfs")
    nodes, text = read(lost.diagram())
    assert [state for state, _ in nodes] == ["expanded"]
    assert (lost.verdict, str(lost) in text) == ("unwinnable", True)
    assert "<add> 39 & 漢字" in read(ran(Wordy(), "greedy").diagram())[1]

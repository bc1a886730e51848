"""Arrows are read back from the picture, as points along each one's middle."""

import cmath
import json
import re
from itertools import permutations
from math import radians
from xml.etree import ElementTree

import pytest

import lucie_widget as lucie
from lucie_widget.svg.arrows import arrows_svg
from lucie_widget.svg.spread import CELL_HEIGHT, CELL_WIDTH, Spot
from tests.node import run_node

# In deal 13, 6S, 2S, 6D and TD top the first row's fans, and 9C and 3H lie below 6S.
MEETINGS = {
    "chained": "6S-2S 2S-6D",
    "chained, and back past the start": "2S-6D 6D-6S",
    "chained upward": "3H-9C 9C-6S",
    "opposite": "6S-2S 2S-6S",
    "opposite, up and down": "6S-9C 9C-6S",
    "one source, in line": "6S-2S 6S-6D",
    "one target, in line": "6S-6D 2S-6D",
    "one target, in line upward": "9C-6S 3H-6S",
    "one target, from one fan": "KS-TD 6S-TD",
    "one within the other": "6S-TD 2S-6D",
    "three in line": "6S-2S 2S-6D 6S-6D",
    "one foundation": "AH 2H",
}


def courses(svg):
    """Each arrow's points from tail to tip, as complex numbers."""
    found = []
    for path in ElementTree.fromstring(svg).findall("{*}path"):
        bend, _, x, y = map(float, re.findall(r"-?[\d.]+", path.get("d").split("Q")[1])[:4])
        tip_x, tip_y, turn = map(float, re.findall(r"-?[\d.]+", path.get("transform")))
        tail, steps = complex(x, y + 1), [n / 100 for n in range(101)]
        curve = [(1 - t) ** 2 * tail + 2 * t * (1 - t) * bend for t in steps]
        found.append([complex(tip_x, tip_y) + p * cmath.rect(1, radians(turn)) for p in curve])
    return found


def distance(point, course):
    return min(abs(point - other) for other in course)


@pytest.mark.parametrize(("gap", "cells"), [(1, -1), (3, 1)])
def test_an_arrow_to_a_gap_ends_in_that_gap(gap, cells):
    position = lucie.Position.parse("- | KS | -")
    [course] = courses(str(lucie.diagram(position, arrows=f"KS-gap{gap}")))
    assert (course[-1] - course[0]).real == pytest.approx(cells * CELL_WIDTH, abs=1)


def test_an_arrow_to_a_foundation_ends_in_its_middle():
    svg = str(lucie.diagram(lucie.Position.parse("KC | KS"), arrows="KC KS"))
    to_clubs, to_spades = (course[-1].real for course in courses(svg))
    assert (to_clubs + to_spades) / 2 == pytest.approx(
        float(re.search(r'width="(\d+)', svg)[1]) / 2
    )


@pytest.mark.parametrize("arrows", MEETINGS.values(), ids=MEETINGS)
def test_arrows_that_meet_stay_distinct(arrows):
    drawn = courses(str(lucie.diagram(lucie.Game(13), arrows=arrows)))
    assert len(drawn) == len(arrows.split())
    for one, other in permutations(drawn, 2):
        assert distance(one[-1], [other[0], other[-1]]) >= 15  # a head is 16 wide
        apart = [point for point in one if distance(point, other) > 6]  # a shaft is 6 wide
        assert len(apart) > len(one) / 2


def test_the_live_board_draws_the_same_arrows():
    spots = {"2S": (50, 50, 0), "3S": (200, 50, 13), "4S": (350, 50, -13), "5S": (50, 160, 5)}
    arrows = ["2S-3S", "3S-4S", "2S-4S", "2S-5S", "5S-2S", "4S-2S"]
    script = f"""
        import {{ shapes }} from "./js/table/arrows.js";
        const spots = Object.entries({json.dumps(spots)}).map(([k, at]) => [k, [...at, 1]]);
        const arrows = {json.dumps(arrows)};
        const grid = {{ cell: [{CELL_WIDTH}, {CELL_HEIGHT}] }};
        console.log(shapes({{ spots: new Map(spots), layout: {{ arrows }}, grid }}));
    """
    live = courses(f"<svg>{run_node('--input-type=module', '--eval', script)}</svg>")
    ends = [(Spot(*spots[arrow[:2]]), Spot(*spots[arrow[3:]])) for arrow in arrows]
    still = courses(f"<svg>{''.join(arrows_svg(ends))}</svg>")
    assert len(live) == len(arrows)
    for one, other in zip(live, still, strict=True):
        assert one == pytest.approx(other, abs=1)

import cmath
import re
from math import radians, tan
from xml.etree import ElementTree

import pytest

import lucie_widget as lucie
from lucie_widget.svg import html
from lucie_widget.svg.deck import HEIGHT, INDEX, WIDTH
from lucie_widget.svg.spread import CELL_HEIGHT, CELL_WIDTH, corners, spread

SVG = "{http://www.w3.org/2000/svg}"


def test_a_picture_is_self_contained_and_has_every_card():
    root = ElementTree.fromstring(lucie.Game(13).position._repr_svg_())
    used = [use.get("href") for use in root.iter(f"{SVG}use")]
    assert used.count("#lupaper") == 52
    assert set(used) <= {f"#{element.get('id')}" for element in root.iter()}
    assert "8D KS 6S" in root.get("aria-label")


def test_any_caption_leaves_the_picture_well_formed():
    root = ElementTree.fromstring(str(lucie.diagram(lucie.Game(13), caption="<b> & \x01")))
    assert "<b> & \ufffd" in root.itertext()


@pytest.mark.parametrize(
    ("rules", "spent", "words"),
    [
        ("three-shuffles", True, ["merci spent"]),
        ("three-shuffles", False, ["merci unspent"]),
        ("classic", False, []),
    ],
)
def test_a_picture_says_whether_the_merci_is_spent(rules, spent, words):
    position = lucie.Position([["QS", "KS"]], rules=rules, redeals_left=0, merci_spent=spent)
    root = ElementTree.fromstring(str(lucie.diagram(position)))
    assert re.findall(r"merci \w+", " ".join(root.itertext())) == words
    assert re.findall(r"merci \w+", root.get("aria-label")) == words


def test_a_table_shows_markup_as_text():
    root = ElementTree.fromstring(html.table(["<h>"], [["a & <b>"]]))
    assert list(root.itertext()) == ["<h>", "a & <b>"]


def covers(spot, point):
    offset = (point - complex(spot.x, spot.y)) / cmath.rect(spot.scale, radians(spot.turn))
    return abs(offset.real) < WIDTH / 2 - 0.5 and abs(offset.imag) < HEIGHT / 2 - 0.5


@pytest.mark.parametrize("count", range(1, 53))
def test_a_fan_keeps_to_its_cell_and_covers_no_rank_or_suit(count):
    spots = spread(count)
    assert len(spots) == count
    for n, spot in enumerate(spots):
        assert all(0 < p.real < CELL_WIDTH and 0 < p.imag < CELL_HEIGHT for p in corners(spot))
        assert not any(covers(later, p) for later in spots[n + 1 :] for p in corners(spot, INDEX))
        assert spot.scale >= 0.65 or count > 15


@pytest.mark.parametrize("count", range(2, 6))
def test_the_cards_of_a_fan_turn_about_one_pivot(count):
    first, *others = spread(count)
    # Each card's long axis meets the middle line of the cell at the same depth.
    depths = [s.y + (s.x - CELL_WIDTH / 2) / tan(radians(s.turn)) for s in spread(count) if s.turn]
    assert first.turn == -others[-1].turn <= -6
    assert depths == pytest.approx([depths[0]] * len(depths), rel=0.02)


def size(picture):
    root = ElementTree.fromstring(str(picture))
    return int(root.get("width")), int(root.get("height"))


def test_a_picture_of_a_few_fans_is_small():
    whole, few = size(lucie.diagram(lucie.Game(13))), size(lucie.diagram(lucie.Position([["KS"]])))
    assert few[0] < whole[0] * 0.4
    assert few[1] < whole[1] * 0.6


def test_a_picture_for_print_has_a_white_ground():
    root = ElementTree.fromstring(str(lucie.diagram(lucie.Game(13), style="print")))
    assert root.find(f"{SVG}rect").get("fill") == "#fff"
    assert "#fff" not in {text.get("fill") for text in root.iter(f"{SVG}text")}
    with pytest.raises(lucie.LucieError, match="'paper'"):
        lucie.diagram(lucie.Game(13), style="paper")

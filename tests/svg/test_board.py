import re
from xml.etree import ElementTree

import pytest

import lucie_widget as lucie
from lucie_widget.svg import html
from lucie_widget.svg.deck import HEIGHT, WIDTH
from lucie_widget.svg.spread import CELL_HEIGHT, CELL_WIDTH, spread

SVG = "{http://www.w3.org/2000/svg}"


def test_a_picture_is_self_contained_and_has_every_card():
    root = ElementTree.fromstring(lucie.Game(13).position._repr_svg_())
    used = [use.get("href") for use in root.iter(f"{SVG}use")]
    assert used.count("#lup") == 52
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
    assert [text for text in root.itertext() if "merci" in text] == words
    assert re.findall(r"merci \w+", root.get("aria-label")) == words


def test_a_table_shows_markup_as_text():
    root = ElementTree.fromstring(html.table(["<h>"], [["a & <b>"]]))
    assert list(root.itertext()) == ["<h>", "a & <b>"]


@pytest.mark.parametrize("count", range(1, 53))
def test_a_fan_keeps_to_its_cell_and_covers_no_rank_or_suit(count):
    spots = spread(count)
    assert len(spots) == count
    for n, (x, y, _, scale) in enumerate(spots):
        assert 4 <= x - WIDTH * scale / 2 < x + WIDTH * scale / 2 <= CELL_WIDTH - 4
        assert 2 <= y - HEIGHT * scale / 2 < y + HEIGHT * scale / 2 <= CELL_HEIGHT - 2
        assert all(s.x - x >= 17 * scale or s.y - y >= 36 * scale for s in spots[n + 1 :])
        assert scale >= 0.65 or count > 15


def test_a_move_disturbs_no_other_card_of_a_short_fan():
    assert spread(4)[:3] == spread(3)
    assert spread(3)[:1] == spread(1)

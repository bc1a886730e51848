"""The cards' faces. Static pictures and the live board both draw from here.

The shapes are in deck.svg. A drawing refers to them by name, and `with_shapes` adds those it uses.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lucie_widget.core.cards import ACE, DECK, Card, Suit

WIDTH, HEIGHT = 64, 90
INDEX = (2, 3, 16, 33)  # the left, top, right and bottom of the rank and suit in a card's corner
WATERMARK_COLUMN, BACK_COLUMN = 13, 14  # of the sprite, after the thirteen ranks


class Colours(NamedTuple):
    ink: str  # of the rank and the pips
    robe: str  # of a court figure
    trim: str


_BLACK, _RED, _GREEN, _BLUE = "#1c2029", "#c4202f", "#14753a", "#1559c4"
_TWO_COLOURS = {
    Suit.CLUBS: Colours(_BLACK, "#23574f", "#c8323c"),
    Suit.DIAMONDS: Colours(_RED, "#d4552b", "#23574f"),
    Suit.HEARTS: Colours(_RED, "#c4202f", "#2b4a8b"),
    Suit.SPADES: Colours(_BLACK, "#26396b", "#c8323c"),
}
_FOUR_COLOURS = _TWO_COLOURS | {
    Suit.CLUBS: Colours(_GREEN, _GREEN, "#c8323c"),
    Suit.DIAMONDS: Colours(_BLUE, _BLUE, "#c8323c"),
}

_COURTS = {11: "jack", 12: "queen", 13: "king"}
_STYLES = (
    ".lurank,.lucourt{stroke-linecap:round;stroke-linejoin:round}"
    ".lurank{fill:none;stroke:currentColor;stroke-width:2.3}"
    ".lucourt{stroke:#33241c;stroke-width:1.7}"
)

# The pips of each rank, from the card's centre: those repeated upside down, and those drawn once.
_CORNERS, _SIDES, _INNER = [(-10, -34), (10, -34)], [(-10, 0), (10, 0)], [(-10, -11), (10, -11)]
_PIPS: dict[int, tuple[list[tuple[int, int]], list[tuple[int, int]]]] = {
    2: ([(0, -30)], []),
    3: ([(0, -30)], [(0, 0)]),
    4: (_CORNERS, []),
    5: (_CORNERS, [(0, 0)]),
    6: (_CORNERS, _SIDES),
    7: (_CORNERS, [*_SIDES, (0, -17)]),
    8: ([*_CORNERS, (0, -17)], _SIDES),
    9: ([*_CORNERS, *_INNER], [(0, 0)]),
    10: ([*_CORNERS, *_INNER, (0, -23)], []),
}


def card_shapes(card: Card, four_colour: bool = False, is_covered: bool = False) -> str:
    """A card with its top left corner at the origin. A covered card shows its index alone."""
    colours = (_FOUR_COLOURS if four_colour else _TWO_COLOURS)[card.suit]
    printed = _index(card) if is_covered else _face(card, colours)
    return f'{_use("paper")}<g color="{colours.ink}">{printed}</g>'


def watermark(suit: Suit, colour: str = "#fff") -> str:
    """The faint suit on an empty foundation."""
    return _use(suit, f'transform="translate(32 45)scale(2.2)" color="{colour}" opacity=".3"')


def sprite() -> str:
    """The whole deck as one image, for the live board, which draws the paper itself.

    Each suit has a row: its cards from Ace to King, its watermark, and the back.
    """
    rows = []
    for row, (suit, colours) in enumerate(_TWO_COLOURS.items()):
        faces = [_face(card, colours) for card in DECK if card.suit is suit]
        cells = enumerate([*faces, watermark(suit), _use("back")])
        inside = "".join(f'<svg x="{n * WIDTH}">{cell}</svg>' for n, cell in cells)
        rows.append(f'<svg class="{suit}" y="{row * HEIGHT}" color="{colours.ink}">{inside}</svg>')
    box = f'viewBox="0 0 {15 * WIDTH} {4 * HEIGHT}" preserveAspectRatio="none"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{with_shapes("".join(rows))}</svg>'


def four_colour_styles() -> str:
    """The CSS that turns the sprite into a four-colour deck."""
    return "".join(
        f".{suit}{{color:{ink}}}.{suit} .lucourt{{fill:{robe};color:{trim}}}"
        for suit, (ink, robe, trim) in _FOUR_COLOURS.items()
    )


def with_shapes(drawing: str) -> str:
    """A drawing, preceded by the shapes that it uses."""
    used = ""
    for name, shape in reversed(_shapes().items()):  # a shape uses only those before it
        if f'"#{name}"' in drawing or f'"#{name}"' in used:
            used = shape + used
    return f"<style>{_STYLES}</style><defs>{used}</defs>{drawing}"


@cache
def _shapes() -> dict[str, str]:
    from xml.etree import ElementTree  # on use, since most scripts draw nothing

    text = Path(__file__).with_name("deck.svg").read_text("utf-8")
    shapes = ElementTree.fromstring(re.sub(r' xmlns=".*?"|\n *', "", text))
    return {shape.attrib["id"]: ElementTree.tostring(shape, "unicode") for shape in shapes}


def _use(name: str, attributes: str = "") -> str:
    """A reference to one of the shapes."""
    return f'<use href="#lu{name}"{attributes and " "}{attributes}/>'


def _index(card: Card) -> str:
    """The rank and the small suit in a card's corner."""
    return _use(f"r{card.rank}") + _use(f"i{card.suit}")


def _face(card: Card, colours: Colours) -> str:
    if card.rank in _COURTS:
        middle = _court(_COURTS[card.rank], colours)
    else:
        middle = _ace(card.suit) if card.rank == ACE else _pips(card)
    return f'{_index(card)}<g transform="rotate(180 32 45)">{_index(card)}</g>{middle}'


def _pips(card: Card) -> str:
    twice, once = (
        "".join(_use(card.suit, f'x="{x}" y="{y}"') for x, y in places)
        for places in _PIPS[card.rank]
    )
    turned = f'<g transform="scale(-1)">{twice}</g>'
    return f'<g transform="translate(32 45)scale(.84)">{twice}{once}{turned}</g>'


def _ace(suit: Suit) -> str:
    drawing = _use(suit, 'transform="scale(2.7)"')
    if suit is Suit.SPADES:
        scrolls = _use("scroll") + _use("scroll", 'transform="scale(-1 1)"')
        drawing = _use(suit, 'transform="scale(3.2)"') + scrolls
    return f'<g transform="translate(32 45)">{drawing}</g>'


def _court(name: str, colours: Colours) -> str:
    halves = _use(name) + _use(name, 'transform="rotate(180 128 180)"') + _use("belt")
    paint = f'class="lucourt" fill="{colours.robe}" color="{colours.trim}"'
    return f'{_use("frame")}<g {paint} transform="scale(.25)">{halves}</g>'

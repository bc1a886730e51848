"""The card faces. Static pictures and the live board both draw from here.

A card is 64 by 90 units. Its ink is `currentColor`, and even its ranks are paths, so that it
looks the same with any fonts.
"""

from lucie_widget.core.cards import Suit

WIDTH, HEIGHT = 64, 90
_BLACK, _RED = "#1c2029", "#c4202f"
INK = {Suit.CLUBS: _BLACK, Suit.DIAMONDS: _RED, Suit.HEARTS: _RED, Suit.SPADES: _BLACK}
FOUR_INKS = {**INK, Suit.CLUBS: "#14753a", Suit.DIAMONDS: "#1559c4"}

_GOLD, _SKIN, _PAPER = "#e2ac3c", "#fbe0c3", "#fffdf8"
_TURNED = f'transform="rotate(180 {WIDTH // 2} {HEIGHT // 2})"'

# Each suit is about 12 units across, centred on the origin.
_SUITS = {
    "C": "M0-6.4a3 3 0 0 1 2.4 4.8A3 3 0 1 1 .7 2.8Q.9 5 2.3 6.3h-4.6Q-.9 5-.7 2.8"
    "A3 3 0 1 1-2.4-1.6 3 3 0 0 1 0-6.4",
    "D": "M0-6.8Q2.2-3 5.3 0 2.2 3 0 6.8-2.2 3-5.3 0-2.2-3 0-6.8",
    "H": "M0 6.3C-1.6 3.2-6 .8-6-2.6c0-3.9 5-4.6 6-.8 1-3.8 6-3.1 6 .8C6 .8 1.6 3.2 0 6.3",
    "S": "M0-6.7C1.6-3.7 5.7-1.8 5.7 1.3c0 3-3.7 3.7-5.1 1.3Q.8 5 2.3 6.3h-4.6"
    "Q-.8 5-.6 2.6C-2 5-5.7 4.3-5.7 1.3-5.7-1.8-1.6-3.7 0-6.7",
}

# Each rank is a pen stroke in a box 10 wide and 14 high.
_RANKS = (
    "M0 14 5 0l5 14M1.8 9.6h6.4",
    "M.8 3.6C1-1.2 9.2-1.2 9.2 3.8 9.2 7.5 2 9.5.7 14h8.8",
    "M1 0h8L4.4 5.4C11 5 11 14 4.8 14 2.8 14 1.3 13.2.6 11.8",
    "M7.4 14V0L0 10h10.2",
    "M8.8 0h-7L1.2 6.3C5 3.7 9.4 5.5 9.4 9.5c0 5-6.7 5.8-8.8 2.4",
    "M7.8.2C3-.5.6 4 .6 9.5a4.4 4.5 0 1 0 8.8 0 4.4 4.4 0 1 0-8.8 0",
    "M.5 0h9Q4.5 7 3.8 14",
    "M5 6.3A3.6 3.15 0 1 1 5 0a3.6 3.15 0 1 1 0 6.3A4.3 3.85 0 1 0 5 14a4.3 3.85 0 1 0 0-7.7",
    "M2.2 13.8C7 14.5 9.4 10 9.4 4.5a4.4 4.5 0 1 0-8.8 0 4.4 4.4 0 1 0 8.8 0",
    "M-2 1.6 0 0v14M4 3.6a3.5 3.6 0 0 1 7 0v6.8a3.5 3.6 0 0 1-7 0z",
    "M4.5 0h4v10c0 5.3-7.6 5.3-7.6.2",
    "M.2 4.8a4.7 4.8 0 0 1 9.4 0v4.4a4.7 4.8 0 0 1-9.4 0zM5.4 10l5 5",
    "M1 0v14M9.4 0 1 8.8M4 6l5.8 8",
)

_LEFT, _MID, _RIGHT = 24.5, 32, 39.5
_CORNERS = ((_LEFT, 16.5), (_RIGHT, 16.5))
_SIDES = ((_LEFT, 45), (_RIGHT, 45))
_INNER = ((_LEFT, 35.5), (_RIGHT, 35.5))
# For each rank: the pips that are repeated upside down, and those that are drawn once.
_PIPS: dict[int, tuple[tuple[tuple[float, float], ...], ...]] = {
    2: (((_MID, 20),), ()),
    3: (((_MID, 20),), ((_MID, 45),)),
    4: (_CORNERS, ()),
    5: (_CORNERS, ((_MID, 45),)),
    6: (_CORNERS, _SIDES),
    7: (_CORNERS, (*_SIDES, (_MID, 31))),
    8: ((*_CORNERS, (_MID, 31)), _SIDES),
    9: ((*_CORNERS, *_INNER), ((_MID, 45),)),
    10: ((*_CORNERS, *_INNER, (_MID, 26)), ()),
}


def _shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


_ROBE = (
    _shape("M17 45q0-9 11-11.5h12Q51 36 51 45z", "currentColor")
    + _shape("M27 33.7 34 45l7-11.3-3-.7-4 5-4-5z", _GOLD)
    + f'<path d="M22 45v-4M46 45v-4" stroke="{_GOLD}" stroke-width="1.6"/>'
)
_FACE = (
    _shape("M28 18h12v7a6 7 0 0 1-12 0z", _SKIN)
    + '<path d="M31.4 23v.8M36.6 23v.8" stroke-width="1.3"/>'
    + '<path d="M32.4 28q1.6 1.1 3.2 0" fill="none" stroke="#a33"/>'
)
_BUST = '<use href="#lub"/>'  # the robe and the face, which all three share
_COURTS = {
    11: _shape("M26.5 18h15q2 8 .5 11h-16q-1.5-3 .5-11", "#8a5a2b")
    + _BUST
    + _shape("M38 14q2-8 12-8-1 8-12 8", _GOLD)
    + _shape("M26 19q-4-7 7-7.5T42 19z", "currentColor")
    + _shape("M26 17.5h16v2H26z", _GOLD),
    12: _shape("M27 17h14q3 5 3 11t2 7H22q2-1 2-7t3-11", "#c9782e")
    + _BUST
    + _shape("M27.5 18h13v5Q35 22 34 19q-1 3-6.5 4z", "#c9782e")
    + _shape("M27.5 18 26 11.5q4 4 8-2.5 4 6.5 8 2.5L40.5 18z", _GOLD)
    + '<path d="M34 7.5v0M25.6 10.3v0M42.4 10.3v0M34 15v0"'
    ' stroke="currentColor" stroke-width="2.4"/>',
    13: _shape("M26.5 18h15q3 9 1 12h-17q-2-3 1-12", "#d9dbe0")
    + _BUST
    + _shape("M28 25q3 3 6 .8 3 2.2 6-.8 1 9-6 13-7-4-6-13m4 3.3q2 1.7 4 0z", "#f2f2f4")
    + _shape("M26.5 19 24.5 8l5.2 5L34 6l4.3 7 5.2-5-2 11z", _GOLD)
    + '<path d="M30 16.3v0M34 16.3v0M38 16.3v0" stroke="currentColor" stroke-width="2"/>',
}


def _use(name: object, attributes: str = "") -> str:
    """A reference to one of the shapes in `definitions`."""
    if attributes:
        return f'<use href="#lu{name}" {attributes}/>'
    return f'<use href="#lu{name}"/>'


def _pips(suit: str, places: tuple[tuple[float, float], ...]) -> str:
    """Pips off the middle come in pairs, and one shape draws both."""
    pairs = (_use(f"t{suit}", f'y="{y}"') for x, y in places if x == _LEFT)
    singles = (_use(f"s{suit}", f'x="{x}" y="{y}"') for x, y in places if x == _MID)
    return "".join([*pairs, *singles])


def definitions() -> str:
    """The shapes that faces refer to; one copy serves a whole picture."""
    pen = 'stroke-linecap="round" stroke-linejoin="round"'
    rank_pen = (
        "<style>.lur{fill:none;stroke:currentColor;stroke-width:2.1;"
        "stroke-linecap:round;stroke-linejoin:round}</style>"
    )
    ranks = (
        f'<path id="lu{rank}" class="lur" d="{path}" transform="translate(5 5.5)"/>'
        for rank, path in enumerate(_RANKS, 1)
    )
    suits = (
        f'<path id="lu{suit}" d="{path}" fill="currentColor"/>'
        f'<use id="lus{suit}" href="#lu{suit}" transform="scale(.8)"/>'
        f'<g id="lut{suit}"><use href="#lus{suit}" x="{_LEFT}"/>'
        f'<use href="#lus{suit}" x="{_RIGHT}"/></g>'
        for suit, path in _SUITS.items()
    )
    courts = (
        f'<g id="luc{rank}" stroke="#3a2c22" stroke-width=".5" {pen}>{figure}</g>'
        for rank, figure in _COURTS.items()
    )
    paper = (
        f'<rect id="lup" width="{WIDTH}" height="{HEIGHT}" rx="5" fill="{_PAPER}"'
        ' stroke="#70757d" stroke-width=".7"/>'
    )
    bust = f'<g id="lub">{_ROBE}{_FACE}</g>'
    return f"<defs>{''.join([rank_pen, paper, bust, *ranks, *suits, *courts])}</defs>"


def _index(rank: object, suit: str) -> str:
    """The rank and the small suit in a card's corner."""
    return _use(rank) + _use(suit, 'x="10" y="29"')


def corner(rank: object, suit: str) -> str:
    """The paper, rank and suit: all that shows of a covered card."""
    return _use("p") + _index(rank, suit)


def face_template(suit: str) -> str:
    """What all ranks share: the corner, then one group. `face_parts` fills its blanks."""
    index, half, once = _index("{rank}", suit), "{half}", "{once}"
    return corner("{rank}", suit) + f"<g>{half}<g {_TURNED}>{index}{half}</g>{once}</g>"


def face_parts(rank: int, suit: str) -> dict[str, str]:
    """The rank, the half that is drawn again upside down, and what is drawn once."""
    half = once = ""
    if rank in _COURTS:
        half = _use(f"c{rank}", 'x="-2"')
    elif rank in _PIPS:
        half, once = _pips(suit, _PIPS[rank][0]), _pips(suit, _PIPS[rank][1])
    else:
        once = _use(suit, 'transform="translate(32 45)scale(2.7)"')
    return {"rank": str(rank), "half": half, "once": once}


def face(rank: int, suit: str) -> str:
    """A whole card."""
    return face_template(suit).format_map(face_parts(rank, suit))

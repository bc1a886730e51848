"""A position as a self-contained SVG picture."""

import textwrap
from collections.abc import Collection, Iterator, Mapping
from math import ceil

from lucie_widget.core.arrows import Arrows, Highlights, read_arrows, read_highlights
from lucie_widget.core.cards import DECK, SUITS, Card, Suit
from lucie_widget.core.fans import fan_text
from lucie_widget.core.formatting import counted
from lucie_widget.core.moves import Move
from lucie_widget.core.position import HasPosition, Position, position_of
from lucie_widget.svg import deck
from lucie_widget.svg.arrows import arrows_svg
from lucie_widget.svg.document import Diagram
from lucie_widget.svg.document import as_img as as_img
from lucie_widget.svg.document import svg_document as svg_document
from lucie_widget.svg.document import xml_text as xml_text
from lucie_widget.svg.spread import CELL_HEIGHT, CELL_WIDTH, Spot, spread

_COLUMNS, _MARGIN, _FOUNDATION_STEP, _LINE = 6, 10, 76, 22
_WIDTH = _COLUMNS * CELL_WIDTH + 2 * _MARGIN
_LONGEST_NAME = 16  # of rules, beside the foundations; a longer one goes under the board
_OUTLINE = f'width="{deck.WIDTH}" height="{deck.HEIGHT}" rx="5"'
_GLOW = f'<rect {_OUTLINE} fill="#ffd23f" fill-opacity=".3" stroke="#ff8f1f" stroke-width="3"/>'
_SHADE = f'<rect {_OUTLINE} fill="#30404a" fill-opacity=".4"/>'


def diagram(
    source: Position | HasPosition,
    *,
    arrows: Arrows | None = None,
    highlights: Highlights | None = None,
    dimmed: Highlights = (),
    caption: str | None = None,
    four_colour: bool = False,
) -> Diagram:
    """Draw `source`, which is a Position, a Game or a Node.

    `arrows` are written as moves, which need not be legal. `highlights` are cards to light up, and
    `dimmed` are cards to shade. `caption` goes underneath. Arrows, highlights and a caption that
    are left out come from the notes on that move. `four_colour` gives each suit its own ink.

    >>> import lucie_widget as lucie
    >>> picture = lucie.diagram(lucie.Game(13), arrows="TD-JD", highlights="AD")
    >>> picture.save("deal13.svg")
    >>> str(picture)[:4]
    '<svg'
    """
    position = position_of(source)
    node = getattr(source, "node", source)  # a bare Position has no notes, so the defaults serve
    if arrows is None:
        arrows = getattr(node, "arrows", ())
    if highlights is None:
        highlights = getattr(node, "highlights", ())
    if caption is None:
        caption = getattr(node, "comment", "")
    lit, shaded = read_highlights(highlights), read_highlights(dimmed)
    svg = board_svg(position, read_arrows(arrows, position), lit, str(caption), four_colour, shaded)
    return Diagram(svg, f"{caption} {describe(position)}".strip())


def board_svg(
    position: Position,
    arrows: Collection[Move] = (),
    highlights: Collection[Card] = (),
    caption: str = "",
    four_colour: bool = False,
    dimmed: Collection[Card] = (),
) -> str:
    """The board on its own felt, so that it reads on a light page or a dark one."""
    inks = deck.FOUR_INKS if four_colour else deck.INK
    spots = _spots(position)
    washes = dict.fromkeys(dimmed, _SHADE) | dict.fromkeys(highlights, _GLOW)
    lines = _wrapped(caption)
    if len(position.rules.name) > _LONGEST_NAME:
        lines = _wrapped(f"Rules: {position.rules}") + lines
    bottom = 2 * _MARGIN + CELL_HEIGHT * (1 + ceil(len(position.fans) / _COLUMNS))
    height = bottom + (len(lines) * _LINE + 12 if lines else 0)
    parts = [
        f'<rect width="{_WIDTH}" height="{height}" rx="12" fill="#1d6647"/>',
        *_felt(position),
        *_cards(position, spots, washes, inks),
        *arrows_svg(_ends(spots, arrow) for arrow in arrows),
        *(_text(_WIDTH / 2, bottom + 12 + n * _LINE, line) for n, line in enumerate(lines)),
    ]
    return svg_document(_WIDTH, height, describe(position), deck.definitions() + "".join(parts))


def card_svg(card: Card) -> str:
    """One card as a picture of its own."""
    face = _placed(Spot(33, 46), deck.face(card.rank, card.suit), deck.INK[card.suit])
    return svg_document(66, 92, card.name, deck.definitions() + face)


def describe(position: Position) -> str:
    """The board in one line, for those who cannot see the picture."""
    fans = "; ".join(map(fan_text, position.fans))
    facts = ", ".join([f"{counted(position.cards_up, 'card')} up", *_merci(position)])
    return f"La Belle Lucie, {facts}. Fans, bottom card first: {fans}"


def _wrapped(caption: str) -> list[str]:
    """A caption in lines that fit under the board. Its blank lines are kept."""
    lines = []
    for line in caption.splitlines():
        lines += textwrap.wrap(line, 96) or [""]
    return lines


def _foundation(suit: Suit) -> Spot:
    """The spot of a suit's foundation."""
    return Spot(
        _WIDTH / 2 + (SUITS.index(suit) - 2.2) * _FOUNDATION_STEP, _MARGIN + CELL_HEIGHT / 2 - 3
    )


def _in_fan(fan: int, spot: Spot) -> Spot:
    """A spot within a fan's cell, as a spot on the whole board. Fans count from 0."""
    row, column = divmod(fan, _COLUMNS)
    x, y = _MARGIN + column * CELL_WIDTH, _MARGIN + (row + 1) * CELL_HEIGHT
    return spot._replace(x=x + spot.x, y=y + spot.y)


def _gap(fan: int) -> Spot:
    return _in_fan(fan, spread(1)[0]._replace(turn=0))


def _spots(position: Position) -> dict[Card, Spot]:
    """Where each of the 52 cards lies."""
    spots = {card: _foundation(card.suit) for card in DECK}
    for n, fan in enumerate(position.fans):
        spots.update(zip(fan, (_in_fan(n, spot) for spot in spread(len(fan))), strict=True))
    return spots


def _placed(spot: Spot, body: str, ink: str = "#fff") -> str:
    """A card-sized drawing, moved, turned and scaled to a spot."""
    turn = f"rotate({spot.turn})" if spot.turn else ""
    scale = f"scale({spot.scale})" if spot.scale != 1 else ""
    corner = f"translate({-deck.WIDTH // 2} {-deck.HEIGHT // 2})"
    transform = f"translate({spot.x:g} {spot.y:g}){turn}{scale}{corner}"
    return f'<g color="{ink}" transform="{transform}">{body}</g>'


def _felt(position: Position) -> Iterator[str]:
    """What is printed under the cards: the outlines of foundations and gaps, and the rules."""
    outline = f'<rect {_OUTLINE} fill="#000" fill-opacity=".12" stroke="#fff" stroke-opacity=".3"/>'
    for suit in SUITS:
        pip = f'<use href="#lu{suit}" transform="translate(32 45)scale(2)" opacity=".4"/>'
        yield _placed(_foundation(suit), outline + pip)
    yield from (_placed(_gap(n), outline) for n, fan in enumerate(position.fans) if not fan)
    x, y, *_ = _foundation(SUITS[-1])
    left = position.redeals_left
    name = position.rules.name
    lines = [
        name if len(name) <= _LONGEST_NAME else "house rules",
        f"{counted(left, 'redeal') if left else 'no redeals'} left",
        *_merci(position),
    ]
    top = y + 7 - (len(lines) - 1) * _LINE / 2
    yield from (_text(x + 104, top + n * _LINE, line) for n, line in enumerate(lines))


def _merci(position: Position) -> list[str]:
    """The words for the one draw; none if the rules have no draw."""
    if not position.rules.merci:
        return []
    return ["merci spent" if position.merci_spent else "merci unspent"]


def _cards(
    position: Position,
    spots: Mapping[Card, Spot],
    washes: Mapping[Card, str],
    inks: Mapping[Suit, str],
) -> Iterator[str]:
    """The cards that show, bottom first. A wash is a tint laid over a card."""
    piles = [(Card(height, suit),) for suit, height in position.foundations.items() if height]
    for fan in (*piles, *position.fans):
        for card in fan:
            draw = deck.face if card == fan[-1] else deck.corner
            body = draw(card.rank, card.suit) + washes.get(card, "")
            yield _placed(spots[card], body, inks[card.suit])


def _ends(spots: Mapping[Card, Spot], arrow: Move) -> tuple[Spot, Spot]:
    """The spot of an arrow's card, and that of the place to which it points."""
    assert arrow.card is not None
    if arrow.onto:
        return spots[arrow.card], spots[arrow.onto]
    return spots[arrow.card], _gap(arrow.gap - 1) if arrow.gap else _foundation(arrow.card.suit)


def _text(x: float, y: float, text: str) -> str:
    style = 'fill="#fff" font-size="15" text-anchor="middle"'
    return f'<text x="{x:g}" y="{y:g}" {style}>{xml_text(text)}</text>'

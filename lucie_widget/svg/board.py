"""A position as a self-contained SVG picture."""

import textwrap
from collections.abc import Collection, Iterator, Mapping
from math import ceil

from lucie_widget.core.arrows import Arrows, Highlights, read_arrows, read_highlights
from lucie_widget.core.cards import DECK, SUITS, Card, Suit
from lucie_widget.core.errors import ArgumentError
from lucie_widget.core.fans import fan_text
from lucie_widget.core.formatting import counted
from lucie_widget.core.moves import Move
from lucie_widget.core.position import HasPosition, Position, position_of
from lucie_widget.svg import deck
from lucie_widget.svg.arrows import arrows_svg
from lucie_widget.svg.document import Diagram, svg_document, xml_text
from lucie_widget.svg.spread import CELL_HEIGHT, CELL_WIDTH, Spot, corners, spread

_COLUMNS, _MARGIN, _FOUNDATION_STEP, _LINE, _LETTER = 6, 10, 72, 22, 8.5
_OUTLINE = f'width="{deck.WIDTH}" height="{deck.HEIGHT}" rx="4.5"'
_GLOW = f'<rect {_OUTLINE} fill="#ffd23f" fill-opacity=".3" stroke="#ff8f1f" stroke-width="3"/>'
_SHADE = f'<rect {_OUTLINE} fill="#30404a" fill-opacity=".4"/>'
_STYLES = {"felt": ("#1d6647", "#fff"), "print": ("#fff", "#1c2029")}  # the ground, and its ink


def diagram(
    source: Position | HasPosition,
    *,
    arrows: Arrows | None = None,
    highlights: Highlights | None = None,
    dimmed: Highlights = (),
    caption: str | None = None,
    four_colour: bool = False,
    style: str = "felt",
) -> Diagram:
    """Draw `source`, which is a Position, a Game or a Node.

    `arrows` are written as moves, which need not be legal. `highlights` are cards to light up, and
    `dimmed` are cards to shade. `caption` goes underneath. Arrows, highlights and a caption that
    are left out come from the notes on that move. `four_colour` gives each suit its own ink.
    `style` is "felt", or "print" for a white ground.

    >>> import lucie_widget as lucie
    >>> picture = lucie.diagram(lucie.Game(13), arrows="TD-JD", highlights="AD")
    >>> picture.save("deal13.svg")
    >>> str(picture)[:4]
    '<svg'
    """
    position = position_of(source)
    if style not in _STYLES:
        raise ArgumentError(f"style must be 'felt' or 'print', not {style!r}")
    node = getattr(source, "node", source)  # a bare Position has no notes, so the defaults serve
    if arrows is None:
        arrows = getattr(node, "arrows", ())
    if highlights is None:
        highlights = getattr(node, "highlights", ())
    if caption is None:
        caption = getattr(node, "comment", "")
    lit, shaded = read_highlights(highlights), read_highlights(dimmed)
    moves = read_arrows(arrows, position)
    svg = board_svg(position, moves, lit, str(caption), four_colour, shaded, style)
    return Diagram(svg, f"{caption} {describe(position)}".strip())


def board_svg(
    position: Position,
    arrows: Collection[Move] = (),
    highlights: Collection[Card] = (),
    caption: str = "",
    four_colour: bool = False,
    dimmed: Collection[Card] = (),
    style: str = "felt",
) -> str:
    """The board on its own ground, so that it reads on a light page or a dark one."""
    ground, ink = _STYLES[style]
    grid = _Grid(position)
    washes = dict.fromkeys(dimmed, _SHADE) | dict.fromkeys(highlights, _GLOW)
    facts = grid.wrapped(" · ".join(_facts(position)))
    lines = [*facts, *grid.wrapped(caption)]
    height = grid.height + len(lines) * _LINE + _MARGIN
    parts = [
        f'<rect width="{grid.width}" height="{height}" rx="12" fill="{ground}"/>',
        *_empty_places(position, grid, ink),
        *_cards(position, grid, washes, four_colour),
        *arrows_svg(map(grid.ends, arrows)),
    ]
    for n, line in enumerate(lines):
        look = 'font-size="13" opacity=".8"' if n < len(facts) else 'font-size="15"'
        place = f'x="{grid.width / 2:g}" y="{grid.height + 12 + n * _LINE}" text-anchor="middle"'
        parts.append(f'<text {place} fill="{ink}" {look}>{xml_text(line)}</text>')
    return svg_document(grid.width, height, describe(position), deck.with_shapes("".join(parts)))


def card_svg(card: Card) -> str:
    """One card as a picture of its own."""
    drawing = _placed(Spot(33, 46), deck.card_shapes(card))
    return svg_document(66, 92, card.name, deck.with_shapes(drawing))


def describe(position: Position) -> str:
    """The board in one line, for those who cannot see the picture."""
    fans = "; ".join(map(fan_text, position.fans))
    facts = ", ".join([f"{counted(position.cards_up, 'card')} up", *_facts(position)[2:]])
    return f"La Belle Lucie, {facts}. Fans, bottom card first: {fans}"


class _Grid:
    """The foundations in a row, and under them the fans, six to a row."""

    def __init__(self, position: Position) -> None:
        self._columns = min(max(len(position.fans), 1), _COLUMNS)
        self.width = max(self._columns * CELL_WIDTH, 4 * _FOUNDATION_STEP) + 2 * _MARGIN
        self.height = (1 + ceil(len(position.fans) / _COLUMNS)) * CELL_HEIGHT + _MARGIN
        self.spots = {card: self.foundation(card.suit) for card in DECK}
        for n, fan in enumerate(position.fans):
            for card, spot in zip(fan, spread(len(fan)), strict=True):
                self.spots[card] = self._in_fan(n, spot)

    def foundation(self, suit: Suit) -> Spot:
        x = self.width / 2 + (SUITS.index(suit) - 1.5) * _FOUNDATION_STEP
        return Spot(x, _MARGIN / 2 + CELL_HEIGHT / 2)

    def gap(self, fan: int) -> Spot:
        return self._in_fan(fan, spread(1)[0])

    def ends(self, arrow: Move) -> tuple[Spot, Spot]:
        """The spot of an arrow's card, and that of the place to which it points."""
        assert arrow.card is not None
        start = self.spots[arrow.card]
        if arrow.onto:
            return start, self.spots[arrow.onto]
        return start, self.gap(arrow.gap - 1) if arrow.gap else self.foundation(arrow.card.suit)

    def wrapped(self, text: str) -> list[str]:
        """Text in lines that fit under the board. Its blank lines are kept."""
        letters = int(self.width / _LETTER)
        return [part for line in text.splitlines() for part in textwrap.wrap(line, letters) or [""]]

    def _in_fan(self, fan: int, spot: Spot) -> Spot:
        """A spot within a fan's cell, as a spot on the whole board. Fans count from 0."""
        row, column = divmod(fan, _COLUMNS)
        x = self.width / 2 + (column - self._columns / 2) * CELL_WIDTH
        return spot._replace(x=x + spot.x, y=_MARGIN / 2 + (row + 1) * CELL_HEIGHT + spot.y)


def _placed(spot: Spot, body: str) -> str:
    """A card-sized drawing, moved, turned and scaled to a spot."""
    turn = f"rotate({spot.turn:g})" if spot.turn else ""
    scale = f"scale({spot.scale})" if spot.scale != 1 else ""
    corner = corners(spot)[0]
    return f'<g transform="translate({corner.real:.1f} {corner.imag:.1f}){turn}{scale}">{body}</g>'


def _facts(position: Position) -> list[str]:
    """What the cards do not show: the rules, the redeals left and any merci."""
    left = position.redeals_left
    facts = [str(position.rules), f"{counted(left, 'redeal') if left else 'no redeals'} left"]
    if position.rules.merci:
        facts.append("merci spent" if position.merci_spent else "merci unspent")
    return facts


def _empty_places(position: Position, grid: _Grid, ink: str) -> Iterator[str]:
    """The outlines of the gaps, and of the foundations that hold no card."""
    outline = f'<rect {_OUTLINE} fill="#000" fill-opacity=".1" stroke="{ink}" stroke-opacity=".3"/>'
    for suit, height in position.foundations.items():
        if not height:
            yield _placed(grid.foundation(suit), outline + deck.watermark(suit, ink))
    yield from (_placed(grid.gap(n), outline) for n, fan in enumerate(position.fans) if not fan)


def _cards(
    position: Position, grid: _Grid, washes: Mapping[Card, str], four_colour: bool
) -> Iterator[str]:
    """The cards that show, bottom first. A wash is a tint laid over a card."""
    piles = [(Card(height, suit),) for suit, height in position.foundations.items() if height]
    for fan in (*piles, *position.fans):
        for card in fan:
            shapes = deck.card_shapes(card, four_colour, is_covered=card != fan[-1])
            yield _placed(grid.spots[card], shapes + washes.get(card, ""))

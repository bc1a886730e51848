/** The felt and its 52 cards. The cards' elements live as long as the table, and only move. */

import { h, set, show } from "../dom.js";
import { DECK, neighbours, RANKS, readFans, SUIT_NAMES, SUITS, spoken } from "./cards.js";
import { columnsFor, Grid } from "./grid.js";
import { deal } from "./motion.js";

/** @import {Art, Layout, Spot, Target} from "../types.js" */

const FULL_GRID = 18;

export class Table {
  /** @type {string[][]} */
  fans = [];
  /** @type {Map<string, Spot>} */
  spots = new Map();
  /** @type {HTMLButtonElement[]} one under each fan, for the keyboard and screen readers */
  fanButtons = [];
  /** @type {Layout} */
  layout = { fans: "", spreads: {} };
  /** @type {(() => void)[]} called after every drawing */
  afterDraw = [];
  /** @type {(() => void)[]} called when the grid takes its shape, or another */
  afterReshape = [];
  /** @type {Animation[]} those of a deal or a celebration */
  animations = [];
  fourColours = false;
  hasHeader = false;
  /** The deck's sprite, as a CSS image. */
  image = "";
  /** @type {(pixels: number) => number} how many columns of fans to have at a width */
  columnsFor = columnsFor;
  #columns = 6;
  /** The z-index of the card that was laid down last. */
  #height = 0;
  /** @type {Map<string, string[]>} the cards that have each flag */
  #flagged = new Map();

  /**
   * @param {Art} art
   * @param {AbortSignal} signal
   * @param {number} [cells] how many the grid begins with. It grows to hold the fans, and never shrinks.
   */
  constructor(art, signal, cells = FULL_GRID) {
    this.cells = cells;
    this.art = art;
    this.grid = new Grid(art, this.#columns, FULL_GRID);
    this.cards = new Map(DECK.map((card) => [card, makeCard(card)]));
    this.piles = [...SUITS].map((suit) => makePile(suit, art));
    this.fanGroup = h("div", "", { role: "group", "aria-label": "Fans" });
    const deck = h("div", "deck", { "aria-hidden": "true" }, ...this.cards.values());
    this.element = h("div", "table", {}, ...this.piles, this.fanGroup, deck);
    this.setFourColours(false);
    this.element.addEventListener("pointerover", ({ target }) => {
      this.lightNeighbours(/** @type {HTMLElement} */ (target).dataset.card);
    });
    this.element.addEventListener("pointerleave", () => this.lightNeighbours());
    this.element.addEventListener("pointerdown", () => this.#settle(), { capture: true });
    const observer = new ResizeObserver(([entry]) => this.#resize(entry.contentRect.width));
    observer.observe(this.element);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /**
   * @param {Layout} layout
   * @param {boolean} [isShuffled] whether the cards have just been dealt
   */
  draw(layout, isShuffled = false) {
    const spotsBefore = isShuffled && new Map(this.spots);
    if (isShuffled || layout.fans !== this.layout.fans) this.#settle();
    const fans = readFans(layout.fans);
    this.cells = Math.max(this.cells, fans.length);
    const grid = new Grid(this.art, this.#columns, this.cells, this.hasHeader);
    const isReshaped =
      grid.aspect !== this.grid.aspect || fans.length > this.fanButtons.length || !this.spots.size;
    const before = isReshaped ? undefined : this.fans;
    Object.assign(this, { layout, fans });
    if (isReshaped) this.#reshape(grid);
    this.#drawChanges(before);
    if (spotsBefore) deal(this, spotsBefore);
    this.flag("highlighted", layout.highlights ?? []);
    for (const listener of this.afterDraw) listener();
  }

  /**
   * Give a flag, which is a CSS class, to exactly these cards.
   * @param {string} name
   * @param {string[]} cards
   */
  flag(name, cards) {
    for (const card of [...(this.#flagged.get(name) ?? []), ...cards]) {
      this.cards.get(card)?.classList.toggle(`lucie-${name}`, cards.includes(card));
    }
    this.#flagged.set(name, cards);
  }

  /**
   * Light up a card's two neighbours in suit.
   * @param {string} [card]
   */
  lightNeighbours(card) {
    this.flag("neighbour", card ? neighbours(card) : []);
  }

  /** @param {boolean} four */
  setFourColours(four) {
    this.fourColours = four;
    this.element.closest(".lucie")?.classList.toggle("lucie-four-colours", four);
    const styles = four ? this.art.fourColourStyles : "";
    const sprite = this.art.sprite.replace("</style>", `${styles}</style>`);
    this.image = `url(${addressOf(sprite)})`;
    // Given through a CSS variable, the image would be painted anew at each change to a card.
    for (const { style } of [...this.cards.values(), ...this.piles])
      style.backgroundImage = this.image;
  }

  /**
   * The fan that holds a card; -1 for a card that is up.
   * @param {string} card
   */
  fanOf(card) {
    return this.fans.findIndex((fan) => fan.includes(card));
  }

  /**
   * The uppermost card at a point, by where the cards belong and not where a glide has brought them.
   * @param {number[]} point
   */
  cardAt(point) {
    const ups = DECK.filter((card) => this.#isUp(card));
    const covers = (/** @type {string} */ card) =>
      this.grid.covers(/** @type {Spot} */ (this.spots.get(card)), point);
    return [...ups, ...this.fans.flat()].findLast(covers);
  }

  /**
   * The card on top of a fan; none for a gap.
   * @param {number} fan
   */
  topOf(fan) {
    return this.fans[fan]?.at(-1);
  }

  /**
   * Where a gap's outline lies.
   * @param {number} fan
   */
  gapSpot(fan) {
    return this.grid.inFan(fan, this.layout.spreads[1][0]);
  }

  /**
   * What a card would be put on at a place: its own foundation, a fan's top card, or a gap.
   * @param {string} card
   * @param {Target} place
   */
  spotUnder(card, place) {
    if (place === "up") return this.grid.pile(SUITS.indexOf(card[1]));
    return this.spots.get(this.topOf(place) ?? "") ?? this.gapSpot(place);
  }

  /**
   * Show a card away from its spot or, with none given, back on it.
   * @param {string} card
   * @param {Spot} [spot]
   */
  showAt(card, spot) {
    const shown = spot ?? this.spots.get(card);
    if (shown) this.elementOf(card).style.transform = this.grid.transform(shown);
  }

  /** @param {string} card */
  #isUp(card) {
    return !this.layout.fans.includes(card);
  }

  /** End a deal or a celebration at once. */
  #settle() {
    for (const animation of this.animations.splice(0)) animation.cancel();
  }

  /** @param {number} pixels zero while the table is off screen */
  #resize(pixels) {
    if (!pixels || this.columnsFor(pixels) === this.#columns) return;
    this.#columns = this.columnsFor(pixels);
    const isDealing = this.animations.some(({ currentTime }) => !currentTime); // it is yet to begin
    this.#settle();
    requestAnimationFrame(() => this.spots.size && this.draw(this.layout, isDealing));
  }

  /** @param {Grid} grid */
  #reshape(grid) {
    const { fanButtons } = this;
    this.grid = grid;
    this.spots.clear();
    while (fanButtons.length < this.fans.length) {
      const n = fanButtons.length;
      const attributes = { type: "button", tabindex: n ? -1 : 0, "data-fan": n };
      fanButtons.push(this.fanGroup.appendChild(h("button", "fan", attributes)));
    }
    for (const [n, fanButton] of fanButtons.entries()) grid.fit(fanButton, grid.fanBox(n));
    for (const [n, pile] of this.piles.entries()) grid.fit(pile, grid.pileBox(n));
    for (const card of this.cards.values()) grid.fit(card, [0, 0, ...grid.card]);
    this.element.style.aspectRatio = `${grid.width} / ${grid.height}`;
    for (const listener of this.afterReshape) listener();
  }

  /**
   * Fans that have lost cards are laid first, so that a card in flight passes over them.
   * @param {string[][]} [before] the fans that are drawn already
   */
  #drawChanges(before) {
    const { fans } = this;
    const changed = [...this.fanButtons.keys()].filter(
      (n) => !before || before[n]?.join() !== fans[n]?.join(),
    );
    /** @param {number} n */
    const growth = (n) => (fans[n]?.length ?? 0) - (before?.[n]?.length ?? 0);
    for (const n of changed.sort((a, b) => growth(a) - growth(b))) this.#drawFan(n);
    for (const suit of SUITS) this.#drawFoundation(suit);
  }

  /** @param {number} n */
  #drawFan(n) {
    const [fanButton, fan = []] = [this.fanButtons[n], this.fans[n]];
    show(fanButton, this.fans[n]);
    fanButton.classList.toggle("lucie-gap", fan.length === 0);
    set(fanButton, "aria-label", describeFan(n, fan));
    fan.forEach((card, depth) => {
      this.#lay(card, `${n}`, this.grid.inFan(n, this.layout.spreads[fan.length][depth]));
    });
  }

  /** @param {string} suit */
  #drawFoundation(suit) {
    const n = SUITS.indexOf(suit);
    const cards = [...RANKS].map((rank) => rank + suit).filter((card) => this.#isUp(card));
    const top = cards.length ? spoken(cards[cards.length - 1]) : "empty";
    set(this.piles[n], "aria-label", `Foundation of ${SUIT_NAMES[n]}: ${top}`);
    const spot = this.grid.pile(n);
    const firstNew = cards.findIndex((card) => this.spots.get(card)?.join() !== spot.join());
    if (firstNew >= 0) for (const card of cards.slice(firstNew)) this.#lay(card, "up", spot);
  }

  /**
   * Lay a card over all the others. If it went under any, the browser would paint those again.
   * @param {string} card
   * @param {string} place
   * @param {Spot} spot
   */
  #lay(card, place, spot) {
    this.#height += 1;
    this.elementOf(card).style.zIndex = `${this.#height}`;
    set(this.elementOf(card), "data-place", place);
    this.spots.set(card, spot);
    this.showAt(card);
  }

  /** @param {string} card */
  elementOf(card) {
    return /** @type {HTMLElement} */ (this.cards.get(card));
  }
}

/** @type {Map<string, string>} */
const addresses = new Map();

/**
 * The address of an SVG image. Every table in the page shares it, and so the browser's one copy.
 * @param {string} svg
 */
function addressOf(svg) {
  if (!addresses.has(svg)) {
    addresses.set(svg, URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })));
  }
  return addresses.get(svg);
}

/**
 * The style that shows one cell of the sprite, which has a row for each suit.
 * @param {number} column
 * @param {string} suit
 */
const cell = (column, suit) => `--column:${column};--row:${SUITS.indexOf(suit)}`;

/** @param {string} card */
const makeCard = (card) =>
  h("div", "card", { "data-card": card, style: cell(RANKS.indexOf(card[0]), card[1]) });

/** @type {(suit: string, art: Art) => HTMLElement} */
const makePile = (suit, art) => h("div", "pile", { role: "img", style: cell(art.watermark, suit) });

/**
 * @param {number} n
 * @param {string[]} fan
 */
function describeFan(n, fan) {
  const cards = fan.map(spoken).reverse().join(", on ");
  return `Fan ${n + 1}: ${cards || "a gap"}`;
}

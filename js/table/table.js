/** The felt and its 52 cards. The cards' elements live as long as the table, and only move. */

import { h, set, show } from "../dom.js";
import { DECK, neighbours, RANKS, readFans, SUIT_NAMES, SUITS, spoken } from "./cards.js";
import { columnsFor, Grid } from "./grid.js";
import { deal } from "./motion.js";

/** @import {Art, Layout, Spot, Target} from "../types.js" */

const FULL_GRID = 18;
const IN_FLIGHT = 60; // added to the z-index of a card while it glides
const GLIDE_MS = 260;
const WATERMARK = 13; // its column in the sheet, after the King's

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
  /** The deck's sheet, as a CSS image. */
  image = "";
  /** @type {(pixels: number) => number} how many columns of fans to have at a width */
  columnsFor = columnsFor;
  #columns = 6;
  /** @type {Set<string>} cards that are gliding, and so lie above the rest */
  #flying = new Set();
  #landing = 0;
  /** @type {Map<string, number>} */
  #fanOf = new Map();
  /** @type {Map<string, string[]>} the cards that have each flag */
  #flagged = new Map();

  /**
   * @param {Art} art
   * @param {AbortSignal} signal
   * @param {number} [cells] how many cells the grid keeps, however few the fans
   */
  constructor(art, signal, cells = FULL_GRID) {
    this.cells = cells;
    this.art = art;
    this.grid = new Grid(art, this.#columns, FULL_GRID);
    this.cards = new Map(DECK.map((card) => [card, makeCard(card)]));
    this.piles = [...SUITS].map((suit) => makePile(suit));
    this.fanGroup = h("div", "", { role: "group", "aria-label": "Fans" });
    const deck = h("div", "", { "aria-hidden": "true" });
    deck.append(...this.cards.values());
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
    const before = new Map(this.spots);
    if (isShuffled || layout.fans !== this.layout.fans) this.#settle();
    this.layout = layout;
    this.fans = readFans(layout.fans);
    this.#fanOf = new Map(this.fans.flatMap((fan, n) => fan.map((card) => [card, n])));
    const cells = Math.max(this.cells, this.fans.length);
    const grid = new Grid(this.art, this.#columns, cells, this.hasHeader);
    const reshaped = !this.spots.size || grid.aspect !== this.grid.aspect;
    this.grid = grid;
    this.#drawPlaces(reshaped);
    this.#drawCards(reshaped);
    if (isShuffled) deal(this, before);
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
    const sheet = this.art.sheet.replace("</style>", `${styles}</style>`);
    this.image = `url(${addressOf(sheet)})`;
    // Given through a CSS variable, the image would be painted anew at each change to a card.
    for (const { style } of [...this.cards.values(), ...this.piles])
      style.backgroundImage = this.image;
  }

  /**
   * The fan that holds a card; -1 for a card that is up.
   * @param {string} card
   */
  fanOf(card) {
    return this.#fanOf.get(card) ?? -1;
  }

  /**
   * The uppermost card at a point, by where the cards belong and not where a glide has brought them.
   * @param {number[]} point
   */
  cardAt(point) {
    const ups = DECK.filter((card) => this.fanOf(card) < 0);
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
    const element = this.cards.get(card);
    const shown = spot ?? this.spots.get(card);
    if (element && shown) element.style.transform = this.grid.transform(shown);
  }

  /** End a deal or a celebration at once. */
  #settle() {
    for (const animation of this.animations.splice(0)) animation.cancel();
  }

  #land() {
    this.#flying.clear();
    this.#drawCards(false);
  }

  /** @param {number} pixels zero while the table is off screen */
  #resize(pixels) {
    if (!pixels || this.columnsFor(pixels) === this.#columns) return;
    this.#columns = this.columnsFor(pixels);
    const isDealing = this.animations.some(({ currentTime }) => !currentTime); // it is yet to begin
    this.#settle();
    requestAnimationFrame(() => this.spots.size && this.draw(this.layout, isDealing));
  }

  /** @param {boolean} reshaped */
  #drawPlaces(reshaped) {
    const { grid, fans, fanButtons } = this;
    while (fanButtons.length < fans.length) {
      const attributes = { type: "button", tabindex: fanButtons.length ? -1 : 0 };
      const fanButton = this.fanGroup.appendChild(h("button", "fan", attributes));
      fanButton.dataset.fan = `${fanButtons.length}`;
      grid.fit(fanButton, grid.fanBox(fanButtons.length));
      fanButtons.push(fanButton);
    }
    fanButtons.forEach((fanButton, n) => {
      if (reshaped) grid.fit(fanButton, grid.fanBox(n));
      show(fanButton, fans[n]);
      fanButton.classList.toggle("lucie-gap", fans[n]?.length === 0);
      set(fanButton, "aria-label", describeFan(n, fans[n] ?? []));
    });
    this.piles.forEach((pile, suit) => {
      if (reshaped) grid.fit(pile, grid.pileBox(suit));
      const top = DECK.findLast((card) => card[1] === SUITS[suit] && this.fanOf(card) < 0);
      set(pile, "aria-label", `Foundation of ${SUIT_NAMES[suit]}: ${top ? spoken(top) : "empty"}`);
    });
    if (!reshaped) return;
    this.element.style.aspectRatio = `${grid.width} / ${grid.height}`;
    for (const listener of this.afterReshape) listener();
  }

  /** @param {boolean} reshaped */
  #drawCards(reshaped) {
    const { grid, fans } = this;
    const placed = DECK.map((card, order) => {
      const fan = this.fanOf(card);
      const depth = fan < 0 ? order % 13 : fans[fan].indexOf(card);
      const spot =
        fan < 0
          ? grid.pile(SUITS.indexOf(card[1]))
          : grid.inFan(fan, this.layout.spreads[fans[fan].length][depth]);
      return { card, fan, depth, spot };
    });
    const moved = placed.filter(
      ({ card, spot }) => reshaped || `${spot}` !== `${this.spots.get(card)}`,
    );
    if (moved.length) this.#flying.clear();
    for (const { card, fan, spot } of moved) {
      const element = /** @type {HTMLElement} */ (this.cards.get(card));
      if (reshaped) grid.fit(element, [0, 0, ...grid.card]);
      const changesPlace = element.dataset.place !== (fan < 0 ? "up" : `${fan}`);
      if (!reshaped && changesPlace) this.#flying.add(card);
      this.spots.set(card, spot);
      this.showAt(card);
    }
    for (const { card, fan, depth } of placed) {
      const element = /** @type {HTMLElement} */ (this.cards.get(card));
      set(element, "data-place", fan < 0 ? "up" : `${fan}`);
      const height = `${1 + depth + (this.#flying.has(card) ? IN_FLIGHT : 0)}`;
      if (element.style.zIndex !== height) element.style.zIndex = height;
    }
    if (!moved.length) return;
    clearTimeout(this.#landing);
    this.#landing = setTimeout(() => this.#land(), GLIDE_MS);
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
 * The style that shows one cell of the sheet, which has a row for each suit.
 * @param {number} column
 * @param {string} suit
 */
const cell = (column, suit) => `--column:${column};--row:${SUITS.indexOf(suit)}`;

/** @param {string} card */
const makeCard = (card) =>
  h("div", "card", { "data-card": card, style: cell(RANKS.indexOf(card[0]), card[1]) });

/** @param {string} suit */
const makePile = (suit) => h("div", "pile", { role: "img", style: cell(WATERMARK, suit) });

/**
 * @param {number} n
 * @param {string[]} fan
 */
function describeFan(n, fan) {
  const cards = fan.map(spoken).reverse().join(", on ");
  return `Fan ${n + 1}: ${cards || "a gap"}`;
}
